"""Fights battles with no screen, and shows progress on standard error."""

import time
from functools import cache

from command.base.words import clock
from command.battle.battle import Battle, Generals
from command.battle.warmup import compile_kernels
from command.cli.printing.output import note, show_status, status_line
from command.recording.recorder import Recorder
from command.scenario.setup import Setup
from command.trials.workers.jobs import fight_out

_PATIENCE_SECONDS = 2  # loading compiled code takes less than this


@cache
def compile_with_progress() -> None:
    started, announced = time.monotonic(), False

    def progress(done: int, total: int, name: str) -> None:
        nonlocal announced
        if not announced and time.monotonic() - started > _PATIENCE_SECONDS:
            announced = True
            note("Compiling the simulation. Later starts skip this.")
        show_status(f"{'Compiling' if announced else 'Loading'} {done}/{total}: {name}")

    with status_line():
        compile_kernels(progress)


def fight(setup: Setup, record: bool = False, generals: Generals | None = None) -> Battle:
    compile_with_progress()
    battle = Battle(setup, generals)
    if record:
        Recorder(battle)
    with status_line():
        fight_out(battle, watch=show_clock)
    return battle


def show_clock(battle: Battle) -> None:
    setup = battle.setup
    show_status(f"{setup.name}  {clock(battle.time)} of at most {clock(setup.duration)}")
