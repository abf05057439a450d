"""Clusters stay few, compact and complete as men move."""

import numpy as np

from command.battle.saves.invariants import check_world
from tests.small import FEARLESS, ROUTING, blue, group, men, moments, red, start


def soldiers(battle):
    people = battle.soldiers()
    return people[(people["group"] >= 0) & (people["state"] <= ROUTING)]


def count_clusters(battle):
    return len(np.unique(soldiers(battle)["cluster"]))


def check_compact(battle):
    people = soldiers(battle)
    assert (people["cluster"] >= 0).mean() >= 0.99
    people = people[people["cluster"] >= 0]
    index, heads = people["cluster"], np.maximum(1, np.bincount(people["cluster"]))
    off = [abs(people[a] - (np.bincount(index, people[a]) / heads)[index]) for a in "xy"]
    assert (np.maximum(*off) <= 7).mean() >= 0.95
    assert len(np.unique(people[["cluster", "side"]])) == len(np.unique(index))
    check_world(battle._state)


def test_two_great_blocks_keep_few_clusters_through_an_advance():
    battle = start(
        blue((20, 110), group("men", "peasant", 8000, (50, 110), depth=40)),
        red((380, 110), group("men", "peasant", 8000, (350, 110), "west", depth=40)),
        size=(400, 220),
        say=["all: advance", "red/all: advance"],
    )
    assert count_clusters(battle) <= 260
    for _ in moments(battle, 60, 4):
        assert count_clusters(battle) <= 340
        check_compact(battle)


def test_clusters_stay_compact_through_a_charge_a_melee_and_a_rout():
    battle = start(
        blue(
            (40, 60),
            group("foot", "swordsman", 300, (60, 60)),
            group("horse", "horseman", 40, (60, 20)),
        ),
        red((130, 60), group("men", "peasant", 400, (110, 60), "west")),
        size=(220, 120),
        say=["all: charge", "red/all: charge"],
    )
    for _ in moments(battle, 120, 0.7):
        check_compact(battle)
    assert battle.outcome()["sides"]["red"]["killed"] > 20


def test_a_cluster_can_hold_two_groups_and_splits_when_they_part():
    halves = [group(name, "spearman", 16, (50, y), depth=4) for name, y in (("a", 48), ("b", 52))]
    battle = start(blue((30, 50), *halves), size=(150, 100), rules=FEARLESS)
    assert count_clusters(battle) == 1
    battle.order("blue", "a: advance to 90,48")
    battle.advance(40)
    assert not set(men(battle, "a")["cluster"]) & set(men(battle, "b")["cluster"])
    assert count_clusters(battle) == 2
    battle.order("blue", "b: advance to 90,52")
    battle.advance(45)
    assert count_clusters(battle) == 1


def test_a_man_on_his_own_has_a_cluster_of_his_own():
    loners = [group(f"man {n}", "spearman", 1, (20 + 30 * n, 50)) for n in range(5)]
    battle = start(blue((80, 30), *loners), size=(200, 100))
    battle.advance(5)
    assert sorted(soldiers(battle)["cluster"]) == list(range(5))
