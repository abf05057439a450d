"""A View holds what reached the commander, and nothing else."""

import numpy as np
import pytest

from command.terrain.ground import Tile
from tests.small import (
    NO_GALLOPERS,
    NO_RELAY,
    army,
    blue,
    centre,
    facts,
    group,
    log,
    moments,
    red,
    start,
    until,
)

HOME = group("home", "spearman", 100, (40, 40))


def twins(one, other, seconds):
    """The first time at which two battles' blue Views differ."""
    for _ in zip(moments(one, seconds), moments(other, seconds), strict=True):
        if one.view("blue") != other.view("blue"):
            return one.time
    return float("inf")


def distant(*foes, own=(), **keys):
    sides = blue((20, 40), HOME, *own), red((890, 40), *foes)
    return start(*sides, size=(900, 80), **keys)


def test_views_are_equal_whatever_an_unseen_enemy_is_and_does():
    one = distant(group("foe", "spearman", 100, (850, 40), "west"))
    other = distant(
        group("bows", "archer", 300, (800, 40)),
        group("horse", "knight", 30, (860, 20)),
        say=["red/all: form wedge", "red/bows: split 50 as more", "red/horse: hold by messenger"],
    )
    for battle in (one, other):
        battle.order("blue", "home: split 30 as guard")
        battle.order("blue", "guard: advance to 90,20 by messenger")
        battle.order("blue", "home: form box")
    assert twins(one, other, 60) == float("inf")
    assert one.hash != other.hash


def test_a_fight_near_by_goes_the_same_whatever_happens_far_off():
    near = group("near", "peasant", 100, (70, 40), "west")
    one, other = (
        distant(near, group("foe", "spearman", count, (850, 40)), say=["home: charge"])
        for count in (400, 500)
    )
    other.order("red", "foe: form column")
    assert twins(one, other, 50) == float("inf")
    assert army(one, "red")["killed"] > 0


def test_a_far_group_is_attacked_and_the_view_changes_only_when_news_could_have_come():
    outpost = [group("outpost", "peasant", 40, (520, 40))]
    one, other = (
        distant(group("foe", "knight", 30, (x, 40), "west"), own=outpost) for x in (870, 560)
    )
    # The first that he can know is a galloper coming into sight, 300 m off.
    assert 200 / 13 < twins(one, other, 150) < 150


def test_an_enemy_horn_is_news_only_once_its_sound_has_arrived():
    one, other = (distant(group("foe", "spearman", 9, (850, 40))) for _ in range(2))
    other.order("red", "all: hold by horn")
    assert 870 / 343 <= twins(one, other, 10) <= 5


def test_he_does_not_see_with_his_soldiers_eyes():
    battle = distant(
        group("foe", "spearman", 100, (500, 40), "west"),
        own=[group("picket", "spearman", 20, (280, 40))],
        rules=NO_GALLOPERS,
    )
    battle.advance(30)
    view = battle.view("blue")
    assert facts(battle, "picket")["alerted"] == 1
    assert view.enemies == ()
    assert (view.picture.figures["side"] == 0).all()
    assert not view.picture.visible[:, 400:].any()


def chain(rules, foe=1000, seed=0):
    """In fog, only the far end of a line of pickets can see the enemy."""
    pickets = [group(f"p{n}", "spearman", 16, (50 + 45 * n, 40)) for n in range(8)]
    return start(
        blue((20, 40), *pickets),
        red((490, 40), group("foe", "axeman", foe, (415, 40), "west", depth=20)),
        size=(500, 80),
        weather={"fog": True},
        rules=rules | NO_GALLOPERS,
        seed=seed,
    )


def test_a_sighting_reaches_him_by_shouts_with_place_kind_number_and_age():
    battle = chain({})
    arrived = until(battle, lambda: battle.view("blue", picture=False).enemies, 60)
    assert battle.view("blue").enemies[0].time < arrived - 2
    battle.advance(30)
    (enemy,) = battle.view("blue").enemies
    assert (enemy.source, enemy.troops, enemy.facing) == ("shout", "axeman", None)
    assert enemy.at == pytest.approx((410, 40), abs=40)
    assert 300 <= enemy.count <= 3000
    silent = chain(NO_RELAY)
    silent.advance(60)
    assert silent.view("blue").enemies == ()


def test_an_enemy_who_goes_out_of_sight_leaves_a_ghost_that_ages_and_fades():
    battle = distant(group("foe", "horseman", 30, (280, 40)), rules=NO_RELAY)
    (seen,) = battle.view("blue").enemies
    assert (seen.source, seen.time, seen.count) == ("seen", 0, 30)
    battle.order("red", "all: advance east by horn")
    battle.advance(60)
    (ghost,) = battle.view("blue").enemies
    assert ghost.time < 40 and ghost.at[0] < 340 < 450 < centre(battle, "foe", "red")[0]
    battle.advance(20)
    assert battle.view("blue").enemies == (ghost,)
    battle.advance(battle.setup.rules.sight.ghost_s)
    assert battle.view("blue").enemies == ()


def test_his_own_group_out_of_sight_is_a_dated_report():
    side = blue((20, 40), group("men", "horseman", 20, (40, 40)))
    battle = start(side, size=(900, 80), rules=NO_GALLOPERS, say=["men: run to 800,40"])
    battle.advance(10)
    assert battle.view("blue").groups[0].time == 10
    battle.advance(100)
    report = battle.view("blue").groups[0]
    assert report.time < 70 and report.at[0] < 340 < 500 < centre(battle, "men")[0]


def test_ground_is_unknown_until_he_sees_it_and_then_remembered():
    battle = start(blue((20, 40), HOME), size=(900, 80), ground=[("~", 700, 30, 720, 50)])
    assert battle.view("blue").ground.tiles[40, 710] == Tile.UNKNOWN
    battle.order("blue", "me: move to 600,40")
    battle.advance(90)
    battle.order("blue", "me: move to 20,40")
    battle.advance(90)
    view = battle.view("blue")
    assert view.ground.tiles[40, 710] == Tile.WATER and not view.picture.visible[40, 710]


def test_the_log_sums_up_repeats():
    battle = start(blue((20, 40), HOME), size=(100, 80))
    for _ in moments(battle, 20, 4):
        battle.order("blue", "home: hold")
    assert log(battle).count("home: hold") == 1
    assert max(event.repeats for event in battle.view("blue").events) == 5


def test_a_shout_can_be_seen_to_spread():
    side = blue((10, 20), group("men", "peasant", 800, (110, 20), "north", depth=4))
    battle = start(side, size=(220, 40), say=["men: hold"])
    farthest = [
        max((r.at[0] for r in battle.view("blue").picture.ripples if r.kind == "order"), default=0)
        for _ in moments(battle, 8, 0.5)
    ]
    assert farthest[0] == 10 and max(farthest) > 150


def test_views_and_soldiers_are_snapshots():
    battle, twin = (start(blue((20, 40), HOME), say=["home: advance east"]) for _ in range(2))
    view, people = battle.view("blue"), battle.soldiers()
    battle.advance(20)
    assert view == twin.view("blue") != battle.view("blue")
    assert np.array_equal(people, twin.soldiers())
    before = battle.hash
    battle.soldiers()["x"] = 0
    battle.view("blue").picture.blood[...] = 9
    assert battle.hash == before
