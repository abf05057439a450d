"""Each manoeuvre, on a hand-built View, beside what he does without it."""

import pytest

from command.orders.order import ME, Advance, Attack, Blast, Charge, Hold, Wait
from command.terrain.ground import Tile
from tests.general.field import enemy, friend, view
from tests.general.test_general import actions, general, land, line, said, steps_for

HORSE = friend("horse", "horseman", 80, (100, 100))
BOWS = friend("bows", "archer", 200, (85, 200))
STANDERS = [*line(enemy, 290, count=250), enemy("theirs", "archer", 150, (310, 200))]
RIVER = (Tile.WATER, 150, 0, 165, 400), (Tile.BRIDGE, 150, 228, 165, 234)


def test_from_level_3_his_line_outreaches_the_enemys_at_both_ends():
    def ends(level):
        given = actions(general(level).think(view(line(friend, 100), STANDERS, voice=300)))
        first, last = given["a"], given["c"]
        return first.to[1] - first.frontage / 2, last.to[1] + last.frontage / 2

    (top, bottom), (wide_top, wide_bottom) = ends(2), ends(3)
    assert wide_top < top - 20 < 125 and wide_bottom > bottom + 20 > 275


@pytest.mark.parametrize(("fatigue", "sounds"), [(0, True), (40, False)])
def test_the_line_dresses_and_charges_on_one_horn_once_it_has_its_breath(fatigue, sounds):
    mind, theirs = general(3), line(enemy, 290, count=250)
    orders = mind.think(view(line(friend, 100), theirs, voice=300))
    march, wait, charge = steps_for("b", orders)
    assert (wait, charge) == (Wait(horn=3), Charge(direction=2)) and 200 < march.to[0] < 250
    up = [friend(n, "spearman", 300, a.to, fatigue=fatigue) for n, a in actions(orders).items()]
    for errand in mind.memory.errands.values():
        errand.heard = True
    blasts = [o.who for o in mind.think(view(up, theirs, 80, voice=300)) if o.action == Blast(3)]
    assert blasts == [("a", "b", "c")] * sounds


def test_riders_go_round_to_the_archers_where_level_1_rushes_straight_in():
    seen = view([*line(friend, 100), HORSE], STANDERS, voice=300)
    straight_in = actions(general(1).think(seen))["horse"]
    assert straight_in.run and straight_in.to[1] > 130
    *way, attack, _ = steps_for("horse", general(4, ("look ahead",)).think(seen))
    assert attack == Attack("theirs")
    assert way[-1].to[0] > 330 and way[-1].run and not way[0].run


def test_the_control_map_keeps_them_farther_from_the_end_of_his_line():
    def berth(without):
        seen = view([*line(friend, 100), HORSE], STANDERS, voice=300)
        *way, _, _ = steps_for("horse", general(4, ("look ahead", *without)).think(seen))
        return 125 - min(leg.to[1] for leg in way)

    assert berth(()) > berth(("control map",)) + 30


def test_riders_who_can_do_nothing_nearer_take_the_long_way_round_a_fight():
    ours = [
        friend("horse", "horseman", 100, (100, 170)),
        friend("foot", "swordsman", 300, (190, 250), activity="fighting"),
    ]
    theirs = [
        enemy("screen", "spearman", 500, (200, 170)),
        enemy("busy", "spearman", 400, (198, 250), activity="fighting"),
        enemy("bows", "archer", 100, (240, 170)),
    ]
    *way, attack, _ = steps_for("horse", general(4).think(view(ours, theirs, voice=300)))
    assert attack == Attack("bows") and len(way) > 1


def test_the_foot_set_off_only_in_time_to_arrive_after_the_riders():
    mind = general(4, ("look ahead",))

    def sets_off(time):
        riding = friend("horse", "horseman", 80, (250, 20), activity="marching")
        ours = [*line(friend, 100), riding if time > 30 else HORSE]
        return "b" in actions(mind.think(view(ours, STANDERS, time, voice=300)))

    start = next(time for time in range(30, 300, 4) if sets_off(time))
    arrival = start + 125 / 1.4
    assert start > 100 and 50 < arrival - mind.memory.away["horse"] < 75


@pytest.mark.parametrize(("archers", "bombards"), [(20, True), (600, False)])
def test_he_bombards_an_enemy_who_cannot_shoot_back(archers, bombards):
    mind = general(3)
    theirs = [*line(enemy, 290, "peasant"), enemy("theirs", "archer", archers, (305, 200))]
    given = actions(mind.think(view([*line(friend, 100), BOWS], theirs, voice=300)))
    assert ("plan: bombard" in said(mind)) == bombards
    assert (given["bows"].to[0] > given["b"].to[0]) == bombards


def test_he_puts_each_group_opposite_troops_that_it_can_bear():
    ours = [
        friend("levy", "peasant", 300, (100, 170)),
        friend("best", "swordsman", 300, (100, 230)),
    ]
    theirs = [enemy("x", "swordsman", 300, (380, 170)), enemy("y", "peasant", 300, (380, 230))]
    places = [
        actions(general(3, less).think(view(ours, theirs, voice=300)))["best"].to[1]
        for less in ((), ("counters",))
    ]
    assert places == [170, 230]


def test_his_horse_head_off_riders_whom_the_control_map_shows_to_be_on_his_ground():
    hook = enemy("hook", "horseman", 70, (40, 290), activity="marching", facing=0)
    theirs = [*line(enemy, 320, activity="marching"), hook]
    seen = view([*line(friend, 100), BOWS, HORSE], theirs, voice=300)
    given = [actions(general(5, less).think(seen))["horse"] for less in ((), ("control map",))]
    assert given == [Attack("hook"), Hold()]


def test_he_crosses_a_river_in_column_and_forms_line_beyond_it():
    seen = view(line(friend, 100), line(enemy, 330, count=200), ground=land(*RIVER), voice=300)
    first, *_, last = steps_for("b", general(3).think(seen))
    assert first.frontage < 10 and abs(first.to[1] - 231) < 8
    assert last.frontage > 60 and 180 < last.to[0] < 220
    assert steps_for("b", general(3, ("form a bridgehead",)).think(seen))[0].to[0] > 250


def test_a_march_that_was_left_off_is_given_again_with_all_that_follows_it():
    mind, known = general(3), {"ground": land(*RIVER), "voice": 300}
    theirs = line(enemy, 330, count=200)
    way = steps_for("a", mind.think(view(line(friend, 100), theirs, **known)))
    assert len(way) > 2
    for errand in mind.memory.errands.values():
        errand.heard = True
    ours = [friend("a", "spearman", 300, way[0].to), *line(friend, 110, activity="marching")[1:]]
    assert "a" not in actions(mind.think(view(ours, theirs, 50, **known)))
    assert steps_for("a", mind.think(view(ours, theirs, 86, **known))) == way[1:]


def test_he_rides_up_a_rise_to_see_what_is_behind_it():
    ridge = land()
    ridge.elevation[:, 170:200] = 60

    def post(without):
        orders = general(3, without).think(view(line(friend, 100), ground=ridge))
        moves = [order.action for order in orders if order.who == (ME,)]
        return moves[0].to[0] if moves and isinstance(moves[0], Advance) else 85

    assert 170 <= post(()) < 200 and post(("look out",)) < 100
