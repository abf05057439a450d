"""Suggests the next word of a half-typed order."""

import re
from collections.abc import Iterable

from command.base import compass
from command.base.errors import InputError
from command.orders.grammar import LONGEST_SENTENCE, parse_order
from command.orders.names import fold
from command.orders.order import ALL, FORMATIONS, ME
from command.orders.scanner import Scan, keywords

_FILLERS = ("the", "of", "men", "my", "them")
_PLANNING = ("then", "when", "on", "until", "via", "in")
_OWN_VERBS = ("move", "advance", "run", "hold", "stay", "face", "follow", "sound", "blast")


def complete(
    text: str,
    groups: Iterable[str] = (),
    enemies: Iterable[str] = (),
    troops: Iterable[str] = (),
    behaviours: Iterable[str] = (),
) -> list[str]:
    """What may stand in place of the last word, which is empty after a space, colon or comma."""
    if len(text) > LONGEST_SENTENCE:
        return []
    begun = re.split(r"[\s:,]", text)[-1]
    groups, enemies = list(groups), list(enemies)
    scan = Scan(re.sub(r"\s", " ", text.removesuffix(begun)), set(map(fold, groups + enemies)))
    if not scan.finished:
        return []
    named = [fold(token) for token in scan.tokens if token.type == "GROUP"]
    listed = named[:-1] if scan.tokens and scan.tokens[-1].type == "GROUP" else named
    free = [name for name in groups if fold(name) not in listed]
    known = {
        "GROUP": free if len(scan.tokens) > 1 else [*free, ALL, ME],
        "FRIEND": free,
        "LEADER": free if named == [ME] else [*free, ME],
        "SUBJECT": [f"{name} is" for name in free],
        "ENEMY_NAME": enemies,
        "TROOPS": list(troops),
        "BEHAVIOUR": list(behaviours),
    }
    words = _next_words(scan, known, named)
    if scan.tokens and (names := known.get(scan.tokens[-1].type)) is not None:
        words = _after_part_of_name(fold(scan.tokens[-1]), names, words)
    return [word for word in dict.fromkeys(words) if fold(word).startswith(fold(begun))]


def _next_words(scan: Scan, known: dict[str, list[str]], named: list[str]) -> list[str]:
    expected = scan.expected()
    words = sorted(word for word, kind in keywords().items() if kind in expected)
    words = [word for word in words if word not in _FILLERS]
    last = scan.tokens[-1].type if scan.tokens else ""
    if last == "BY":
        return [word for word in words if _makes_sense(f"{scan.text} {word}")]
    if last == "HORN":
        words = [word for word in words if word != ":"]
    if named == [ME]:
        words = [word for word in words if word not in ("by", "frontage", "fire", ",", *_PLANNING)]
        words = list(_OWN_VERBS) if last == "COLON" else words
    values = {**known, "DIRECTION": compass.NAMES, "FORMATION": FORMATIONS}
    return words + [name for kind, names in values.items() if kind in expected for name in names]


def _after_part_of_name(typed: str, names: list[str], following: list[str]) -> list[str]:
    """The rest of each longer name; and, if the name may be whole, the words that follow it."""
    folded = [fold(name) for name in names]
    endings = [name.removeprefix(f"{typed} ") for name in folded if name.startswith(f"{typed} ")]
    return endings + following if typed in folded or not endings else endings


def _makes_sense(text: str) -> bool:
    try:
        parse_order(text)
    except InputError:
        return False
    return True
