"""Messengers and gallopers are real riders: they take time, search, and can be killed."""

import pytest

from command import InputError
from tests.small import (
    DEAD,
    FEARLESS,
    NO_GALLOPERS,
    blue,
    centre,
    facts,
    group,
    heard,
    log,
    red,
    staff,
    stands_still,
    start,
    status,
    until,
)

GALLOP = 13  # metres a second: nobody rides faster
FAR = group("far", "spearman", 40, (610, 30))


def view(battle):
    return battle.view("blue", picture=False)


def test_a_messenger_takes_a_riders_time_each_way_and_brings_news_back():
    battle = start(blue((10, 30), FAR), size=(700, 60))
    at_hand = view(battle).messengers
    battle.order("blue", "far: form column by messenger")
    assert (view(battle).messengers, view(battle).messengers_out) == (at_hand - 1, 1)
    delivered = until(battle, lambda: heard(battle, 0), 200)
    assert 590 / GALLOP <= delivered < 150
    assert staff(battle)["x"].max() > 590
    assert (view(battle).orders[0].state, view(battle).groups[0].formation) == ("sent", "line")

    back = until(battle, lambda: view(battle).messengers_out == 0, 200)
    assert 590 / GALLOP <= back - delivered < 150
    report = view(battle).groups[0]
    assert (report.source, report.formation) == ("messenger", "column")
    assert report.time == pytest.approx(delivered, abs=8)
    assert view(battle).orders[0].state in ("answered", "done")
    assert view(battle).messengers == at_hand


def test_a_messenger_who_is_killed_never_delivers():
    battle = start(
        blue((10, 10), group("far", "spearman", 20, (610, 10))),
        red((690, 2), group("cordon", "swordsman", 80, (400, 10), "west", depth=4)),
        size=(700, 20),
        say=["far: face north by messenger"],
    )
    assert until(battle, lambda: (staff(battle)["state"] == DEAD).any(), 200) < 200
    battle.advance(2)
    order = battle.outcome()["orders"][0]
    assert order["status"] == "lost" and "killed" in order["reason"]
    assert (view(battle).orders[0].state, view(battle).messengers_out) == ("sent", 1)
    battle.advance(400)
    assert heard(battle, 0) == 0
    assert (view(battle).orders[0].state, view(battle).messengers_out) == ("lost", 0)


def test_a_messenger_looks_for_a_group_that_has_moved():
    battle = start(
        blue((10, 100), group("men", "horseman", 20, (30, 100))),
        size=(500, 200),
        weather={"fog": True},
        rules=NO_GALLOPERS,
        say=["men: advance to 400,100"],
    )
    battle.advance(130)
    assert view(battle).groups[0].at[0] < 150
    order = battle.order("blue", "men: face north by messenger")
    assert until(battle, lambda: heard(battle, order) == 20, 150) < 280


def test_a_messenger_who_cannot_get_there_comes_back_and_says_so():
    side = blue((10, 30), group("far", "spearman", 20, (280, 30)))
    battle = start(side, size=(300, 60), ground=[("~", 100, 0, 130, 59)])
    battle.order("blue", "far: face north by messenger")
    assert until(battle, lambda: view(battle).orders[0].state == "lost", 300) < 300
    assert (status(battle, 0), heard(battle, 0)) == ("lost", 0)
    battle.advance(60)
    assert view(battle).messengers_out == 0


def test_a_messenger_goes_by_the_bridge():
    side = blue((10, 100), group("far", "spearman", 20, (280, 100)))
    ground = [("~", 100, 0, 130, 119), ("=", 100, 5, 130, 7)]
    battle = start(side, size=(300, 120), ground=ground, say=["far: face north by messenger"])
    assert until(battle, lambda: heard(battle, 0), 100) < 100
    assert until(battle, lambda: view(battle).messengers_out == 0, 100) < 200


def test_a_messenger_finds_a_commander_who_has_ridden_on():
    battle = start(blue((10, 30), FAR), size=(700, 500), say=["far: report by messenger"])
    battle.order("blue", "me: move to 30,480")
    assert until(battle, lambda: view(battle).groups[0].source == "messenger", 300) < 300


def test_the_staff_is_small():
    battle = start(blue((10, 30), FAR), size=(700, 60), rules={"staff.messengers": 2})
    for _ in range(2):
        battle.order("blue", "far: report by messenger")
    before = battle.hash
    with pytest.raises(InputError, match="no messenger"):
        battle.order("blue", "far: split 5 as guard by messenger")
    assert battle.hash == before


def test_one_rider_calls_on_several_groups_when_there_are_too_few():
    groups = [group(f"g{n}", "spearman", 9, (200 + 120 * n, 30)) for n in range(3)]
    battle = start(blue((10, 30), *groups), size=(500, 60), rules={"staff.messengers": 1})
    battle.order("blue", "all: face north by messenger")
    assert until(battle, lambda: heard(battle, 0) == 27, 150) < 150


def test_a_group_out_of_sight_sends_word_of_contact_and_losses():
    battle = start(
        blue(
            (10, 30), group("far", "spearman", 150, (500, 30)), group("a", "peasant", 9, (20, 30))
        ),
        red((690, 30), group("foe", "swordsman", 150, (540, 30), "west")),
        size=(700, 60),
        rules=FEARLESS,
        say=["red/all: charge by horn"],
    )
    assert until(battle, lambda: view(battle).enemies, 200) > 480 / GALLOP
    assert view(battle).enemies[0].source == "messenger"
    assert "rider from far" in log(battle)
    assert until(battle, lambda: view(battle).groups[0].count < 130, 300) < 500
    assert view(battle).groups[0].count >= facts(battle, "far")["alive"]


def test_a_group_out_of_sight_sends_word_that_it_is_broken():
    battle = start(
        blue(
            (10, 30),
            group("far", "peasant", 100, (500, 30)),
            group("guard", "spearman", 100, (20, 30)),
        ),
        red((690, 30), group("foe", "swordsman", 200, (540, 30), "west")),
        size=(700, 60),
        say=["red/all: charge by horn"],
    )
    assert until(battle, lambda: "we are broken" in log(battle), 250) < 250


def test_a_group_out_of_sight_sends_word_that_it_has_arrived():
    side = blue((10, 30), group("men", "horseman", 20, (30, 30)))
    battle = start(side, size=(500, 60), say=["men: run to 450,30"])
    assert until(battle, lambda: view(battle).orders[0].state == "done", 250) < 250
    assert view(battle).groups[0].at == pytest.approx(centre(battle, "men"), abs=3)


@pytest.mark.parametrize("at", [(200, 30), (150, 55), (120, 5)])
def test_the_commander_and_his_staff_come_to_rest_when_the_riders_are_back(at):
    battle = start(blue((30, 30), group("far", "spearman", 9, at)), size=(220, 60))
    for _ in range(3):
        for _ in range(4):
            battle.order("blue", "far: report by messenger")
        battle.advance(90)
        assert stands_still(battle)


@pytest.mark.parametrize("seed", range(12))
def test_a_messenger_gets_away_wherever_he_stands_in_the_staff(seed):
    battle = start(blue((20, 40), group("far", "spearman", 20, (150, 40))), seed=seed)
    order = battle.order("blue", "far: face north by messenger")
    assert until(battle, lambda: heard(battle, order) > 0, 30) < 30
