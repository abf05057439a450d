"""Troops and gear that came after the first release, and so give way to a user's own.

A scenario may have used their names already. They are set aside while its rules are read, and
then go at the end of their catalogues, wherever they take nothing from it.
"""

from typing import Any

from command.rules.lint import GEAR, MOST_ENTRIES, loosely
from command.rules.released import CATALOGUES, Tables, first_defaults


def is_addition(catalogue: str, name: str, shipped: Tables) -> bool:
    return (
        catalogue in CATALOGUES
        and name in shipped[catalogue]
        and name not in first_defaults()[catalogue]
    )


def set_aside(shipped: Tables) -> Tables:
    """Takes the additions out of the shipped tables, and returns them."""
    return {
        catalogue: {
            name: shipped[catalogue].pop(name)
            for name in list(shipped[catalogue])
            if is_addition(catalogue, name, shipped)
        }
        for catalogue in CATALOGUES
    }


def put_back(tables: Tables, additions: Tables) -> None:
    for catalogue in reversed(CATALOGUES):  # gear before the troops who need it
        entries = tables[catalogue]
        for name, entry in additions[catalogue].items():
            fits = name not in entries and len(entries) < MOST_ENTRIES
            if fits and (catalogue != "troops" or _can_be_fielded(name, entry, tables)):
                entries[name] = entry


def _can_be_fielded(name: str, troop: dict[str, Any], tables: Tables) -> bool:
    taken = {word for each in tables["troops"].items() for word in _spellings(*each)}
    equipped = all(troop[key] in tables[catalogue] for key, catalogue in GEAR.items())
    mounted = troop["mount"] in ("none", *tables["mounts"])
    return equipped and mounted and not taken & _spellings(name, troop)


def _spellings(name: str, troop: dict[str, Any]) -> set[str]:
    """A kind of troops' names, spelled as loosely as scenarios and orders may spell them."""
    return {loosely(name), loosely(troop["plural"])}
