"""What he does with groups that are free of the plan, and with an enemy who will not be met."""

import pytest

from command.general.general import General
from command.orders.order import ME, Attack, Charge, Hold, Relieve, steps_of
from command.terrain.ground import Ground, Tile
from tests.general.field import RULES, enemy, friend, view
from tests.general.test_general import general, steps_for


def think(seen, without=(), mind=None):
    """The first step that each group is given, and the general."""
    mind = mind or General(RULES, {}, 4, seed=0)
    mind.doctrine = mind.doctrine.without(without)
    orders = (order for order in mind.think(seen) if order.who != (ME,))
    return {order.who[0]: steps_of(order.action)[0] for order in orders}, mind


def test_the_line_waits_for_a_group_that_riders_have_caught():
    ours = [
        friend("a", "spearman", 300, (140, 145), activity="marching"),
        friend("b", "spearman", 300, (140, 200), activity="marching"),
        friend("c", "spearman", 300, (100, 255), activity="fighting"),
    ]
    theirs = [
        enemy("foot", "spearman", 700, (300, 200)),
        enemy("bait", "horseman", 60, (108, 255), activity="fighting"),
    ]
    waits, goes = (think(view(ours, theirs), less)[0] for less in ((), ("wait for the rest",)))
    assert waits["b"].to[0] == 100
    assert goes["b"].to[0] > 220


def test_foot_go_round_friends_instead_of_queueing_behind_them():
    ours = [
        friend("front", "spearman", 300, (190, 200), activity="fighting"),
        friend("second", "spearman", 300, (165, 200)),
    ]
    theirs = [enemy("x", "spearman", 300, (198, 200), activity="fighting")]
    *way, attack, _ = steps_for("second", general(4).think(view(ours, theirs)))
    assert attack == Attack("x") and abs(way[-1].to[1] - 200) > 35
    assert think(view(ours, theirs), ("go round",))[0]["second"] == Attack("x")


@pytest.mark.parametrize(("fatigue", "relieved"), [(70, True), (10, False)])
def test_fresh_men_relieve_those_ahead_who_are_worn_out(fatigue, relieved):
    ours = [
        friend("front", "spearman", 300, (200, 200), activity="fighting", fatigue=fatigue),
        friend("fresh", "spearman", 300, (170, 200)),
    ]
    theirs = [enemy("x", "spearman", 300, (207, 200), activity="fighting")]
    given, _ = think(view(ours, theirs, at=(185, 200)))
    assert (given["fresh"] == Relieve("front")) == relieved


def test_foot_do_not_all_run_after_a_few_archers():
    ours = [friend("busy", "spearman", 300, (200, 100), activity="fighting")]
    ours += [friend(name, "swordsman", 200, (170, y)) for name, y in (("a", 240), ("b", 280))]
    theirs = [
        enemy("x", "spearman", 300, (207, 100), activity="fighting"),
        enemy("bows", "archer", 60, (230, 260)),
    ]
    given, _ = think(view(ours, theirs, voice=300), ("go round",))
    assert [given[name] == Attack("bows") for name in "ab"].count(True) == 1


@pytest.mark.parametrize(("seen_at", "ordered"), [(100.0, True), (70.0, False)])
def test_riders_out_of_his_sight_in_a_fight_are_left_to_their_lieutenant(seen_at, ordered):
    def field(time, foe, seen):
        ours = [friend("line", "spearman", 400, (200, 200), activity="fighting")]
        ours.append(friend("horse", "horseman", 60, (198, 165), time=seen))
        theirs = [enemy(foe, "peasant", 400, (207, 200), activity="fighting")]
        return view(ours, theirs, time, at=(185, 200), voice=300)

    given, mind = think(field(60.0, "x", 60.0), ("ride round",))
    assert given["horse"] == Attack("x")
    mind.memory.errands["horse"].heard = True
    assert ("horse" in think(field(100.0, "y", seen_at), mind=mind)[0]) == ordered


def test_groups_search_apart_for_a_beaten_enemy_and_look_in_woods_first():
    tiles = Ground.plain(512, 400).tiles.copy()
    tiles[:64, 448:] = tiles[336:, 448:] = Tile.FOREST
    ground = Ground(tiles, Ground.plain(512, 400).elevation)
    ours = [friend("a", "horseman", 50, (250, 100)), friend("b", "spearman", 300, (250, 300))]
    theirs = [enemy("x", "peasant", 0, (300, 200), morale="gone", time=10.0)]
    _, mind = think(view(ours, theirs, time=100.0, ground=ground))
    given, _ = think(view(ours, theirs, time=140.0, ground=ground), mind=mind)
    (ax, ay), (bx, by) = given["a"].to, given["b"].to
    assert tiles[ay, ax] == tiles[by, bx] == Tile.FOREST
    assert ay < 200 < by


def test_foot_do_not_chase_riders_while_the_enemys_foot_are_yet_to_come():
    ours = [friend("a", "spearman", 300, (100, 200), activity="fighting")]
    riders = enemy("riders", "horseman", 40, (108, 200), activity="fighting")
    foot = enemy("foot", "spearman", 300, (250, 200), activity="charging")
    given, mind = think(view(ours, [riders], time=400.0))  # late enough for them to be alone
    assert isinstance(given["a"], Charge)
    assert think(view(ours, [riders, foot], time=410.0), mind=mind)[0]["a"] == Hold()
    assert think(view(ours, [riders]))[0]["a"] == Hold()


def test_a_march_that_a_fight_put_off_is_ordered_when_the_fight_is_over():
    riders = enemy("riders", "horseman", 40, (108, 200), activity="fighting")
    foot = enemy("foot", "spearman", 200, (250, 200))
    given, mind = think(
        view([friend("a", "spearman", 300, (100, 200), activity="fighting")], [riders, foot])
    )
    assert given == {}
    given, _ = think(view([friend("a", "spearman", 300, (100, 200))], [foot], time=36.0), mind=mind)
    assert given["a"].to[0] > 180


def test_a_group_that_is_ahead_halts_until_the_rest_of_the_line_comes_level():
    theirs = [enemy("x", "peasant", 500, (330, 200))]

    def line(first, second, time):
        places = {"a": (first, 170), "b": (second, 230)}
        ours = [friend(n, "spearman", 300, at, activity="marching") for n, at in places.items()]
        return view(ours, theirs, time, at=(second, 200))

    given, mind = think(line(110, 110, 30.0), ("ride round",))
    assert think(line(190, 130, 80.0), mind=mind)[0]["a"] == Hold()
    assert think(line(190, 150, 90.0), mind=mind)[0].get("a", Hold()) == Hold()
    assert think(line(190, 188, 110.0), mind=mind)[0]["a"] == given["a"]
