"""Fights battles with no screen, and shows progress on standard error."""

import sys
import time
from functools import cache

from command.battle.battle import Battle
from command.battle.setup import Setup
from command.battle.warmup import compile_kernels
from command.cli.output import show_status
from command.cli.summary import clock

_STRIDE_SECONDS = 10
_PATIENCE_SECONDS = 2  # loading compiled code takes less than this


@cache
def compile_with_progress() -> None:
    started, announced = time.monotonic(), False

    def progress(done: int, total: int, name: str) -> None:
        nonlocal announced
        if not announced and time.monotonic() - started > _PATIENCE_SECONDS:
            announced = True
            print("Compiling the simulation. Later starts skip this.", file=sys.stderr, flush=True)
        show_status(f"{'Compiling' if announced else 'Loading'} {done}/{total}: {name}")

    try:
        compile_kernels(progress)
    finally:
        show_status("")


def fight(setup: Setup, until_judged: bool = False) -> Battle:
    """Runs to the end; or, with `until_judged`, only until every expectation is settled."""
    compile_with_progress()
    battle = Battle(setup)
    try:
        while not battle.over and not (until_judged and _all_judged(battle)):
            show_status(f"{setup.name}  {clock(battle.time)} of at most {clock(setup.duration)}")
            battle.advance(_STRIDE_SECONDS)
    finally:
        show_status("")
    return battle


def _all_judged(battle: Battle) -> bool:
    if not battle.setup.expectations:
        return False
    return all(result["passed"] is not None for result in battle.outcome()["expectations"])
