"""The warlord: what draws him out, how he rides, how he ends, and who knows."""

import math

import numpy as np
import pytest

from command import InputError
from command.battle.messages.riders import ride_to
from command.sim.staff import bring_on, stow
from command.sim.state import codes
from tests.battle.raiders.fields import ONCE, entry, on_field, raided
from tests.small import DEAD, HARMLESS, LEFT, blue, centre, group, log, moments, start, until

HORDE = ONCE | {"raiders.cap": 210, "raiders.ceiling": 210, "raiders.interval_s": 2}


def summoned(rules=None, **keys):
    battle = raided(rules=HORDE | (rules or {}), raiders={"kills": 99, "place": []}, **keys)
    until(battle, lambda: warlord(battle)["visits"], 10)
    return battle


def warlord(battle):
    return entry(battle)["warlord"]


def body(battle):
    people = battle.soldiers()
    return people[(people["side"] == 1) & (people["group"] == -1)][0]


def known(battle):
    return battle.view("blue", picture=False).raiders.warlord


def desert_him(battle):
    """His escort breaks for good, and no more come."""
    state = battle._state
    rows = state.members_of(state.staff.raiding.at_large.horde)
    state.states[rows], state.w.men["nerve"][rows], state.w.men["courage"][rows] = (
        codes.ROUTING,
        0,
        0,
    )
    state.staff.raiding.due = [None]


def carry_him_to(battle, at):
    row = battle._state.staff.raiding.at_large.row
    stow(battle._state.w, row)
    assert bring_on(battle._state.w, row, *at)
    ride_to(battle._state, row, battle._state.place(row))


def test_without_enough_kills_he_stays_away():
    battle = raided(rules=HORDE, raiders={"kills": 1})
    battle.advance(20)
    assert entry(battle)["start"] > 0 and warlord(battle)["state"] == "absent"


def test_he_comes_with_a_horde_within_the_cap_and_the_tally_resets():
    battle = summoned()
    raiders = entry(battle)
    assert raiders["groups"]["horde 1"]["start"] == 16
    assert raiders["on_field"] == len(on_field(battle)) == raiders["cap"] == 17
    assert raiders["against"]["blue"]["tally"] == 0


def test_he_keeps_near_his_escort_and_never_fights():
    battle = summoned()
    first, row = body(battle), battle._state.staff.raiding.at_large.row
    for _ in moments(battle, 70):
        escort, he = on_field(battle), body(battle)
        escort = escort[escort["group"] == 0]
        assert np.hypot(escort["x"] - he["x"], escort["y"] - he["y"]).min() < 20
        assert battle._state.w.men["foe"][row] == -1
    assert abs(he["x"] - first["x"]) > 100


def test_he_slips_away_at_exactly_the_deadline():
    battle = summoned({"warlord.stay_s": 30})
    assert warlord(battle)["deadline"] == battle.time + 30
    battle.advance(29.9)
    assert warlord(battle)["state"] == "at large"
    battle.advance(0.1)
    assert (warlord(battle)["state"], body(battle)["state"]) == ("escaped", LEFT)
    assert "The warlord has slipped away" in log(battle)


def test_alone_he_flees_stays_put_when_cornered_and_is_ransomed():
    side = blue((30, 44), group("foot", "peasant", 120, (40, 40), "northwest"))
    battle = start(side, size=(700, 200), rules=HORDE | HARMLESS, raiders={"kills": 99})
    until(battle, lambda: warlord(battle)["visits"], 10)
    desert_him(battle)
    carry_him_to(battle, (20, 20))
    battle.advance(1)
    battle.order("blue", "foot: advance to 14,14")
    assert until(battle, lambda: max(body(battle)["x"], body(battle)["y"]) < 6, 30) < 40
    battle.order("blue", "foot: charge by horn")
    until(battle, lambda: warlord(battle)["ended"], 60)
    assert (warlord(battle)["state"], warlord(battle)["captor"]) == ("ransomed", "blue")
    assert max(body(battle)["x"], body(battle)["y"]) < 6
    assert entry(battle)["against"]["blue"]["ransom"] == {
        "horse": 7,
        "spear": 10,
        "axe": 0,
        "sword": 0,
    }
    assert "buys his life with 7 horses and 10 spears" in log(battle)


def test_among_his_escort_he_cannot_be_taken_and_dead_he_is_worth_nothing():
    tough = {"melee.wounds": 100, "mounts.horse.health": 100, "weapons.pitchfork.kill_chance": 0}
    frail = {"melee.commander_wounds": 1, "melee.hit_chance": 1, "march.ride_mps": 0}
    rules = (
        tough | frail | {"morale.enabled": False, "raiders.odds_times": 30, "warlord.escort_m": 60}
    )
    battle = summoned(rules, count=150, commander=(5, 5))
    escort = battle._state.members_of(battle._state.staff.raiding.at_large.horde)
    until(battle, lambda: (battle._state.w.men["foe"][escort] >= 0).any(), 200)
    carry_him_to(battle, tuple(centre(battle, "foot").astype(int).tolist()))
    until(battle, lambda: warlord(battle)["ended"], 30)
    assert (warlord(battle)["state"], body(battle)["state"]) == ("dead", DEAD)
    assert not any(entry(battle)["against"]["blue"]["ransom"].values())


def test_his_horns_tell_roughly_where_he_is_from_afar():
    battle = summoned({"warlord.stay_s": 200})
    desert_him(battle)
    carry_him_to(battle, (470, 190))
    battle.advance(25)
    assert known(battle).source == "shout" and 0 < math.dist(known(battle).at, (470, 190)) < 12
    carry_him_to(battle, (690, 10))
    battle.advance(60)
    assert known(battle).at[0] < 500


def test_men_who_are_sent_after_him_follow_him_when_he_has_moved():
    battle = summoned({"warlord.stay_s": 400, "warlord.pace_mps": 0.1})
    desert_him(battle)
    carry_him_to(battle, (200, 30))
    battle.advance(25)
    battle.order("blue", "foot: attack enemy warlord")
    battle.advance(5)
    carry_him_to(battle, (200, 175))
    assert until(battle, lambda: warlord(battle)["state"] == "ransomed", 300) < 400


def test_beyond_his_horns_he_is_known_only_once_seen_and_then_only_as_last_seen():
    battle = summoned({"warlord.stay_s": 60, "warlord.horns_m": 0})
    desert_him(battle)
    assert known(battle) is None
    carry_him_to(battle, (250, 100))
    battle.advance(1)
    seen = known(battle)
    assert (seen.source, seen.state, seen.deadline) == (
        "seen",
        "at large",
        warlord(battle)["deadline"],
    )
    carry_him_to(battle, (650, 100))
    battle.advance(20)
    assert known(battle) == seen
    battle.advance(45)
    assert known(battle).state == "escaped" and log(battle).count("slipped away") == 1


def test_a_rider_brings_word_of_a_ransom_out_of_sight():
    side = blue((20, 100), group("foot", "peasant", 200, (450, 100)))
    battle = start(side, size=(1200, 200), rules=HORDE, raiders={"kills": 99})
    until(battle, lambda: warlord(battle)["visits"], 10)
    desert_him(battle)
    carry_him_to(battle, (453, 100))
    caught = until(battle, lambda: warlord(battle)["ended"], 10)
    assert warlord(battle)["state"] == "ransomed" and known(battle) is None
    assert caught + 30 < until(battle, lambda: known(battle), 120) < 200
    assert (known(battle).source, known(battle).captor) == ("messenger", "blue")


def test_shouts_of_the_horde_tell_of_him():
    side = blue((95, 100), group("foot", "peasant", 200, (103, 100)))
    ground = [("#", 97, 90, 97, 110)]
    battle = start(
        side,
        size=(700, 200),
        ground=ground,
        rules=HORDE,
        raiders={"kills": 99},
    )
    until(battle, lambda: known(battle), 120)
    assert known(battle).source in ("shout", "messenger") and "the raiders' warlord" in log(battle)


def test_orders_can_name_him_and_his_people():
    side = blue((100, 90), group("horse", "horseman", 40, (110, 100)))
    battle = start(side, size=(700, 200), rules=HORDE, raiders={"kills": 99})
    with pytest.raises(InputError, match="no enemy called 'warlord'"):
        battle.order("blue", "horse: attack enemy warlord")
    until(battle, lambda: known(battle) and battle.view("blue").enemies, 120)
    battle.order("blue", "horse: attack enemy raiders")
    assert battle.view("blue").orders[-1].to == battle.view("blue").enemies[0].at
    desert_him(battle)
    carry_him_to(battle, (150, 100))
    battle.advance(1)
    battle.order("blue", "horse: attack enemy Warlord")
    until(battle, lambda: warlord(battle)["ended"], 60)
    assert warlord(battle)["captor"] == "blue"
