"""Threads share a tick's heavy phases, and the battle is the same with any number of them."""

import threading

import pytest

from command import Battle, InputError
from command.base.helper import Helper
from command.battle.stepping import Steps
from command.trials.benchmark import start_melee
from tests.battle.raiders.fields import soak_battle
from tests.small import army, blue, group, red, start


def four_armies():
    def side(name, at, facing):
        foot = group("foot", "spearman", 120, at, facing, initiative=True)
        return blue((at[0] + 12, at[1] + 12), foot, name=name)

    places = {"a": (40, 80), "b": (120, 80), "c": (80, 40), "d": (80, 120)}
    sides = map(side, places, places.values(), ("east", "west", "south", "north"))
    return start(*sides, size=(160, 160), say=[f"{name}/all: charge" for name in places])


def trapped():
    """Farmers in a walled yard, with swordsmen in its only mouth."""
    walls = [("#", 20, 20, 20, 40), ("#", 20, 20, 45, 20), ("#", 20, 40, 45, 40)]
    return start(
        blue((5, 5), group("farmers", "peasant", 100, (28, 30), depth=7)),
        red((75, 30), group("swords", "swordsman", 200, (55, 30), "west", depth=11)),
        size=(80, 60),
        ground=walls,
        say=["red/all: charge west"],
    )


BATTLES = {
    "every arm, under two generals": (lambda: start_melee(3000, 4), 120),
    "raiders": (lambda: soak_battle(3, "village", "[raiders]\nactivity = 3\n", 300), 240),
    "four armies": (four_armies, 120),
    "surrender": (trapped, 300),
}


@pytest.mark.parametrize("name", BATTLES)
def test_the_hash_is_the_same_for_any_number_of_threads(name):
    make, seconds = BATTLES[name]
    battles = [make() for _ in range(3)]
    for battle, threads in zip(battles, (1, 2, 3), strict=True):
        battle.threads = threads
    for _ in range(seconds // 30):
        for battle in battles:
            battle.advance(30)
        assert len({battle.hash for battle in battles}) == 1
    sides = battles[0].outcome()["sides"]
    assert sum(side["killed"] for side in sides.values()) > 0
    assert name != "surrender" or army(battles[0])["surrendered"] > 0
    assert name != "raiders" or sides["raiders"]["start"] > 0


def test_threads_can_change_in_mid_battle_and_across_a_save(tmp_path):
    alone, shared = start_melee(1000, 2), start_melee(1000, 2)
    shared.threads = 2
    shared.advance(10.3)
    shared.save(tmp_path / "a.save")
    resumed = Battle.load(tmp_path / "a.save")
    for battle, seconds in ((alone, 30), (resumed, 19.7)):
        battle.advance(seconds)
    assert resumed.hash == alone.hash


def test_each_thread_has_an_army_and_a_small_battle_has_one_thread():
    battle = four_armies()
    assert battle.threads == 1
    crew = Steps(battle._state, 64).running.__self__
    assert [int(hand.share["first_side"]) for hand in crew._hands] == [0, 1, 2, 3]


@pytest.mark.parametrize("count", [0, -1, 65, 1.5, "2", None])
def test_a_bad_number_of_threads_is_refused(count):
    with pytest.raises(InputError, match="threads"):
        trapped().threads = count


def test_a_helper_works_on_another_thread_and_hands_on_what_its_job_raises():
    helper, begun = Helper(), threading.Event()
    with pytest.raises(ZeroDivisionError), helper.standing_by():
        helper.begin(lambda: begun.set() or 1 / 0)
        assert begun.wait(60)
        helper.finish()
    with helper.standing_by():
        begun.clear()
        helper.begin(begun.set)
        assert begun.wait(60)
        helper.finish()


def test_a_job_that_the_helper_has_no_core_for_is_done_by_its_giver():
    helper, freed, threads = Helper(), threading.Event(), []
    helper._pool.submit(freed.wait, 60)
    with helper.standing_by():
        helper.begin(lambda: threads.append(threading.current_thread()))
        helper.finish()
        freed.set()
    assert threads == [threading.current_thread()]
