"""Deploying and briefing any scenario's side."""

from dataclasses import replace

import numpy as np
import pytest

from command.base.errors import InputError
from command.battle.battle import Battle
from command.scenario.council import ScenarioCouncil
from command.scenario.files.library import shipped_scenarios
from command.scenario.files.loading import load_scenario, parse_scenario

FIELD = """
format = 1
name = "Field"
[map]
generate = "plain"
width = 900
height = 300
[[side]]
name = "blue"
commander = [80, 150]
group = [
  { name = "left", troops = "spearman", count = 40, at = [100, 100], plan = "move east 20" },
  { name = "right", troops = "spearman", count = 40, at = [100, 170] },
  { name = "scouts", troops = "horseman", count = 10, at = [700, 250] },
  { name = "late", troops = "spearman", count = 40, at = [20, 20], arrives = 60 },
]
[[side]]
name = "red"
commander = [420, 150]
group = [{ name = "foot", troops = "spearman", count = 40, at = [400, 150] }]
[[objective]]
side = "blue"
kind = "take"
at = [100, 240]
radius = 20
"""


@pytest.fixture
def council():
    return ScenarioCouncil(parse_scenario(FIELD), "blue")


def plans(council):
    return {group.name: group.plan for group in council.groups}


def test_a_council_that_changes_nothing_gives_the_battle_as_written(council):
    assert council.setup().sides == parse_scenario(FIELD).sides
    assert plans(council) == {"left": ("move east 20",), "right": (), "scouts": ()}


def test_every_side_of_the_historical_battles_can_hold_one():
    for scenario in (each for each in shipped_scenarios() if each.folder == "history"):
        setup = load_scenario(scenario.path)
        for side in setup.sides:
            council = ScenarioCouncil(setup, side.name)
            council.set_orders({g.name: council.orders_of(g.name) for g in council.groups})
            assert council.setup() == setup


def test_the_battle_begins_as_deployed_and_planned(council):
    council.place("left", (110, 95), facing=4)
    council.brief("left: on horn 2 charge")
    council.brief("right: advance to 200,200 then wait for horn 3 then support late")
    view = Battle(council.setup()).view("blue")
    assert view.groups[0].at == pytest.approx((110, 95), abs=1) and view.groups[0].facing == 4
    steps = [(plan.group, len(plan.steps)) for plan in view.plans]
    assert steps == [("left", 1), ("left", 1), ("right", 3)]


def test_the_zone_keeps_well_away_from_the_enemy_and_the_objective(council):
    ys, xs = np.nonzero(council.zone_round())
    assert np.hypot(xs - 400, ys - 150).min() > 200
    assert np.hypot(xs - 100, ys - 240).min() > 30


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda c: c.place("left", (700, 220)), "outside your ground"),  # which is the scouts'
        (lambda c: c.place_commander((700, 220)), "outside your ground"),
        (lambda c: c.place("right", (100, 240)), "outside your ground"),
        (lambda c: c.place("late", (100, 130)), "no group called"),
        (lambda c: c.brief("left: follow lift"), "no group called"),
        (lambda c: c.brief("left: advance then hold by messenger"), "cannot be part of a plan"),
        (lambda c: c.brief("me: hold"), "must wait"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(council, change, why):
    with pytest.raises(InputError, match=why):
        change(council)
    assert council.setup().sides == parse_scenario(FIELD).sides


def test_an_order_replaces_only_what_it_could_not_stand_beside(council):
    for words in ("on horn charge", "hold fire", "hold", "on horn withdraw", "on horn 2 rally"):
        council.brief(f"left: {words}")
    assert plans(council)["left"] == ("hold", "on horn withdraw", "hold fire", "on horn 2 rally")
    council.brief("left: cancel plan")
    assert plans(council)["left"] == ()


def test_a_seventh_reaction_is_refused(council):
    for metres in range(1, 7):
        council.brief(f"left: when enemy within {metres} m then charge")
    with pytest.raises(InputError, match="only 6"):
        council.brief("left: on horn charge")
    assert len(Battle(council.setup()).view("blue").plans) == 7


def test_groups_sent_to_one_place_keep_their_array(council):
    council.brief("left, right: advance to 300,135")
    assert plans(council)["left"] == ("advance to 300,100",)
    assert plans(council)["right"] == ("advance to 300,170",)


def test_there_is_none_if_nobody_has_come_yet():
    setup = parse_scenario(FIELD)
    blue = replace(setup.sides[0], groups=setup.sides[0].groups[3:])
    assert not ScenarioCouncil(replace(setup, sides=(blue, setup.sides[1])), "blue").allowed
