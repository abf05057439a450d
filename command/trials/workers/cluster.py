"""Fights battles on a dask.distributed cluster, which gives a lost worker's jobs to the others."""

import logging
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from itertools import islice
from threading import Thread
from typing import Any

from command.base.errors import InputError
from command.base.release import release_digest
from command.trials.workers.jobs import Job, Run, perform_as
from command.trials.workers.local import DIED

CONNECT_SECONDS = 10
_LOOK_SECONDS = 2
_JOBS_A_THREAD = 3  # sent ahead: enough to keep it busy, and few enough that maps do not pile up
_INSTALL = "pip install 'dask[distributed]'"


def fight_on_cluster(
    jobs: Sequence[Job], address: str, most: int | None, note: Callable[[str], None]
) -> Generator[Run, None, None]:
    """Yields runs as they finish. No more than `most` jobs are on the cluster at once."""
    try:
        with _connected(address) as client:
            yield from _feed(client, iter(jobs), most, note)
    except InputError as error:
        raise error.at(f"--scheduler {address}") from None


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("dask.distributed is not installed", remedy=f"Run {_INSTALL}.") from None
    remedy = "Give the address that `dask scheduler` printed, such as tcp://HOST:8786."
    if not address.strip():  # with which dask would start a cluster of its own
        raise InputError("the address is empty", remedy=remedy)
    logger = logging.getLogger("distributed.client")  # it logs tracebacks of what is said here
    level = logger.level
    logger.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = _in_time(Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            cause = f"no scheduler answers there ({str(error) or 'timed out'})"
            raise InputError(cause, remedy=remedy) from None
        try:
            yield client
        finally:
            with suppress(OSError):
                client.close()
    finally:
        logger.setLevel(level)


def _in_time(connect: Callable[..., Any], address: str, **options: Any) -> Any:
    """Calls `connect` with a timeout. Dask's own misses a server that accepts and says nothing."""
    result: Future[Any] = Future()

    def attempt() -> None:
        try:
            result.set_result(connect(address, **options))
        except Exception as error:
            result.set_exception(error)

    Thread(target=attempt, daemon=True).start()
    return result.result(CONNECT_SECONDS * 1.5)


def _feed(
    client: Any, jobs: Iterator[Job], most: int | None, note: Callable[[str], None]
) -> Iterator[Run]:
    from distributed import wait

    sent: dict[Any, Job] = {}
    had_workers = True
    while True:
        try:
            threads = sum(client.nthreads().values())
            if had_workers and not threads:
                note("Waiting for a worker to join the cluster.")
            had_workers = bool(threads)
            room = (most or _JOBS_A_THREAD * max(threads, 1)) - len(sent)
            for job in islice(jobs, max(room, 0)):
                sent[client.submit(perform_as, release_digest(), job, pure=False)] = job
            if not sent:
                return
            with client.as_current(), suppress(TimeoutError):
                wait([*sent], _LOOK_SECONDS, "FIRST_COMPLETED")
        except Exception:  # dask has many ways to say so, the plain Exception among them
            raise _lost() from None
        for future in [future for future in sent if future.done()]:
            yield _collect(future, sent.pop(future))


def _collect(future: Any, job: Job) -> Run:
    from distributed import KilledWorker

    try:
        run: Run = future.result()
    except KilledWorker:
        return Run(job.number, error=DIED)
    except (CancelledError, OSError):
        raise _lost() from None
    except Exception as error:  # not the battle's own, which come back inside the Run
        remedy = "Install this release of command-battle for the scheduler and every worker."
        raise InputError(f"the cluster cannot fight it ({error})", remedy=remedy) from None
    return run


def _lost() -> InputError:
    return InputError("the scheduler stopped answering", remedy="Start it again.")
