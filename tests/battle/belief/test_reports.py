"""What a commander is told of groups and orders is true, so far as it goes."""

import numpy as np
import pytest

from command import Battle
from command.battle.belief.log import note
from command.sim.state.codes import THICK_DUST
from tests.small import (
    FEARLESS,
    NO_GALLOPERS,
    NO_RELAY,
    ROUTING,
    blue,
    group,
    log,
    men,
    moments,
    red,
    start,
    status,
    until,
)

IDLE = red((590, 40), group("foe", "spearman", 10, (580, 40), "west"))


def terrify(battle, rows):
    w = battle._state.w
    w.men["courage"][rows] = w.men["nerve"][rows] = w.clusters["content"] = 0


def own(battle):
    return battle.view("blue", picture=False).groups[0]


def test_a_group_that_has_lost_most_of_its_men_is_not_thought_whole_for_want_of_a_few():
    """Its last files are beyond his sight, so he never sees every man."""
    army = blue((45, 30), group("foot", "spearman", 1000, (60, 60), depth=10))
    rules = FEARLESS | NO_GALLOPERS | {"sight.range_m": 58}
    battle = start(army, size=(200, 140), rules=rules)
    battle.advance(2)
    assert own(battle).count == pytest.approx(1000, abs=100)
    state = battle._state
    rows = state.members_of(0)
    doomed = rows[np.argsort(state.ys[rows], kind="stable")[:600]]
    state.w.kits["banked"][doomed] = 100
    state.w.struck[: len(doomed)], state.w.now["struck"] = doomed, len(doomed)
    battle.advance(3)
    report = own(battle)
    assert len(men(battle, "foot")) == 400
    assert (report.time, report.exact) == (battle.time, False)
    assert report.count == pytest.approx(400, abs=60)


def test_men_who_have_run_out_of_sight_are_not_counted_in_the_ranks():
    army = blue((385, 40), group("foot", "spearman", 300, (350, 40), depth=6))
    calm = {"morale.routers": 0, "morale.panic": 0, "morale.dismay": 0, "sight.range_m": 60}
    battle = start(army, IDLE, size=(600, 80), rules=calm)
    terrify(battle, battle._state.members_of(0)[:120])
    battle.advance(45)
    people = men(battle, "foot")
    assert (len(people), (people["state"] == ROUTING).sum()) == (300, 120)
    assert own(battle).count == pytest.approx(180, abs=25)


def test_a_glimpse_says_that_it_is_one():
    army = blue((20, 40), group("foot", "spearman", 400, (100, 40), depth=80))
    battle = start(army, size=(200, 80), rules={"sight.range_m": 55} | NO_GALLOPERS)
    battle.advance(2)
    assert (own(battle).glimpsed, own(battle).count, own(battle).time) == (True, 400, 2)
    battle.order("blue", "me: move to 100,25")
    battle.advance(30)
    assert not own(battle).glimpsed


def test_a_few_who_run_in_front_of_a_hidden_enemy_are_not_a_rout():
    """The rest are in thick dust, but their standard is up."""
    theirs = red((290, 40), group("foe", "spearman", 600, (110, 40), "west", depth=60))
    ours = blue((20, 40), group("foot", "spearman", 20, (10, 40)))
    calm = {"morale.routers": 0, "morale.panic": 0, "morale.dismay": 0, "dust.settle_share": 0}
    battle = start(ours, theirs, size=(300, 80), rules=calm | {"dust.veil_times": 30})
    state = battle._state
    state.w.dust[:, 12:20] = THICK_DUST
    rows = state.members_of(1)
    terrify(battle, rows[state.xs[rows] < 95])
    morales = {enemy.morale for _ in moments(battle, 20) for enemy in battle.view("blue").enemies}
    assert 0.1 < (men(battle, "foe", "red")["state"] == ROUTING).mean() < 0.4
    assert "wavering" in morales and "routing" not in morales


def test_an_enemy_who_breaks_is_seen_to():
    theirs = red((290, 40), group("foe", "spearman", 200, (110, 40), "west"))
    battle = start(blue((20, 40), group("foot", "spearman", 20, (10, 40))), theirs, size=(300, 80))
    battle.advance(2)
    terrify(battle, battle._state.members_of(1))
    assert until(battle, lambda: battle.view("blue").enemies[0].morale == "routing", 10) < 12
    assert "Enemy spearmen (foe): running!" in log(battle)


def deaf_wing():
    groups = group("near", "spearman", 20, (30, 40)), group("far", "spearman", 20, (200, 40))
    return start(blue((20, 40), *groups), size=(300, 80), rules=NO_RELAY)


def test_an_order_that_one_group_never_heard_is_not_done():
    battle = deaf_wing()
    battle.order("blue", "all: form box")
    battle.advance(40)
    (order,) = battle.view("blue").orders
    assert (order.state, order.answered, order.unheard) == ("lost", ("near",), ("far",))


def test_nor_is_it_done_because_a_later_order_reached_that_group():
    battle = deaf_wing()
    battle.order("blue", "all: hold")
    battle.advance(1)
    battle.order("blue", "far: hold by horn")
    battle.advance(40)
    order = battle.view("blue").orders[0]
    assert status(battle, 1) == "done"
    assert (order.state, order.unheard) == ("superseded", ("far",))


@pytest.fixture(scope="module")
def hastings():
    battle = Battle.from_scenario("hastings", seed=1)
    battle.advance(300)
    return battle


def test_a_cry_that_goes_on_is_one_event(hastings):
    events = hastings.view("Normans").events
    cheers = [event for event in events if "They run!" in event.text]
    assert 1 <= sum(event.repeats for event in cheers) <= 4
    assert max(event.repeats for event in events) <= 4


def test_a_line_stands_for_twenty_events_at_most():
    battle = start(blue((20, 40), group("foot", "spearman", 9, (30, 40))), size=(100, 80))
    for _ in range(45):
        note(battle._state, 0, "note", "Again")
    assert [event.repeats for event in battle.view("blue").events] == [20, 20, 5]


def test_all_that_he_knows_is_saved_with_the_battle(hastings, tmp_path):
    hastings.save(tmp_path / "a.save")
    twin, resumed = hastings.copy(), Battle.load(tmp_path / "a.save")
    assert hastings.view("Normans").signs and resumed.view("Normans") == hastings.view("Normans")
    for each in (twin, resumed):
        each.advance(10)
    assert resumed.view("Normans") == twin.view("Normans")
