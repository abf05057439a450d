"""Skirmishers shoot, and keep out of reach."""

import numpy as np
import pytest

from command import Battle
from command.base.compass import NAMES, ahead
from tests.small import (
    FEARLESS,
    blue,
    centre,
    facts,
    group,
    men,
    moments,
    red,
    start,
    status,
)

RIDERS = {"troops.rider.like": "horseman", "troops.rider.weapon": "bow"}
CHARGE = "red/all: charge by horn"


def meeting(*say, troops="rider", size=200, way=2, apart=100, rules=None, **keys):
    middle, back = (size // 2, size // 2), (way + 4) % 8
    ours = group("bows", troops, 60, ahead(middle, back, apart / 2), NAMES[way])
    theirs = group("foot", "spearman", 200, ahead(middle, way, apart / 2), NAMES[back])
    return start(
        blue(ahead(middle, back, apart / 2 + 16), ours),
        red((size - 1, 0), theirs),
        size=(size, size),
        rules=RIDERS | FEARLESS | (rules or {}),
        say=say,
        **keys,
    )


def gap(battle):
    ours, theirs = men(battle, "bows"), men(battle, "foot", "red")
    across, down = (ours[axis][:, None] - theirs[axis].astype(float) for axis in "xy")
    return np.hypot(across, down).min()


def least_gap(battle, seconds):
    return min(gap(battle) for _ in moments(battle, seconds, 2))


@pytest.mark.parametrize(("size", "way"), [(200, 0), (200, 3), (400, 5)])
def test_horse_archers_are_never_caught_by_foot(size, way):
    battle = meeting("bows: skirmish", CHARGE, size=size, way=way)
    arrows = facts(battle, "bows")["arrows"]
    assert least_gap(battle, 600) > 3
    assert facts(battle, "bows")["killed"] == 0 and facts(battle, "bows")["arrows"] < arrows
    assert status(battle, 0) == "active"


def test_they_are_caught_if_they_hold():
    assert least_gap(meeting("bows: hold", CHARGE), 90) < 3


def test_men_with_nothing_to_shoot_keep_out_of_reach_too():
    assert least_gap(meeting("bows: skirmish", CHARGE, troops="horseman"), 200) > 3


def test_they_are_not_driven_into_a_river():
    battle = meeting("bows: skirmish", CHARGE, size=300, ground=[("~", 50, 0, 60, 299)])
    assert least_gap(battle, 200) > 3


@pytest.mark.parametrize(("roam", "closes"), [(200, True), (30, False)])
def test_they_close_to_bowshot_but_do_not_roam_after_a_distant_enemy(roam, closes):
    battle = meeting("bows: skirmish", size=400, apart=250, rules={"skirmish.roam_m": roam})
    battle.advance(120)
    assert (90 < gap(battle) < 135) if closes else gap(battle) > 230


@pytest.mark.parametrize("order", ["charge", "attack foot"])
def test_riders_with_bows_attack_by_skirmishing_until_their_arrows_are_gone(order):
    assert least_gap(meeting(f"bows: {order}", CHARGE, size=400), 100) > 3
    few = meeting(f"bows: {order}", size=400, rules={"weapons.bow.arrows": 3})
    assert least_gap(few, 100) < 3


def test_foot_get_behind_formed_friends():
    battle = start(
        blue(
            (100, 130),
            group("bows", "archer", 40, (150, 100)),
            group("wall", "spearman", 200, (120, 100)),
        ),
        red((270, 100), group("foot", "spearman", 150, (250, 100), "west")),
        rules=FEARLESS,
        say=["bows: skirmish", CHARGE],
    )
    battle.advance(120)
    assert facts(battle, "bows")["killed"] == 0 < facts(battle, "wall")["fighting"]
    assert 60 < centre(battle, "bows")[0] < centre(battle, "wall")[0]


def test_a_later_order_ends_it():
    battle = meeting("bows: skirmish", CHARGE, size=400, apart=200)
    battle.advance(10)
    battle.order("blue", "bows: hold by horn")
    assert any(gap(battle) < 3 for _ in moments(battle, 160, 2))
    assert status(battle, 0) == "superseded"


def test_a_saved_skirmish_goes_on_alike(tmp_path):
    battle = meeting("bows: skirmish", CHARGE)
    battle.advance(40)
    battle.save(tmp_path / "chase.save")
    twin = Battle.load(tmp_path / "chase.save")
    for each in (battle, twin):
        each.advance(30)
    assert twin.hash == battle.hash
