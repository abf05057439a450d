"""Names as people type them: in any letter case, with stray spaces, singular or plural."""

import re
import unicodedata
from functools import lru_cache

from command.base import compass
from command.base.errors import InputError, suggest
from command.orders.order import ALL, ME
from command.rules.rules import Rules

LONGEST_NAME = 60
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and Indic scripts
_DIRECTIONS = {
    spelling: number
    for names in (compass.NAMES, ("n", "ne", "e", "se", "s", "sw", "w", "nw"))
    for number, spelling in enumerate(names)
}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared. Full-width letters match plain ones."""
    caseless = unicodedata.normalize("NFKD", name).casefold()
    return " ".join(unicodedata.normalize("NFC", caseless).split())


def check_name(name: str) -> None:
    """Refuses a name that an order could not spell."""
    folded = fold(name)
    if not folded:
        raise InputError("the name is empty", remedy="Give it at least one letter or digit.")
    if len(folded) > LONGEST_NAME:
        raise InputError("the name is too long", remedy=f"Keep to {LONGEST_NAME} characters.")
    for char in folded:
        if char in ',:"' or not (char.isprintable() or char in _JOINERS):
            raise InputError(f"a name cannot contain {char!r}", remedy="Leave it out.")


def check_group_name(name: str) -> None:
    check_name(name)
    if fold(name) in (ALL, ME):
        cause = f"'{fold(name)}' has its own meaning in orders, and cannot name a group"
        raise InputError(cause, remedy="Choose another name.")


def find_troops(word: str, rules: Rules) -> str:
    """The key in `rules.troops` that a word means. Raises InputError if there is none."""
    spellings = {_loosely(troop.plural): key for key, troop in rules.troops.items()}
    spellings |= {_loosely(key): key for key in rules.troops}
    if (key := spellings.get(_loosely(word))) is None:
        remedy = suggest(fold(word), rules.troops)
        raise InputError(f"there are no troops called '{word}'", remedy=remedy)
    return key


def find_direction(word: str) -> int:
    """The number of a compass point: `northeast`, `North-East`, `north east` or `NE`."""
    if (direction := _DIRECTIONS.get(_loosely(word))) is None:
        raise InputError(f"'{word}' is not a direction", remedy=suggest(word, compass.NAMES))
    return direction


@lru_cache(maxsize=1024)
def _loosely(word: str) -> str:
    return re.sub(r"[ _-]", "", fold(word))
