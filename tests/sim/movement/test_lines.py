"""Wings that wheel in, and a second line behind a first."""

import numpy as np
import pytest

from tests.sim.arena import BOTH_CHARGE, CHARGE, RED_CHARGES, Arena, both_facings
from tests.small import EAST, FEARLESS, HARMLESS, facts, men, moments, until

PUSH_ONLY = FEARLESS | HARMLESS


@both_facings
@pytest.mark.parametrize(("order", "wraps"), [("charge", 1), ("advance", 1), ("hold", 0)])
def test_the_wings_of_a_wider_line_wheel_in_unless_it_holds(arena, order, wraps):
    say = [f"men: {order}"] + [RED_CHARGES] * (order == "hold")
    ours, theirs = arena.ours("men", 300, 4, -8), arena.theirs("foe", 150, 6)
    battle = arena.start([ours], [theirs], rules=PUSH_ONLY, say=say)
    battle.advance(50)
    ahead, right = arena.measure(men(battle, "men"))
    assert facts(battle, "men")["fighting"] > 20
    if wraps:
        beside = ahead > arena.middle(battle, "foe", "red")
        assert np.ptp(right) < 55
        assert min((beside & (right < 0)).sum(), (beside & (right > 0)).sum()) > 15
    else:
        assert np.ptp(right) > 70 and ahead.max() < -3


def two_lines(arena, enemy_ranks, rules=PUSH_ONLY, second=96, seed=0, **first):
    ours = [arena.ours("first", 160, 8, **first), arena.ours("second", second, 8, -25)]
    theirs = [arena.theirs("foe", 20 * enemy_ranks, enemy_ranks)]
    return arena.start(ours, theirs, rules=rules, say=BOTH_CHARGE, seed=seed)


@both_facings
def test_a_second_line_halts_a_few_metres_behind_the_first(arena):
    battle = two_lines(arena, 8)
    battle.advance(40)
    assert 2 < arena.gap(battle, "second", "first") < 9
    assert facts(battle, "second")["fighting"] == 0 < facts(battle, "first")["fighting"]


@both_facings
def test_a_second_line_yields_as_the_first_yields(arena):
    battle = two_lines(arena, 24)
    battle.advance(20)
    before = arena.middle(battle, "second")
    for _ in moments(battle, 45, 5):
        assert arena.middle(battle, "first") - arena.middle(battle, "second") > 9
    assert arena.middle(battle, "second") < before - 5


def test_a_second_line_as_wide_as_the_first_stays_behind_it():
    arena = Arena(EAST)
    for seed in range(4):
        battle = two_lines(arena, 24, second=160, seed=seed)
        battle.advance(70)
        assert arena.gap(battle, "second", "first") > 0


@both_facings
def test_a_second_line_takes_over_when_the_first_wavers(arena):
    battle = two_lines(arena, 8, {}, troops="peasant")
    assert until(battle, lambda: facts(battle, "first")["wavering"] > 20, 120) < 120
    assert facts(battle, "second")["fighting"] < 8
    assert until(battle, lambda: facts(battle, "second")["fighting"] > 15, 50) < 170
    assert facts(battle, "first")["routing"] < 80


@both_facings
def test_a_bare_charge_finds_an_enemy_to_the_side_as_a_body(arena):
    ours, theirs = arena.ours("men", 160, 8, -20), arena.theirs("foe", 160, 8, -28, 90)
    battle = arena.start([ours], [theirs], rules=PUSH_ONLY, say=[CHARGE])
    assert until(battle, lambda: facts(battle, "men")["fighting"], 90) < 90
    ahead, right = arena.measure(men(battle, "men"))
    assert np.hypot(ahead - ahead.mean(), right - right.mean()).max() < 20
    assert facts(battle, "men")["cohesion"] > 0.8
