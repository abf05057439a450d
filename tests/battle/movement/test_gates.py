"""A gate opens for the army that holds the walls round it, and for nobody else."""

from dataclasses import replace

from command import Battle
from command.battle.saves.invariants import check_world
from command.terrain.ground import Tile
from tests.small import blue, group, men, red, start, until

YARD = [("#", 60, 20, 110, 70), (".", 61, 21, 109, 69), ("+", 60, 43, 60, 46)]


def siege(besiegers_at=(10, 80)):
    garrison = blue((100, 45), group("men", "spearman", 40, (80, 45), "west"))
    besiegers = red((5, 5), group("foe", "spearman", 40, besiegers_at))
    return start(garrison, besiegers, size=(130, 90), ground=YARD)


def gate(battle):
    return set(battle.true_picture()[0].tiles[43:47, 60].tolist())


def test_a_garrison_goes_out_and_comes_back_and_the_gate_is_shut_whole_behind_it():
    battle = siege()
    battle.advance(10)
    assert gate(battle) == {Tile.GATE}
    for order, done in (("25,30", lambda xs: xs.max() < 50), ("85,45", lambda xs: xs.min() > 70)):
        battle.order("blue", f"men: advance to {order} by messenger")
        assert until(battle, lambda: gate(battle) == {Tile.ROAD}, 90) < 1000
        assert until(battle, lambda: done(men(battle, "men")["x"]), 120) < 1000  # noqa: B023
        assert until(battle, lambda: gate(battle) == {Tile.GATE}, 60) < 1000
        check_world(battle._state)
    assert not battle._state.w.work.any()


def test_it_stays_shut_to_the_enemy_and_to_owners_who_only_stand_by_it():
    battle = siege((40, 45))
    battle.order("blue", "men: advance to 66,45")
    battle.order("red", "foe: advance to 80,45")
    for _ in range(40):
        battle.advance(1)
        assert gate(battle) == {Tile.GATE}
    assert battle._state.w.work.any()


def test_a_gate_with_no_yard_behind_it_is_nobodys():
    wall = [("#", 60, 0, 60, 89), ("+", 60, 43, 60, 46)]
    side = blue((90, 45), group("men", "spearman", 20, (70, 45), "west"))
    battle = start(side, size=(130, 90), ground=wall, say=["men: advance to 30,45"])
    battle.advance(30)
    assert gate(battle) == {Tile.GATE}


def test_a_save_with_the_gate_open_goes_on_alike(tmp_path):
    battle = siege()
    battle.order("blue", "men: advance to 25,30")
    until(battle, lambda: gate(battle) == {Tile.ROAD}, 60)
    battle.save(tmp_path / "a.save")
    twin = Battle.load(tmp_path / "a.save")
    for each in (battle, twin):
        each.advance(90)
    assert twin.hash == battle.hash and gate(twin) == {Tile.GATE}


def test_a_save_that_has_a_group_begin_off_the_map_still_has_its_gate(tmp_path):
    battle = siege()
    own, foe = battle.setup.sides
    foe = replace(foe, groups=(replace(foe.groups[0], at=(-32768, 500)),))
    battle._state.setup = replace(battle.setup, sides=(own, foe))
    battle.save(tmp_path / "a.save")
    battle = Battle.load(tmp_path / "a.save")
    battle.order("blue", "men: advance to 25,30 by messenger")
    assert until(battle, lambda: gate(battle) == {Tile.ROAD}, 90) < 1000
