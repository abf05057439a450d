"""A commander whose men fall back past him goes with them."""

import pytest

from tests.small import blue, centre, group, log, red, staff, start, until

WITHDRAW = "foot: withdraw west 80"


def after(*say, commander=(140, 100)):
    battle = start(blue(commander, group("foot", "spearman", 100, (150, 100))), say=say)
    battle.advance(110)
    return battle


def place(battle):
    return staff(battle)[0][["x", "y"]].item()


def test_he_keeps_behind_men_who_withdraw():
    battle = after(WITHDRAW)
    assert 3 < centre(battle, "foot")[0] - place(battle)[0] < 25
    assert len(battle.outcome()["orders"]) == 1
    assert log(battle).count("You fall back with foot") == 1


@pytest.mark.parametrize(
    "say", [("me: hold", WITHDRAW), ("me: stay", WITHDRAW), ("foot: advance west 80",)]
)
def test_he_stays_if_told_to_or_if_they_only_march_past(say):
    battle = after(*say)
    assert centre(battle, "foot")[0] < 80 and place(battle) == pytest.approx((140, 100), abs=6)


def test_his_next_move_frees_him():
    assert place(after("me: hold", "me: move to 138,100", WITHDRAW))[0] < 70


def test_he_does_not_move_if_he_stands_far_off():
    battle = after(WITHDRAW, commander=(140, 155))
    assert centre(battle, "foot")[0] < 80 and place(battle) == (140, 155)


def test_he_goes_with_routers_and_their_order_is_lost():
    battle = start(
        blue(
            (135, 100),
            group("foot", "peasant", 60, (150, 100)),
            group("far", "spearman", 300, (30, 20)),
        ),
        red((230, 100), group("foot", "swordsman", 300, (170, 100), "west")),
        say=["foot: charge", "red/all: hold"],
    )
    assert until(battle, lambda: "foot broke and ran" in log(battle), 200) < 200
    assert until(battle, lambda: "You fall back" in log(battle), 30) < 230
