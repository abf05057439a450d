"""Small battles with raiders in them."""

from dataclasses import replace

from command import Battle
from command.scenario.files.loading import parse_scenario
from command.trials.tournaments.scenarios import Contender, Match, scenario_text
from tests.small import ROUTING, blue, group, red, start

SOON = {"raiders.quiet_s": 5, "raiders.interval_s": 20}
ONCE = {"raiders.quiet_s": 1, "raiders.interval_s": 2, "raiders.cap": 100, "raiders.band": 100}
ONCE |= {"raiders.cap_a_minute": 0}


def raided(troops="peasant", count=200, rules=None, size=(700, 200), commander=(90, 100), **keys):
    """One army, standing idle on a long plain."""
    raiders = keys.pop("raiders", {"activity": 1.0})
    side = blue(commander, group("foot", troops, count, (100, 100)))
    return start(side, size=size, rules=rules, raiders=raiders, **keys)


def far_armies(*groups, general="script", commander=(190, 100), **keys):
    """Blue, and a red army that is too far off and too well armed to take any part."""
    rules = keys.pop("rules", {}) | {"raiders.stop_worth_times": 7.5}
    far = red((1495, 100), group("foe", "swordsman", 300, (1470, 100), "west"))
    side = blue(commander, *groups, general=general)
    return start(side, far, size=(1500, 200), rules=rules, **keys)


def soak_battle(seed, ground, raiders="", soldiers=160, seconds=400):
    match = Match((Contender("3"), Contender("5")), ground, seed, False, soldiers)
    return Battle(replace(parse_scenario(scenario_text(match) + raiders), duration=seconds))


def entry(battle):
    return battle.outcome()["sides"]["raiders"]


def on_field(battle):
    """The raiders who are on the field, their warlord included."""
    people = battle.soldiers()
    return people[(people["side"] == len(battle.setup.sides)) & (people["state"] <= ROUTING)]
