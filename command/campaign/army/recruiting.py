"""Makes people for the player's army, and shares out their arrows."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from command.base.dice import draws
from command.campaign.army.lieutenants import fill_posts
from command.campaign.army.roster import LEVEL, PERSON, WEAPON, People, Roster
from command.campaign.scale import heads
from command.rules.rules import Rules
from command.scenario.veterans import VETERAN, of_kind

FIRST_GROUPS = {"left": 0.275, "centre": 0.275, "right": 0.275, "reserve": 0.175}


def as_people(veterans: NDArray[np.void]) -> People:
    people = np.zeros(len(veterans), PERSON)
    for name in VETERAN.names or ():
        people[name] = veterans[name]
    return people


def vary_courage(people: NDArray[np.void], rules: Rules, *whose: int | str) -> None:
    temper = round(rules.morale.temper_share * 1000)
    people["courage"] += draws(len(people), *whose, "temper") % (2 * temper + 1) - temper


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
