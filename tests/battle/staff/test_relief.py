"""`relieve`: one group takes over from another, which falls back to rest."""

import pytest

from tests.sim.arena import RED_CHARGES, Arena, both_facings
from tests.small import EAST, HARMLESS, SOUTHWEST, facts, status, until


def two_lines(arena, *say, enemy_at=3, **keys):
    ours = [arena.ours("first", 160, 8), arena.ours("fresh", 160, 8, -30)]
    theirs = [arena.theirs("foe", 160, 8, enemy_at)]
    battle = arena.start(ours, theirs, (-42, 0), say=say, rules=HARMLESS, **keys)
    battle.advance(25)
    return battle


def fighters(battle):
    return [name for name in ("first", "fresh") if facts(battle, name)["fighting"]]


@pytest.mark.parametrize(("way", "stance"), [(EAST, "charge"), (SOUTHWEST, "hold")])
def test_fresh_men_take_over_a_fight_and_the_others_rest_well_behind(way, stance):
    arena = Arena(way)
    battle = two_lines(arena, f"first: {stance}", RED_CHARGES)
    assert fighters(battle) == ["first"]
    order = battle.order("blue", "fresh: relieve first")
    battle.advance(3)
    assert status(battle, order) == "active"
    battle.advance(70)
    assert status(battle, order) == "done"
    assert fighters(battle) == ["fresh"]
    assert arena.gap(battle, "first", "fresh") > 15
    tired = facts(battle, "first")["fatigue"]
    battle.advance(20)
    assert facts(battle, "first")["fatigue"] < tired - 2


@both_facings
def test_they_take_the_ground_of_a_group_that_is_not_fighting(arena):
    battle = two_lines(arena, enemy_at=90)
    post = arena.middle(battle, "first")
    order = battle.order("blue", "fresh: relieve first")
    battle.advance(80)
    assert status(battle, order) == "done"
    assert arena.middle(battle, "fresh") == pytest.approx(post, abs=3)
    assert arena.gap(battle, "first", "fresh") > 15


def test_it_can_wait_for_the_horn():
    battle = two_lines(Arena(), "fresh: on horn relieve first", RED_CHARGES)
    battle.advance(15)
    assert fighters(battle) == ["first"]
    battle.order("blue", "me: sound horn")
    assert until(battle, lambda: fighters(battle) == ["fresh"], 60, 3) < 100


def test_a_later_order_calls_it_off():
    battle = two_lines(Arena(), RED_CHARGES)
    order = battle.order("blue", "fresh: relieve first")
    battle.advance(3)
    battle.order("blue", "fresh: hold")
    battle.advance(40)
    assert status(battle, order) == "superseded"
    assert fighters(battle) == ["first"]


@pytest.mark.parametrize(("action", "fights"), [("relieve them", "fresh"), ("hold", "first")])
def test_a_lieutenant_relieves_friends_if_his_behaviour_says_so(action, fights):
    rules = f"when we are fighting: carry on\nwhen busy friends within 60 m: {action}"
    battle = two_lines(Arena(), "fresh: act as mine", RED_CHARGES, behaviours={"mine": rules})
    battle.advance(50)
    assert fighters(battle) == [fights]
