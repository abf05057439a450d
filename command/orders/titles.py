"""Names as a person would write them. Files, orders and outcomes keep the names as they are."""

import re
from functools import lru_cache

from command.base import compass
from command.base.words import capital
from command.orders.names import fold

_UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_NUMERALS = ["X" * (number // 10) + _UNITS[number % 10] for number in range(40)]
_NUMBERED = re.compile(r"(.*[^\W\d]) ?([1-9]\d*)")
_ALSO_WORDS = {*compass.NAMES, "left", "right"}  # in a sentence, these may not be names


@lru_cache(maxsize=1024)
def written(name: str) -> str:
    """A name for the middle of a sentence: "rearguard I" for "rearguard1"."""
    name = " ".join(name.replace("_", " ").split()) or name
    if numbered := _NUMBERED.fullmatch(name):
        stem, number = numbered[1], int(numbered[2])
        return f"{stem} {_NUMERALS[number] if number < len(_NUMERALS) else number}"
    stem, _, last = name.rpartition(" ")
    return f"{stem} {last.upper()}" if stem and last.upper() in _NUMERALS else name


def title(name: str) -> str:
    """A name to stand alone: "Raiders VII" for "raiders 7"."""
    return capital(written(name))


def with_titles(text: str, names: tuple[str, ...]) -> str:
    """A text with each of those names in it as it should be written."""
    return _respelt(text, _titles(names))


@lru_cache(maxsize=16)
def _titles(names: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    changes = ((fold(name), written(name)) for name in names if fold(name) not in _ALSO_WORDS)
    return tuple(change for change in changes if change[0] != change[1])


def with_names(text: str, names: tuple[str, ...]) -> str:
    """The reverse, for an order that was typed as the screen shows it."""
    taken = set(map(fold, names))
    changes = ((fold(written(name)), name) for name in names)
    return _respelt(text, tuple(change for change in changes if change[0] not in taken))


@lru_cache(maxsize=1024)
def _respelt(text: str, changes: tuple[tuple[str, str], ...]) -> str:
    """Each change is a folded name, and what to write for it."""
    spellings = dict(changes)
    if not spellings:
        return text

    def respell(found: re.Match[str]) -> str:
        spelling = spellings.get(fold(found[0]), found[0])
        return capital(spelling) if found[0][:1].isupper() else spelling

    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w|,\d)", respell, text, flags=re.IGNORECASE)
