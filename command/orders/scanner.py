"""Cuts a sentence into tokens, asking the parser at each step what may come next.

A word is a keyword only where the grammar expects that keyword, so a group may be called `north`.
"""

import re
from collections.abc import Collection, Container
from functools import cache
from pathlib import Path

from lark import Lark, Token, UnexpectedToken
from lark.parsers.lalr_interactive_parser import InteractiveParser

from command.orders import conditions, name_tokens
from command.orders.names import fold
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
    "if": "when",
    "till": "until",
    "signal": "horn",
    "plans": "plan",
    "enemies": "enemy",
}

_NUMBER = r"-?\d+(?:\.\d+)?"
_PAIR = rf"{_NUMBER}\s*,\s*{_NUMBER}"
_WORD_ENDS = r"(?![\w'-])"
_VALUES = {
    "PLACE": rf"(?:\(\s*{_PAIR}\s*\)|\[\s*{_PAIR}\s*\]|{_PAIR})",
    "SECONDS": rf"{_NUMBER}(?:\s*(?:minutes?|mins?|seconds?|secs?|s))?",
    "SIGNAL": _NUMBER,
    "PERCENT": rf"{_NUMBER}\s*(?:%|per\s*cent)",
    "COUNT": rf"(?:\d{{1,3}}(?:,\d{{3}})+|{_NUMBER})(?![.,]\d)",
    "METRES": rf"{_NUMBER}(?!\s*[.,]\s*\d)(?:\s*(?:metres?|meters?|m))?",
    "DEGREES": rf"{_NUMBER}(?!\s*[.,]\s*\d)(?:\s*(?:degrees?|°))?",
    "DIRECTION": r"(?:(?:north|south)(?:[\s-]*(?:east|west))?|east|west|[ns][ew]?|[ew])",
    "FORMATION": rf"(?:an?\s+)?(?:{'|'.join(FORMATIONS)}|square)",
}
# Keywords that came after names could stand in their place, and so give way to a known name.
_JOINING = ("THEN", "WHEN", "ON", "AT")  # these do so too if nothing follows them
_YIELDING = (*_JOINING, "THEM", "WILL")

_VALUE_PATTERNS = {kind: re.compile(text + _WORD_ENDS, re.I) for kind, text in _VALUES.items()}
_KEYWORD = re.compile(rf"[:,]|[^\W\d]+(?:-[^\W\d]+)?{_WORD_ENDS}")
_THEN = re.compile(name_tokens.THEN, re.I)
_VIA_AHEAD = re.compile(name_tokens.VIA, re.I)
_NOTHING_MORE = re.compile(rf"\s*(?:$|{name_tokens.VIA})", re.I)
_OF_THE_ENEMY = re.compile(r"enem(?:y|ies)(?:\s+|$)", re.I)
_SPACE = re.compile(r"\s*")
_PAUSE = re.compile(r"\s*(?:,\s*(?=[^\W\d])|[.!]+\s*$)?")  # "charge!", "east, facing north"


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("orders.lark").read_text(encoding="utf-8")
    return Lark(conditions.GRAMMAR + grammar, parser="lalr", lexer="basic")


@cache
def keywords() -> dict[str, str]:
    """Each fixed word of the language, with its terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


class Scan:
    """A sentence, read for as long as it makes sense. `known` holds folded names."""

    def __init__(self, text: str, known: Container[str] = ()) -> None:
        self.text, self._known = text, known
        self.position = 0
        self.tokens: list[Token] = []
        self.parser: InteractiveParser = _parser().parse_interactive()
        while (token := self._next_token()) is not None:
            try:
                self.parser.feed_token(token)
            except UnexpectedToken:  # an LALR table lists a few tokens that it goes on to refuse
                self.parser = self._replay()
                break
            self.tokens.append(token)
            self.position = token.end_pos or 0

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
        gap = _SPACE if in_names or not choices.keys().isdisjoint(name_tokens.KINDS) else _PAUSE
        start = self.position
        if skipped := gap.match(self.text, self.position):
            self.position = skipped.end()
        token = self._match(choices)
        if token is None and "THEN" in choices and "," in self.text[start : self.position]:
            return self._token("THEN", "then", self.position)  # "advance, wait 30, charge"
        return token

    def _match(self, choices: Collection[str]) -> Token | None:
        kind = next((kind for kind in name_tokens.KINDS if kind in choices), None)
        if kind == "SUBJECT":  # it is known by the "is" after it, whatever words it is made of
            return self._value(choices) or self._subject() or self._keyword(choices)
        token = self._value(choices) or self._keyword(choices)
        if kind is None or (token and token.type not in _YIELDING):
            return token
        if token and token.type in _JOINING and _NOTHING_MORE.match(self.text, token.end_pos or 0):
            token = None
        find = name_tokens.known_name if token else name_tokens.any_name
        name = find(kind, self.text, self.position, self._known)
        return self._token(kind, *name) if name is not None else token

    def _token(self, kind: str, value: str, end: int) -> Token:
        return Token(kind, value, self.position, end_pos=end)

    def _value(self, choices: Collection[str]) -> Token | None:
        for kind, pattern in _VALUE_PATTERNS.items():
            if kind in choices and (found := pattern.match(self.text, self.position)):
                return self._token(kind, found.group(), found.end())
        return None

    def _subject(self) -> Token | None:
        if not (found := name_tokens.any_name("SUBJECT", self.text, self.position, self._known)):
            return None
        name, end = found
        plain = self.text[self.position] != '"' and fold(name) not in self._known
        kind = "ENEMY_SUBJECT" if plain and _OF_THE_ENEMY.match(name) else "SUBJECT"
        return self._token(kind, name, end)

    def _keyword(self, choices: Collection[str]) -> Token | None:
        if "THEN" in choices and (found := _THEN.match(self.text, self.position)):
            return self._token("THEN", "then", found.end())
        if not (found := _KEYWORD.match(self.text, self.position)):
            return None
        word = SYNONYMS.get(found.group().lower(), found.group().lower())
        kind = keywords().get(word)
        if "ENEMY_NAME" in choices and (
            (kind == "BY" and not _VIA_AHEAD.match(self.text, found.pos))
            or (kind == "ENEMY" and found.group().lower() != word)
        ):
            return None
        return self._token(kind, word, found.end()) if kind and kind in choices else None
