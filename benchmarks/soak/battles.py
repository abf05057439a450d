"""What the soak fights: mostly random skirmishes, and now and then something that they lack."""

import random
from dataclasses import replace
from pathlib import Path

from benchmarks.fuzz.samples import busy_battle
from command import Battle
from command.battle.saves.invariants import check_world
from command.campaign.assignment import assign
from command.campaign.auto import play_battle
from command.campaign.campaign import Campaign
from command.campaign.storage.invariants import check_campaign
from command.scenario.files.loading import load_scenario, shipped_scenarios
from command.scenario.setup import Setup
from tests.battle.raiders.fields import raided, soak_battle
from tests.battle.test_random_battles import (
    check_nothing_waits_unreported,
    check_people,
    fight_at_random,
    random_battle,
    random_drill,
    settled,
)
from tests.small import blue, group, red, start

_DRILL_EVERY = 4
_STAGED_EVERY, _RAIDED_EVERY, _SIEGE_EVERY, _CAMPAIGN_EVERY = 25, 40, 50, 250


def fight(seed: int, folder: Path) -> str:
    """Checks the invariants throughout, and says how it ended."""
    dice = random.Random(seed)
    battle = random_battle(dice)
    fight_at_random(dice, battle, folder)
    if seed % _DRILL_EVERY == 0:
        check_nothing_waits_unreported(settled(random_drill(seed)))
    if seed % _STAGED_EVERY == 0:
        _watch(_staged(seed, folder))
    if seed % _SIEGE_EVERY == 0:
        _watch(_siege(dice, seed))
    if seed % _RAIDED_EVERY == 0:
        _watch(_raided(dice, seed))
    if seed % _CAMPAIGN_EVERY == 0:
        _march(seed)
    return battle.outcome()["ending"]


def _staged(seed: int, folder: Path) -> Setup:
    """The shipped drills in turn, and the fuzzers' crowded battle."""
    drills = [
        each.path for each in shipped_scenarios() if each.folder not in ("", "history", "puzzles")
    ]
    turn = seed // _STAGED_EVERY % (len(drills) + 1)
    if turn == len(drills):
        return replace(busy_battle(folder).setup, seed=seed)
    return load_scenario(drills[turn], seed)


def _siege(dice: random.Random, seed: int) -> Setup:
    """Rams, ladders and axes against a wall with a gate in it."""
    parties = [
        group(troops, troops, dice.randint(4, 20), (40, y))
        for troops, y in (("sapper", 22), ("axeman", 34), ("ladderman", 70))
    ]
    guard = group("guard", dice.choice(["archer", "spearman"]), 20, (80, 45), "west")
    orders = ["sapper, axeman: charge to 90,28", "ladderman: charge to 90,70"]
    return start(
        blue((34, 48), *parties),
        red((95, 45), guard),
        size=(100, 90),
        ground=[("#", 60, 0, 60, 89), ("_", 61, 0, 62, 89), ("+", 60, 26, 60, 30)],
        order=[{"side": "blue", "say": words} for words in orders],
        seed=seed,
        duration=200,
    ).setup


def _raided(dice: random.Random, seed: int) -> Setup:
    """Two generals, with raiders who come early and whose warlord is soon drawn out."""
    if seed % (2 * _RAIDED_EVERY):  # or one army on a bare plain, where they have nowhere to hide
        soon = {"raiders.quiet_s": 5, "raiders.interval_s": 20}
        return raided("knight", 30, soon, size=(260, 200), seed=seed, duration=300).setup
    raiders = "\n[raiders]\nkills = 99\n[rules.raiders]\nquiet_s = 10\ninterval_s = 30\n"
    setup = soak_battle(seed, dice.choice(["village", "fields", "forest"]), raiders).setup
    level = 1 + seed // (2 * _RAIDED_EVERY) % 5
    return replace(setup, sides=(replace(setup.sides[0], level=level), setup.sides[1]))


def _watch(setup: Setup) -> Battle:
    battle, armies = Battle(setup), sum(g.count for side in setup.sides for g in side.groups)
    while not battle.over:
        people = battle.soldiers()
        battle.advance(20)
        check_world(battle._state)
        check_people(people[:armies], battle.soldiers()[:armies])
    return battle


def _march(seed: int) -> None:
    campaign = Campaign.begin(seed, 1, {"campaign": {"scale_share": 0.05}})
    assign(campaign.roster, "move the most skilled to a new group called Picked")
    while not campaign.over:
        play_battle(campaign, Battle if campaign.stage == 2 else _watch)  # one is given up
        check_campaign(campaign)
