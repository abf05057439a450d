"""Gear wears, breaks, falls and is picked up, and the books always balance."""

from command.sim.state.codes import ARMOUR, SHIELD, WEAPON
from tests.small import (
    FEARLESS,
    ROUTING,
    blue,
    facts,
    gear_books,
    group,
    moments,
    red,
    rows_of,
    stands_still,
    start,
    until,
)


def carrying(battle, name, slot, catalogue, item):
    rows = rows_of(battle, name)
    rows = rows[battle.soldiers()["state"][rows] <= ROUTING]
    index = list(battle.setup.rules.tables[catalogue]).index(item)
    return int((battle._state.w.gear["item"][rows, slot] == index).sum())


def ambush(ours="peasant", theirs="swordsman", watchers_at=(290, 50), rules=None):
    """A few well-found men throw themselves at a crowd. Others keep the battle from ending."""
    return start(
        blue((20, 50), group("men", ours, 200, (50, 50), depth=5)),
        red(
            (295, 5),
            group("few", theirs, 20, (62, 50), "west", depth=1),
            group("watchers", "peasant", 30, watchers_at, "west"),
        ),
        size=(300, 100),
        rules=FEARLESS | {f"troops.{ours}.melee_skill": 5} | (rules or {}),
        say=["red/few: charge by messenger"],
    )


def aftermath(battle):
    books = gear_books(battle)
    assert until(battle, lambda: facts(battle, "few", "red")["alive"] == 0, 900, 5) < 1000
    assert all(gear_books(battle) == books for _ in moments(battle, 90, 10))
    return battle


def test_survivors_pick_up_what_is_better_unordered_and_go_back_to_their_places():
    battle = aftermath(ambush())
    assert 10 <= carrying(battle, "men", WEAPON, "weapons", "sword") <= 20
    assert 10 <= carrying(battle, "men", ARMOUR, "armours", "mail") <= 20
    assert 10 <= carrying(battle, "men", SHIELD, "shields", "shield") <= 20
    battle.advance(60)
    assert stands_still(battle)
    assert facts(battle, "men")["in_place"] == 1


def test_nobody_picks_up_what_is_worse():
    battle = aftermath(ambush("swordsman", "peasant"))
    assert carrying(battle, "men", WEAPON, "weapons", "pitchfork") == 0


def test_nobody_loots_with_the_enemy_close_by():
    battle = aftermath(ambush(watchers_at=(75, 50), rules={"scavenge.safe_m": 60}))
    assert carrying(battle, "men", WEAPON, "weapons", "sword") == 0


def test_an_archer_with_an_empty_quiver_takes_a_dead_mans_arrows():
    battle = ambush("archer", "archer", rules={"weapons.bow.range_m": 1})
    battle._state.w.kits["arrows"][:200] = battle._state.w.men["bowman"][:200] = 0
    aftermath(battle)
    assert facts(battle, "men")["arrows"] > 100


def test_gear_wears_out_and_a_man_whose_weapon_breaks_draws_his_side_arm():
    brittle = {
        f"{item}.wear_chance": 1 for item in ("weapons.spear", "armours.padded", "shields.shield")
    }
    brittle |= {"melee.hit_chance": 0.3, "armours.padded.stop_chance": 0.8}
    battle = start(
        blue((5, 5), group("men", "spearman", 60, (29, 40), depth=1)),
        red((55, 5), group("men", "spearman", 60, (30, 40), "west", depth=1)),
        size=(60, 80),
        rules=FEARLESS
        | brittle
        | {"weapons.spear.kill_chance": 0, "weapons.knife.kill_chance": 0, "melee.wounds": 90},
    )
    books = gear_books(battle)
    assert all(gear_books(battle) == books for _ in moments(battle, 700, 50))
    assert carrying(battle, "men", WEAPON, "weapons", "knife") > 30
    assert battle._state.w.broken[[WEAPON, ARMOUR, SHIELD]].any(axis=1).all()
