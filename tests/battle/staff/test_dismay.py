"""A rout dismays the rest of the army, but only those who see it or are told."""

import pytest

from tests.sim.arena import column
from tests.small import NO_RELAY, blue, facts, group, red, start, until

NO_DISMAY = {"morale.dismay": 0}


def run(battle):
    return facts(battle, "left")["routing"] + facts(battle, "left")["fled"]


def after_the_left_runs(rules=NO_RELAY, **keys):
    """A third of the army breaks, 130 m from the rest."""
    battle = start(
        blue(
            (5, 235),
            group("left", "peasant", 200, (150, 40), depth=8),
            group("right", "spearman", 400, (150, 190), depth=8),
        ),
        red((200, 20), group("foe", "swordsman", 200, (165, 40), "west", depth=8)),
        size=(240, 240),
        rules=rules,
        say=["red/foe: charge by horn"],
        **keys,
    )
    before = column(battle, "men", "courage", "right")
    assert until(battle, lambda: run(battle) > 110, 150, 5) < 150
    battle.advance(30)
    assert facts(battle, "right")["killed"] == 0
    return before - column(battle, "men", "courage", "right")


def test_a_rout_that_the_lieutenant_sees_costs_all_his_men_nerve_for_good():
    assert after_the_left_runs().min() > 0
    assert not after_the_left_runs(NO_RELAY | NO_DISMAY).any()


def test_one_that_nobody_sees_costs_nothing():
    assert not after_the_left_runs(weather={"fog": True}).any()


def test_a_small_part_of_the_army_can_break_without_dismaying_the_rest():
    assert not after_the_left_runs(NO_RELAY | {"morale.dismay_share": 0.4}).any()


@pytest.mark.parametrize(("gap", "cost"), [(0, 100), (20, 0)])
def test_it_passes_from_the_lieutenants_men_only_along_ranks_that_touch(gap, cost):
    centre = group("centre", "spearman", 180, (50, 50), depth=3)
    right = group("right", "spearman", 120, (50, 100 + gap), depth=3)
    battle = start(blue((5, 5), centre, right), size=(100, 160), rules=NO_RELAY)
    before = column(battle, "men", "courage", "right")
    w, lieutenant = battle._state.w, battle._state.staff.groups[0].leader
    w.clusters["dismay"][w.men["cluster"][lieutenant]] = 100
    battle.advance(40)
    assert set(before - column(battle, "men", "courage", "right")) == {cost}
