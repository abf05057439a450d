"""Turns the rules into integer arrays. Kernels take them as data, since numba freezes globals."""

from typing import Any

import numpy as np

from command.rules.rules import Rules, load_rules
from command.rules.units import kernel_name, unit_of
from command.sim.state.codes import ARMOUR, SHIELD, SIDEARM, SLOTS, WEAPON
from command.terrain.ground import IMPASSABLE, Tile

_PLAIN = (
    *("march", "cluster", "conduct", "melee", "shock", "missile", "fatigue", "scavenge", "siege"),
    *("sight", "dust", "sound", "relay", "rumour", "weather", "morale", "press", "cohesion"),
)
SLOT_CATALOGUES = {WEAPON: "weapons", SIDEARM: "weapons", ARMOUR: "armours", SHIELD: "shields"}


def _dtype(table: dict[str, Any]) -> np.dtype[Any]:
    return np.dtype([(kernel_name(key), "i4") for key in table], align=True)


def _row(table: dict[str, Any]) -> tuple[int, ...]:
    return tuple(round(value * unit_of(key).scale) for key, value in table.items())


def _ground(rules: Rules) -> list[dict[str, Any]]:
    kinds: dict[str, dict[str, Any]] = rules.tables["ground"]
    return [
        kinds.get(tile.name.lower(), kinds["grass"]) | {"open": tile not in IMPASSABLE}
        for tile in Tile
    ]


_SHIPPED = load_rules()
RULES = np.dtype([(name, _dtype(_SHIPPED.tables[name])) for name in _PLAIN], align=True)
WEAPON_RULE = _dtype(_SHIPPED.tables["weapons"]["none"])
ARMOUR_RULE = _dtype(_SHIPPED.tables["armours"]["none"])
SHIELD_RULE = _dtype(_SHIPPED.tables["shields"]["none"])
MOUNT_RULE = _dtype(_SHIPPED.tables["mounts"]["horse"])
GROUND_RULE = _dtype(_ground(_SHIPPED)[0])
ITEM_RULE = np.dtype([("wear_chance", "i4"), ("worth", "i4")], align=True)


def rule_arrays(rules: Rules) -> dict[str, np.ndarray]:
    def listed(name: str, dtype: np.dtype[Any]) -> np.ndarray:
        return np.array([_row(entry) for entry in rules.tables[name].values()], dtype)

    arrays = {
        "rules": np.array(tuple(_row(rules.tables[name]) for name in _PLAIN), RULES),
        "weapons": listed("weapons", WEAPON_RULE),
        "armours": listed("armours", ARMOUR_RULE),
        "shields": listed("shields", SHIELD_RULE),
        "mounts": listed("mounts", MOUNT_RULE),
        "ground": np.array([_row(kind) for kind in _ground(rules)], GROUND_RULE),
        # Metres that a sound carries, by the half decibels that it stands above the noise.
        "carry": np.array([min(30_000, round(10 ** (i / 40))) for i in range(320)], np.int32),
    }
    items = np.zeros((SLOTS, max(len(arrays[n]) for n in SLOT_CATALOGUES.values())), ITEM_RULE)
    for slot, name in SLOT_CATALOGUES.items():
        for field in ("wear_chance", "worth"):
            items[field][slot, : len(arrays[name])] = arrays[name][field]
    return arrays | {"items": items}
