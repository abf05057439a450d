"""Compiles the kernels ahead of a battle, so that the wait can be shown."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import numba
import numpy as np

from command.base.cache_folder import writable_cache
from command.base.helper import post_and_spin
from command.base.jit import require_compiler
from command.base.kernel_cache import PACKAGE_PARENT, is_cached
from command.battle.observing import sampling
from command.battle.tick import KERNEL, SPLIT, TICK
from command.general.estimates import playout
from command.sim import staff
from command.sim.senses import census, field_of_view, signs, spotting, survey
from command.sim.senses.obey import find_arrivals
from command.sim.state import redrawing, seeding, surface
from command.sim.state.world import World
from command.terrain import paths

Progress = Callable[[int, int, str], None]
_AS_HELPER = "--as-helper"


def compile_kernels(progress: Progress | None = None) -> None:
    """Calls `progress(done, total, name)` before each kernel, and once more at the end."""
    require_compiler()
    jobs = list(_jobs())
    missing = sum(not is_cached(function, arguments) for _, function, arguments in jobs)
    with _second_compiler() if missing > 1 and (os.cpu_count() or 1) > 1 else nullcontext():
        for done, (name, function, arguments) in enumerate(jobs):
            if progress:
                progress(done, len(jobs), name)
            function.compile(arguments)
    if progress:
        progress(len(jobs), len(jobs), "ready")


@contextmanager
def _second_compiler() -> Iterator[None]:
    """Another process fills the cache from the far end of the list, and the two meet."""
    environment = os.environ | {
        "COMMAND_CACHE_DIR": str(writable_cache()),
        "PYTHONPATH": str(PACKAGE_PARENT),
    }
    quiet = subprocess.DEVNULL
    try:
        # -P: nothing is imported from whatever folder the game was started in.
        command = [sys.executable, "-P", "-m", __name__, _AS_HELPER]
        helper = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        )
    except OSError:
        yield
        return
    with helper:
        try:
            yield
        finally:
            helper.kill()


def _end_with_parent() -> None:
    """The pipe closes however the process that started this one ends, even if it is killed."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def _jobs() -> Iterator[tuple[str, Any, tuple[Any, ...]]]:
    world, whole, flag = World._numba_type_, numba.int64, numba.boolean

    def array(dtype: type, dimensions: int) -> Any:
        return numba.typeof(np.zeros((1,) * dimensions, dtype))

    yield from ((each.name, each.run, (world,)) for each in TICK if each.kind in (KERNEL, SPLIT))
    yield "threads", post_and_spin, (array(np.int64, 1), *[whole] * 4)
    yield "layout", find_arrivals, (world,)
    yield "timeline", census.take_census, (world, array(np.int64, 2), array(np.int32, 2))
    squares = array(np.bool_, 2)
    yield "ground", redrawing.mark_errors, (world, whole, squares)
    yield "ground", redrawing.redraw, (world, whole, world, squares, squares)
    yield "ground", surface.derive_part, (world, *[whole] * 4)
    yield "muster", seeding.stand, (world, array(np.int64, 1))
    yield "muster", seeding.seed_clusters, (world, array(np.int64, 1))
    yield "survey", survey.count_truth, (world, array(np.int64, 1))
    yield "survey", survey.survey, (world, whole, whole)
    yield "survey", signs.place_standards, (world, array(np.int64, 2))
    yield "survey", signs.sight_standards, (world, whole, whole, array(np.int64, 2))
    yield "survey", signs.read_bearings, (world, whole, array(np.int64, 2))
    yield "horizon", field_of_view.paint_view, (world, whole, whole)
    yield "horizon", field_of_view.remember_ground, (world, whole, array(np.int32, 2), whole)
    yield "staff", staff.voice_call, (world, whole, whole, flag)
    yield "staff", staff.carries, (world, whole, flag)
    yield "staff", staff.sees, (world, whole, whole)
    yield "staff", staff.is_clear, (world, *[whole] * 5)
    yield "staff", staff.sees_box, (world, *[whole] * 5)
    yield "staff", staff.keep_in_hand, (world, array(np.intp, 1), *[whole] * 3, array(np.intp, 1))
    yield "staff", staff.aim_rider, (world, *[whole] * 4)
    yield "staff", staff.goal_of_rider, (world, whole)
    places = array(np.int64, 1)
    yield "staff", staff.mark_in_sight, (world, *[whole] * 3, places, places, array(np.bool_, 1))
    yield "staff", staff.list_surprises, (world, *[whole] * 3, flag, array(np.int64, 2))
    yield "staff", staff.bring_on, (world, *[whole] * 3)
    yield "staff", staff.stow, (world, whole)
    yield "staff", spotting.any_sees, (world, array(np.int64, 1), whole, whole)
    yield "recorder", sampling.sample, (world, array(np.int16, 2), array(np.int16, 1), flag)
    model = (numba.typeof(np.zeros(1, each)) for each in (playout.BODY, playout.NUMBERS))
    yield "general", playout.play_out, (next(model), *[array(np.float64, 2)] * 2, next(model))
    grids = (array(np.int32, 2), array(np.int16, 2))
    yield "paths", paths._search, (*grids, *[whole] * 6, array(np.int32, 2))


if __name__ == "__main__":
    if _AS_HELPER in sys.argv:
        threading.Thread(target=_end_with_parent, daemon=True).start()
    for _, kernel, signature in reversed(list(_jobs())):
        kernel.compile(signature)
