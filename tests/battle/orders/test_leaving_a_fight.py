"""`give ground`, `withdraw`, and a march out of a fight."""

import numpy as np
import pytest

from tests.sim.arena import RED_CHARGES, Arena, both_facings, column
from tests.small import (
    EAST,
    FEARLESS,
    HARMLESS,
    NO_RELAY,
    SOUTHWEST,
    facts,
    heard,
    log,
    staff,
    status,
    until,
)


def attacked(arena, *say, enemy_ranks=8, **keys):
    """Red sets off from some way away, so that blue has its orders before they meet."""
    ours, theirs = arena.ours("men", 160, 8), arena.theirs("foe", 20 * enemy_ranks, enemy_ranks, 25)
    return arena.start([ours], [theirs], (-22, 0), say=[*say, RED_CHARGES], **keys)


def commander_ahead(arena, battle):
    return arena.measure(staff(battle)[:1])[0][0]


@pytest.mark.parametrize(
    ("way", "order"), [(EAST, "men: give ground"), (SOUTHWEST, "all: give ground by horn")]
)
def test_men_give_ground_in_order_while_pressed_and_only_then(way, order):
    arena = Arena(way)
    battle = attacked(arena, order)
    post = arena.middle(battle, "men")
    assert until(battle, lambda: facts(battle, "men")["fighting"], 30) < 30
    assert arena.middle(battle, "men") == pytest.approx(post, abs=1)
    battle.advance(60)
    assert arena.middle(battle, "men") < post - 15
    assert (facts(battle, "men")["routing"], facts(battle, "men")["facing"]) == (0, arena.compass())

    battle.order("red", "foe: hold by horn")
    battle.advance(20)
    eased_at = arena.middle(battle, "men")
    battle.advance(20)
    assert arena.middle(battle, "men") == pytest.approx(eased_at, abs=1.5)
    assert status(battle, 0) == "done"


@both_facings
def test_men_who_hold_against_equals_give_none(arena):
    battle = attacked(arena, "men: hold")
    post = arena.middle(battle, "men")
    battle.advance(70)
    assert facts(battle, "men")["fighting"] > 0
    assert arena.middle(battle, "men") > post - 5
    assert "You fall back" not in log(battle)


@both_facings
@pytest.mark.parametrize(("order", "ranks"), [("give ground", 8), ("hold", 24)])
def test_the_commander_goes_back_with_men_who_yield_or_are_pushed(arena, order, ranks):
    battle = attacked(arena, f"men: {order}", enemy_ranks=ranks, rules=FEARLESS | HARMLESS)
    battle.advance(90)
    assert commander_ahead(arena, battle) < min(-28, arena.middle(battle, "men") - 6)
    assert "You fall back with men" in log(battle)


@both_facings
def test_he_does_not_if_told_to_stay(arena):
    ours, theirs = arena.ours("men", 160, 8), arena.theirs("foe", 160, 8, 25)
    say = ["me: stay", "men: give ground", RED_CHARGES]
    battle = arena.start([ours], [theirs], (-22, 22), say=say, rules=FEARLESS | HARMLESS)
    battle.advance(70)
    assert arena.middle(battle, "men") < -22
    assert commander_ahead(arena, battle) == pytest.approx(-22, abs=2)


def test_a_lieutenant_gives_ground_if_his_behaviour_says_so():
    def place_after(action):
        arena = Arena()
        ours = arena.ours("men", 160, 8)
        battle = arena.start(
            [ours],
            [arena.theirs("foe", 160, 8, 40)],
            say=["men: act as mine", RED_CHARGES],
            behaviours={"mine": f"when enemy within 60 m: {action}"},
        )
        battle.advance(80)
        return arena.middle(battle, "men")

    assert place_after("give ground") < place_after("hold") - 10


def called_out(arena, order, rules):
    """A long line at blows is shouted at from among the rear ranks at one end."""
    ours, theirs = arena.ours("men", 360, 6, -1), arena.theirs("foe", 360, 6, 1)
    rules = HARMLESS | {"press.push_mps": 0} | rules  # so that they stay within his earshot
    battle = arena.start([ours], [theirs], (-5, 25), say=["me: stay"], rules=rules)
    battle.advance(6)
    assert facts(battle, "men")["fighting"] > 60
    number = battle.order("blue", f"men: {order}")
    battle.advance(15)
    return battle, number


@both_facings
@pytest.mark.parametrize("order", ["withdraw", "advance {} 50"])
def test_the_whole_group_leaves_though_not_all_heard_the_order(arena, order):
    battle, number = called_out(arena, order.format(arena.compass(4)), NO_RELAY)
    assert 0 < heard(battle, number) < 330
    assert len(set(column(battle, "men", "move_plan", "men"))) == 1
    battle.advance(45)
    assert (arena.ahead(battle, "men") > -20).sum() <= 4  # a man with enemies all round cannot


@pytest.mark.parametrize("order", ["withdraw", "advance west 50"])
def test_leaving_costs_nerve_that_does_not_come_back(order):
    def courage(price):
        battle, _ = called_out(Arena(), order, NO_RELAY | {"morale.failed_attack": price})
        return column(battle, "men", "courage", "men")

    assert np.percentile(courage(0) - courage(100), [5, 95]) == pytest.approx(100, abs=25)
