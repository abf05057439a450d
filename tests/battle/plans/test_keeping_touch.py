"""A detachment sends word, riders find it, and the commander reckons how far it has got."""

import numpy as np
import pytest

from tests.small import (
    FEARLESS,
    HARMLESS,
    NO_GALLOPERS,
    blue,
    centre,
    facts,
    group,
    heard,
    log,
    moments,
    red,
    start,
    status,
    until,
)

MIST = {"sight.range_m": 60}
HOOK = "left: advance to 300,30 then advance to 400,250 then wait for horn 2 then charge"


def detached(foe=None, troops="horseman", rules=None, say=HOOK):
    ours = blue(
        (20, 150), group("left", troops, 30, (40, 140)), group("main", "spearman", 200, (40, 180))
    )
    others = [group("foe", *foe, (440, 250), "west")] if foe else []
    theirs = red((490, 10), group("rest", "spearman", 300, (480, 40), "west"), *others)
    return start(ours, theirs, size=(500, 300), rules=MIST | (rules or {}), say=[say])


def test_out_of_sight_he_reckons_its_step_until_a_rider_confirms_it():
    battle, reckoned = detached(), set()
    for _ in moments(battle, 200, 2):
        (plan,) = battle.view("blue", picture=False).plans
        reckoned.add((plan.step, plan.confirmed))
        assert np.hypot(*(centre(battle, "left") - plan.at)) < 60
    assert reckoned >= {(0, True), (1, False), (2, False), (2, True)}
    assert plan.stops[:3] == ((300, 30), (400, 250), (400, 250)) and plan.waiting.horn == 2
    assert "in place at 400,250, and waiting for horn 2" in log(battle)


def test_a_group_that_is_kept_waiting_says_so_again():
    battle = detached(rules={"plans.remind_s": 60})
    assert until(battle, lambda: "still waiting for horn 2" in log(battle), 400, 5) < 400


@pytest.mark.parametrize("seconds", [40, 90, 170])
def test_a_rider_looks_where_the_plan_should_have_taken_it(seconds):
    battle = detached(rules=NO_GALLOPERS)
    battle.advance(seconds)
    order = battle.order("blue", "left: hold by rider")
    assert until(battle, lambda: heard(battle, order), 100) < seconds + 70


@pytest.mark.parametrize(
    ("foe", "news"),
    [(("peasant", 12), "the enemy is running"), (("pikeman", 300), "we are broken")],
)
def test_it_sends_word_when_it_fights_and_when_it_wins_or_breaks(foe, news):
    troops = "knight" if "running" in news else "peasant"
    battle = detached(foe, troops, say="left: run to 400,250 then charge east")
    assert until(battle, lambda: f"A rider from left: {news}" in log(battle), 400, 2) < 400
    assert "we are fighting" in log(battle) or troops == "knight"


def test_the_horn_is_not_expected_to_reach_a_melee_that_it_does_not():
    ours = blue(
        (20, 60), group("far", "spearman", 200, (230, 60)), group("idle", "spearman", 9, (20, 350))
    )
    theirs = red((390, 60), group("foe", "spearman", 200, (260, 60), "west"))
    battle = start(
        ours, theirs, size=(400, 400), rules=FEARLESS | HARMLESS | {"dust.veil_times": 0}
    )
    assert battle.view("blue").horn > 1000
    battle.order("red", "foe: charge by horn")
    until(battle, lambda: facts(battle, "far")["fighting"] > 10, 60)
    battle.advance(10)
    view = battle.view("blue")
    assert view.horn < 200 and view.horn_reaches == ("idle",)
    far, idle = (battle.order("blue", f"{name}: hold by horn") for name in ("far", "idle"))
    battle.advance(20)
    assert heard(battle, far) < 100 and status(battle, idle) == "done"
