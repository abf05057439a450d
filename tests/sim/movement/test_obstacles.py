"""Finding the way: gaps, bridges, mazes, and places that cannot be reached."""

import pytest

from tests.small import (
    TIRELESS,
    blue,
    centre,
    facts,
    group,
    men,
    moments,
    stands_still,
    start,
    status,
    until,
)

WALL = ("#", 80, 0, 81, 119)
RIVER = ("~", 80, 0, 99, 119)


def gap(width, y=60):
    return (".", 80, y - width // 2, 81, y - width // 2 + width - 1)


def crossing(ground, troops="spearman", count=200, to="150,60", **keys):
    side = blue((25, 60), group("men", troops, count, (50, 60), **keys))
    return start(side, size=(200, 120), ground=ground, say=[f"men: advance to {to}"])


def beyond(battle, x=81):
    return int((men(battle, "men")["x"] > x).sum())


def filing_time(battle, count):
    first = until(battle, lambda: beyond(battle) > 0, 60)
    return until(battle, lambda: beyond(battle) == count, 500) - first


def test_a_thousand_file_through_a_gap_at_a_crowds_rate_and_form_up_beyond():
    battle = crossing([WALL, gap(4)], count=1000)
    before = facts(battle, "men")
    assert 0.8 <= 1000 / 4 / filing_time(battle, 1000) <= 2.3
    assert until(battle, lambda: status(battle, 0) == "done", 200) < 900
    battle.advance(90)
    after = facts(battle, "men")
    assert centre(battle, "men") == pytest.approx((150, 60), abs=2)
    assert after["width"] <= before["width"] + 2 and after["height"] >= before["height"] - 2


def test_closing_one_of_two_gaps_takes_about_twice_as_long():
    two = filing_time(crossing([WALL, gap(4, 45), gap(4, 75)], count=1000), 1000)
    one = filing_time(crossing([WALL, gap(4, 45)], count=1000), 1000)
    assert 1.6 <= one / two <= 2.4


@pytest.mark.parametrize("troops", ["spearman", "horseman"])
def test_a_jam_at_a_bridge_sends_nobody_round_by_a_far_one(troops):
    count = 400 if troops == "spearman" else 80
    battle = crossing([RIVER, ("=", 80, 58, 99, 61), ("=", 80, 0, 99, 3)], troops, count)
    highest = min(men(battle, "men")["y"].min() for _ in moments(battle, 260, 4))
    assert highest > 25
    assert beyond(battle, 99) == count
    assert status(battle, 0) == "done"


def test_a_ford_is_crossed_where_deep_water_is_not():
    battle = crossing([RIVER, (",", 80, 15, 99, 30)])
    for _ in moments(battle, 240, 2):
        wading = men(battle, "men")
        wading = wading[(wading["x"] >= 80) & (wading["x"] <= 99)]
        assert ((wading["y"] >= 15) & (wading["y"] <= 30)).all()
    assert beyond(battle, 99) == 200


@pytest.mark.parametrize(
    ("troops", "width", "fits"),
    [
        ("spearman", 1, True),
        ("horseman", 1, False),
        ("horseman", 2, True),
        ("elephant", 2, False),
        ("elephant", 3, True),
    ],
)
def test_a_mount_needs_a_gap_of_its_own_width(troops, width, fits):
    battle = crossing([WALL, gap(width)], troops, 12)
    battle.advance(500)
    assert beyond(battle) == (12 if fits else 0)
    assert status(battle, 0) != "active"


def test_horse_go_round_by_the_gap_that_they_fit():
    battle = crossing([WALL, gap(1), gap(6, 15)], "horseman", 20)
    assert until(battle, lambda: status(battle, 0) == "done", 200) <= 200
    assert centre(battle, "men")[0] > 140


@pytest.mark.parametrize("to", ["150,60", "92,60"], ids=["over the river", "in the river"])
def test_an_unreachable_goal_gets_the_nearest_place_that_can_be_reached(to):
    battle = crossing([RIVER], to=to)
    battle.advance(120)
    assert centre(battle, "men") == pytest.approx((75, 60), abs=5)
    assert status(battle, 0) == ("lost" if to == "150,60" else "done")
    assert stands_still(battle)


def test_a_line_flows_round_houses_and_leaves_nobody_behind():
    houses = [("B", x, y, x + 7, y + 9) for x in (75, 95, 115) for y in range(x % 15 + 20, 95, 17)]
    battle = crossing(houses, count=400, to="165,60")
    assert until(battle, lambda: beyond(battle, 150) == 400, 200) <= 200


def test_men_get_out_of_a_yard_that_opens_the_wrong_way():
    yard = [("#", 70, 30, 71, 90), ("#", 35, 30, 71, 31), ("#", 35, 89, 71, 90)]
    battle = crossing(yard)
    assert until(battle, lambda: beyond(battle, 140) == 200, 260) <= 260


def test_a_few_men_thread_a_maze_at_nearly_their_marching_pace():
    walls = [
        ("#", x, 0 if turn % 2 else 4, x, 35 if turn % 2 else 39)
        for turn, x in enumerate(range(15, 50, 5))
    ]
    side = blue((2, 30), group("men", "spearman", 9, (8, 36), depth=3))
    battle = start(side, size=(60, 40), ground=walls, rules=TIRELESS, say=["men: advance to 54,36"])
    shortest = 8 * 35
    assert until(battle, lambda: status(battle, 0) == "done", 400) < 1.35 * shortest / 1.5


def test_the_commander_finds_the_bridge_and_so_do_his_staff():
    battle = crossing([RIVER, ("=", 80, 10, 99, 13)], count=9, to="50,60")
    battle.order("blue", "me: move to 150,100")
    battle.advance(60)
    view = battle.view("blue", picture=False)
    assert view.at == (150, 100)
    assert view.messengers == battle.setup.rules.staff.messengers


def test_a_charge_goes_by_the_bridge():
    side = blue((25, 60), group("men", "swordsman", 100, (50, 60)))
    ground = [RIVER, ("=", 80, 20, 99, 25)]
    battle = start(side, size=(200, 120), ground=ground, say=["men: charge to 150,60"])
    assert until(battle, lambda: beyond(battle, 130) == 100, 200) <= 200


def test_a_line_goes_round_a_lake_in_good_time_and_closes_its_ranks_just_beyond():
    battle = crossing([("~", 80, 20, 135, 100)], count=600, to="150,60")
    before = facts(battle, "men")
    longest_way = 190
    assert until(battle, lambda: status(battle, 0) == "done", 400, 5) < 2.3 * longest_way / 1.5
    battle.advance(120)
    after = facts(battle, "men")
    assert after["width"] * after["height"] < 1.2 * before["width"] * before["height"]
