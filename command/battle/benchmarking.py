"""The few things that the benchmark needs from inside a battle."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np

from command.battle.battle import Battle
from command.battle.stepping import Step, Steps
from command.battle.tick import TICK
from command.sim.staff import voice_call
from command.sim.state.codes import ROUTING

_HORN_SPACING = 400  # metres


def living_and_fighting(battle: Battle) -> tuple[int, int]:
    """How many soldiers are on the field, and how many have a foe."""
    w = battle._state.w
    men = w.men[: w.now["people"]]
    return int((men["state"] <= ROUTING).sum()), int((men["foe"] >= 0).sum())


def echo_along_the_front(battle: Battle, side: int) -> None:
    """Has other horns take up the last call, since a front of kilometres is beyond any one."""
    state = battle._state
    rows = np.flatnonzero(state.w.men["side"][: state.w.now["people"]] == side)
    along = state.ys[rows] - state.ys[state.commander(side)]
    posts = (along + _HORN_SPACING // 2) // _HORN_SPACING
    for post, first in zip(*np.unique(posts, return_index=True), strict=True):
        if post != 0:
            voice_call(state.w, int(rows[first]), int(state.w.now["calls"]) - 1, True)


def watch_phases(battle: Battle, record: Callable[[str, float], None]) -> None:
    """Has each phase's name and wall seconds recorded. Those that threads run as one, share one."""

    def timed(step: Step) -> Step:
        name = "+".join(phase.name for phase in step.phases)

        def run(subject: Any) -> None:
            started = time.perf_counter()
            step.run(subject)
            record(name, time.perf_counter() - started)

        return step._replace(run=run)

    steps = battle._steps = Steps(battle._state, battle.threads)
    steps.usual, steps.whole = [*map(timed, steps.usual)], [*map(timed, steps.whole)]


def time_phases(battle: Battle, seconds: float) -> dict[str, float]:
    """Runs on, and returns the wall seconds that each phase took."""
    totals = dict.fromkeys((phase.name for phase in TICK), 0.0) if battle.threads == 1 else {}
    watch_phases(battle, lambda name, took: totals.update({name: totals.get(name, 0) + took}))
    battle.advance(seconds)
    return totals
