"""Rules as saves, campaigns and recordings hold them: every key, with the defaults of their day."""

from typing import Any

from command.rules.lint import DIFFICULTIES
from command.rules.released import CATALOGUES, Tables, first_defaults
from command.rules.rules import Rules, load_rules

# A save's rows, bodies and wounds were laid out or counted by these, so they stay as saved.
_BUILT_ON = {
    "troops": ("weapon", "sidearm", "armour", "shield", "mount", "tool"),
    "mounts": ("size", "health"),
    "melee": ("wounds", "commander_wounds"),
    "staff": ("messengers",),
}


def read_rules(saved: Tables) -> Rules:
    """Rules from stored tables. Catalogues keep their order, since soldiers hold indexes."""
    # A campaign that was begun before there were raiders goes on without them.
    peaceful = {"raiders": {"activity_by_difficulty_times": [0.0] * DIFFICULTIES}}
    tables = load_rules(peaceful | saved).tables
    return Rules(
        tables | {name: dict.fromkeys(saved.get(name, ())) | tables[name] for name in CATALOGUES}
    )


def without_first_defaults(saved: Tables) -> Tables:
    """Format 1's rules less what nobody chose, which would play badly on today's mechanics."""
    tables = dict(saved)
    for name, defaults in first_defaults().items():
        if name in saved:
            tables[name] = _chosen(saved[name], defaults, _BUILT_ON.get(name, ()))
        if name in CATALOGUES:
            for own in saved[name].keys() - defaults.keys():
                # It has every key of its day. Keys that came since are best taken from its model.
                entry = saved[name][own]
                tables[name][own] = {"like": _most_similar(entry, defaults)} | entry
    return tables


def _chosen(saved: dict[str, Any], defaults: dict[str, Any], kept: tuple[str, ...]) -> Any:
    chosen = {}
    for key, value in saved.items():
        default = defaults.get(key)
        if isinstance(default, dict):
            chosen[key] = _chosen(value, default, kept)
        elif key in kept or key not in defaults or value != default:
            chosen[key] = value
    return chosen


def _most_similar(entry: dict[str, Any], catalogue: Tables) -> str:
    def keys_alike(name: str) -> int:
        return sum(entry.get(key) == value for key, value in catalogue[name].items())

    return max(catalogue, key=keys_alike)
