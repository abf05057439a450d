"""Gates, ladders, and the men on the walls."""

import pytest

from command.terrain.ground import Tile
from tests.small import FEARLESS, army, blue, group, men, red, start, status, until


def wall(thickness, gate=False):
    patches = [("#", 80, 0, 79 + thickness, 79)]
    return patches + [("+", 80, 38, 79 + thickness, 41)] * gate


def assault(troops, ground, count=60, verb="advance to"):
    side = blue((30, 40), group("men", troops, count, (55, 40)))
    return start(side, size=(150, 80), ground=ground, say=[f"men: {verb} 120,40"])


def inside(battle, name="men"):
    return int((men(battle, name)["x"] > 90).sum())


def tiles(battle, kind):
    return int((battle.true_picture()[0].tiles == kind).sum())


@pytest.mark.parametrize("thickness", [1, 4])
@pytest.mark.parametrize("verb", ["advance to", "charge to"])
def test_rams_break_a_gate_and_everyone_goes_in(thickness, verb):
    battle = assault("sapper", wall(thickness, gate=True), verb=verb)
    assert 30 < until(battle, lambda: inside(battle), 400, 2) < 400
    assert tiles(battle, Tile.RUBBLE) > 0
    assert until(battle, lambda: inside(battle) == 60, 150, 2) < 600


def test_a_gate_holds_far_longer_against_spears_than_against_rams():
    rammed, prodded = (assault(troops, wall(1, gate=True)) for troops in ("sapper", "spearman"))
    seconds = until(rammed, lambda: inside(rammed), 400, 2)
    prodded.advance(3 * seconds)
    assert inside(prodded) == 0


@pytest.mark.parametrize("thickness", [1, 2, 4])
@pytest.mark.parametrize("verb", ["advance to", "charge to"])
def test_ladders_take_everyone_over_a_wall(thickness, verb):
    battle = assault("ladderman", wall(thickness), verb=verb)
    assert 25 < until(battle, lambda: inside(battle), 300, 2) < 300
    assert tiles(battle, Tile.LADDER) > 0
    assert until(battle, lambda: inside(battle) == 60, 200, 2) < 500
    assert until(battle, lambda: status(battle, 0) == "done", 100, 2) < 600


def test_a_wall_stops_men_without_ladders():
    battle = assault("swordsman", wall(1))
    battle.advance(200)
    assert inside(battle) == tiles(battle, Tile.LADDER) == 0


@pytest.mark.parametrize(("troops", "follows"), [("swordsman", True), ("horseman", False)])
def test_foot_can_follow_up_the_ladders_and_horse_cannot(troops, follows):
    groups = group("men", "ladderman", 60, (55, 40)), group("rest", troops, 20, (35, 40))
    battle = start(blue((25, 40), *groups), size=(150, 80), ground=wall(2))
    battle.order("blue", "men: advance to 120,40")
    battle.advance(200)
    battle.order("blue", "rest: advance to 105,40")
    battle.advance(200)
    assert inside(battle, "rest") == (20 if follows else 0)


def test_a_garrison_does_not_batter_its_own_gate_when_there_is_a_way_round():
    battle = assault("sapper", [*wall(1, gate=True), (".", 80, 22, 80, 27)])
    assert until(battle, lambda: inside(battle) == 60, 200, 2) < 200
    assert tiles(battle, Tile.RUBBLE) == 0


RAMPART = [*wall(1), ("_", 81, 0, 84, 79)]


def test_archers_on_a_wall_outshoot_as_many_in_the_open():
    battle = start(
        blue((2, 2), group("men", "archer", 120, (20, 40), depth=2)),
        red((140, 40), group("men", "archer", 120, (82, 40), "west", depth=2)),
        size=(150, 80),
        ground=RAMPART,
        rules=FEARLESS | {"missile.reactions": False},
    )
    battle.advance(90)
    assert army(battle)["killed"] > 2 * army(battle, "red")["killed"] > 0


def test_men_on_a_wall_kill_more_than_they_lose_to_those_who_climb_it():
    battle = start(
        blue((30, 40), group("men", "ladderman", 240, (55, 40), depth=4)),
        red((140, 40), group("men", "swordsman", 240, (82, 40), "west", depth=3)),
        size=(150, 80),
        ground=RAMPART,
        rules=FEARLESS,
        say=["men: charge to 120,40"],
    )
    battle.advance(200)
    assert army(battle)["killed"] > 1.3 * army(battle, "red")["killed"] > 0


@pytest.mark.parametrize("troops", ["sapper", "ladderman"])
def test_the_commander_can_ride_in_once_the_way_is_open(troops):
    battle = assault(troops, wall(2, gate=troops == "sapper"))
    battle.advance(300)
    battle.order("blue", "me: move to 100,10")
    battle.advance(60)
    assert battle.view("blue", picture=False).at == (100, 10)


@pytest.mark.parametrize("troops", ["sapper", "ladderman"])
@pytest.mark.parametrize("seed", range(2))
def test_a_generated_castle_can_be_stormed(troops, seed):
    battle = start(
        blue((15, 150), group("men", troops, 100, (30, 150))),
        red((290, 150), group("garrison", "peasant", 20, (280, 150), "west")),
        size=(400, 300),
        kind="castle",
        seed=seed,
        objective=[{"side": "blue", "kind": "take", "at": (280, 150)}],
        say=["men: charge to 280,150"],
        duration=700,
    )
    battle.advance(700)
    assert battle.outcome()["winner"] == "blue"
    assert tiles(battle, Tile.RUBBLE) + tiles(battle, Tile.LADDER) > 0


def test_a_bare_charge_goes_through_a_gate_to_an_enemy_on_the_wall():
    yard = [("#", 80, 20, 120, 60), ("_", 81, 21, 119, 59), (".", 84, 24, 116, 56)]
    battle = start(
        blue((25, 40), group("men", "sapper", 120, (45, 40))),
        red((100, 40), group("guard", "peasant", 20, (81, 40), "west", depth=1)),
        size=(200, 80),
        ground=[*yard, ("+", 80, 44, 80, 47)],
        rules={"morale.enabled": False},
        say=["men: charge"],
    )
    battle.advance(900)
    assert battle.outcome()["winner"] == "blue"
