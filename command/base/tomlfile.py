"""Parses TOML that people wrote, and finds the line of each key for error messages."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from command.base.errors import InputError

MOST_TOML_BYTES = 2_000_000

KeyPath = tuple[str | int, ...]

_STRING = r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*\''''
_TOKEN = re.compile(rf"{_STRING}|#[^\n]*|[\n\[\]{{}}=,.]|[^\s\[\]{{}}=,.#\"']+", re.DOTALL)
# tomllib's time and memory grow with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){64}""", re.M
)
_ENDLESS_NUMBER = re.compile(r"\b0[xob][0-9a-fA-F_]{1000}")  # too long even to print
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column (\d+)|end of document)\)", re.DOTALL)


def parse_toml(text: str) -> dict[str, Any]:
    if len(text) > MOST_TOML_BYTES:
        raise InputError("the text is too long", remedy=f"Keep it to {MOST_TOML_BYTES:,} bytes.")
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        if _ENDLESS_NUMBER.search(text):
            raise ValueError
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), text) from None
    except RecursionError:
        raise InputError("it is nested too deeply", remedy="Use fewer brackets and dots.") from None
    except ValueError:
        raise InputError("a number has far too many digits", remedy="Shorten it.") from None


def _syntax_error(message: str, text: str) -> InputError:
    parts = _POSITION.fullmatch(message)
    complaint = parts[1] if parts else message
    lines = text.split("\n")
    number = int(parts[2]) if parts and parts[2] else len(lines)
    place = f"line {number}, column {parts[3]}" if parts and parts[3] else f"line {number}"
    line = lines[number - 1]
    if re.search("[“”„‘’«»]", line.partition("#")[0]):
        return InputError("TOML does not take curly quotes", place, 'Use straight ones: "text".')
    if odd := re.search(r"[^\S \t\r]|[\u200b\ufeff−–]", line):
        cause = f"TOML does not take the character U+{ord(odd.group()):04X}"
        return InputError(cause, place, "Type a plain space or hyphen in its place.")
    remedy = 'Write one key = value to a line, with text in "quotes" and places as [x, y].'
    if complaint.startswith("Cannot"):
        remedy = "Give each key and [table] once. Tables that repeat take [[double brackets]]."
    elif "\\" in line:
        remedy = "Write a backslash as \\\\, or use / in paths."
    return InputError(f"this is not valid TOML ({complaint.lower()[:200]})", place, remedy)


def key_lines(text: str, wanted: set[KeyPath] | None = None) -> dict[KeyPath, int]:
    """The line on which each key, table and list item of a valid document first appears.

    With `wanted`, it stops as soon as it has those.
    """
    return _Walk(text, wanted).lines


class _Walk:
    def __init__(self, text: str, wanted: set[KeyPath] | None) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._missing: set[KeyPath] = {()} if wanted is None else wanted - {()}
        self._tokens: Iterator[str] = (found.group() for found in _TOKEN.finditer(text))
        self._token = ""
        self._line = 1
        self._repeats: Counter[KeyPath] = Counter()
        self._step()
        table: KeyPath = ()
        while self._token:
            if self._token == "[":
                table = self._header()
            elif self._token in ("\n", "]"):
                self._step()
            else:
                self._pair(table)

    def _step(self) -> str:
        taken = self._token
        self._line += taken.count("\n")
        self._token = next((token for token in self._tokens if token[0] != "#"), "")
        return taken

    def _key(self) -> list[str]:
        parts = []
        while self._token not in ("=", "]", ""):
            if (part := self._step()) != ".":
                parts.append(part[1:-1] if part[0] in "\"'" else part)
        self._step()
        return parts

    def _enter(self, path: KeyPath, part: str | int) -> KeyPath:
        self.lines.setdefault((*path, part), self._line)
        self._missing.discard((*path, part))
        if not self._missing:
            self._tokens, self._token = iter(()), ""
        return (*path, part)

    def _header(self) -> KeyPath:
        self._step()
        if repeats := self._token == "[":
            self._step()
        path: KeyPath = ()
        parts = self._key()
        for number, part in enumerate(parts, 1):
            path = self._enter(path, part)
            if repeats and number == len(parts):
                self._repeats[path] += 1
            if path in self._repeats:
                path = self._enter(path, self._repeats[path] - 1)
        return path

    def _pair(self, path: KeyPath) -> None:
        for part in self._key():
            path = self._enter(path, part)
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        closer = {"[": "]", "{": "}"}.get(self._step())
        if closer is None:
            while self._token not in ("\n", ",", "]", "}", ""):
                self._step()
            return
        index = 0
        while self._token not in (closer, ""):
            if self._token in ("\n", ","):
                self._step()
            elif closer == "}":
                self._pair(path)
            else:
                self._value(self._enter(path, index))
                index += 1
        self._step()
