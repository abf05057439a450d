"""Small campaigns for tests."""

from dataclasses import replace

import numpy as np

from command.battle.battle import Battle
from command.campaign.army.roster import ARMOUR, MOUNT, SHIELD, WEAPON, item_names
from command.campaign.campaign import Campaign


def small(seed=1, difficulty=3, **tables):
    campaign = {"scale_share": 0.05} | tables.pop("campaign", {})
    return Campaign.begin(seed, difficulty, {"campaign": campaign} | tables)


def motley(campaign):
    """Every group becomes a mixture of weapons, armour, wounds and mounts."""
    people, rules = campaign.roster.people.copy(), campaign.rules
    dice, count = np.random.default_rng(0), len(people)
    for slot in (WEAPON, ARMOUR, SHIELD):
        people["item"][:, slot] = dice.integers(len(item_names(rules, slot)), size=count)
        people["condition"][:, slot] = dice.integers(1, 11, count) * (people["item"][:, slot] > 0)
    people["item"][:, MOUNT] = dice.choice(3, count, p=[0.85, 0.13, 0.02])
    people["condition"][:, MOUNT] = dice.integers(1, 3, count) * (people["item"][:, MOUNT] > 0)
    people["wounds"], people["melee"] = dice.integers(3, size=count), dice.integers(300, size=count)
    campaign.roster = replace(campaign.roster, people=people, arrows=900)
    return campaign


def at(kind, campaign=None):
    """A campaign whose first battle is of that type, and has been chosen."""
    campaign = campaign or small()
    first, *rest = campaign.world.sites
    campaign.world = replace(campaign.world, sites=(replace(first, type=kind), *rest))
    campaign.choose(0)
    return campaign


def fight(campaign, seconds=None):
    battle = Battle(campaign.setup(auto=True))
    battle.advance(battle.setup.duration if seconds is None else seconds)
    return battle
