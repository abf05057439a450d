"""No order vanishes: each ends done, superseded, refused or lost. And a refusal is total."""

import re

import pytest

from command import InputError
from tests.small import blue, centre, facts, group, heard, log, men, red, start, status


def drill(**keys):
    return start(
        blue(
            (30, 50),
            group("spears", "spearman", 100, (50, 35)),
            group("bows", "archer", 40, (50, 65)),
            group("far", "spearman", 20, (560, 50)),
        ),
        size=(600, 100),
        **keys,
    )


def known(battle, order):
    return battle.view("blue", picture=False).orders[order]


def test_an_order_is_shouted_answered_and_done():
    battle = drill(say=["spears: advance to 80,35"])
    assert (status(battle, 0), known(battle, 0).state) == ("active", "shouted")
    assert known(battle, 0).carried == battle.view("blue").voice
    battle.advance(5)
    assert (status(battle, 0), known(battle, 0).state) == ("active", "answered")
    assert known(battle, 0).answered == ("spears",)
    battle.advance(40)
    assert known(battle, 0).state == "done"
    assert battle.outcome()["orders"] == [
        {
            "id": 0,
            "time": 0.0,
            "side": "blue",
            "say": "spears: advance to 80,35",
            "heard": 1.0,
            "status": "done",
            "reason": None,
        }
    ]


@pytest.mark.parametrize(
    "say",
    [
        "spears: hold",
        "spears: face north",
        "spears: form wedge",
        "spears: withdraw",
        "spears: rally",
        "spears: report",
        "spears: charge to 90,35",
        "spears: wait 5 then form box",
        "spears: cancel plan",
        "spears: split 10 as guard",
        "spears: send 10 to bows",
        "spears, bows: merge as centre",
        "bows: hold fire",
        "bows: act as skirmisher",
        "spears: hold by horn",
        "me: hold",
        "me: face south",
        "me: move to 10,10",
    ],
)
def test_every_kind_of_order_gets_done(say):
    battle = drill(say=[say])
    battle.advance(100)
    assert (status(battle, 0), known(battle, 0).state) == ("done", "done")


def test_a_newer_order_supersedes_only_for_the_group_that_it_names():
    battle = drill(say=["spears: advance east", "bows: advance east"])
    battle.advance(5)
    battle.order("blue", "spears: hold by horn")
    battle.advance(10)
    assert [status(battle, order) for order in range(3)] == ["superseded", "active", "done"]
    assert known(battle, 0).state == "superseded"
    assert (men(battle, "bows")["order"] == 1).all()


def test_an_old_order_that_arrives_late_is_not_obeyed():
    battle = drill(say=["far: advance to 500,50 by messenger", "all: hold by horn"])
    battle.advance(120)
    assert status(battle, 0) == "superseded"
    assert centre(battle, "far")[0] == pytest.approx(560, abs=1)


def test_a_shout_that_nobody_hears_is_lost_and_the_commander_cannot_tell():
    battle = drill(say=["far: face north"])
    battle.advance(60)
    order = battle.outcome()["orders"][0]
    assert (order["status"], order["heard"]) == ("lost", 0)
    assert "far" in order["reason"]
    assert known(battle, 0).state == "shouted"


def test_heard_is_the_share_of_the_men_that_it_was_for():
    battle = drill(say=["all: face north"])
    battle.advance(30)
    assert heard(battle, 0) == 140
    assert battle.outcome()["orders"][0]["heard"] == pytest.approx(140 / 160)


def test_the_end_of_the_battle_settles_every_order():
    say = ["spears: advance east", "far: hold by messenger", "me: move to 590,5", "bows: charge"]
    battle = drill(duration=10, say=say)
    battle.advance(60)
    for order in battle.outcome()["orders"]:
        assert order["status"] != "active"
        assert bool(order["reason"]) == (order["status"] in ("lost", "refused"))
    with pytest.raises(InputError, match="over"):
        battle.order("blue", "all: hold")


def test_a_scripted_order_that_cannot_be_given_is_recorded_as_refused():
    script = [{"at": 1, "say": "spears: split 60 as a"}, {"at": 9, "say": "spears: split 60 as b"}]
    battle = drill(order=script)
    battle.advance(30)
    refused = battle.outcome()["orders"][1]
    assert refused["status"] == "refused" and "40" in refused["reason"]
    assert facts(battle, "spears")["alive"] == 40


@pytest.mark.parametrize(
    ("side", "say", "why"),
    [
        ("green", "all: hold", "green"),
        ("blue", "spear: hold", "spears"),
        ("blue", "spears, nobody: hold", "nobody"),
        ("blue", "spears: dance", "dance"),
        ("blue", "", "."),
        ("blue", None, "sentence"),
        ("blue", "spears: advance to 600,50", "map|field"),
        ("blue", "me: move to 5,100", "map|field"),
        ("blue", "spears, Spears: hold", "twice"),
        ("blue", "spears, spears: merge as one", "twice"),
        ("blue", "spears: split 101 as guard", "100"),
        ("blue", "spears: split 0 as guard", "."),
        ("blue", "spears: split archers as guard", "archer"),
        ("blue", "spears: split 10 as bows", "already"),
        ("blue", "spears, bows: merge as far", "already"),
        ("blue", "spears: send 10 to spears", "itself|twice"),
        ("blue", "spears: send 10 to nobody", "nobody"),
        ("blue", "spears, bows: send 50 to far", "."),
        ("blue", "spears: attack enemy archers", "archers"),
        ("blue", "spears: on horn attack enemy nonesuch", "nonesuch"),
        ("blue", "spears: form box by horn", "horn"),
        ("blue", "spears: act as nonesuch", "nonesuch"),
        ("blue", "spears: relieve nobody", "nobody"),
        ("blue", "me: form box", "."),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(side, say, why):
    battle = drill()
    before = battle.hash, battle.view("blue")
    with pytest.raises(InputError, match=why):
        battle.order(side, say)
    assert (battle.hash, battle.view("blue")) == before
    assert battle.order("blue", "all: hold") == 0


def test_ids_rise_across_sides_but_a_commander_counts_only_his_own():
    battle = start(
        blue((10, 50), group("men", "spearman", 9, (20, 50))),
        red((290, 50), group("men", "spearman", 9, (280, 50))),
    )
    assert [battle.order(side, "all: hold") for side in ("red", "blue", "red")] == [0, 1, 2]
    assert [order.number for order in battle.view("blue").orders] == [0]


def test_an_attack_aims_at_where_the_enemy_was_last_known_to_be():
    battle = start(
        blue((20, 100), group("riders", "horseman", 10, (30, 100))),
        red((70, 165), group("bows", "archer", 20, (70, 100))),
        weather={"fog": True},
        rules={"missile.hit_chance": 0},
        say=["red/bows: run to 280,100"],
    )
    battle.advance(90)
    ghost = battle.view("blue").enemies[0]
    assert ghost.at[0] < 130 < 240 < centre(battle, "bows", "red")[0]
    battle.order("blue", "riders: attack enemy archers")
    battle.advance(90)
    assert centre(battle, "riders") == pytest.approx(ghost.at, abs=12)
    assert status(battle, 1) != "active"


def test_an_order_that_one_group_never_heard_is_not_done():
    battle = drill(say=["spears, far: face north"])
    battle.advance(60)
    order = battle.outcome()["orders"][0]
    assert (order["status"], order["reason"]) == ("lost", "far never heard it")


def across(ground, say, depth=2, **keys):
    side = blue((30, 50), group("foot", "spearman", 90, (50, 50), depth=depth))
    battle = start(side, size=(200, 100), ground=ground, say=[say], **keys)
    battle.advance(400)
    return battle


@pytest.mark.parametrize("say", ["foot: advance to 150,50", "me: move to 150,50"])
def test_a_place_that_cannot_be_reached_is_lost_and_the_log_says_why(say):
    battle = across([("~", 100, 0, 102, 99)], say)
    assert status(battle, 0) == "lost" and "no way to 150,50" in log(battle)


@pytest.mark.parametrize("to", ["150,50", "199,0"], ids=["a house", "a corner"])
def test_a_goal_that_is_only_nudged_is_done(to):
    assert status(across([("B", 146, 46, 154, 54)], f"foot: advance to {to}"), 0) == "done"


@pytest.mark.parametrize("say", ["foot: advance to 90,50", "foot: face north", "foot: hold fire"])
def test_men_who_never_hear_it_are_counted_and_the_order_is_lost(say):
    battle = across([], say, rules={"relay.enabled": False, "sound.shout_db": 71.5}, depth=1)
    order = battle.outcome()["orders"][0]
    assert order["status"] == "lost"
    assert re.match(r"\d+ of foot (left behind|never heard it)", order["reason"])


def test_a_form_on_the_march_ends_with_the_march():
    battle = drill(say=["spears: advance east"])
    for say in ("spears: form wedge", "spears: withdraw by horn"):
        battle.advance(5)
        battle.order("blue", say)
    battle.advance(10)
    assert [status(battle, order) for order in range(2)] == ["superseded", "superseded"]


def test_a_hold_lets_a_half_made_formation_finish():
    battle = drill(say=["spears: form box"])
    battle.advance(3)
    battle.order("blue", "spears: hold")
    battle.advance(60)
    assert abs(facts(battle, "spears")["width"] - facts(battle, "spears")["height"]) < 3
