"""Checks rule values one by one, and the catalogues against each other."""

from typing import Any

from command.base.errors import InputError, suggest
from command.rules.units import unit_of

TOOLS = ("none", "ladder", "ram")
MOST_ENTRIES = 120  # a soldier holds each catalogue index in one signed byte
TOP_SKILL = 5

# Counts that size or index something in the kernels, and so need tighter limits than their unit's.
_LIMITS = {
    "size": (2, 3),
    "seed_m": (1, 32),
    "stray_m": (1, 16),
    "reach": (1, 3),
    "health": (1, 100),
    "arrows": (0, 30_000),
    "messengers": (0, 50),
    "melee_skill": (0, TOP_SKILL),
    "missile_skill": (0, TOP_SKILL),
}
_GEAR = {"weapon": "weapons", "sidearm": "weapons", "armour": "armours", "shield": "shields"}


def check_value(key: str, value: Any, default: Any) -> Any:
    """The value, if it is of the default's type and within the key's limits."""
    if isinstance(default, bool | str | list):
        if type(value) is not type(default):
            wanted = {bool: "true or false", str: "text in quotes", list: "a list"}[type(default)]
            raise InputError(f"{value!r} is the wrong kind of value", remedy=f"Give {wanted}.")
        if isinstance(default, list) and isinstance(value, list) and default:
            return [check_value(key, item, default[0]) for item in value]
        return value
    unit = unit_of(key)
    least, most = _LIMITS.get(key, (unit.least, unit.most))
    whole = isinstance(default, int) and unit.scale == 1
    remedy = f"Give a {'whole ' if whole else ''}number from {least:,} to {most:,}."
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"{value!r} is not a number", remedy=remedy)
    if not least <= value <= most or (whole and value != int(value)):
        raise InputError(f"{value!r} is out of range", remedy=remedy)
    return int(value) if whole else value


def check_catalogues(tables: dict[str, dict[str, Any]]) -> list[InputError]:
    problems = [
        InputError(f"{len(tables[name])} entries are too many", name, f"Keep to {MOST_ENTRIES}.")
        for name in ("troops", "mounts", *_GEAR.values())
        if len(tables[name]) > MOST_ENTRIES
    ]
    choices = {key: list(tables[name]) for key, name in _GEAR.items()}
    choices |= {"mount": ["none", *tables["mounts"]], "tool": list(TOOLS)}
    for name, troop in tables["troops"].items():
        for key, known in choices.items():
            if troop[key] not in known:
                cause = f"there is no {key} called {troop[key]!r}"
                problems.append(
                    InputError(cause, f"troops.{name}.{key}", suggest(troop[key], known))
                )
        glyph = troop["glyph"]
        if not (len(glyph) == 1 and glyph.isascii() and glyph.isalpha()):
            cause = f"{glyph!r} is not one letter"
            problems.append(InputError(cause, f"troops.{name}.glyph", "Give one of a to z."))
    return problems
