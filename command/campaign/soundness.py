"""What must be true of any campaign. A loaded save must pass; each check raises ValueError."""

import numpy as np

from command.campaign.battle_types import battle_types
from command.campaign.campaign import Campaign
from command.campaign.enemy import DIFFICULTIES
from command.campaign.roster import MOUNT, SLOTS, SOUND, Roster, item_names, pieces_of
from command.campaign.traits import MASTERY, trait_names
from command.campaign.worldmap.world import COLUMNS, ROWS
from command.orders.names import check_group_name, fold


def check_campaign(campaign: Campaign) -> None:
    world = campaign.world
    _require(campaign.difficulty in DIFFICULTIES, "the difficulty is out of range")
    _require(len(world.route) == campaign.stage, "the route and the battles disagree")
    ways = [passed for site in world.sites for way in site.ways for passed in way]
    named = [*world.route, *world.hosts, *ways, *(end for road in world.roads for end in road)]
    _require(all(0 <= index < len(world.sites) for index in named), "a site is missing")
    _require(any(site.role == "castle" for site in world.sites), "there is no castle")
    _require(all(len(grid) == ROWS * COLUMNS for grid in vars(world.borders).values()), "borders")
    _require(campaign.over or bool(campaign.choices()), "no road leads on")
    _require(all(site.type in battle_types() for site in campaign.choices()), "an unknown battle")
    check_roster(campaign.roster)


def check_roster(roster: Roster) -> None:
    people, rules = roster.people, roster.rules
    for name in roster.groups:
        check_group_name(name)
    _require(len(set(map(fold, roster.groups))) == len(roster.groups), "two groups share a name")
    for name, beyond in (
        ("group", len(roster.groups)),
        ("wounds", rules.melee.wounds),
        ("melee", MASTERY + 1),
        ("missile", MASTERY + 1),
        ("arrows", 1 << 15),
    ):
        _require(((people[name] >= 0) & (people[name] < beyond)).all(), f"{name} is out of range")
    gear = np.concatenate([pieces_of(people), roster.spare])
    _require(((gear["slot"] >= 0) & (gear["slot"] < SLOTS)).all(), "gear is of no known sort")
    kinds = np.array([len(item_names(rules, slot)) for slot in range(SLOTS)])
    _require(((gear["item"] > 0) & (gear["item"] < kinds[gear["slot"]])).all(), "unknown gear")
    best, mounts = np.full(len(gear), SOUND), gear["slot"] == MOUNT
    best[mounts] = np.array([0, *(m.health for m in rules.mounts.values())])[gear["item"][mounts]]
    _require(((gear["condition"] > 0) & (gear["condition"] <= best)).all(), "gear's condition")
    _require(roster.arrows >= 0, "there are fewer arrows than none")
    for lieutenant in roster.lieutenants:
        _require(set(lieutenant.traits) <= set(trait_names()), "a trait is unknown")
        _require(lieutenant.group in (None, *roster.groups), "a lieutenant's group is missing")


def _require(holds: bool | np.bool_, what: str) -> None:
    if not holds:
        raise ValueError(what)
