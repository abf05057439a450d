"""Damage that would hang a kernel or send it out of bounds is refused as a save is loaded."""

import random

import numpy as np
import pytest

from benchmarks.battle import damage
from benchmarks.fuzz import mutate
from benchmarks.fuzz.targets import Saves
from command import Battle, InputError


@pytest.fixture(scope="module")
def target(tmp_path_factory):
    return Saves(tmp_path_factory.mktemp("saves"))


@pytest.fixture(scope="module")
def saves(target):
    return [mutate.unzipped(data) for data in target.fresh()]


def loop_of_members(w):
    """Two of a cluster follow each other, and the rest of its list closes up without them."""
    following, previous = w.next_member, w.kits["previous"]
    head = w.clusters["first"][w.clusters["count"].argmax()]
    one, two = following[head], following[following[head]]
    following[head], previous[following[two]] = following[two], head
    following[two], previous[one] = one, two


def loop_of_clusters(w):
    first = w.buckets.max()
    w.clusters["bucket_next"][first] = first


def loop_of_corpses(w):
    w.kits["corpse_below"][w.loot.max() - 1] = w.loot.max()


def mover_who_is_dead(w):
    w.pace[w.loot.max() - 1] = 100


def fewer_than_no_marchers(w):
    w.clusters["movers"][0] = -1


def blocks_that_overlap(w):
    w.blocks["first"] = 0


def rider_with_no_mount(w):
    w.men["mount"] = -1


def cluster_in_two_seats(w):
    w.turn_order["cluster"][0] = w.turn_order["cluster"][1]


def heard_by_no_side(w):
    w.now["heard"], w.heard["origin"][0] = 1, 9


def unknown_ground(w):
    w.known_tile[...] = np.iinfo(np.uint8).max


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (loop_of_members, "cluster's list loops"),
        (loop_of_clusters, "bucket's list loops"),
        (loop_of_corpses, "dead loops"),
        (mover_who_is_dead, "not on the field"),
        (fewer_than_no_marchers, "movers"),
        (blocks_that_overlap, "share rows"),
        (rider_with_no_mount, "on foot"),
        (cluster_in_two_seats, "seat"),
        (heard_by_no_side, "heard.origin"),
        (unknown_ground, "known_tile"),
    ],
)
def test_it_is_refused_for_what_is_wrong(spoil, why, target, saves):
    path = target.file("a.save", mutate.zipped(saves[-1]))
    battle = Battle.load(path)
    spoil(battle._state.w)
    battle.save(path)
    with pytest.raises(InputError, match="damaged") as caught:
        Battle.load(path)
    assert why in str(caught.value.__cause__)


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda staff: staff.listed_rows.append((9, 2)), "backwards"),
        (lambda staff: staff.listed_rows.extend(staff.listed_rows * 9), "twice"),
        (lambda staff: staff.sides[1].memory.crossings.update(foot=[]), "crossing"),
    ],
)
def test_so_is_a_ledger_that_would_trip_the_staff(spoil, why, tmp_path):
    battle = Battle.from_scenario("first-blood")
    spoil(battle._state.staff)
    battle.save(tmp_path / "a.save")
    with pytest.raises(InputError, match="damaged") as caught:
        Battle.load(tmp_path / "a.save")
    assert why in str(caught.value.__cause__)


def test_a_sample_of_damaged_fields_is_refused_or_plays_on(target, saves):
    dice = random.Random(0)
    some = dice.sample(list(damage.cases(saves, dice, tries=1)), 40)
    assert {damage.attempt(target, saves, case) for case in some} == {"refused", "played"}


@pytest.mark.parametrize("number", [-99, 99])
def test_a_detachment_that_waits_on_no_order_plays_on(number, target, saves):
    every = damage.cases(saves, random.Random(0), tries=99)
    cases = [case for case in every if damage.label(case).endswith("details.*.order")]
    ends = {damage.attempt(target, saves, (*case[:3], number)) for case in cases}
    assert ends == {"played"}
