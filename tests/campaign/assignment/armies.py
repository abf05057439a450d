"""Rosters to assign."""

import numpy as np

from command.campaign.army.roster import PERSON, PIECE, Lieutenant, Roster, item_names, pieces
from command.campaign.assignment.gear import single_items
from command.rules.rules import load_rules

RULES = load_rules()
ITEMS = single_items(RULES)
SPARE = {"horse": 30, "mail": 50, "plate": 11, "padded": 80, "bow": 60, "shield": 70, "sword": 20}


def spares(counts):
    made = [pieces(RULES, ITEMS[name].slot, name, count) for name, count in counts.items()]
    return np.concatenate([np.zeros(0, PIECE), *made])


def army(size=800, spare=SPARE, seed=0):
    """Three mixed groups, as they might come off a field."""
    random, people = np.random.default_rng(seed), np.zeros(size, PERSON)
    people["group"] = np.arange(size) % 3
    for skill in ("melee", "missile"):
        people[skill] = random.integers(0, 400, size)
    carried = (
        ["pitchfork"] * 4 + ["sword", "sword", "axe", "axe", "spear", "bow", "none"],
        ["none"] * 3 + ["knife"],
        ["none"] * 20 + ["padded"] * 4 + ["mail"],
        ["none"] * 4 + ["shield"],
        ["none"] * 60 + ["horse"],
    )
    for slot, names in enumerate(carried):
        people["item"][:, slot] = random.choice(
            [item_names(RULES, slot).index(n) for n in names], size
        )
    people["item"][people["item"][:, 0] == 0, 1] = 0
    people["condition"] = (people["item"] > 0) * random.integers(1, 5, (size, 5))
    people["arrows"] = (people["item"][:, 0] == ITEMS["bow"].items[0]) * 12
    officers = Lieutenant("Ada Reed", group="Left"), Lieutenant("Tom Cole")
    groups = ("Left", "Centre", "Right wing")
    return Roster(RULES, people, groups, spares(spare), size * 2, officers).tidied()


def having(roster, *names):
    """Which people carry any of these."""
    return np.any([roster.people["item"][:, ITEMS[n].slot] == ITEMS[n].items[0] for n in names], 0)


def among(roster, group):
    return roster.people["group"] == roster.group_index(group)
