"""Cuts a sentence into tokens, asking the parser at each step what may come next.

A word is a keyword only where the grammar expects that keyword, so a group may be called `north`.
"""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from lark import Lark, Token, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from command.orders.order import FORMATIONS

END = "$END"
SYNONYMS = {
    "halt": "hold",
    "stop": "hold",
    "stay": "hold",
    "march": "advance",
    "go": "move",
    "retreat": "withdraw",
    "rider": "messenger",
    "runner": "messenger",
    "voice": "shout",
    "into": "as",
    "towards": "to",
    "toward": "to",
}

_NUMBER = r"-?\d+(?:\.\d+)?"
_WORD_ENDS = r"(?![\w'-])"
_VALUES = {
    "PLACE": rf"(?:\(\s*{_NUMBER}\s*,\s*{_NUMBER}\s*\)|{_NUMBER}\s*,\s*{_NUMBER})",
    "PERCENT": rf"{_NUMBER}\s*(?:%|per\s*cent)",
    "COUNT": rf"(?:\d{{1,3}}(?:,\d{{3}})+|{_NUMBER})(?![.,]\d)",
    "METRES": rf"{_NUMBER}(?!\s*[.,]\s*\d)(?:\s*(?:metres?|meters?|m))?",
    "DEGREES": rf"{_NUMBER}(?!\s*[.,]\s*\d)(?:\s*(?:degrees?|°))?",
    "DIRECTION": r"(?:(?:north|south)(?:[\s-]*(?:east|west))?|east|west|[ns][ew]?|[ew])",
    "FORMATION": rf"(?:an?\s+)?(?:{'|'.join(FORMATIONS)})",
}
_VIA = r"by(?:\s+\S+)?\s*$"
_ONWARD = r"(?:as|into|to)\b"
_QUOTED = r'"[^"]*"'
_LAST_NAME = rf'{_QUOTED}|[^:,"]+?(?<!\s)(?=\s+{_VIA}|\s*(?:[:,"]|$))'
NAMES = {
    "GROUP": rf'{_QUOTED}|[^:,"]*[^:,"\s]',
    "TROOPS": rf'{_QUOTED}|(?!{_ONWARD}|-?\d)[^:,"]+?(?<!\s)(?=\s+{_ONWARD}|\s*(?:[:,"]|$))',
    **dict.fromkeys(("FRIEND", "ENEMY_NAME", "NEW_NAME", "BEHAVIOUR"), _LAST_NAME),
}

_VALUE_PATTERNS = {kind: re.compile(text + _WORD_ENDS, re.I) for kind, text in _VALUES.items()}
_NAME_PATTERNS = {kind: re.compile(text, re.I) for kind, text in NAMES.items()}
_KEYWORD = re.compile(rf"[:,]|[^\W\d]+{_WORD_ENDS}")
_VIA_AHEAD = re.compile(_VIA, re.I)
_SPACE = re.compile(r"\s*")
_PAUSE = re.compile(r"\s*(?:,\s*(?=[^\W\d])|[.!]+\s*$)?")  # "charge!", "east, facing north"


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("orders.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic")


@cache
def keywords() -> dict[str, str]:
    """Each fixed word of the language, with its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


class Scan:
    """A sentence, read for as long as it makes sense."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0
        self.tokens: list[Token] = []
        self.parser: InteractiveParser = _parser().parse_interactive()
        while token := self._next_token():
            try:
                self.parser.feed_token(token)
            except UnexpectedToken:  # an LALR table lists a few tokens that it goes on to refuse
                self.parser = self._replay()
                break
            self.tokens.append(token)
            self.position += len(token)

    @property
    def finished(self) -> bool:
        return self.position == len(self.text)

    def expected(self) -> set[str]:
        return self.parser.accepts()

    def _replay(self) -> InteractiveParser:
        parser = _parser().parse_interactive()
        for token in self.tokens:
            parser.feed_token(token)
        return parser

    def _next_token(self) -> Token | None:
        choices = self.parser.choices()
        in_names = not self.tokens or self.tokens[-1].type in ("GROUP", "COMMA")
        gap = _SPACE if in_names or not choices.keys().isdisjoint(NAMES) else _PAUSE
        if skipped := gap.match(self.text, self.position):
            self.position = skipped.end()
        return self._match(choices)

    def _match(self, choices: Collection[str]) -> Token | None:
        return (
            self._pattern(_VALUE_PATTERNS, choices)
            or self._keyword(choices)
            or self._pattern(_NAME_PATTERNS, choices)
        )

    def _pattern(self, kinds: dict[str, re.Pattern[str]], choices: Collection[str]) -> Token | None:
        for kind, pattern in kinds.items():
            if kind in choices and (found := pattern.match(self.text, self.position)):
                return Token(kind, found.group(), self.position)
        return None

    def _keyword(self, choices: Collection[str]) -> Token | None:
        if not (found := _KEYWORD.match(self.text, self.position)):
            return None
        word = found.group().lower()
        kind = keywords().get(SYNONYMS.get(word, word))
        if kind == "BY" and "ENEMY_NAME" in choices and not _VIA_AHEAD.match(self.text, found.pos):
            return None
        return Token(kind, found.group(), self.position) if kind and kind in choices else None
