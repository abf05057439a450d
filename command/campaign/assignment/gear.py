"""Gear by name: single items, kinds such as heavy armour, and whatever a query finds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base import words
from command.base.errors import InputError
from command.campaign.army.roster import ARMOUR, MOUNT, SHIELD, WEAPON, item_names
from command.knowledge.facts import Facts
from command.rules.rules import Rules

STOCKED = {WEAPON: "weapon", ARMOUR: "armour", SHIELD: "shield", MOUNT: "mount"}


@dataclass(frozen=True)
class Gear:
    """Some items that all go in the same slot."""

    label: str
    slot: int
    items: tuple[int, ...]


def plural(name: str, slot: int = WEAPON) -> str:
    name = name.replace("_", " ")
    return name if slot == ARMOUR else words.plural(name)


@lru_cache(maxsize=64)
def column(rules: Rules, slot: int, key: str) -> NDArray[Any]:
    """One key of the rules, for each item of a slot."""
    values = [entry[key] for entry in rules.tables[f"{STOCKED[slot]}s"].values()]
    return np.array([0, *values] if slot == MOUNT else values)


def worths(rules: Rules, slot: int) -> NDArray[Any]:
    return column(rules, slot, "weight" if slot == MOUNT else "worth")


@lru_cache(maxsize=8)
def single_items(rules: Rules) -> dict[str, Gear]:
    """Every item by its name in the rules, and in each slot the best first."""
    return {
        name: Gear(plural(name, slot), slot, (item,))
        for slot in (MOUNT, WEAPON, ARMOUR, SHIELD)
        for item, name in sorted(
            enumerate(item_names(rules, slot)), key=lambda pair: -worths(rules, slot)[pair[0]]
        )
        if item
    }


@lru_cache(maxsize=8)
def gear_kinds(rules: Rules) -> list[Gear]:
    """The named kinds of gear, such as heavy armour, less those that find nothing."""
    kinds = []
    for key, query in rules.tables["gear_kinds"].items():
        try:
            if _facts(rules).ask(query):
                kinds.append(ask_for_gear(query, rules, key.replace("_", " ")))
        except InputError as error:
            raise error.at(f"gear_kinds.{key}") from None
    return kinds


def ask_for_gear(query: str, rules: Rules, label: str = "") -> Gear:
    nodes = _facts(rules).ask(query)
    slots = [s for s, kind in STOCKED.items() if any(n.properties["kind"] == kind for n in nodes)]
    if len(slots) != 1:
        cause = "the query finds " + ("more than one sort of gear" if slots else "no gear")
        remedy = "It must find weapons, armours, shields or mounts, such as [knight WEARS]."
        raise InputError(cause, remedy=remedy)
    names = item_names(rules, slots[0])
    found = [n.name for n in nodes if n.properties["kind"] == STOCKED[slots[0]]]
    label = label or " and ".join(plural(name, slots[0]) for name in found)
    return Gear(label, slots[0], tuple(names.index(name) for name in found))


@lru_cache(maxsize=8)
def _facts(rules: Rules) -> Facts:
    return Facts(rules)
