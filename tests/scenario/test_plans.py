"""Plans, cues and arrivals, as a scenario file gives them."""

import re

import pytest

from command import Battle
from command.scenario.files.loading import parse_scenario
from command.scenario.setup import ScriptedOrder
from tests.scenario.test_scenario import problems

FIELD = """map = {width = 200, height = 150}

[[side]]
name = "red"
group = [{name = "horse", troops = "knight", count = 20, at = [150, 75]}]

[[side]]
name = "blue"

[[side.group]]
name = "late"
troops = "archer"
count = 20
at = [40, 75]
arrives = 60

[[side.group]]
name = "Left Wing"
troops = "spearman"
count = 100
at = [40, 75]
"""
PLAN = r"line 22: side\[1\]\.group\[1\]\.plan"
SEVEN = [f"when enemy within {metres} m then charge" for metres in range(10, 80, 10)]


def order(say, more=""):
    return f'[[order]]\nside = "blue"\nsay = "{say}"\n{more}\n'


def test_a_side_with_a_plan_is_scripted_and_its_group_may_name_itself():
    plans = ["left wing: wait 5 then charge", "on horn 2: hold"]
    blue = parse_scenario(f"{FIELD}plan = {plans}").sides[1]
    assert (blue.general, blue.groups[1].plan) == ("script", ("wait 5 then charge", plans[1]))
    assert parse_scenario(FIELD).sides[1].general == "ai"


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        ("hold then advance to 300,5", ": 300,5 is off the map"),
        ("hold then chrage", ": column 11: .*'charge'"),
        ("Left Wing:  hold then chrage", ": column 23: "),
        ("wait 5 then attack hrose", ": .*Did you mean 'horse'"),
        ("wait until enemy hrose is fighting", ": .*Did you mean 'horse'"),
        ("when lat is wavering then hold", ": .*Did you mean 'late'"),
        ("wait 5 then relieve horse", ": there is no group of blue's called 'horse'"),
        ("wait 5 then act as gaurd", ": .*Did you mean 'guard'"),
        (" then ".join(["hold"] * 13), ": .*at most 12 steps"),
        ("charge by messenger", ": that cannot be part of a plan"),
        ("late: charge", ": this is the plan of 'Left Wing'"),
        ("split 101 as guard", ": 'Left Wing' has 100 men, so cannot give 101"),
        ("split archers as guard", ": 'Left Wing' has 0 archers?"),
        ("split 5 as late", ": there is already a group called 'late'"),
        ("send 5 to late", ": 'late' is not there at the start"),
        ("", ": the plan is empty"),
        (3, ": 3 is not text"),
        (SEVEN, r"\[6\]: .*only 6 standing reactions"),
        (["hold"] * 21, ": 21 sentences are too many"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_faulty_plan_is_reported_at_its_line(plan, message):
    (problem,) = problems(f"{FIELD}plan = {plan!r}")
    assert re.match(PLAN + message, problem)


@pytest.mark.parametrize(
    "plan",
    [
        SEVEN[:6],
        ["split half as guard", "send 10 to guard", "when guard is fighting then relieve guard"],
        ["follow late", "when late is wavering then relieve late"],
        "wait until enemy riders are fighting then attack the horse",
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_plan_that_loads_is_accepted_by_its_lieutenant(plan):
    battle = Battle(parse_scenario(f"{FIELD}plan = {plan!r}"))
    given = battle.outcome()["orders"]
    assert given and {each["status"] for each in given} == {"active"}


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (order("left wing: hold then charge to 0,150"), "line 24: order.0..say: .*off the map"),
        (order("left wing: on horn follow lat"), "line 24: .*Did you mean 'late'"),
        (order("all: hold", "when = 'red.hrose.alive < 5'"), "line 25: order.0..when: .*'horse'"),
        (order("all: hold", "when = 'red.alive'"), "line 25: .*not a comparison"),
        (order("all: hold", "when = 'true'\nat = 0"), "line 26: .*cannot go with 'when'"),
        (order("all: hold", "after = 5"), "line 25: .*counts from a 'when'"),
        ("arrives = 'red.dead > 3'", r"line 22: side.1..group.1..arrives: .*no 'dead'"),
        ("arrives = '120'", "line 22: .*without quotes"),
        ("arrives = -1", "line 22: .*out of range"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_faulty_order_or_cue_is_reported_at_its_line(more, message):
    (problem,) = problems(FIELD + more)
    assert re.match(message, problem)


def test_a_late_group_may_overlap_another_but_must_be_on_the_map():
    (problem,) = problems(FIELD.replace("[40, 75]", "[0, 0]", 1))
    assert "'late' falls off the map" in problem


def test_a_group_that_a_cue_makes_may_be_named_at_any_time():
    split = order("left wing: split 9 as guard", "when = 'red.killed > 0'\nafter = 2")
    script = parse_scenario(FIELD + split + order("guard: hold", "at = 1")).script
    assert script[1] == ScriptedOrder(0, "blue", "left wing: split 9 as guard", "red.killed > 0", 2)


@pytest.mark.parametrize("name", ["everyone", "now and then"])
def test_a_name_beats_a_keyword(name):
    text = FIELD.replace("arrives = 60", "").replace("[40, 75]", "[20, 75]", 1)
    text = text.replace('"late"', f'"{name}"') + order(f"left wing: relieve {name}")
    battle = Battle(parse_scenario(text + order(f"{name}: split 5 as few")))
    assert [each.groups for each in battle.view("blue").orders] == [("Left Wing",), (name,)]
