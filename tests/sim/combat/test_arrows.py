"""Arrows fly, scatter, run out and hit whoever is there; men under them react."""

import numpy as np
import pytest

from tests.small import (
    FEARLESS,
    army,
    blue,
    centre,
    facts,
    gear_books,
    group,
    men,
    moments,
    red,
    start,
    until,
)

STOLID = FEARLESS | {"missile.reactions": False}


def butts(metres=80, troops="peasant", facing="west", rules=STOLID, friends=(), **keys):
    return start(
        blue((5, 50), group("bows", "archer", 100, (20, 50)), *friends),
        red((295, 50), group("mark", troops, 400, (20 + metres, 50), facing, depth=10)),
        size=(300, 100),
        rules=rules,
        **keys,
    )


def wounds(battle, seconds=40, side=1):
    battle.advance(seconds)
    people = battle._state.w.men
    return int(np.minimum(people["hurt"][people["side"] == side], 4).sum())


def in_the_air(battle):
    return len(battle.true_picture()[1].arrows)


def test_arrows_fly_for_a_time():
    battle = butts(150)
    loosed = until(battle, lambda: in_the_air(battle), 10, 0.1)
    struck = until(battle, lambda: wounds(battle, 0), 30, 0.1)
    assert 2 < struck - loosed < 12


def test_a_bow_has_a_range_that_height_adds_to_and_rain_takes_from():
    assert wounds(butts(160)) > 0
    assert wounds(butts(200)) == 0
    assert wounds(butts(200, ground=[("9", 0, 0, 22, 99)])) > 0
    assert wounds(butts(160, weather={"rain": True})) == 0


def test_arrows_scatter_more_at_long_range_and_from_unskilled_hands():
    assert wounds(butts(160)) < 0.8 * wounds(butts(40))
    raw, master = (STOLID | {"troops.archer.missile_skill": level} for level in (0, 5))
    assert wounds(butts(160, rules=raw)) < 0.85 * wounds(butts(160, rules=master))


def test_a_shield_stops_arrows_from_the_front_only():
    fixed = STOLID | {"conduct.turn_to_threats": False}
    front, back = (wounds(butts(80, "spearman", way, fixed)) for way in ("west", "east"))
    assert front < 0.7 * back


def test_trees_give_cover():
    assert wounds(butts(ground=[("T", 94, 0, 120, 99)])) < 0.6 * wounds(butts())


def test_arrows_hit_friends_who_stand_near_the_mark():
    friends = [group("friends", "peasant", 160, (161, 50), depth=4)]
    wild = {"melee.hit_chance": 0, "missile.scatter_share": 0.12}
    battle = butts(153, friends=friends, rules=STOLID | wild)
    assert 0 < wounds(battle, 120, side=0) < wounds(battle, 0)


def test_archers_hold_their_fire_when_told_and_loose_again():
    battle = butts(say=["bows: hold fire"])
    battle.advance(5)
    quivers = facts(battle, "bows")["arrows"]
    battle.advance(30)
    assert facts(battle, "bows")["arrows"] == quivers
    battle.order("blue", "bows: fire at will")
    battle.advance(10)
    assert facts(battle, "bows")["arrows"] < quivers - 50


def test_arrows_run_out_and_then_archers_take_up_their_side_arms():
    battle = butts(40, rules=STOLID | {"weapons.bow.arrows": 3})
    books = gear_books(battle)
    battle.advance(40)
    assert facts(battle, "bows")["arrows"] == in_the_air(battle) == 0
    assert gear_books(battle) == books
    shot = army(battle, "red")["killed"]
    battle.order("blue", "bows: charge")
    battle.advance(90)
    assert army(battle, "red")["killed"] > shot + 5


def test_unlimited_arrows_never_run_out():
    battle = butts(rules=STOLID | {"weapons.bow.arrows": 1, "missile.limited": False})
    battle.advance(30)
    assert any(in_the_air(battle) for _ in moments(battle, 5))


def test_attacking_archers_halt_within_bowshot():
    battle = butts(250, say=["bows: charge"])
    battle.advance(150)
    assert 60 < 270 - centre(battle, "bows")[0] < 180
    assert army(battle, "red")["killed"] > 10


def test_archers_learn_by_shooting():
    battle = butts()
    before = facts(battle, "bows")["skill"]
    battle.advance(60)
    assert facts(battle, "bows")["skill"] > before


@pytest.mark.parametrize("reactions", [True, False])
class TestUnderFire:
    def rules(self, reactions):
        unhurt = {"armours.none.stop_chance": 1, "weapons.bow.pierce_share": 0}
        return FEARLESS | unhurt | {"missile.reactions": reactions}

    def test_men_who_stand_spread_out(self, reactions):
        battle = butts(100, rules=self.rules(reactions))
        battle.advance(90)
        mark = facts(battle, "mark", "red")
        assert (mark["width"] * mark["height"] > 1.5 * 400) == reactions

    def test_men_beside_a_wood_take_cover_in_it(self, reactions):
        battle = butts(100, rules=self.rules(reactions), ground=[("T", 126, 0, 150, 99)])
        battle.advance(90)
        assert ((men(battle, "mark", "red")["x"] >= 126).sum() > 20) == reactions

    def test_men_who_attack_close_at_a_run(self, reactions):
        battle = butts(150, rules=self.rules(reactions), say=["red/mark: charge by horn"])
        battle.advance(45)
        assert (170 - centre(battle, "mark", "red")[0] > 1.7 * 45) == reactions
