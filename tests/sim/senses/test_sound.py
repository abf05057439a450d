"""Shouts and horns: how fast and how far they go, and that new orders beat old ones."""

import numpy as np
import pytest

from tests.small import (
    FEARLESS,
    HARMLESS,
    NO_GALLOPERS,
    NO_RELAY,
    SOUTH,
    blue,
    centre,
    facing_share,
    facts,
    group,
    heard,
    log,
    men,
    moments,
    red,
    staff,
    start,
    status,
    until,
)


def hears(metres, **keys):
    side = blue((100, 20), group("men", "spearman", 1, (100 + metres, 20)))
    battle = start(side, size=(400, 40), say=["men: face north"], **keys)
    battle.advance(5)
    return heard(battle, 0) == 1


def earshot(way=1, **keys):
    return next(metres for metres in range(99, 0, -6) if hears(way * metres, **keys))


@pytest.mark.parametrize("how", ["by shout", "by horn"])
def test_nobody_holds_an_order_before_its_sound_could_reach_him(how):
    line = group("men", "peasant", 1600, (210, 20), "north", depth=4)
    battle = start(blue((5, 20), line), size=(420, 40))
    battle.order("blue", f"all: hold {how}")
    assert heard(battle, 0) == 0
    for time in moments(battle, 20, 0.1):
        people = battle.soldiers()
        told = people[(people["order"] == 0) & (people["group"] == 0)]
        assert (np.hypot(told["x"] - 5, told["y"] - 20) <= 343 * time + 1e-6).all()
    assert heard(battle, 0) == 1600


def test_a_shout_carries_about_75_metres_in_the_quiet():
    assert hears(68)
    assert not hears(82)


def test_a_group_200_metres_from_everyone_never_hears_a_shout():
    army = group("army", "peasant", 900, (30, 50), depth=20)
    battle = start(blue((10, 50), army, group("lone", "peasant", 50, (245, 50))), size=(300, 100))
    for _ in moments(battle, 60, 10):
        battle.order("blue", "all: face north")
    battle.advance(30)
    assert (men(battle, "lone")["order"] == -1).all()
    assert (men(battle, "army")["order"] == 5).all()


def test_weather_changes_earshot():
    still = earshot()
    assert earshot(weather={"rain": True}) < 0.7 * still
    assert earshot(weather={"night": True}) > 1.1 * still
    wind = {"wind": "east"}
    assert earshot(-1, weather=wind) < 0.8 * earshot(weather=wind)


@pytest.mark.parametrize(
    "between",
    [("#", 120, 0, 121, 39), ("3", 115, 0, 125, 39), ("T", 102, 0, 158, 39)],
    ids=["wall", "crest", "forest"],
)
def test_ground_muffles_a_shout(between):
    assert not hears(60, ground=[between])
    assert hears(60, ground=[("~", 115, 0, 125, 39)])


def test_the_commanders_voice_shrinks_on_the_march_and_more_in_a_melee():
    battle = start(
        blue((58, 50), group("men", "spearman", 400, (60, 50), depth=8)),
        red((110, 50), group("men", "spearman", 400, (90, 50), "west", depth=8)),
        size=(150, 100),
        rules=FEARLESS | HARMLESS,
    )
    quiet = battle.view("blue").voice
    battle.order("red", "all: charge")
    battle.advance(4)
    marching = battle.view("red").voice, battle.view("blue").voice
    battle.advance(25)
    assert quiet == pytest.approx(75, abs=5)
    assert battle.view("blue").voice < 10 < min(marching) < quiet


def long_line(in_melee):
    """A line 400 m long, with its commander at one end."""
    battle = start(
        blue((8, 34), group("men", "spearman", 2400, (210, 30), "north", depth=6)),
        red((210, 2), group("men", "spearman", 2400, (210, 18), "south", depth=6)),
        size=(420, 50),
        rules=FEARLESS | HARMLESS,
    )
    if in_melee:
        battle.order("red", "all: charge by horn")
    battle.advance(15)
    return battle, battle.order("blue", "men: hold")


def test_an_order_crawls_along_a_line_in_melee():
    (quiet, order), (loud, loud_order) = long_line(False), long_line(True)
    assert facts(loud, "men")["fighting"] > 300
    loud.advance(30)
    assert heard(loud, loud_order) < 1200
    assert until(quiet, lambda: heard(quiet, order) >= heard(loud, loud_order), 30) - 15 <= 15
    quiet.advance(30)
    assert heard(quiet, order) == 2400


def test_a_countermand_overtakes_8000_men_and_nobody_goes_back():
    side = blue((70, 215), group("men", "peasant", 8000, (50, 110), depth=40))
    battle = start(side, size=(260, 230), say=["all: advance"])
    battle.advance(20)
    assert heard(battle, 0) > 7900
    battle.order("blue", "all: hold")
    held = battle.soldiers()["order"]
    for _ in moments(battle, 60):
        before, held = held, battle.soldiers()["order"]
        assert (held >= before).all()
    assert heard(battle, 1) >= 0.99 * 8000
    stopped = centre(battle, "men")
    battle.advance(10)
    assert centre(battle, "men") == pytest.approx(stopped, abs=0.3)


def test_an_order_dies_away_instead_of_echoing():
    battle = start(blue((10, 50), group("men", "peasant", 2400, (50, 50), depth=40)))
    battle.order("blue", "all: face north")
    assert any(battle.true_picture()[1].ripples for _ in moments(battle, 3))
    battle.advance(30)
    assert not any(battle.true_picture()[1].ripples for _ in moments(battle, 10))


def test_the_last_of_a_flurry_of_orders_is_the_one_obeyed():
    side = blue((5, 20), group("men", "peasant", 800, (110, 20), "north", depth=4))
    battle = start(side, size=(220, 40))
    for way in ["east", "west", "north"] * 4 + ["south"]:
        last = battle.order("blue", f"men: face {way}")
        battle.advance(0.3)
    battle.advance(40)
    assert heard(battle, last) == 800
    assert facts(battle, "men")["facing"] == "south"
    assert {status(battle, order) for order in range(last)} <= {"done", "superseded"}


def test_orders_to_a_dozen_groups_in_one_breath_all_arrive():
    groups = [group(f"g{n}", "peasant", 30, (20 + 16 * n, 20), "north") for n in range(12)]
    battle = start(blue((5, 25), *groups), size=(220, 40))
    for n in range(12):
        battle.order("blue", f"g{11 - n}: face south")
    battle.advance(40)
    assert [heard(battle, order) for order in range(12)] == [30] * 12


def test_the_enemy_neither_obeys_nor_relays_a_shout():
    battle = start(
        blue((10, 20), group("men", "peasant", 20, (130, 20))),
        red((70, 2), group("men", "peasant", 20, (70, 20))),
        size=(200, 40),
        say=["all: face north"],
    )
    battle.advance(20)
    assert heard(battle, 0) == 0


def far_group(**keys):
    return start(
        blue((10, 20), group("far", "horseman", 30, (610, 20))),
        red((400, 5), group("foe", "peasant", 9, (1190, 20))),
        size=(1200, 40),
        **keys,
    )


@pytest.mark.parametrize("rules", [{}, NO_RELAY])
def test_a_horn_reaches_600_metres_at_the_speed_of_sound(rules):
    battle = far_group(rules=rules, say=["all: advance west by horn"])
    assert 1.7 <= until(battle, lambda: heard(battle, 0), 6, 0.1) <= 5
    battle.advance(20)
    assert centre(battle, "far")[0] < 580


def test_the_enemy_hears_a_horn_too_but_does_not_obey_it():
    battle = far_group(say=["all: advance west by horn"])
    battle.advance(1)
    assert "horn" not in log(battle, "red")
    battle.advance(4)
    assert "horn to the west" in log(battle, "red")
    assert (men(battle, "foe", "red")["order"] == -1).all()
    assert (staff(battle, 1)["order"] == -1).all()


def test_a_blast_means_what_each_group_was_told():
    groups = [group(name, "spearman", 20, (60, y)) for name, y in (("a", 30), ("b", 50), ("c", 70))]
    say = ["a: on horn advance east 40", "b: on horn withdraw west 20"]
    battle = start(blue((20, 20), *groups), size=(150, 100), say=say)
    battle.advance(20)
    assert [centre(battle, name)[0] for name in "abc"] == pytest.approx([60] * 3, abs=1)
    battle.order("blue", "me: sound horn")
    battle.advance(40)
    assert [centre(battle, name)[0] for name in "abc"] == pytest.approx([100, 40, 60], abs=2)
    assert {status(battle, order) for order in range(3)} == {"done"}


def test_a_man_does_not_take_his_groups_order_from_hearing_another():
    battle = start(
        blue(
            (40, 20),
            group("long", "spearman", 1200, (60, 220), depth=3),
            group("other", "spearman", 20, (45, 430), depth=2),
        ),
        size=(200, 480),
        rules=NO_RELAY | NO_GALLOPERS,
    )
    unheard = battle.order("blue", "long: face north")
    battle.advance(3)
    battle.order("blue", "other: advance south by horn")
    battle.advance(5)
    line = men(battle, "long")
    assert facing_share(men(battle, "other"), SOUTH) == 1
    assert (line["order"][line["y"] < 40] == unheard).all()
    assert (line["order"][line["y"] > 200] == -1).all()
