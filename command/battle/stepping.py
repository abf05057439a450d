"""Turns the phases of a tick into the calls that run them, on one thread or several."""

import os
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from command.base.jit import direct
from command.battle.state.battle_state import BattleState
from command.battle.tick import EACH_SECOND, KERNEL, SPLIT, TICK, Phase
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.sim.crew import Crew

MOST_THREADS = 64
_FEWEST_FOR_THREADS = 40_000  # soldiers. With fewer, waking a thread costs about what it saves


class Step(NamedTuple):
    run: Callable[[Any], object]
    subject: Any
    phases: tuple[Phase, ...]


class Clock:
    """Turns seconds into whole ticks, and keeps what rounding leaves over."""

    def __init__(self) -> None:
        self._spare = 0.0  # of a tick

    def ticks_in(self, seconds: float) -> int:
        ticks = to_ticks(seconds)
        self._spare += seconds * TICKS_PER_SECOND - ticks
        # Past a half by a margin, so that a call for whole tenths always gets just those.
        owed = round(self._spare) if abs(self._spare) > 0.501 else 0
        self._spare -= owed
        return ticks + owed


def best_threads(state: BattleState) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, len(state.armies)) if state.w.now["people"] >= _FEWEST_FOR_THREADS else 1


class Steps:
    """The calls of an ordinary tick, and of one that ends a second."""

    def __init__(self, state: BattleState, threads: int) -> None:
        threads = min(threads, len(state.armies))
        crew = Crew(state.w, len(state.armies), threads) if threads > 1 else None
        self.whole = list(_steps(state, crew))
        self.usual = [step for step in self.whole if step.phases[0].kind != EACH_SECOND]
        self.running = crew.standing_by if crew else nullcontext  # they are to be made within this


def _steps(state: BattleState, crew: Crew | None) -> Iterator[Step]:
    w = state.w
    for kind, run in groupby((p for p in TICK if p.needs(state.setup)), lambda p: p.kind):
        phases = tuple(run)
        if kind == SPLIT and crew:
            lists = tuple(dict.fromkeys(name for phase in phases for name in phase.fills))
            yield Step(partial(crew.run, [direct(p.run, w) for p in phases]), lists, phases)
        elif kind in (SPLIT, KERNEL):
            yield from (Step(direct(phase.run, w), w, (phase,)) for phase in phases)
        else:
            yield from (Step(phase.run, state, (phase,)) for phase in phases)
