"""A thread that takes up a job within microseconds, because it waits by spinning.

Waking a thread that sleeps takes a tenth of a millisecond, and a tick would pay that ten times.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np
from numba.extending import intrinsic

from command.base.jit import split_kernel

_GIVEN, _DONE = 0, 16  # counts of jobs, on cache lines of their own
_SPINS = 20_000_000  # some milliseconds' worth, after which the core is left to others
_NAP = 0.0002  # seconds
_LINGER = 30_000  # spins that let the other thread be done with the interpreter


@intrinsic
def _read(_: Any, counts: Any, index: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(counts)(context, builder, arguments[0]).data
        return builder.load_atomic(builder.gep(data, [arguments[1]]), "acquire", 8)

    return counts.dtype(counts, index), build


@split_kernel
def post_and_spin(counts: np.ndarray, mine: int, posted: int, theirs: int, wanted: int) -> bool:
    """Sets one count, and returns whether another soon reaches a number."""
    counts[mine] = posted
    for _ in range(_SPINS):
        if _read(counts, theirs) >= wanted:
            for _ in range(_LINGER):
                _read(counts, theirs)
            return True
    return False


class Helper:
    """What the threads write is put in order by the interpreter's lock, which each then takes."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(1, "helper")
        self._counts = np.zeros(2 * _DONE, np.int64)
        self._offered: list[Callable[[], None]] = []  # for whichever thread takes it first
        self._given = self._taken = 0
        self._dismissed = False
        self._serving: Future[None] = Future()

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        """Jobs can be given only within this. Outside it the thread sleeps."""
        self._counts[:] = self._given = self._taken = 0
        self._dismissed, self._offered = False, []
        self._serving = self._pool.submit(self._serve)
        try:
            yield
        finally:
            self._dismissed, self._counts[_GIVEN] = True, self._given + 1
            self._serving.result()

    def begin(self, job: Callable[[], None]) -> None:
        self._offered.append(job)
        self._counts[_GIVEN] = self._given = self._given + 1

    def finish(self) -> None:
        """Waits for the job, or does it if the thread has had no core. Raises whatever it did."""
        if job := self._take():
            job()
            return
        self._taken += 1
        if not post_and_spin(self._counts, _GIVEN, self._given, _DONE, self._taken):
            while self._counts[_DONE] < self._taken and not self._serving.done():
                time.sleep(_NAP)
        if self._serving.done():
            self._serving.result()

    def _take(self) -> Callable[[], None] | None:
        try:
            return self._offered.pop()
        except IndexError:
            return None

    def _serve(self) -> None:
        done, seen, in_time = 0, 0, True
        while not self._dismissed:
            # One that came too late is short of a core, and spinning would only take the other's.
            if not (in_time and post_and_spin(self._counts, _DONE, done, _GIVEN, seen + 1)):
                while self._counts[_GIVEN] <= seen:
                    time.sleep(_NAP)
            seen, job = int(self._counts[_GIVEN]), self._take()
            in_time = job is not None
            if job:
                job()
                done += 1
