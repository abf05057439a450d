"""Lieutenants and commanders fall, and others step up."""

import pytest

from command import InputError
from tests.small import (
    DEAD,
    EAST,
    FEARLESS,
    ROUTING,
    army,
    blue,
    centre,
    facing_share,
    facts,
    group,
    log,
    men,
    red,
    staff,
    start,
    until,
)


def slay(battle, row):
    """A mortal wound, which lands at the end of the next tick."""
    w = battle._state.w
    w.kits["banked"][row], w.struck[0], w.now["struck"] = 100, row, 1
    battle.advance(0.1)


def camp(commander=(40, 50), general="script"):
    return start(
        blue(commander, group("men", "spearman", 100, (60, 50)), general=general),
        red((695, 5), group("foe", "peasant", 9, (690, 50))),
        size=(700, 100),
    )


def test_another_steps_into_a_fallen_lieutenants_place():
    battle = camp()
    first = battle.view("blue").groups[0].lieutenant
    slay(battle, battle._state.staff.groups[0].leader)
    battle.advance(30)
    second = battle.view("blue").groups[0].lieutenant
    assert second not in ("", first)
    assert f"{second} leads now" in log(battle)
    assert battle.true_picture()[1].figures["leader"].sum() == 2
    battle.order("blue", "men: advance to 90,50")
    battle.advance(40)
    assert centre(battle, "men") == pytest.approx((90, 50), abs=2)


def succession(commander):
    battle = camp(commander)
    slay(battle, battle._state.commander(0))
    assert not battle.view("blue").alive
    with pytest.raises(InputError, match="fallen"):
        battle.order("blue", "all: hold")
    return battle, until(battle, lambda: battle.view("blue", picture=False).alive, 300)


def test_a_lieutenant_succeeds_the_commander_when_the_news_arrives():
    (battle, witnessed), (_, unseen) = succession((40, 50)), succession((400, 50))
    assert witnessed < 15 and 3 * witnessed < unseen < 300
    assert not battle.over and army(battle)["commander"] == "dead"
    assert "takes command" in log(battle)
    assert battle.view("blue").at == pytest.approx((60, 50), abs=5)
    battle.order("blue", "men: advance to 90,50")
    battle.advance(40)
    assert centre(battle, "men") == pytest.approx((90, 50), abs=2)


def test_a_successor_has_the_messengers_and_can_be_succeeded_in_turn():
    battle, _ = succession((40, 50))
    battle.advance(10)
    assert battle.view("blue").messengers > 0
    slay(battle, battle._state.commander(0))
    assert until(battle, lambda: battle.view("blue", picture=False).alive, 150) < 200


@pytest.mark.parametrize("general", ["player", "script"])
def test_a_commander_who_rides_into_the_enemy_is_killed_which_ends_only_a_players_battle(general):
    battle = start(
        blue((40, 50), group("men", "spearman", 50, (20, 50)), general=general),
        red((195, 5), group("foe", "axeman", 300, (120, 50), "west", depth=10)),
        size=(200, 100),
        rules=FEARLESS,
        say=["me: move to 120,50"],
    )
    assert until(battle, lambda: staff(battle)["state"][0] == DEAD, 400) < 400
    battle.advance(2)
    outcome = battle.outcome()
    expected = ("red", "commander") if general == "player" else (None, None)
    assert (outcome["winner"], outcome["ending"]) == expected
    assert outcome["sides"]["blue"]["killed"] == 0
    assert outcome["orders"][0]["status"] != "active"


def wing(*groups, foe, rules=None):
    """Groups that are far beyond the commander's voice, and an enemy who comes at the first."""
    return start(
        blue((5, 5), *groups),
        red((445, 75), foe),
        size=(500, 200),
        rules=rules,
        say=["red/foe: advance to 398,75"],
    )


@pytest.mark.parametrize("initiative", [True, False])
def test_a_lieutenant_who_is_free_to_helps_a_hard_pressed_neighbour(initiative):
    battle = wing(
        group("pressed", "spearman", 150, (400, 75)),
        group("neighbour", "spearman", 150, (395, 125), initiative=initiative),
        foe=group("foe", "spearman", 240, (430, 75), "west", depth=8),
        rules={"melee.hit_chance": 0.08},
    )
    joined = until(battle, lambda: facts(battle, "neighbour")["fighting"] > 5, 100)
    assert (joined < 100) == initiative
    assert [order["side"] for order in battle.outcome()["orders"]] == ["red"]


@pytest.mark.parametrize("initiative", [True, False])
def test_a_free_group_that_is_losing_withdraws_in_order_facing_the_enemy(initiative):
    battle = wing(
        group("men", "spearman", 200, (400, 75), initiative=initiative),
        foe=group("foe", "swordsman", 300, (430, 75), "west"),
    )

    def withdrawn():
        standing = men(battle, "men")
        standing = standing[standing["state"] < ROUTING]
        gone_back = standing[standing["x"] < 385]
        return len(gone_back) > 100 and facing_share(gone_back, EAST) > 0.8

    assert (until(battle, withdrawn, 150) < 150) == initiative
