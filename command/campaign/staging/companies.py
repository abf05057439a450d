"""Divides the roster into the groups that fight one battle."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draws
from command.campaign.army.roster import ARMOUR, LEVEL, MOUNT, WEAPON, Lieutenant, Roster
from command.campaign.staging.battle_types import BattleType, Detail
from command.orders.names import fold
from command.rules.missiles import shot_weapons
from command.scenario.veterans import item_worths


@dataclass(frozen=True, eq=False)
class Company:
    """A group as it fights one battle."""

    name: str
    rows: NDArray[np.intp]  # in the roster
    lieutenant: Lieutenant | None = None
    detail: Detail | None = None  # if it was drawn from the others for this battle only


def companies(roster: Roster, kind: BattleType) -> list[Company]:
    """The roster's groups, and any special ones that this type of battle draws from them."""
    free, details = np.ones(len(roster), bool), []
    for detail in kind.detail:
        rows = _pick_for(roster, detail, free)
        if len(rows):
            free[rows], name = False, detail.name
            while fold(name) in map(fold, roster.groups):
                name = f"the {name}"
            details.append(Company(name, rows, detail=detail))
    groups = [
        Company(name, rows, roster.lieutenant_of(name))
        for index, name in enumerate(roster.groups)
        if len(rows := np.flatnonzero(free & (roster.people["group"] == index)))
    ]
    return groups + details


def _pick_for(roster: Roster, detail: Detail, free: NDArray[np.bool_]) -> NDArray[np.intp]:
    people, rules = roster.people, roster.rules
    weapons, armours = people["item"][:, WEAPON], people["item"][:, ARMOUR]
    shoots = shot_weapons(rules)[weapons]
    worth = item_worths(rules, WEAPON)[weapons] + item_worths(rules, ARMOUR)[armours]
    fitness = worth + people["melee"] / LEVEL - 2 * people["wounds"]
    last_resort = shoots | (people["item"][:, MOUNT] > 0)
    lots = draws(len(people), detail.name)
    order = np.lexsort((lots, fitness if detail.pick == "weakest" else -fitness, last_resort))
    return np.sort(order[free[order]][: max(1, round(len(people) * detail.share))])
