"""What decides a fight hand to hand. Each factor is tried against a control without it."""

import numpy as np
import pytest

from tests.small import (
    DEAD,
    FEARLESS,
    HARMLESS,
    TIRELESS,
    army,
    blue,
    centre,
    facts,
    group,
    men,
    moments,
    red,
    start,
)

PLAIN = {"like": "spearman", "weapon": "sword", "armour": "padded", "shield": "none"}
ROOTED = {"press.push_mps": 0, "conduct.leash_m": 0}  # the front stays where it is drawn


def lines(ours=None, theirs=None, rules=None, facing="west", count=400, depth=2, **keys):
    """Two long lines that start at blows, and hold their ground."""
    troops = {"troops.ours": PLAIN | (ours or {}), "troops.theirs": PLAIN | (theirs or {})}
    return start(
        blue((2, 2), group("men", "ours", count, (30 - (depth + 1) // 2, 110), depth=depth)),
        red((58, 2), group("men", "theirs", count, (30 + depth // 2, 110), facing, depth=depth)),
        size=(60, 220),
        rules=FEARLESS | troops | (rules or {}),
        **keys,
    )


def tolls(seconds=40, seeds=3, **keys):
    """Blue's dead, and red's."""
    dead = [0, 0]
    for seed in range(seeds):
        battle = lines(seed=seed, **keys)
        battle.advance(seconds)
        dead = [dead[0] + army(battle)["killed"], dead[1] + army(battle, "red")["killed"]]
    return dead


def test_equals_lose_equally():
    ours, theirs = tolls(seeds=6)
    assert ours > 200
    assert ours == pytest.approx(theirs, rel=0.15)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ({"melee_skill": 3}, {}),
        ({"armour": "mail"}, {}),
        ({"shield": "shield"}, {}),
        ({}, {"weapon": "pitchfork"}),
        ({"weapon": "knife"}, {"weapon": "none", "sidearm": "none"}),
    ],
    ids=["skill", "armour", "shield", "sword", "knife"],
)
def test_one_step_better_kills_more_than_it_loses(better, worse):
    ours, theirs = tolls(ours=better, theirs=worse, seeds=6)
    assert theirs > 1.12 * ours


@pytest.mark.parametrize(
    "ground", [("1", 0, 0, 29, 219), (";", 30, 0, 59, 219)], ids=["high ground", "dry footing"]
)
def test_the_better_ground_wins(ground):
    ours, theirs = tolls(ground=[ground], rules=ROOTED, seeds=6)
    assert theirs > 1.12 * ours


def test_blows_from_the_side_are_deadlier_and_from_behind_deadlier_still():
    def slain(facing):
        dead = 0
        for seed in range(4):
            battle = lines(rules=ROOTED | {"conduct.turn_to_threats": False}, seed=seed)
            for column in ("facing", "ordered_facing", "front"):
                battle._state.w.men[column][400:800] = facing
            battle.advance(8)
            dead += army(battle, "red")["killed"]
        return dead

    front, flank, rear = (slain(facing) for facing in (6, 0, 2))
    assert 1.3 * front < flank < rear / 1.1


def test_close_order_protects():
    packed, _ = tolls(rules={"melee.support_times": 0.5}, seconds=10)
    unhelped, _ = tolls(rules={"melee.support_times": 1}, seconds=10)
    assert packed < 0.7 * unhelped


def test_spears_strike_from_the_second_rank_and_swords_do_not():
    battle = lines(ours={"weapon": "spear"}, rules=HARMLESS | ROOTED, depth=4)
    battle.advance(5)
    assert facts(battle, "men")["fighting"] == pytest.approx(200, abs=10)
    assert facts(battle, "men", "red")["fighting"] == pytest.approx(100, abs=10)


def test_tired_men_fight_worse():
    battle = lines(rules=TIRELESS, count=800, depth=4)
    battle._state.w.men["fatigue"][800:1600] = 30_000
    battle.advance(40)
    assert army(battle, "red")["killed"] > 1.5 * army(battle)["killed"]


def test_blows_land_together_so_two_men_can_kill_each_other():
    lethal = {"melee.hit_chance": 1, "weapons.sword.kill_chance": 1, "melee.support_times": 1}
    bare = {"armour": "none"}
    duels = [lines(bare, bare, lethal, count=1, depth=1, seed=seed) for seed in range(30)]
    for duel in duels:
        duel.advance(10)
    assert {duel.outcome()["winner"] for duel in duels} == {"blue", "red", None}
    assert {duel.outcome()["ending"] for duel in duels} == {"annihilation"}


def test_wounds_add_up_and_the_dead_leave_blood_where_they_fell():
    battle = lines(rules={"weapons.sword.kill_chance": 0})
    battle.advance(4)
    assert battle._state.w.men["hurt"].any() and army(battle)["killed"] <= 1
    battle.advance(90)
    people, blood = battle.soldiers(), battle.true_picture()[1].blood
    dead = people[people["state"] == DEAD]
    assert len(dead) == blood.sum() > 20
    assert blood[dead["y"], dead["x"]].all()


def test_the_ranks_behind_step_into_the_places_of_the_fallen():
    battle = lines(depth=8, rules={"press.push_mps": 0})
    battle.advance(90)
    assert army(battle)["killed"] > 40
    ours, theirs = men(battle, "men"), men(battle, "men", "red")
    before_an_enemy = np.isin(ours["x"] + 1 + 1j * ours["y"], theirs["x"] + 1j * theirs["y"])
    assert before_an_enemy.sum() > 30


def test_men_learn_by_fighting_and_not_by_standing_about():
    battle = lines({"melee_skill": 0}, {"melee_skill": 0}, {"melee.hit_chance": 0.3})
    idle = lines({"melee_skill": 0}, rules=HARMLESS)
    for each in (battle, idle):
        each.advance(40)
    assert facts(battle, "men")["skill"] > 0.02
    assert facts(idle, "men")["skill"] == 0


def test_nobody_strikes_through_a_wall():
    battle = start(
        blue((2, 2), group("men", "spearman", 40, (29, 30), depth=1)),
        red((58, 2), group("men", "spearman", 40, (31, 30), "west", depth=1)),
        size=(60, 60),
        ground=[("#", 30, 0, 30, 59)],
    )
    battle.advance(60)
    assert not battle._state.w.men["hurt"].any()


def test_men_told_to_hold_defend_themselves_but_do_not_chase_bait():
    battle = start(
        blue((20, 50), group("men", "swordsman", 200, (50, 50))),
        red((100, 50), group("bait", "spearman", 60, (70, 50), "west")),
        size=(200, 100),
        rules=FEARLESS,
        say=["red/bait: charge"],
    )
    battle.advance(40)
    assert army(battle, "red")["killed"] > 3
    battle.order("red", "bait: withdraw by horn")
    assert all(abs(centre(battle, "men")[0] - 50) < 2.5 for _ in moments(battle, 70, 2))
    assert centre(battle, "bait", "red")[0] > 85


@pytest.mark.parametrize("at", [(150, 100), (60, 30), (15, 100)], ids=["ahead", "aside", "behind"])
def test_a_charge_closes_with_whatever_enemy_is_seen_and_keeps_fighting(at):
    battle = start(
        blue((60, 125), group("men", "swordsman", 150, (60, 100))),
        red((195, 195), group("foe", "peasant", 60, at)),
        size=(200, 200),
        rules=FEARLESS,
        say=["men: charge"],
    )
    battle.advance(300)
    assert (battle.outcome()["winner"], battle.outcome()["ending"]) == ("blue", "annihilation")
