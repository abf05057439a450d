"""The general's decisions, on hand-built Views. Each part is also tried without itself."""

import pytest
from pydantic import TypeAdapter

from command.general.general import General, GeneralMemory
from command.knowledge.view import Aim, OrderReport
from command.orders.order import ME, ActAs, Advance, Attack, Charge, Rally, Wait, Withdraw, steps_of
from command.rules.rules import load_rules
from command.terrain.ground import Ground, Tile
from tests.general.field import RULES, enemy, friend, view


def line(make, x, troops="spearman", count=300, **state):
    return [
        make(name, troops, count, (x, y), **state)
        for name, y in zip("abc", (145, 200, 255), strict=True)
    ]


def general(level=5, without=(), rules=RULES):
    mind = General(rules, {}, level, seed=0)
    mind.doctrine = mind.doctrine.without(without)
    return mind


def said(mind):
    return "\n".join(text for _, text in mind.journal)


def actions(orders):
    """The first step of the last order to each group."""
    return {order.who[0]: steps_of(order.action)[0] for order in orders if order.who != (ME,)}


def steps_for(name, orders):
    """All those of the last order to a group."""
    return [steps_of(order.action) for order in orders if order.who == (name,)][-1]


def test_with_nobody_to_command_he_stays_under_the_white_flag_and_gives_up():
    mind, gone = general(), line(friend, 100, morale="gone")
    assert mind.think(view(gone, time=0)) == []
    assert (mind.memory.phase, mind.given_up) == ("white flag", False)
    mind.think(view(gone, time=30))
    assert mind.given_up


def test_he_goes_from_deploying_to_scouting_to_engaging_to_victory():
    mind, ours, phases = general(3), line(friend, 100), []
    news = [
        [],
        [],
        line(enemy, 450),
        line(enemy, 250, count=100),
        line(enemy, 250, morale="routing"),
    ]
    for step, theirs in enumerate(news):
        mind.think(view(ours, theirs, time=40.0 * step))
        phases.append(mind.memory.phase)
    assert phases == ["deploy", "scout", "approach", "engage", "victory"]


def test_the_defend_phase_lets_a_charge_come_to_him():
    seen = view(line(friend, 100), line(enemy, 280, count=150, activity="charging"))
    waits, goes = (actions(general(without=less).think(seen))["b"] for less in ((), ("defend",)))
    assert waits.to[0] < 120 < goes.to[0]


def test_the_forecast_keeps_him_from_throwing_troops_away():
    seen = view(line(friend, 100, "peasant"), line(enemy, 200, "swordsman"))
    rash = actions(general(3, without=("forecast",)).think(seen))
    assert rash["b"].to[0] > 130
    assert all(action.to[0] < 120 for action in actions(general(3).think(seen)).values())


def test_the_store_sends_troops_that_a_user_added_at_what_they_counter():
    rules = load_rules({"troops": {"zork": {"like": "horseman"}}})
    ours = [
        friend("zorks", "zork", 100, (100, 200)),
        friend("x", "swordsman", 600, (100, 330), activity="fighting"),
    ]
    theirs = [
        enemy("foot", "spearman", 70, (140, 170)),
        enemy("bows", "archer", 150, (190, 245)),
        enemy("y", "peasant", 200, (108, 330), activity="fighting"),
    ]
    targets = [
        actions(general(3, less, rules).think(view(ours, theirs)))["zorks"]
        for less in ((), ("counters",))
    ]
    assert targets == [Attack("bows"), Attack("foot")]


def test_news_that_breaks_a_precondition_makes_him_plan_again():
    mind, ours = general(4), line(friend, 100)
    mind.think(view(ours, line(enemy, 250, count=100)))
    more = [*line(enemy, 250, count=100), enemy("hidden", "swordsman", 300, (260, 90))]
    mind.think(view(ours, more, time=40))
    assert ": surprised" in said(mind)
    assert mind.memory.plan.time == 40


def test_he_keeps_a_reserve():
    ours = [*line(friend, 100), friend("levy", "peasant", 200, (100, 300))]
    orders = general().think(view(ours, line(enemy, 250, count=100), voice=300))
    assert [order.who for order in orders if order.action == ActAs("reserve")] == [("levy",)]
    assert actions(orders)["levy"].to[0] < actions(orders)["b"].to[0] - 30


def land(*patches):
    ground = Ground.plain(512, 400)
    for tile, left, top, right, bottom in patches:
        ground.tiles[top:bottom, left:right] = tile
    return ground


def test_he_holds_a_crossing():
    river = land((Tile.WATER, 150, 0, 165, 400), (Tile.BRIDGE, 150, 228, 165, 234))
    mind = general()
    orders = mind.think(
        view(line(friend, 100), line(enemy, 300, activity="charging"), ground=river, voice=300)
    )
    (guard,) = (order.who[0] for order in orders if order.action == ActAs("guard"))
    x, y = actions(orders)[guard].to
    assert 130 < x < 150 and abs(y - 231) < 5


def plans(orders):
    return {order.who[0]: order.action.steps for order in orders if order.action.kind == "plan"}


def test_a_wily_general_hides_a_hook_in_a_wood_to_strike_when_the_lines_meet():
    wood = land((Tile.FOREST, 80, 60, 160, 125))
    ours = [friend(f"g{y}", "spearman", 250, (100, y)) for y in (160, 200, 240)]
    theirs = line(enemy, 330, count=200, activity="charging")
    seen = view([*ours, friend("horse", "horseman", 40, (95, 130))], theirs, ground=wood, voice=300)
    *marches, wait, charge = plans(General(RULES, {}, 3, 0, character="wily").think(seen))["horse"]
    assert wood.tiles[marches[-1].to[::-1]] == Tile.FOREST
    assert isinstance(wait, Wait) and charge == Charge()
    assert not plans(general(3).think(seen))


def test_he_feigns_flight_from_a_hill():
    hill, mind = land(), General(RULES, {}, 3, 0, character="wily")
    hill.elevation[:, 240:] = 80
    ours = [*line(friend, 100), friend("horse", "horseman", 60, (100, 100))]
    up, wait, down, *_ = plans(mind.think(view(ours, line(enemy, 260), ground=hill, voice=300)))[
        "horse"
    ]
    assert up.to[0] > 170 and wait.until and down.to[0] < 110 and down.run


def test_the_reserve_is_the_line_when_nothing_else_stands():
    mind, levy = general(), friend("levy", "peasant", 200, (100, 300))
    theirs = line(enemy, 250, count=100)
    mind.think(view([*line(friend, 100), levy], theirs, voice=300))
    assert mind.memory.reserve == ["levy"]
    orders = mind.think(view([*line(friend, 100, morale="routing"), levy], theirs, 40, voice=300))
    assert actions(orders)["a"] == Rally()


def test_he_sends_the_rams_at_a_gate():
    castle = land((Tile.WALL, 230, 0, 233, 400), (Tile.GATE, 230, 196, 233, 204))
    ours = [*line(friend, 100), friend("rams", "sapper", 40, (90, 200))]
    aims = (Aim("take", "Take the keep", (280, 200), 20),)
    given = actions(general().think(view(ours, ground=castle, aims=aims, voice=300)))
    assert given["rams"] == Charge(to=(280, 200))
    assert given["a"].to[0] < 200


def test_he_rallies_routers_and_leaves_a_hopeless_field():
    mind = general()
    mind.think(view(line(friend, 60), time=0))
    ours = [
        friend("a", "spearman", 90, (200, 200)),
        friend("b", "spearman", 90, (180, 200), morale="routing"),
    ]
    given = actions(mind.think(view(ours, line(enemy, 260), at=(185, 200))))
    assert isinstance(given["a"], Withdraw)
    assert given["b"] == Rally()


def melee(**changes):
    ours = [
        friend("a", "spearman", 300, (100, 200), activity="fighting"),
        friend("far", "swordsman", 300, (330, 200)),
    ]
    theirs = [
        enemy("x", "axeman", 200, (108, 200), activity="fighting"),
        enemy("y", "axeman", 150, (210, 200)),
    ]
    return view(ours, theirs, horn_reaches=("a", "far"), **changes)


def via(orders, name):
    return next((order.via for order in orders if order.who == (name,)), None)


def test_the_control_map_keeps_riders_off_the_enemys_ground():
    assert via(general().think(melee()), "a") == "shout"
    assert via(general().think(melee()), "far") == "horn"
    assert via(general(without=("control map",)).think(melee()), "far") == "messenger"


@pytest.mark.parametrize(("state", "again"), [("lost", "messenger"), ("done", None)])
def test_an_order_is_sent_again_only_if_it_went_astray(state, again):
    mind = general(3)
    mind.think(melee())
    mind.memory.next_review = 100
    report = OrderReport(0, 30, "far: attack", "messenger", ("far",), (), state, None, 0, None)
    assert via(mind.think(melee(time=32, orders=(report,))), "far") is None
    assert via(mind.think(melee(time=62, orders=(report,))), "far") == again


def test_he_rides_away_from_horsemen_who_come_for_him():
    seen = view(
        line(friend, 100),
        [
            *line(enemy, 300),
            enemy("hunters", "knight", 20, (50, 200), facing=2, activity="charging"),
        ],
    )
    (move,) = (order.action for order in general().think(seen) if order.who == (ME,))
    assert isinstance(move, Advance)
    assert move.to[0] > 100


def test_rebuilt_from_his_memory_he_thinks_the_same():
    adapter, mind = TypeAdapter(GeneralMemory), general()
    for step in range(12):
        seen = view(line(friend, 100 + 12 * step), line(enemy, 250, count=150), time=4.0 * step)
        twin = General(RULES, {}, 5, 0, adapter.validate_json(adapter.dump_json(mind.memory)))
        assert twin.think(seen) == mind.think(seen)
        assert twin.memory == mind.memory
