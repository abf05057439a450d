"""Compiles the kernels ahead of a battle, so that the wait can be shown."""

from collections.abc import Callable, Iterator
from typing import Any

import numba
import numpy as np

from command.sim import errands, horizon, seeding, surface, survey
from command.sim.obey import find_arrivals
from command.sim.tick import phases
from command.sim.world import World
from command.terrain import paths

Progress = Callable[[int, int, str], None]


def compile_kernels(progress: Progress | None = None) -> None:
    """Calls `progress(done, total, name)` before each kernel, and once more at the end."""
    jobs = list(_jobs())
    for done, (name, function, arguments) in enumerate(jobs):
        if progress:
            progress(done, len(jobs), name)
        function.compile(arguments)
    if progress:
        progress(len(jobs), len(jobs), "ready")


def _jobs() -> Iterator[tuple[str, Any, tuple[Any, ...]]]:
    world, whole, flag = World._numba_type_, numba.int64, numba.boolean

    def array(dtype: type, dimensions: int) -> Any:
        return numba.typeof(np.zeros((1,) * dimensions, dtype))

    for name, phase in phases(find_arrivals).items():
        yield name, phase, (world,)
    yield "ground", surface.derive_surface, (world,)
    yield "muster", seeding.stand, (world, array(np.int64, 1))
    yield "muster", seeding.seed_clusters, (world, array(np.int64, 1))
    yield "survey", survey.count_truth, (world,)
    yield "survey", survey.survey, (world, whole, whole)
    yield "horizon", horizon.paint_view, (world, whole, whole)
    yield "horizon", horizon.remember_ground, (world, whole)
    yield "staff", errands.voice_call, (world, whole, whole, flag)
    yield "staff", errands.carries, (world, whole, flag)
    yield "staff", errands.sees, (world, whole, whole)
    yield "staff", errands.is_clear, (world, *[whole] * 5)
    yield "staff", errands.bring_on, (world, *[whole] * 3)
    yield "staff", errands.stow, (world, whole)
    grids = (array(np.int32, 2), array(np.int16, 2))
    yield "paths", paths._search, (*grids, *[whole] * 6, array(np.int32, 2))
