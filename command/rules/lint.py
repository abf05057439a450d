"""Checks rule values one by one, and the catalogues against each other."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

from command.base.errors import InputError, suggest
from command.rules.units import unit_of

TOOLS = ("none", "ladder", "ram")
MOST_ENTRIES = 120  # a soldier holds each catalogue index in one signed byte
TOP_SKILL = 5
DIFFICULTIES = 5
_VETERAN_SKILL = 3
_MOST_ACTIVITY = 5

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
    "skill_by_tier": (0, _VETERAN_SKILL - 1),
    "activity_by_difficulty_times": (0, _MOST_ACTIVITY),
    "visits": (0, 20),
}
GEAR = {"weapon": "weapons", "sidearm": "weapons", "armour": "armours", "shield": "shields"}
_RAIDERS_GEAR = {
    "raiders.mount": "mounts",
    "raiders.weapon_by_tier": "weapons",
    "raiders.armour_by_tier": "armours",
    "raiders.shield_by_tier": "shields",
    "warlord.arm_by_tier": "weapons",
}
# Lists that must be in order, and whether they fall.
_ORDERED = {
    "raiders.activity_by_difficulty_times": False,
    "raiders.tier_worth_times": False,
    "raiders.pressure_by_tier_times": True,
}


def limits_of(key: str, default: float) -> tuple[float, float, bool]:
    """A number's least and greatest value, and whether it must be whole."""
    unit = unit_of(key)
    least, most = _LIMITS.get(key, (unit.least, unit.most))
    return least, most, isinstance(default, int) and unit.scale == 1


def check_value(key: str, value: Any, default: Any) -> Any:
    """The value, if it is of the default's type and within the key's limits."""
    if isinstance(default, bool | str | list):
        if type(value) is not type(default):
            wanted = {bool: "true or false", str: "text in quotes", list: "a list"}[type(default)]
            raise InputError(f"{value!r} is the wrong kind of value", remedy=f"Give {wanted}.")
        if isinstance(default, list) and isinstance(value, list) and default:
            return [check_value(key, item, default[0]) for item in value]
        return value
    least, most, whole = limits_of(key, default)
    remedy = f"Give a {'whole ' if whole else ''}number from {least:,} to {most:,}."
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError(f"{value!r} is not a number", remedy=remedy)
    if not least <= value <= most:
        raise InputError(f"{value!r} is out of range", remedy=remedy)
    if whole and value != int(value):
        raise InputError(f"{value!r} is not a whole number", remedy=remedy)
    return int(value) if whole else value


def loosely(name: str) -> str:
    """A name with nothing left of its case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKD", name).casefold())


def own_spelling(name: Any, known: Collection[str]) -> Any:
    """The one known name that this spells. If there is none, it is left to be refused."""
    if not isinstance(name, str) or name in known:
        return name
    alike = [each for each in known if loosely(each) == loosely(name)]
    return alike[0] if len(alike) == 1 else name


def respell_gear(tables: dict[str, dict[str, Any]]) -> None:
    """Spells the gear that troops and raiders carry as its catalogue does."""
    for key, known in _choices(tables).items():
        for troop in tables["troops"].values():
            troop[key] = own_spelling(troop[key], known)
    for place, catalogue in _RAIDERS_GEAR.items():
        table, key = place.split(".")
        given = tables[table][key]
        names = [own_spelling(name, tables[catalogue]) for name in _listed(given)]
        tables[table][key] = names if isinstance(given, list) else names[0]


def _choices(tables: dict[str, dict[str, Any]]) -> dict[str, list[str]]:
    choices = {key: list(tables[name]) for key, name in GEAR.items()}
    return choices | {"mount": ["none", *tables["mounts"]], "tool": list(TOOLS)}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def check_catalogues(tables: dict[str, dict[str, Any]]) -> list[InputError]:
    problems = [
        InputError(f"{len(tables[name])} entries are too many", name, f"Keep to {MOST_ENTRIES}.")
        for name in ("troops", "mounts", *GEAR.values())
        if len(tables[name]) > MOST_ENTRIES
    ]
    choices = _choices(tables)
    for name, troop in tables["troops"].items():
        for key, known in choices.items():
            if troop[key] not in known:
                cause, place = f"there is no {key} called {troop[key]!r}", f"troops.{name}.{key}"
                problems.append(InputError(cause, place, suggest(troop[key], known)))
        glyph = troop["glyph"]
        if not (len(glyph) == 1 and glyph.isascii() and glyph.isalpha()):
            cause = f"{glyph!r} is not one letter"
            problems.append(InputError(cause, f"troops.{name}.glyph", "Give one of a to z."))
    return problems + _check_raiders(tables)


def _check_raiders(tables: dict[str, dict[str, Any]]) -> list[InputError]:
    flat = {f"{n}.{key}": value for n in ("raiders", "warlord") for key, value in tables[n].items()}
    tiers, problems = len(flat["raiders.tier_worth_times"]) + 1, []

    def require(holds: bool, place: str, cause: str, remedy: str) -> None:
        if not holds:
            problems.append(InputError(cause, place, remedy))

    for place, values in flat.items():
        for word, wanted in (("tier", tiers), ("difficulty", DIFFICULTIES)):
            if f"_by_{word}" in place:
                cause = f"the list has {len(values)} entries"
                require(len(values) == wanted, place, cause, f"Give {wanted}: one for each {word}.")
    for place, falls in _ORDERED.items():
        remedy = f"Put the {'greatest' if falls else 'least'} first."
        ordered = flat[place] == sorted(flat[place], reverse=falls)
        require(ordered, place, "it is out of order", remedy)
    for place, catalogue in _RAIDERS_GEAR.items():
        known = [name for name in tables[catalogue] if name != "none" or "warlord" not in place]
        for name in _listed(flat[place]):
            cause = f"{name!r} is not one of the {catalogue}"
            require(name in known, place, cause, suggest(name, known))
    for lesser, greater in (("band", "cap"), ("cap", "ceiling")):
        cause, most = f"it is more than raiders.{greater}", flat[f"raiders.{greater}"]
        remedy = f"Give at most {most:,}, or raise that."
        require(flat[f"raiders.{lesser}"] <= most, f"raiders.{lesser}", cause, remedy)
    return problems
