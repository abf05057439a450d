"""What must be true of any campaign. A loaded save must pass; each check raises ValueError."""

import numpy as np

from command.base.require import leaves, require, require_range
from command.campaign.army.roster import MOUNT, SLOTS, SOUND, Roster, item_names, pieces_of
from command.campaign.army.traits import MASTERY, trait_names
from command.campaign.army.upkeep import stock
from command.campaign.campaign import LARGEST_SEED, Campaign
from command.campaign.scale import check_enemy
from command.campaign.staging.battle_types import battle_types
from command.campaign.staging.enemy import DIFFICULTIES
from command.campaign.story import data
from command.campaign.worldmap.world import COLUMNS, ENEMY, LAST_STAGE, ROWS
from command.orders.names import check_group_name, fold
from command.rules.rules import load_rules
from command.scenario.council import Decisions
from command.scenario.setup import Setup


def check_campaign(campaign: Campaign) -> None:
    world = campaign.world
    require(campaign.difficulty in DIFFICULTIES, "the difficulty is out of range")
    check_enemy(campaign.rules)
    armies = data("armies")
    fielded = {*armies["troops"], *load_rules().troops} & {word for _, word in leaves(armies)}
    require(fielded <= campaign.rules.troops.keys(), "the rules lack some of the enemy's troops")
    require(len(world.route) == campaign.stage, "the route and the battles disagree")
    ways = [passed for site in world.sites for way in site.ways for passed in way]
    ends = [end for road in world.roads for end in road]
    named = [*world.route, *world.hosts, *world.gave_up, *ways, *ends]
    require(all(0 <= index < len(world.sites) for index in named), "a site is missing")
    require(any(site.role == "castle" for site in world.sites), "there is no castle")
    require(all(len(grid) == ROWS * COLUMNS for grid in vars(world.borders).values()), "borders")
    captains = [summary.captain for summary in campaign.summaries if summary.captain]
    require(all(captain.fate for captain in captains), "a past battle's captain has no fate")
    _check_numbers(campaign)
    _check_sites(campaign)
    require(campaign.over or bool(campaign.choices()), "no road leads on")
    require(all(site.type in battle_types() for site in campaign.choices()), "an unknown battle")
    check_roster(campaign.roster)


def _check_numbers(campaign: Campaign) -> None:
    world = campaign.world
    require_range([campaign.seed, world.seed], 0, LARGEST_SEED + 1, "the seed")
    for name, value in leaves((world.sites, campaign.summaries, campaign.roster.arrows)):
        require(isinstance(value, str) or abs(value) < 1 << 31, f"{name} is out of range")
    require_range(list(vars(world.borders).values()), 0, 1 << 31, "a border")
    require_range(world.borders.owner, 0, ENEMY + 1, "a land's owner")


def _check_sites(campaign: Campaign) -> None:
    world = campaign.world
    require(world.types.keys() <= battle_types().keys(), "an unknown battle")
    require(len(world.types) > LAST_STAGE, "there are too few types of battle to deal")
    for index, site in enumerate(world.sites):
        require(site.id == index, "a site has another's number")
        require(0 <= site.at[0] < COLUMNS and 0 <= site.at[1] < ROWS, "a site is off the map")
        require(all(site.ways), "a way leads nowhere")
        require_range([site.spoils.people, *site.spoils.gear.values()], 0, 1 << 26, "a spoil")
        stock(dict.fromkeys(site.spoils.gear, 1), campaign.rules)


def check_decisions(decisions: Decisions) -> None:
    for name, value in leaves(decisions):
        least, beyond = (0, 8) if name == "facing" else (-(1 << 24), 1 << 24)
        require(isinstance(value, str) or least <= value < beyond, f"{name} is out of range")


def check_battle(campaign: Campaign, setup: Setup) -> None:
    """Checks that the battle has the roster's companies and people, which the aftermath reads."""
    require(campaign.chosen is not None, "a battle is being fought at no site")
    marched = [len(company.rows) for company in campaign.deployment.companies]
    fielded = [group.count for group in setup.sides[0].groups]
    same = (len(fielded), sum(fielded)) == (len(marched), sum(marched))
    require(same, "the battle is of another army")


def check_roster(roster: Roster) -> None:
    people, rules = roster.people, roster.rules
    for name in roster.groups:
        check_group_name(name)
    require(len(set(map(fold, roster.groups))) == len(roster.groups), "two groups share a name")
    for name, beyond in (
        ("group", len(roster.groups)),
        ("wounds", rules.melee.wounds),
        ("melee", MASTERY + 1),
        ("missile", MASTERY + 1),
        ("arrows", 1 << 15),
    ):
        require(((people[name] >= 0) & (people[name] < beyond)).all(), f"{name} is out of range")
    gear = np.concatenate([pieces_of(people), roster.spare])
    require(((gear["slot"] >= 0) & (gear["slot"] < SLOTS)).all(), "gear is of no known sort")
    kinds = np.array([len(item_names(rules, slot)) for slot in range(SLOTS)])
    require(((gear["item"] > 0) & (gear["item"] < kinds[gear["slot"]])).all(), "unknown gear")
    best, mounts = np.full(len(gear), SOUND), gear["slot"] == MOUNT
    best[mounts] = np.array([0, *(m.health for m in rules.mounts.values())])[gear["item"][mounts]]
    require(((gear["condition"] > 0) & (gear["condition"] <= best)).all(), "gear's condition")
    require(roster.arrows >= 0, "there are fewer arrows than none")
    for lieutenant in roster.lieutenants:
        require(set(lieutenant.traits) <= set(trait_names()), "a trait is unknown")
        require(lieutenant.group in (None, *roster.groups), "a lieutenant's group is missing")
