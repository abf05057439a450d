import pytest
from pydantic import TypeAdapter

from command.general.behaviour.library import load_behaviours
from command.general.lieutenant import Lieutenant, LieutenantMemory
from command.orders.order import (
    Advance,
    Attack,
    Face,
    Form,
    Rally,
    Relieve,
    Shoot,
    Skirmish,
    Withdraw,
)
from command.terrain.ground import Ground, Tile
from tests.general.field import EAST, RULES, charter, enemy, friend, view

POST = (100, 200)
LIBRARY = load_behaviours({"coward": "when enemy within 200 m: fall back 30 m"})
NEIGHBOUR = friend("next", "peasant", 200, (100, 250), activity="fighting", morale="wavering")
ATTACKER = enemy("axes", "axeman", 200, (108, 250), activity="fighting")


def think(
    enemies=(),
    friends=(),
    mind=None,
    troops="spearman",
    at=POST,
    time=30.0,
    told=None,
    ground=None,
    **state,
):
    mind = mind or Lieutenant(RULES, LIBRARY)
    groups = [friend("us", troops, 200, at, **state), *friends]
    given = charter("us", **{"at": POST} | (told or {}))
    seen = view(groups, enemies, time, charter=given, ground=ground or Ground.plain(512, 400))
    orders = mind.think(seen)
    assert all(order.who == ("us",) and order.via == "shout" for order in orders)
    return [order.action for order in orders]


def test_with_nothing_to_do_he_says_nothing():
    assert think() == []


def test_he_helps_a_neighbour_once_and_then_goes_back_to_his_post():
    mind = Lieutenant(RULES, LIBRARY)
    think(mind=mind, time=25)
    assert think([ATTACKER], [NEIGHBOUR], mind) == [Attack("axes")]
    assert think([ATTACKER], [NEIGHBOUR], mind, time=50, activity="marching") == []
    assert think(mind=mind, at=(110, 240), time=90) == [Advance(to=POST, facing=EAST)]
    assert think(mind=mind, at=(105, 220), time=120) == []


def test_he_leaves_a_fresh_order_alone():
    assert think([ATTACKER], [NEIGHBOUR], told={"intent_time": 25.0}) == []


@pytest.mark.parametrize(
    ("to", "expected"),
    [
        ((100, 350), [Attack("axes")]),
        ((100, 50), []),
        ((300, 200), []),
        ((100, 185), [Attack("axes")]),
    ],
    ids=["towards it", "away from it", "past it", "nearly there"],
)
def test_on_the_march_he_turns_aside_only_for_a_fight_ahead(to, expected):
    told = {"intent": "advance", "intent_done": False, "at": to}
    assert think([ATTACKER], [NEIGHBOUR], told=told, activity="marching") == expected


def test_told_to_withdraw_he_starts_no_fight():
    assert think([ATTACKER], [NEIGHBOUR], told={"intent": "withdraw", "intent_done": False}) == []


def test_told_to_hold_he_does_not_chase_bait():
    bait = [enemy("bait", "archer", 40, (160, 200))]
    assert think(bait, troops="horseman") == []
    assert think(bait, troops="horseman", told={"intent": "advance"}) == [Attack("bait")]


def test_he_stays_on_his_leash():
    assert think([ATTACKER], [NEIGHBOUR], told={"at": (100, 60)}) == []


def test_he_does_not_act_on_old_news():
    assert think([enemy("x", "axeman", 50, (150, 200), time=0.0)], behaviour="coward") == []


def test_he_withdraws_when_losing_and_rallies_routers():
    horde = [enemy("horde", "swordsman", 900, (108, 200), activity="fighting")]
    assert think(horde, activity="fighting", morale="wavering") == [Withdraw(to=(60, 200))]
    assert think(horde, activity="fighting") == []
    assert think(morale="routing") == [Rally()]


@pytest.mark.parametrize(
    ("behaviour", "troops", "enemies", "friends", "expected"),
    [
        ("skirmisher", "archer", [enemy("e", "axeman", 99, (125, 200))], [], Skirmish),
        ("flanker", "horseman", [ATTACKER], [NEIGHBOUR], Attack),
        ("guard", "spearman", [enemy("e", "axeman", 99, (40, 200))], [], Face),
        ("scout", "horseman", [], [], Advance),
        ("ambusher", "axeman", [enemy("e", "axeman", 99, (60, 200))], [], Attack),
        ("reserve", "spearman", [ATTACKER], [NEIGHBOUR], Attack),
        ("scavenger", "peasant", [enemy("e", "swordsman", 300, (130, 200))], [], Advance),
        ("coward", "knight", [enemy("e", "peasant", 5, (250, 200))], [], Advance),
    ],
)
def test_each_behaviour_has_its_own_answer(behaviour, troops, enemies, friends, expected):
    (action,) = think(enemies, friends, troops=troops, behaviour=behaviour)
    assert isinstance(action, expected)


def test_an_ambusher_hides_with_his_bows_down():
    ground = Ground.plain(512, 400)
    ground.tiles[120:170, 80:130] = Tile.FOREST
    quiet, march = think(troops="archer", behaviour="ambusher", ground=ground)
    assert quiet == Shoot(at_will=False)
    assert ground.tiles[march.to[1], march.to[0]] == Tile.FOREST


def test_a_scavenger_goes_where_the_fighting_was():
    mind = Lieutenant(RULES, LIBRARY)
    think([ATTACKER], [NEIGHBOUR], mind, behaviour="scavenger")
    assert think(mind=mind, time=90, behaviour="scavenger") == [Advance(to=NEIGHBOUR.at)]


def test_a_surrounded_guard_calls_for_a_box_once():
    mind = Lieutenant(RULES, LIBRARY)
    said = [
        think(mind=mind, time=t, behaviour="guard", told={"surrounded": True}) for t in (30, 60)
    ]
    assert said == [[Form("box")], []]


def test_his_memory_survives_json():
    mind = Lieutenant(RULES, LIBRARY)
    think([ATTACKER], [NEIGHBOUR], mind)
    adapter = TypeAdapter(LieutenantMemory)
    assert (
        adapter.validate_json(adapter.dump_json(mind.memory)) == mind.memory != LieutenantMemory()
    )


def test_only_a_fight_that_is_going_well_keeps_him_from_looking_up():
    def busy_until(**state):
        mind = Lieutenant(RULES, LIBRARY)
        think(mind=mind, **state)
        return mind.memory.busy_until

    assert busy_until(activity="fighting") > 35
    assert busy_until() == busy_until(activity="fighting", morale="wavering") == 0


def test_archers_behind_their_foot_go_on_shooting_at_riders_off_the_wing():
    wall = friend("wall", "spearman", 200, (112, 200))
    riders = [enemy("e", "horseman", 60, (118, 270), activity="marching")]
    assert think(riders, [wall], troops="archer") == []


@pytest.mark.parametrize("behaviour", ["reserve", "auto"])
def test_from_right_behind_he_relieves_friends_if_his_men_are_the_fitter(behaviour):
    def help_from(at, troops):
        tired = friend("line", "spearman", 200, (140, 200), activity="fighting", morale="wavering")
        theirs = enemy("axes", "axeman", 200, (147, 200), activity="fighting")
        return think([theirs], [tired], troops=troops, at=at, behaviour=behaviour)

    assert help_from((100, 200), "spearman") == [Relieve("line")]
    assert help_from((100, 240), "spearman") == help_from((100, 200), "peasant") == [Attack("axes")]


def test_he_does_not_turn_from_an_enemy_who_is_coming_at_his_front():
    aside = enemy("aside", "axeman", 200, (100, 260))
    ahead = enemy("ahead", "axeman", 200, (150, 200), activity="charging")
    assert think([aside]) == [Face(4)]
    assert think([aside, ahead]) == []


def test_riders_under_arrows_charge_unguarded_archers_and_leave_guarded_ones():
    bows, galled = enemy("bows", "archer", 100, (180, 200)), {"under_fire": True}
    guard = enemy("guard", "spearman", 300, (170, 200))
    assert think([bows], troops="horseman") == []
    assert think([bows], troops="horseman", told=galled) == [Attack("bows")]
    mind = Lieutenant(RULES, LIBRARY)
    (away,) = think([bows, guard], mind=mind, troops="horseman", told=galled)
    assert away.to[0] < 50
    assert think([bows, guard], mind=mind, troops="horseman", at=away.to, time=90.0) == []


def test_foot_under_arrows_keep_their_place_in_a_line_but_not_alone():
    bows, galled = enemy("bows", "archer", 60, (180, 200)), {"under_fire": True}
    assert think([bows], told=galled) == [Attack("bows")]
    assert think([bows], [friend("next", "spearman", 200, (100, 240))], told=galled) == []
