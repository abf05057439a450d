"""Makes armies: the one that sets out, and the groups that one takes into a battle."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draws
from command.campaign.army.lieutenants import fill_posts
from command.campaign.army.roster import (
    ARMOUR,
    LEVEL,
    MOUNT,
    PERSON,
    WEAPON,
    Lieutenant,
    People,
    Roster,
)
from command.campaign.scale import heads
from command.campaign.staging.battle_types import BattleType, Detail
from command.campaign.staging.enemy import vary_courage
from command.orders.names import fold
from command.rules.missiles import shot_weapons
from command.rules.rules import Rules
from command.scenario.veterans import VETERAN, of_kind

FIRST_GROUPS = {"left": 0.275, "centre": 0.275, "right": 0.275, "reserve": 0.175}


@dataclass(frozen=True, eq=False)
class Company:
    """A group as it takes the field."""

    name: str
    rows: NDArray[np.intp]  # in the roster
    lieutenant: Lieutenant | None = None
    detail: Detail | None = None  # if it was drawn from the others for this battle only


def as_people(veterans: NDArray[np.void]) -> People:
    people = np.zeros(len(veterans), PERSON)
    for name in VETERAN.names or ():
        people[name] = veterans[name]
    return people


def farmers(count: int, rules: Rules, *whose: int | str) -> People:
    """People straight from the land. A few know a trade, and a few have hunted."""
    people, table = as_people(of_kind("peasant", count, rules)), rules.campaign
    vary_courage(people, rules, *whose)
    for skill, share in (("craft", table.crafts_share), ("missile", table.hunters_share)):
        knows = draws(count, *whose, skill) % 1000 < share * 1000
        people[skill][knows] = LEVEL + draws(count, *whose, skill, "level")[knows] % LEVEL
    return people


def first_roster(seed: int, rules: Rules) -> Roster:
    people = farmers(heads(rules.campaign.people, rules), rules, seed, "farmers")
    ends = np.cumsum(list(FIRST_GROUPS.values()))[:-1] * len(people)
    people["group"] = np.searchsorted(ends.round(), np.arange(len(people)), side="right")
    return fill_posts(Roster(rules, people, tuple(FIRST_GROUPS)), seed, "the march")[0]


def fill_quivers(roster: Roster) -> Roster:
    """Shares all the army's arrows evenly among those who have bows."""
    people = roster.people.copy()
    quivers = np.array([weapon.arrows for weapon in roster.rules.weapons.values()])
    room, total = quivers[people["item"][:, WEAPON]], roster.arrows + int(people["arrows"].sum())
    shared = np.cumsum(room) * min(total, int(room.sum())) // max(1, int(room.sum()))
    people["arrows"] = np.diff(shared, prepend=0)
    return replace(roster, people=people, arrows=total - int(people["arrows"].sum()))


def companies(roster: Roster, kind: BattleType) -> list[Company]:
    """The roster's groups, less those whom this type of battle details to groups of its own."""
    free, details = np.ones(len(roster), bool), []
    for detail in kind.detail:
        rows = _detailed(roster, detail, free)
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


def _detailed(roster: Roster, detail: Detail, free: NDArray[np.bool_]) -> NDArray[np.intp]:
    people, rules = roster.people, roster.rules
    weapons, armours = people["item"][:, WEAPON], people["item"][:, ARMOUR]
    shoots = shot_weapons(rules)[weapons]
    worth = np.array([weapon.worth for weapon in rules.weapons.values()])[weapons]
    worth = worth + np.array([armour.worth for armour in rules.armours.values()])[armours]
    fitness = worth + people["melee"] / LEVEL - 2 * people["wounds"]
    last_resort = shoots | (people["item"][:, MOUNT] > 0)
    lots = draws(len(people), detail.name)
    order = np.lexsort((lots, fitness if detail.pick == "weakest" else -fitness, last_resort))
    return np.sort(order[free[order]][: max(1, round(len(people) * detail.share))])
