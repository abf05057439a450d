"""Counts battles on standard error: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from command.cli.printing.output import note

_LOG_SECONDS = 10


@contextmanager
def counting(total: int, done: int = 0) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each battle."""
    if sys.stderr.isatty():
        yield from _bar(total, done)
    else:
        yield _logger(total, done)


def _bar(total: int, done: int) -> Iterator[Callable[[], None]]:
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(separator=" of "),
        "battles",
        progress.TimeElapsedColumn(),
        "so far,",
        progress.TimeRemainingColumn(),
        "to go",
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=2,
        speed_estimate_period=3600,
    )
    task = bar.add_task("", total=total, completed=done)
    with bar:
        yield lambda: bar.advance(task)


def _logger(total: int, done: int) -> Callable[[], None]:
    last = time.monotonic()

    def advance() -> None:
        nonlocal done, last
        done += 1
        if done == total or time.monotonic() - last >= _LOG_SECONDS:
            last = time.monotonic()
            note(f"{done:,} of {total:,} battles")

    return advance
