"""Splitting, merging and reshuffling groups in mid-battle."""

import numpy as np
import pytest

from command import InputError
from tests.small import (
    FEARLESS,
    army,
    blue,
    centre,
    facts,
    group,
    men,
    red,
    start,
    status,
    until,
)


def drill(*say):
    groups = group("spears", "spearman", 200, (60, 40)), group("bows", "archer", 60, (60, 85))
    return start(blue((40, 60), *groups), size=(200, 120), say=say)


def strengths(battle):
    return {name: each["alive"] for name, each in army(battle)["groups"].items() if each["alive"]}


def believed(battle):
    return {each.name: each.count for each in battle.view("blue").groups if each.morale != "gone"}


@pytest.mark.parametrize(
    ("say", "expected"),
    [
        (["spears: split 30 as guard"], {"spears": 170, "bows": 60, "guard": 30}),
        (["spears: split 25% as guard"], {"spears": 150, "bows": 60, "guard": 50}),
        (["spears: split half as guard"], {"spears": 100, "bows": 60, "guard": 100}),
        (["spears: split 200 as guard"], {"bows": 60, "guard": 200}),
        (["spears: send 40 to bows"], {"spears": 160, "bows": 100}),
        (["spears, bows: merge as centre"], {"centre": 260}),
        (["spears, bows: merge as bows"], {"bows": 260}),
        (
            ["spears: split 50 as a", "a: split 20 as b"],
            {"spears": 150, "bows": 60, "a": 30, "b": 20},
        ),
        (["spears: split 50 as a", "a, spears: merge as spears"], {"spears": 200, "bows": 60}),
    ],
)
def test_men_change_groups_and_none_is_made_or_lost(say, expected):
    battle = drill(*say)
    battle.advance(90)
    assert strengths(battle) == believed(battle) == expected
    assert army(battle)["start"] == 260
    assert {status(battle, order) for order in range(len(say))} == {"done"}


def test_a_mixed_group_splits_by_kind_of_troops():
    battle = drill("spears, bows: merge as centre")
    battle.advance(40)
    battle.order("blue", "centre: split archers as bows")
    battle.advance(20)
    assert strengths(battle) == {"centre": 200, "bows": 60}
    assert facts(battle, "centre")["arrows"] == 0


def test_a_detachment_has_its_own_lieutenant_obeys_its_own_orders_and_stays_split():
    battle = drill("spears: split 50 as guard", "guard: advance to 120,60")
    battle.advance(80)
    assert centre(battle, "guard") == pytest.approx((120, 60), abs=3)
    assert centre(battle, "spears")[0] == pytest.approx(60, abs=1)
    leaders = [each.lieutenant for each in battle.view("blue").groups]
    assert len(set(leaders)) == 3 and all(leaders)
    battle.order("blue", "guard: advance to 66,40 by messenger")
    battle.advance(90)
    assert strengths(battle) == {"spears": 150, "bows": 60, "guard": 50}


def test_a_merged_group_forms_up_and_marches_as_one():
    battle = drill("spears, bows: merge as centre")
    battle.advance(60)
    battle.order("blue", "centre: advance to 140,60")
    battle.advance(90)
    merged = facts(battle, "centre")
    assert merged["width"] * merged["height"] < 1.3 * 260
    assert centre(battle, "centre") == pytest.approx((140, 60), abs=3)
    with pytest.raises(InputError, match="nobody is left"):
        battle.order("blue", "spears: hold")


def test_men_who_are_sent_walk_over_to_their_new_group():
    battle = drill("bows: advance to 110,95")
    battle.advance(50)
    battle.order("blue", "spears: send 40 to bows")
    battle.advance(90)
    joined = men(battle, "bows")
    assert len(joined) == 100
    assert np.hypot(joined["x"] - 110, joined["y"] - 95).max() < 20


def test_a_split_takes_effect_only_when_it_arrives():
    side = blue((10, 20), group("far", "spearman", 50, (500, 20)))
    battle = start(side, size=(520, 40), say=["far: split 20 as guard by messenger"])
    assert until(battle, lambda: "guard" in strengths(battle), 120) > 30
    battle.advance(5)
    assert strengths(battle) == {"far": 30, "guard": 20}


def test_a_split_that_is_never_heard_can_be_given_again():
    side = blue((10, 20), group("far", "spearman", 50, (200, 20)))
    battle = start(side, size=(220, 40), say=["far: split 20 as guard"])
    battle.advance(40)
    assert (status(battle, 0), strengths(battle)) == ("lost", {"far": 50})
    battle.order("blue", "far: split 20 as guard by messenger")
    battle.advance(60)
    assert strengths(battle) == believed(battle) == {"far": 30, "guard": 20}


def test_a_group_that_has_bled_unseen_refuses_to_give_men_that_it_no_longer_has():
    battle = start(
        blue((10, 20), group("far", "spearman", 60, (500, 20))),
        red((590, 20), group("bows", "archer", 100, (570, 20), "west")),
        size=(600, 40),
        rules=FEARLESS | {"weapons.bow.arrows": 6, "troops.spearman.shield": "none"},
        say=["far: split 60 as guard by messenger"],
    )
    battle.advance(150)
    order = battle.outcome()["orders"][0]
    assert order["status"] == "refused" and "cannot give 60" in order["reason"]
    assert list(strengths(battle)) == list(believed(battle)) == ["far"]
    assert battle.view("blue").orders[0].state == "refused"
