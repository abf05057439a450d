"""Paces, and keeping the ranks on open ground."""

import numpy as np
import pytest

from command.sim.movement.move import move
from command.sim.state.codes import STRIDE
from tests.small import (
    EAST,
    NORTH,
    SOUTH,
    TIRELESS,
    blue,
    centre,
    facing_share,
    facts,
    group,
    men,
    moments,
    staff,
    stands_still,
    start,
    status,
    until,
)


def speed(battle, name="men", settle=10, seconds=30):
    battle.advance(settle)
    before = centre(battle, name)
    battle.advance(seconds)
    return np.hypot(*(centre(battle, name) - before)) / seconds


@pytest.mark.parametrize(
    ("troops", "order", "reference"),
    [
        ("spearman", "advance east", 1.5),
        ("spearman", "run east", 2.7),
        ("horseman", "advance east", 3.6),
        ("horseman", "run east", 6.0),
    ],
)
def test_paces_are_the_reference_ones(troops, order, reference):
    battle = start(blue((10, 40), group("men", troops, 40, (30, 40))), size=(340, 80))
    battle.order("blue", f"men: {order}")
    assert speed(battle) == pytest.approx(reference, rel=0.1)


def test_horse_walk_a_short_way():
    battle = start(blue((10, 40), group("men", "horseman", 20, (30, 40))), size=(100, 80))
    battle.order("blue", "men: advance east 38")
    assert speed(battle, settle=4, seconds=10) == pytest.approx(2.0, rel=0.1)


@pytest.mark.parametrize("way", ["north", "northeast", "southeast", "west", "southwest"])
def test_the_pace_is_the_same_in_every_direction(way):
    battle = start(blue((100, 110), group("men", "spearman", 36, (100, 100), way)), size=(200, 200))
    battle.order("blue", f"men: advance {way}")
    assert speed(battle) == pytest.approx(1.5, rel=0.07)


def test_a_packed_block_marches_at_full_pace_and_stays_packed():
    battle = start(blue((5, 100), group("men", "spearman", 1600, (40, 100), depth=40)))
    battle.order("blue", "men: advance east")
    assert speed(battle) == pytest.approx(1.5, rel=0.07)
    block = facts(battle, "men")
    assert block["width"] * block["height"] < 1.3 * 1600


@pytest.mark.parametrize("glyph", ["T", ";"])
def test_bad_going_slows_a_march_and_slows_horse_more(glyph):
    def slowing(troops):
        side = blue((10, 40), group("men", troops, 20, (20, 40)))
        grass, rough = (
            speed(start(side, size=(200, 80), ground=ground, say=["men: advance east"]))
            for ground in ([], [(glyph, 0, 0, 199, 79)])
        )
        return rough / grass

    assert slowing("horseman") < slowing("spearman") < 0.9


def test_a_road_is_quicker_than_grass_and_a_climb_slower():
    def pace(ground):
        side = blue((4, 20), group("men", "spearman", 9, (10, 20)))
        battle = start(side, size=(150, 40), ground=ground, say=["men: advance east"])
        return speed(battle, seconds=60)

    slope = [(str(level), 10 + 10 * level, 0, 149, 39) for level in range(1, 10)]
    assert pace(slope) < pace([]) - 0.03
    assert pace([("=", 0, 0, 149, 39)]) > pace([]) + 0.03


def test_a_long_run_tires_men_and_rest_restores_them():
    def run(rules):
        side = blue((10, 20), group("men", "swordsman", 16, (20, 20)))
        battle = start(side, size=(700, 40), rules=rules, say=["men: run to 680,20"])
        return battle, speed(battle, settle=150)

    (battle, tired), (_, fresh) = run({}), run(TIRELESS)
    assert 1.4 < tired < 0.85 * fresh
    battle.order("blue", "all: hold by horn")
    spent = battle._state.w.men["fatigue"][:16].mean()
    battle.advance(200)
    assert battle._state.w.men["fatigue"][:16].mean() < 0.7 * spent


@pytest.mark.parametrize("troops", ["spearman", "horseman"])
@pytest.mark.parametrize("formation", ["line", "column", "wedge", "loose", "box"])
def test_a_formation_marches_turns_arrives_and_stands_still(formation, troops):
    count = 200 if troops == "spearman" else 60
    battle = start(blue((100, 100), group("men", troops, count, (60, 130))), size=(220, 200))
    for words, goal, facing in [
        (f"form {formation}", (60, 130), EAST),
        ("advance to 140,130", (140, 130), EAST),
        ("advance to 140,60", (140, 60), NORTH),
    ]:
        order = battle.order("blue", f"men: {words}")
        assert until(battle, lambda order=order: status(battle, order) == "done", 150) < 500, words
        battle.advance(25)
        assert np.hypot(*(centre(battle, "men") - goal)) < 6
        assert facts(battle, "men")["formation"] == formation
        assert facts(battle, "men")["in_place"] > 0.97
        assert formation == "box" or facing_share(men(battle, "men"), facing) > 0.95
    assert stands_still(battle)


def formed(formation, count=400):
    battle = start(blue((70, 100), group("men", "spearman", count, (100, 100))), size=(200, 200))
    battle.order("blue", f"men: form {formation}")
    battle.advance(90)
    return battle, men(battle, "men")


def test_each_formation_has_its_shape():
    line, column, loose = (facts(formed(name)[0], "men") for name in ("line", "column", "loose"))
    assert line["height"] > 3 * line["width"]
    assert column["width"] > 3 * column["height"]
    assert loose["width"] * loose["height"] > 2 * line["width"] * line["height"]
    _, wedge = formed("wedge")
    point, base = wedge["x"] >= wedge["x"].max() - 2, wedge["x"] <= wedge["x"].min() + 2
    assert np.ptp(wedge["y"][base]) > 3 * np.ptp(wedge["y"][point])


@pytest.mark.parametrize("seed", range(3))
def test_men_who_jostle_on_the_way_still_end_in_tidy_ranks(seed):
    def box(battle):
        return facts(battle, "men")["width"], facts(battle, "men")["height"]

    line = group("men", "spearman", 1000, (120, 80), "north", depth=6)
    drawn_up = start(blue((30, 90), line | {"formation": "box", "depth": 4}))
    battle = start(blue((30, 90), line), seed=seed, say=["men: form box"])
    battle.advance(150)
    assert box(battle) == pytest.approx(box(drawn_up), abs=2)


def box_measures(people):
    """Men in its middle; the share of the outer rank facing out; the share of stragglers."""
    dx, dy = people["x"] - np.median(people["x"]), people["y"] - np.median(people["y"])
    out = np.maximum(abs(dx), abs(dy))
    wall = np.median(out)
    step_x, step_y = np.array([0, 1, 1, 1, 0, -1, -1, -1]), np.array([-1, -1, 0, 1, 1, 1, 0, -1])
    outwards = step_x[people["facing"]] * dx + step_y[people["facing"]] * dy > 0.7 * out
    return (out < wall / 2).sum(), outwards[out > wall].mean(), (abs(out - wall) > 6).mean()


def test_a_thousand_form_a_hollow_box_and_march_in_it():
    battle, people = formed("box", 1000)
    inside, outwards, stragglers = box_measures(people)
    assert inside == 0 and outwards >= 0.8 and stragglers < 0.02

    battle = start(blue((60, 60), group("men", "spearman", 1000, (60, 60), formation="box")))
    order = battle.order("blue", "men: advance to 160,60")
    for _ in moments(battle, 180, 3):
        inside, _, stragglers = box_measures(men(battle, "men"))
        assert inside <= 5 and stragglers < 0.02
    assert status(battle, order) == "done"
    assert np.hypot(*(centre(battle, "men") - (160, 60))) < 3
    assert box_measures(men(battle, "men"))[1] >= 0.8


@pytest.mark.parametrize(
    ("passing", "standing"),
    [
        ("spearman", "spearman"),
        ("horseman", "spearman"),
        ("horseman", "horseman"),
        ("spearman", "horseman"),
    ],
)
def test_a_group_passes_through_friends_who_keep_their_ground(passing, standing):
    battle = start(
        blue(
            (20, 50),
            group("rear", passing, 60, (40, 50), depth=4),
            group("front", standing, 160, (70, 50), depth=4),
        ),
        size=(160, 100),
        say=["rear: advance to 120,50"],
    )
    before = centre(battle, "front")
    assert until(battle, lambda: status(battle, 0) == "done", 130) <= 130
    battle.advance(50)
    assert men(battle, "rear")["x"].min() > 100
    assert np.hypot(*(centre(battle, "front") - before)) < 1
    assert facts(battle, "front")["in_place"] > 0.95


def test_two_groups_that_meet_head_on_both_get_by():
    battle = start(
        blue(
            (80, 20),
            group("a", "spearman", 150, (50, 50)),
            group("b", "spearman", 150, (110, 50), "west"),
        ),
        size=(160, 100),
        say=["a: advance to 120,50", "b: advance to 40,50"],
    )
    assert until(battle, lambda: status(battle, 0) == status(battle, 1) == "done", 130) <= 130


def test_groups_sent_to_one_place_together_keep_their_stations_and_settle():
    wings = [group(name, "spearman", 80, (40, y)) for name, y in (("a", 35), ("b", 65))]
    battle = start(blue((25, 50), *wings), size=(160, 100), say=["all: advance to 100,50"])
    battle.advance(70)
    assert centre(battle, "a") == pytest.approx((100, 35), abs=3)
    assert centre(battle, "b") == pytest.approx((100, 65), abs=3)


def test_two_groups_sent_to_the_same_ground_come_to_rest():
    wings = [group(name, "spearman", 80, (40, y)) for name, y in (("a", 35), ("b", 65))]
    say = ["a: advance to 90,50", "b: advance to 90,50"]
    battle = start(blue((25, 50), *wings), size=(160, 100), say=say)
    battle.advance(180)
    assert stands_still(battle)
    assert status(battle, 0) == status(battle, 1) == "done"


def test_hold_stops_a_march_and_face_turns_men_where_they_stand():
    battle = start(blue((30, 30), group("men", "spearman", 100, (40, 50))), size=(160, 100))
    battle.order("blue", "men: advance east")
    battle.advance(8)
    battle.order("blue", "men: hold")
    battle.advance(6)
    halted = men(battle, "men")
    battle.order("blue", "men: face south")
    battle.advance(10)
    turned = men(battle, "men")
    assert 45 < halted["x"].mean() < 60
    assert np.array_equal(halted[["x", "y"]], turned[["x", "y"]])
    assert (turned["facing"] == SOUTH).all()


def test_an_advance_can_name_its_facing_and_frontage():
    battle = start(blue((30, 30), group("men", "spearman", 180, (40, 50))), size=(160, 100))
    battle.order("blue", "men: advance to 100,50 facing north frontage 60")
    battle.advance(90)
    line = facts(battle, "men")
    assert (line["facing"], line["width"], line["height"]) == ("north", 60, 3)


def test_men_withdraw_backwards_and_more_slowly_than_they_advance():
    battle = start(blue((100, 30), group("men", "spearman", 100, (120, 50))), size=(160, 100))
    battle.order("blue", "men: withdraw")
    assert 0.5 < speed(battle) < 1.4
    assert centre(battle, "men")[0] < 100
    assert facing_share(men(battle, "men"), EAST) == 1


def test_a_march_to_the_edge_ends_with_everyone_on_the_field():
    battle = start(blue((30, 30), group("men", "spearman", 200, (40, 50))), size=(100, 100))
    order = battle.order("blue", "men: advance northeast")
    battle.advance(120)
    assert len(men(battle, "men")) == 200
    assert status(battle, order) == "done"


def test_the_commander_rides_through_his_own_ranks_and_his_staff_follow():
    battle = start(blue((20, 50), group("men", "spearman", 400, (60, 50), depth=10)))
    order = battle.order("blue", "me: move to 200,50")
    assert battle.view("blue").going_to == (200, 50)
    assert 12 < until(battle, lambda: status(battle, order) == "done", 60) < 45
    battle.advance(20)
    assert battle.view("blue").at == (200, 50)
    assert (staff(battle)["x"] > 185).all() and (staff(battle)["cluster"] == -1).all()
    assert facts(battle, "men")["in_place"] == 1


def test_a_contested_tile_goes_to_either_man_by_lot():
    def first_there(seed):
        battle = start(
            blue(
                (20, 14),
                group("west", "peasant", 1, (15, 10)),
                group("east", "peasant", 1, (25, 10), "west"),
            ),
            size=(41, 32),
            seed=seed,
        )
        w, rows = battle._state.w, [0, 1]
        w.men["place_x"][rows] = w.men["aim_x"][rows] = 20
        w.men["aim_y"][rows], w.pace[rows] = 10, STRIDE
        for tick in range(5):
            w.now["salt"] = (5 * seed + tick) << 8
            move(w)
        return w.men["x"][rows].tolist().index(20)

    assert 12 <= sum(map(first_there, range(40))) <= 28


def test_a_walk_along_the_diagonal_is_no_faster_than_one_due_east():
    def metres_in_a_minute(way):
        battle = start(blue((24, 24), group("one", "peasant", 1, (20, 20))), size=(200, 200))
        battle.order("blue", f"one: advance {way}")
        battle.advance(60)
        return np.hypot(*(np.array(centre(battle, "one")) - 20))

    assert metres_in_a_minute("southeast") == pytest.approx(metres_in_a_minute("east"), rel=0.05)


def test_a_diagonal_step_takes_as_long_as_its_length():
    def tiles_in_ten_seconds(aim):
        battle = start(blue((5, 50), group("one", "peasant", 1, (10, 10))), size=(60, 60))
        w = battle._state.w
        w.men["aim_x"][0], w.men["aim_y"][0], w.pace[0] = *aim, STRIDE // 4
        for _ in range(100):
            move(w)
        return w.men["x"][0] - 10

    assert tiles_in_ten_seconds((59, 10)) == 25
    assert tiles_in_ten_seconds((59, 59)) == pytest.approx(25 / 2**0.5, abs=1)
