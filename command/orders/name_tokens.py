"""Finds where a name ends in a sentence.

A name may hold spaces and words of the language. The longest reading that is a known name wins, so
a group called "now and then" can be spoken of. An unknown one stops at the first word that could
begin the next clause.
"""

import re
from collections.abc import Container

from command.orders.names import fold
from command.orders.order import ALL

VIA = r"by(?:\s+\S+)?\s*$"
THEN = r"(?:[,;]\s*)?(?:and\s+)?then(?![\w'-])"
_ONWARD = r"(?:as|into|to)\b"
_LAST = rf'[^:,"]+?(?<!\s)(?=\s+{VIA}|\s*(?:[:,"]|$))'
_BEFORE_IS = r'[^:,"]+(?<!\s)(?=\s+(?:is|are)\s)'
_NEXT_STEP = rf"\s*;\s*then\s|\s+{THEN}\s"
_NEXT_CLAUSE = rf"{_NEXT_STEP}|\s+(?:when|if|on\s+(?:the\s+|my\s+)?(?:horn|signal))(?![\w'-])"
# For each kind of name: the most that it could be, and the places at which it could end sooner.
_SHAPES = {
    "GROUP": (r'[^:,"]*[^:,"\s]', "(?!)"),
    "TROOPS": (rf'(?!{_ONWARD}|-?\d)[^:,"]+?(?<!\s)(?=\s+{_ONWARD}|\s*(?:[:,"]|$))', "(?!)"),
    "NEW_NAME": (_LAST, _NEXT_STEP),
    "SUBJECT": (_BEFORE_IS, r"\s+(?:is|are)\s"),
    **dict.fromkeys(("FRIEND", "LEADER", "ENEMY_NAME", "BEHAVIOUR"), (_LAST, _NEXT_CLAUSE)),
}
KINDS = tuple(_SHAPES)
# An end is not sought from within a run of spaces, which would take the square of its length.
_PATTERNS = {
    kind: (re.compile(whole, re.I), re.compile(rf"(?<!\s\s)(?:{ends})", re.I))
    for kind, (whole, ends) in _SHAPES.items()
}
_PAIRS = ("''", "``", "“”", "‘’", "„“", "«»", "‹›", "「」")
_IN_PLAIN_QUOTES = re.compile(r'"([^"]*)"')
_IN_OTHER_QUOTES = re.compile(
    "|".join(rf'{pair[0]}([^:,"]+?){pair[1]}(?![\w{pair[1]}])' for pair in _PAIRS)
)
_NO_SUBJECT = re.compile(r"we$|.*\s(?:and|or|then)\s", re.I)
_WHERE_AHEAD = re.compile(r"\s+\w+\s+(?:within\s+-?\d|in\s+sight)", re.I)
_MOST_READINGS = 30  # no name is long enough to have more
EVERYONE = ("everyone", "everybody")


class _EveryName(frozenset[str]):
    def __contains__(self, name: object) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return other is self

    def __hash__(self) -> int:
        return id(self)


# With this for the known names, a sentence that was stored before there were plans reads as it did.
EVERY_NAME: frozenset[str] = _EveryName()


def known_name(kind: str, text: str, start: int, known: Container[str]) -> tuple[str, int] | None:
    """The longest known name that starts there, and where it ends."""
    names = [name for name in _readings(kind, text, start) if fold(name) in known]
    return (names[-1], start + len(names[-1])) if names else None


def any_name(kind: str, text: str, start: int, known: Container[str]) -> tuple[str, int] | None:
    """The name that starts there, less its quotes, and where it ends."""
    if found := _IN_PLAIN_QUOTES.match(text, start):
        return found[1], found.end()
    if name := known_name(kind, text, start, known):
        return name
    if found := _IN_OTHER_QUOTES.match(text, start):
        return found[found.lastindex or 0], found.end()
    first = next(iter(_readings(kind, text, start)), None)
    if first is None:
        return None
    end = start + len(first)
    if kind == "SUBJECT" and (_NO_SUBJECT.match(first) or _WHERE_AHEAD.match(text, end)):
        return None
    if kind == "GROUP" and fold(first) in EVERYONE:
        return ALL, end
    return re.sub(r"(?i)^the\s+", "", first) if kind in ("SUBJECT", "LEADER") else first, end


def _readings(kind: str, text: str, start: int) -> list[str]:
    """Shortest first."""
    whole, ends = _PATTERNS[kind]
    if not (found := whole.match(text, start)):
        return []
    cuts = [cut.start() for cut in ends.finditer(text, start, found.end() + 1)]
    return [text[start:cut] for cut in cuts[:_MOST_READINGS] if cut > start] + [found[0]]
