"""Fights battles on this machine's cores, through joblib."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager

from joblib import Parallel, cpu_count, delayed

from command.trials.workers.jobs import Job, Run, perform

DIED = "the process that fought it died, perhaps for want of memory"


def fight_here(jobs: Sequence[Job], processes: int | None = None) -> Generator[Run, None, None]:
    """Yields runs as they finish. By default there is a process for each core."""
    processes = min(processes or cpu_count(), len(jobs))
    if processes <= 1:
        yield from map(perform, jobs)
        return
    waiting = {job.number: job for job in jobs}
    while waiting:
        try:
            with closing(_in_workers([*waiting.values()], processes)) as runs:
                for run in runs:
                    del waiting[run.number]
                    yield run
        except BrokenExecutor:
            # One death takes the whole pool with it. Those that were under way are tried alone.
            for number in [*waiting][:processes]:
                yield _run_alone(waiting.pop(number))


def _run_alone(job: Job) -> Run:
    try:
        (run,) = _in_workers([job], 2)  # with 1, joblib would fight it in this process
    except BrokenExecutor:
        return Run(job.number, error=DIED)
    return run


def _in_workers(jobs: Sequence[Job], processes: int) -> Generator[Run, None, None]:
    pool = Parallel(
        processes,
        return_as="generator_unordered",
        batch_size=1,
        initializer=_prepare_worker,
        initargs=(os.getpid(),),
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="joblib")  # of tasks cancelled by an interruption
        with _ignoring_interrupts():
            runs = pool(delayed(perform)(job) for job in jobs)
        yield from runs


@contextmanager
def _ignoring_interrupts() -> Iterator[None]:
    """Ignores Ctrl+C, as will workers that start meanwhile. It is the parent that ends them."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _prepare_worker(parent: int) -> None:
    """Makes a worker ignore Ctrl+C, and exit if its parent is killed."""

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass it on
    if os.name == "posix":
        threading.Thread(target=leave_with_parent, daemon=True).start()
