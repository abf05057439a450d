"""What an experiment is: a seeded trial, and the rows of the table that its runs decide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

Verdict = tuple[str, bool]  # what was measured, in words, and whether it meets the target


class Unavailable(Exception):
    """A study needs a file that this machine lacks, or results that have not been measured."""


@dataclass(frozen=True)
class Row:
    what: str
    target: str
    judge: Callable[[list[Any]], Verdict]


@dataclass(frozen=True)
class Study:
    name: str
    method: str
    trial: Callable[[int], Any] | None  # given the number of the run; None if the study pools
    runs: int
    rows: Sequence[Row]
    cases: int = 1  # run n is case n % cases, so a shortened study keeps whole sets of them
    tally: Callable[[list[Any]], Any] | None = None  # what to keep of the runs, for pooling
    pools: Sequence[str] = ()  # the studies whose tallies its rows judge, in place of runs

    def runs_at(self, share: float) -> int:
        return self.cases * max(1, round(self.runs * share / self.cases))


def bounded(
    what: str,
    key: str,
    least: float | None = None,
    most: float | None = None,
    form: str = "{:.0f}",
) -> Row:
    """A row that holds when `key` is within the limits in every run. None there means never."""

    def judge(runs: list[dict[str, float | None]]) -> Verdict:
        values = [value for run in runs if (value := run[key]) is not None]
        if len(values) < len(runs):
            return f"never, in {len(runs) - len(values)} of {len(runs)} runs", False
        low, high = min(values), max(values)
        met = (least is None or low >= least) and (most is None or high <= most)
        return _span(form.format(low), form.format(high)), met

    if least is None or most is None:
        target = (
            f"at most {form.format(most)}" if least is None else f"at least {form.format(least)}"
        )
    else:
        target = _span(form.format(least), form.format(most))
    return Row(what, target, judge)


def always(what: str, key: str) -> Row:
    """A row that holds when `key` is true in every run."""

    def judge(runs: list[dict[str, bool]]) -> Verdict:
        held = sum(bool(run[key]) for run in runs)
        return f"{held} of {len(runs)} runs", held == len(runs)

    return Row(what, "always", judge)


def wins(what: str, side: str, least: float) -> Row:
    """A row over trials that return the winner's name. A draw is not a win."""

    def judge(winners: list[str | None]) -> Verdict:
        share = winners.count(side) / len(winners)
        return f"{100 * share:.3g}%", share >= least

    return Row(what, f"at least {least:.0%}", judge)


def _span(low: str, high: str) -> str:
    if low == high:
        return low
    number, _, unit = low.partition(" ")
    return f"{number if unit else low.removesuffix('%')}–{high}"
