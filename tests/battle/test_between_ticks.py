"""Signals and other threads meet a battle only between ticks, and so change nothing."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from command import Battle, InputError
from command.battle import stepping
from tests.small import blue, group, red, start


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A shell's background job inherits Ctrl+C as ignored, and Python leaves it so."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def clash():
    return start(
        blue((20, 40), group("foot", "spearman", 80, (40, 40)), general="ai"),
        red((100, 40), group("mob", "peasant", 90, (75, 40), "west"), general="ai"),
        size=(120, 80),
    )


def undisturbed(seconds):
    battle = clash()
    battle.advance(seconds)
    return battle.hash


def signal_after_step(battle, index, tick, number=signal.SIGINT):
    def send(state):
        if state.tick == tick:
            signal.raise_signal(number)

    steps = battle._steps = stepping.Steps(battle._state, 1)
    for each in (steps.usual, steps.whole):
        each.insert(index, stepping.Step(send, battle._state, ()))


@pytest.mark.parametrize(("index", "tick"), [(0, 3), (9, 120), (17, 200), (21, 201)])
def test_ctrl_c_stops_it_at_the_end_of_the_tick_and_it_goes_on_alike(index, tick, tmp_path):
    battle, usual = clash(), signal.getsignal(signal.SIGINT)
    signal_after_step(battle, index, tick)
    with pytest.raises(KeyboardInterrupt):
        battle.advance(30)
    assert battle.time == tick / 10 and signal.getsignal(signal.SIGINT) is usual
    battle.save(tmp_path / "a.save")
    for each in (battle, Battle.load(tmp_path / "a.save")):
        each.advance(30 - each.time)
        assert each.hash == undisturbed(30)


def test_a_users_own_handler_waits_for_the_tick_too():
    def stop(*_):
        raise SystemExit

    battle, usual = clash(), signal.signal(signal.SIGTERM, stop)
    signal_after_step(battle, 12, 150, signal.SIGTERM)
    try:
        with pytest.raises(SystemExit):
            battle.advance(30)
    finally:
        signal.signal(signal.SIGTERM, usual)
    assert battle.hash == undisturbed(15)


def test_ctrl_c_breaks_into_a_controller_that_never_answers():
    class Stuck:
        went_on = False

        def orders(self, view):
            signal.raise_signal(signal.SIGINT)
            self.went_on = True
            return ["all: charge"]

    battle, stuck = clash(), Stuck()
    battle.hand_over({"blue": stuck})
    before = battle.hash
    with pytest.raises(KeyboardInterrupt):
        battle.advance(5)
    assert battle.hash == before and not stuck.went_on


def test_looking_writes_nothing_even_to_scratch():
    battle = clash()
    battle.advance(20)
    arrays = battle._state.w.arrays
    arrays["seen"].fill(1)  # as it may be in mid-tick
    before = {name: array.tobytes() for name, array in arrays.items()}
    battle.view("blue"), battle.outcome(), battle.soldiers(), battle.true_picture()
    assert [name for name, array in arrays.items() if array.tobytes() != before[name]] == []


def test_another_thread_sees_only_whole_ticks_and_changes_nothing():
    alone, hashes = clash(), set()
    for _ in range(401):
        hashes.add(alone.hash)
        alone.advance(0.1)
    battle, seen, done = clash(), set(), threading.Event()

    def look():
        while not done.is_set():
            battle.view("blue"), battle.outcome(), battle.soldiers()
            seen.add(battle.hash)

    with ThreadPoolExecutor() as pool:
        lookers = [pool.submit(look) for _ in range(2)]
        battle.advance(40)
        done.set()
    assert [each.result() for each in lookers] == [None, None]
    assert battle.hash == undisturbed(40) and seen <= hashes and len(seen) > 5


def test_a_controller_may_wait_for_a_thread_that_looks_at_its_battle():
    class Asking:
        def orders(self, view):
            assert pool.submit(battle.view, "blue").result(timeout=60) == view
            return []

    battle = clash()
    battle.hand_over({"blue": Asking()})
    with ThreadPoolExecutor() as pool:
        battle.advance(3)
    assert battle.time == 3


def test_two_threads_that_advance_take_turns():
    battle = clash()
    with ThreadPoolExecutor() as pool:
        list(pool.map(battle.advance, [5] * 4))
    assert battle.hash == undisturbed(20)


@pytest.mark.parametrize("step", [1 / 60, 1 / 30, 0.04, 0.05, 0.25, 1 / 3])
def test_parts_of_a_tick_add_up(step):
    battle = clash()
    for _ in range(round(10 / step)):
        battle.advance(step)
    assert battle.time == 10 and battle.hash == undisturbed(10)


def test_whole_tenths_are_exact_whatever_was_left_over():
    battle = clash()
    for seconds in (0.05, 0.1, 0.1, 0.3):
        battle.advance(seconds)
    assert battle.time == 0.5


@pytest.mark.parametrize("given", ["first-blood", {"side": []}, None])
def test_a_battle_made_from_no_setup_says_what_to_call(given):
    with pytest.raises(InputError, match=r"Battle\.from_scenario"):
        Battle(given)
