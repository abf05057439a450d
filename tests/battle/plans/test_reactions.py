"""Standing reactions fire once, on what their lieutenant has seen, heard or been told."""

import numpy as np
import pytest

from command import InputError
from tests.small import (
    FEARLESS,
    HARMLESS,
    blue,
    centre,
    facts,
    group,
    log,
    men,
    moments,
    red,
    start,
    status,
    until,
)


def facing_off(*say, troops="spearman", **keys):
    ours = blue(
        (30, 60), group("left", troops, 40, (80, 60)), group("rear", "spearman", 40, (50, 60))
    )
    theirs = red((210, 60), group("foe", "spearman", 40, (180, 60), "west"))
    return start(ours, theirs, size=(220, 120), rules=FEARLESS | HARMLESS, say=say, **keys)


def test_a_reaction_stands_beside_later_orders_and_fires_once():
    battle = facing_off("left: when enemy within 40 m then withdraw west 20 then form box")
    battle.advance(3)
    battle.order("blue", "left: advance east 10")
    battle.advance(30)
    assert [status(battle, 0), status(battle, 1)] == ["active", "done"]
    battle.order("red", "foe: advance to 100,60")
    until(battle, lambda: centre(battle, "left")[0] < 88, 90)
    assert 30 < centre(battle, "foe", "red")[0] - 90 < 48
    until(battle, lambda: status(battle, 0) != "active", 90)
    battle.advance(30)
    assert status(battle, 0) == "done"
    assert centre(battle, "left")[0] == pytest.approx(70, abs=3)


def test_one_that_moves_nobody_leaves_the_plan_alone():
    say = (
        "left: advance east 40 then advance north 20",
        "left: when enemy within 90 m then hold fire",
    )
    battle = facing_off(*say, troops="archer")
    battle.advance(70)
    assert [status(battle, 0), status(battle, 1)] == ["done", "done"]


def test_one_that_moves_them_replaces_the_plan():
    battle = facing_off("left: advance east 80 then form box", "left: if enemy within 60 hold")
    battle.advance(70)
    assert [status(battle, 0), status(battle, 1)] == ["superseded", "done"]
    assert centre(battle, "left")[0] < 125


def test_each_horn_has_its_own_meaning_and_a_new_one_replaces_the_old():
    say = [f"left: on horn {n} face {way}" for n, way in ((1, "north"), (2, "west"), (2, "south"))]
    battle = facing_off(*say)
    battle.advance(10)
    assert [status(battle, order) for order in range(3)] == ["active", "superseded", "active"]
    assert [order.waiting for order in battle.view("blue").orders] == [True, False, True]
    for horn, way in ((3, "east"), (2, "south"), (1, "north"), (2, "north")):
        battle.order("blue", f"me: sound horn {horn}")
        battle.advance(15)
        assert facts(battle, "left")["facing"] == way


def test_a_seventh_reaction_is_refused_until_the_rest_are_cancelled():
    battle = facing_off(*(f"left: when enemy within {n} m then hold" for n in range(1, 7)))
    with pytest.raises(InputError, match="6 standing reactions"):
        battle.order("blue", "left: on horn charge")
    battle.order("blue", "rear: on horn charge")
    battle.advance(5)
    battle.order("blue", "left: cancel plan")
    order = battle.order("blue", "left: on horn charge")
    battle.advance(20)
    assert [status(battle, each) for each in (0, 5, order)] == [
        "superseded",
        "superseded",
        "active",
    ]


@pytest.mark.parametrize(
    "cue", ["attacked", "left is fighting", "enemy foe is fighting", "busy enemy foot in sight"]
)
def test_cues_wait_for_the_enemy(cue):
    who = "left" if cue == "attacked" else "rear"
    battle = facing_off(f"{who}: when {cue} then face north")
    battle.advance(20)
    assert status(battle, 0) == "active"
    battle.order("red", "foe: charge")
    assert until(battle, lambda: status(battle, 0) != "active", 90) < 110
    assert centre(battle, "foe", "red")[0] < 120


def test_one_that_never_fired_is_not_done_when_the_battle_ends():
    battle = facing_off("left: on horn charge", duration=20)
    battle.advance(30)
    assert battle.outcome()["orders"][0]["reason"] == "the battle ended before its cue came"


def far_apart(attacked):
    """The commander watches a fight that the reserve can neither see nor hear."""
    ours = blue(
        (60, 40), group("centre", "spearman", 60, (80, 40)), group("far", "spearman", 20, (600, 40))
    )
    theirs = red((170, 40), group("foe", "spearman", 60, (140, 40), "west"))
    say = ["far: when centre is fighting then advance west 40 by rider"]
    battle = start(ours, theirs, size=(640, 80), rules=FEARLESS | HARMLESS, say=say)
    battle.advance(70)
    if attacked:
        battle.order("red", "foe: charge")
    return battle


def test_a_cue_out_of_sight_and_earshot_does_not_fire_until_news_has_come():
    quiet, fighting = far_apart(False), far_apart(True)

    def alike():
        return np.array_equal(men(quiet, "far")[["x", "y"]], men(fighting, "far")[["x", "y"]])

    assert all(alike() for _ in zip(moments(quiet, 90), moments(fighting, 90), strict=True))
    assert facts(fighting, "centre")["fighting"]
    for battle in (quiet, fighting):
        battle.order("blue", "far: report by rider")
    sent = fighting.time
    for _ in zip(moments(quiet, 120), moments(fighting, 120), strict=True):
        if not alike():
            break
    assert 500 / 9 < fighting.time - sent < 100
    assert status(quiet, 0) == "active" and "cue" not in log(quiet)
