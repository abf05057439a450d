"""Cuts a sentence into tokens: at each place, the longest phrase that the grammar allows there."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token

from command.base.errors import InputError, suggest
from command.campaign.assignment.vocabulary import FILLERS, Phrase
from command.orders.names import fold

END = "$END"
_WORD = re.compile(r'"[^"]*"|\[[^\]]*\]|[0-9]{1,3}(?:,[0-9]{3})+\b|,|[^\s,]+')
_BREAK = re.compile(r'"[^"]*"|\[[^\]]*\]|(;|\.(?!\S)|(?<!\S)(?:and\s+)?then(?!\S))', re.IGNORECASE)
_NUMBER = re.compile(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}")
_PERCENT = re.compile(r"[0-9]{1,3}(\.[0-9]{1,3})?%")
_WANTED = {
    "GIVE": "what to do, such as 'give' or 'move'",
    "GEAR": "some gear, such as 'horses'",
    "EVERYONE": "who, such as a group or 'sword wielders'",
    "GROUP": "a group",
    "LIEUTENANT": "a lieutenant",
    "NAME": "a name for the group",
}


class Word(NamedTuple):
    text: str  # folded
    start: int
    end: int


class Found(NamedTuple):
    terminal: str
    value: Any
    first: int  # word
    after: int


@dataclass(frozen=True)
class Scan:
    """As much of one sentence as could be read."""

    words: list[Word]
    found: list[Found]
    reached: int  # the first word that was not

    def allowed(self, tokens: int | None = None) -> frozenset[str]:
        """What may follow all of the tokens, or only the first few."""
        return _allowed(tuple(each.terminal for each in self.found[:tokens]))


@cache
def parser() -> Lark:
    return Lark(Path(__file__).with_name("assignment.lark").read_text("utf-8"), parser="lalr")


def split_sentences(text: str) -> list[str]:
    """At each `;`, full stop or `then` that is outside quotes and brackets. Some may be blank."""
    breaks = [match for match in _BREAK.finditer(text) if match[1]]
    starts = [0, *(match.end() for match in breaks)]
    ends = [*(match.start() for match in breaks), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


def scan(text: str, phrases: list[Phrase]) -> Scan:
    words = [Word(fold(match[0]), *match.span()) for match in _WORD.finditer(text)]
    found: list[Found] = []
    at = 0
    while at < len(words):
        allowed = _allowed(tuple(each.terminal for each in found))
        if token := _token_at(text, words, at, allowed, phrases):
            found.append(token)
            at = token.after
        elif words[at].text in FILLERS:
            at += 1
        else:
            break
    return Scan(words, found, at)


def check_whole(scanned: Scan, text: str, phrases: list[Phrase]) -> None:
    allowed = scanned.allowed()
    offered = [each.text for each in phrases if each.offered and each.terminal in allowed]
    wanted = next((words for terminal, words in _WANTED.items() if terminal in allowed), None)
    if scanned.reached < len(scanned.words):
        word, rest = scanned.words[scanned.reached], scanned.words[scanned.reached :]
        said = text[word.start : word.end][:40]
        cause = f"'{said}' is not {wanted}" if wanted else f"'{said}' does not belong here"
        raise InputError(cause, remedy=_nearest(rest, offered))
    if END not in allowed:
        wanted = wanted or " or ".join(f"'{each}'" for each in offered[:3])
        raise InputError("the sentence ends too soon", remedy=f"Go on with {wanted}.")


def _nearest(rest: list[Word], offered: list[str]) -> str:
    for length in (1, 2):
        remedy = suggest(" ".join(word.text for word in rest[:length]), map(fold, offered))
        if remedy.startswith("Did"):
            break
    return remedy or "End the sentence before it."


@lru_cache(maxsize=2048)
def _allowed(terminals: tuple[str, ...]) -> frozenset[str]:
    state = parser().parse_interactive()
    for terminal in terminals:
        state.feed_token(Token(terminal, ""))
    return frozenset(state.accepts())


def _token_at(
    text: str, words: list[Word], at: int, allowed: frozenset[str], phrases: list[Phrase]
) -> Found | None:
    word, ahead = words[at], [each.text for each in words[at:]]
    quoted = len(word.text) > 1 and word.text[0] == word.text[-1] == '"'
    best = None
    for phrase in phrases:
        if phrase.terminal in allowed:
            if quoted and phrase.words == word.text[1:-1].split():
                return Found(phrase.terminal, phrase.value, at, at + 1)
            length = len(phrase.words)
            if ahead[:length] == phrase.words and (best is None or at + length > best.after):
                best = Found(phrase.terminal, phrase.value, at, at + length)
    if best is not None:
        return best
    if "NAME" in allowed:
        said = text[word.start + 1 : word.end - 1] if quoted else text[word.start : words[-1].end]
        return Found("NAME", " ".join(said.split()), at, at + 1 if quoted else len(words))
    if "QUERY" in allowed and word.text[:1] + word.text[-1:] == "[]":
        return Found("QUERY", text[word.start + 1 : word.end - 1], at, at + 1)
    if "NUMBER" in allowed and _NUMBER.fullmatch(word.text):
        return Found("NUMBER", int(word.text.replace(",", "")), at, at + 1)
    if "SHARE" in allowed and _PERCENT.fullmatch(word.text):
        return Found("SHARE", Fraction(word.text[:-1]) / 100, at, at + 1)
    return None
