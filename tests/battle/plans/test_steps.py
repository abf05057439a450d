"""A lieutenant takes a plan's steps in turn, and each plan ends with a true status."""

import numpy as np
import pytest

from command import Battle, InputError
from tests.small import (
    DEAD,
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


def drill(*say, **keys):
    army = blue(
        (30, 60), group("left", "spearman", 40, (50, 50)), group("bows", "archer", 20, (50, 80))
    )
    return start(army, size=(220, 140), say=say, **keys)


def is_at(battle, place, name="left", slack=4):
    return np.hypot(*(centre(battle, name) - place)) <= slack


def ends(battle, order=0, seconds=400):
    until(battle, lambda: status(battle, order) != "active", seconds)
    entry = battle.outcome()["orders"][order]
    return entry["status"], entry["reason"]


def test_groups_that_share_a_waypoint_on_a_bridge_all_get_over():
    groups = [group(f"g{y}", "spearman", 120, (40, y), depth=10) for y in (40, 70, 100)]
    way = "advance to 104,70 frontage 8 then advance to 170,{}"
    battle = start(
        blue((30, 70), *groups),
        size=(220, 140),
        ground=[("~", 95, 0, 112, 139), ("=", 95, 68, 112, 72)],
        say=[f"g{y}: {way.format(y)}" for y in (40, 70, 100)],
    )
    assert [ends(battle, order, 700)[0] for order in range(3)] == ["done"] * 3


def test_they_go_from_a_march_into_an_attack_without_stopping_to_dress():
    battle = start(
        blue((30, 60), group("left", "spearman", 200, (50, 60), depth=10)),
        red((210, 130), group("foe", "peasant", 40, (170, 60), "west")),
        size=(220, 140),
        say=["left: advance to 110,60 frontage 80 then attack enemy foe"],
    )
    until(battle, lambda: centre(battle, "left")[0] > 100, 120)
    reached = battle.time
    assert until(battle, lambda: centre(battle, "left")[0] > 120, 120) - reached < 25


def test_steps_are_one_order_that_is_done_when_the_last_is():
    battle = drill("left: advance to 100,20 then advance south 60 then form box")
    assert until(battle, lambda: is_at(battle, (100, 20), slack=8), 80) < 80
    assert status(battle, 0) == "active"
    assert ends(battle) == ("done", None)
    assert is_at(battle, (100, 80)) and facts(battle, "left")["formation"] == "box"
    assert [(each["id"], each["heard"]) for each in battle.outcome()["orders"]] == [(0, 1)]


def test_a_waypoint_is_passed_without_a_halt():
    direct, by_way = drill("left: advance to 150,50"), drill("left: advance to 150,50 via 100,50")
    for battle in (direct, by_way):
        assert ends(battle) == ("done", None)
    assert by_way.time - direct.time < 6


def test_a_wait_lasts_as_long_as_it_says():
    battle = drill("left: wait 30 then advance east 20")
    assert 30 <= until(battle, lambda: centre(battle, "left")[0] > 52, 60) <= 35


def test_a_plan_that_begins_with_a_wait_halts_the_march_that_it_replaces():
    battle = drill("left: advance east")
    battle.advance(10)
    battle.order("blue", "left: wait for horn 3 then withdraw by rider")
    battle.advance(12)
    place = centre(battle, "left")
    battle.advance(20)
    assert is_at(battle, place, slack=1)
    assert [status(battle, 0), status(battle, 1)] == ["superseded", "active"]


def test_only_its_own_horn_ends_a_wait_and_they_wait_facing_the_next_step():
    battle = drill("left: advance to 90,30 then wait for horn 2 then advance south 30")
    battle.advance(50)
    assert facts(battle, "left")["facing"] == "south"
    assert battle.view("blue").orders[0].waiting
    for horn in ("horn", "horn 3"):
        battle.order("blue", f"me: sound {horn}")
    battle.advance(20)
    assert is_at(battle, (90, 30))
    battle.order("blue", "me: sound horn 2")
    assert ends(battle) == ("done", None) and is_at(battle, (90, 60))


def test_a_horn_that_comes_early_is_remembered_but_not_one_from_before_the_plan():
    say = "left: advance to 90,30 then wait for horn then advance south 30"
    early, stale = drill(say), drill("me: sound horn")
    for battle, words in ((early, "me: sound horn"), (stale, say)):
        battle.advance(3)
        battle.order("blue", words)
        battle.advance(100)
    assert is_at(early, (90, 60)) and is_at(stale, (90, 30))


def test_a_new_order_replaces_the_plan_but_a_change_of_shape_or_of_fire_does_not():
    battle = drill("left: advance east 20 then wait for horn then advance east 20")
    for words in ("form column", "hold fire", "face north"):
        battle.advance(30)
        battle.order("blue", f"left: {words}")
    battle.advance(30)
    assert status(battle, 0) == "active"
    battle.order("blue", "left: hold")
    assert ends(battle) == ("superseded", None)


def test_cancelling_halts_the_group_and_clears_its_reactions():
    battle = drill("left: advance east 100 then form box", "left: on horn 2 withdraw")
    battle.advance(10)
    battle.order("blue", "left: cancel plan by rider")
    battle.advance(12)
    place = centre(battle, "left")
    battle.order("blue", "me: sound horn 2")
    battle.advance(30)
    assert is_at(battle, place, slack=1)
    assert [status(battle, order) for order in range(3)] == ["superseded", "superseded", "done"]
    assert battle.view("blue").plans == ()


def test_a_split_may_begin_a_plan_and_the_rest_carry_on():
    battle = drill("left: split 10 as guard then advance east 40")
    assert ends(battle) == ("done", None)
    assert len(men(battle, "guard")) == 10
    assert centre(battle, "left")[0] - centre(battle, "guard")[0] == pytest.approx(40, abs=3)


def test_several_groups_keep_their_array_through_every_step():
    battle = drill("all: advance to 100,60 then advance to 140,90")
    assert ends(battle) == ("done", None)
    assert centre(battle, "bows") - centre(battle, "left") == pytest.approx((0, 30), abs=3)


def test_the_successor_of_a_fallen_lieutenant_knows_the_plan():
    battle = drill("left: advance east 30 then advance south 30")
    battle.advance(10)
    state, first = battle._state, battle.view("blue").groups[0].lieutenant
    leader = state.staff.groups[0].leader
    state.w.kits["banked"][leader], state.w.kits["blamed"][leader] = 100, leader
    state.w.struck[0], state.w.now["struck"] = leader, 1
    assert ends(battle) == ("done", None)
    assert state.states[leader] == DEAD and battle.view("blue").groups[0].lieutenant != first
    assert is_at(battle, (80, 80))


LAKE = [("~", 110, 10, 170, 70), (".", 135, 35, 145, 45)]


def test_a_step_that_cannot_be_done_is_reported_and_he_goes_on_to_the_next_place():
    battle = drill("left: advance to 140,40 then advance to 100,110", ground=LAKE)
    ending, reason = ends(battle)
    assert ending == "lost" and "no way to 140,40" in reason
    assert is_at(battle, (100, 110))
    assert "could not advance to 140,40" in log(battle)


def test_he_holds_if_the_rest_depended_on_getting_there():
    battle = drill("left: advance to 140,40 then charge south", ground=LAKE)
    assert "holds where it is" in ends(battle)[1]
    place = centre(battle, "left")
    battle.advance(30)
    assert is_at(battle, place, slack=2)


def test_an_enemy_who_is_not_to_be_found_does_not_stop_the_plan():
    battle = drill("left: wait 1 then attack enemy knights then form box")
    assert "no enemy called 'knights'" in ends(battle)[1]
    assert facts(battle, "left")["formation"] == "box"


def chain(say):
    posts = [group(f"post {n}", "spearman", 30, (40 + 40 * n, 30)) for n in range(5)]
    return start(blue((20, 30), *posts), size=(300, 60), say=[say])


def test_a_plan_is_not_relayed_as_one_order_is_but_a_rider_can_take_it():
    assert ends(chain("post 4: advance east 20")) == ("done", None)
    assert ends(chain("post 0: wait 2 then advance east 20")) == ("done", None)
    assert ends(chain("post 4: wait 2 then advance east 20 by rider")) == ("done", None)
    ending, reason = ends(chain("post 4: wait 2 then advance east 20"))
    assert ending == "lost" and "too long to be passed on" in reason


def test_men_who_cannot_hear_a_step_take_it_up_from_their_neighbours():
    deaf = {"relay.enabled": False, "sound.quiet_db": 65}
    army = blue((45, 100), group("long", "spearman", 480, (50, 100), depth=4))
    plain, planned = (
        start(army, rules=deaf, say=[f"long: {words}"])
        for words in ("advance east 30", "wait 1 then advance east 30")
    )
    for battle in (plain, planned):
        battle.advance(18)
    assert (men(plain, "long")["x"] > 54).mean() < 0.5
    assert (men(planned, "long")["x"] > 54).mean() > 0.9


def test_a_horn_can_call_men_out_of_a_charge_that_a_wait_follows():
    ours = blue((30, 60), group("left", "spearman", 40, (50, 60)))
    theirs = red((200, 60), group("foe", "spearman", 40, (70, 60), "west"))
    say = ["left: charge then wait until we are fighting then wait 10 then withdraw to 25,60"]
    battle = start(ours, theirs, size=(220, 140), rules=FEARLESS | HARMLESS, say=say)
    met = until(battle, lambda: facts(battle, "left")["fighting"], 60)
    assert 10 < until(battle, lambda: centre(battle, "left")[0] < 55, 60) - met < 30


def test_a_free_lieutenant_keeps_to_his_plan():
    def rider(say):
        army = blue((30, 60), group("left", "horseman", 20, (50, 60), behaviour="scout"))
        battle = start(army, size=(400, 140), say=say)
        battle.advance(60)
        return is_at(battle, (50, 60))

    assert rider(["left: wait for horn then charge"]) and not rider([])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_save_in_the_middle_of_any_step_goes_on_alike(seed, tmp_path):
    plan = "advance to 70,40 via 60,50 then wait 4 then follow bows then wait for horn 2"
    script = [{"at": 50, "say": "me: sound horn 2"}]
    say = f"left: {plan} then wait until bows is posted then form box", "bows: on horn 2 face north"
    battle = drill(*say, order=script, seed=seed, duration=100)
    twins, steps = [], set()
    for _ in moments(battle, 98, 0.7):
        step = [each.step for each in battle.view("blue", picture=False).plans][:1]
        if tuple(step) not in steps:
            steps.add(tuple(step))
            battle.save(tmp_path / "a.save")
            twins.append(Battle.load(tmp_path / "a.save"))
    for each in (battle, *twins):
        each.advance(100)
    assert len(twins) >= 7 and {twin.hash for twin in twins} == {battle.hash}


@pytest.mark.parametrize(
    ("say", "message"),
    [
        ("left: " + " then ".join(["wait 1"] * 13), "at most 12 steps, and this has 13"),
        ("left: hold then advance to 999,5", "999"),
        ("left: wait until centre is fighting then hold", "no group called 'centre'"),
        ("left: hold then relieve nobody", "no group called 'nobody'"),
        ("left: hold then attack enemy nonesuch", "nonesuch"),
        ("left: hold then act as nonesuch", "nonesuch"),
        ("left: split 10 as a then advance to 999,5", "999"),
        ("left: hold then split 10 as a", "first step"),
        ("left: hold then charge by horn", "no call"),
        ("me: move east 5 then hold", "himself"),
    ],
)
def test_a_refused_plan_says_why_and_changes_nothing(say, message):
    battle = drill()
    before = battle.hash
    with pytest.raises(InputError, match=message):
        battle.order("blue", say)
    assert battle.hash == before


def test_twelve_steps_are_carried_out():
    battle = drill("left: " + " then ".join(["face north", "wait 1", "face east"] * 4))
    assert ends(battle) == ("done", None)
