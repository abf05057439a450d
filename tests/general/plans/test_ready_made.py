"""Ready-made plans lay themselves out for the army, its facing and its ground."""

from dataclasses import replace

import pytest

from command import Battle
from command.base.compass import NAMES
from command.general.estimates.geometry import Frame
from command.general.plans.ready_made import ready_made
from command.orders import order as o
from command.orders.sentence import action_words
from tests.small import blue, centre, facts, group, red, start, until

ARMY = (
    ("left", "spearman", 120, -40, -22),
    ("right", "spearman", 120, -40, 22),
    ("reserve", "swordsman", 60, -65, -15),
    ("horse", "horseman", 20, -45, 60),
    ("bows", "archer", 40, -55, 20),
)


def drawn_up(way=2, army=ARMY, **keys):
    frame, facing = Frame((200, 200), way), NAMES[way]
    groups = [
        group(n, kind, count, frame.place(*at), facing, depth=4) for n, kind, count, *at in army
    ]
    foe = group("foe", "peasant", 240, frame.place(90, 0), NAMES[(way + 4) % 8], depth=4)
    sides = blue(frame.place(-50, 0), *groups), red(frame.place(110, 0), foe)
    return start(*sides, size=(400, 400), **keys), frame


def offered(battle):
    return {plan.name: plan for plan in ready_made(battle.view("blue"), battle.setup.rules)}


def with_plan(battle, plan):
    ours, theirs = battle.setup.sides
    told = [replace(g, plan=tuple(map(action_words, plan.orders[g.name]))) for g in ours.groups]
    return Battle(replace(battle.setup, sides=(replace(ours, groups=tuple(told)), theirs)))


@pytest.mark.parametrize("way", [0, 2, 3, 7])
def test_every_plan_gives_every_group_orders_that_it_accepts(way):
    battle, _ = drawn_up(way)
    plans = offered(battle)
    assert len(plans) == 7
    for plan in plans.values():
        briefed = with_plan(battle, plan)
        briefed.advance(3)
        assert not [each for each in briefed.outcome()["orders"] if each["reason"]]


@pytest.mark.parametrize("way", [2, 5])
def test_a_hook_waits_clear_of_the_lines_and_strikes_when_they_meet(way):
    battle, frame = drawn_up(way)
    battle = with_plan(battle, offered(battle)["Left hook"])
    battle.advance(90)
    assert frame.right(centre(battle, "reserve")) < -55
    assert frame.ahead(centre(battle, "reserve")) > -40
    battle.order("red", "foe: charge")
    met = until(battle, lambda: facts(battle, "left")["fighting"], 120)
    assert 0 < until(battle, lambda: facts(battle, "reserve")["fighting"], 60) - met < 45


def test_a_lone_group_can_only_hold_and_nobody_hooks_through_a_river():
    assert list(offered(drawn_up(army=ARMY[:1])[0])) == ["Hold and counter"]
    names = offered(drawn_up(ground=[("~", 0, 140, 399, 150)])[0])
    assert "Right hook" in names and "Left hook" not in names and "Envelop" not in names


def test_a_line_that_holds_takes_a_hill_close_by():
    battle, _ = drawn_up(ground=[("1", 168, 0, 200, 399), ("2", 172, 0, 196, 399)])
    first = offered(battle)["Hold and counter"].orders["left"][0]
    assert isinstance(first, o.Advance) and 172 <= first.to[0] <= 196
