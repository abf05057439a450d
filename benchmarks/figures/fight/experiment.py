"""A study whose every run fights each variant of one layout, and the rows that compare them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import mean, median

from benchmarks.figures.frame import FACINGS
from benchmarks.figures.staging import Table
from benchmarks.figures.study import Row, Study, Verdict
from command import Battle

RUNS = 13 * FACINGS

Runs = list[dict[str, Table]]  # for each run, what was measured in each variant


@dataclass(frozen=True)
class Experiment:
    stage: Callable[[int, str], Battle]  # given a seed and a variant; its first orders are given
    drive: Callable[[Battle], Table]  # runs it on, gives any later orders, and measures it
    variants: Sequence[str]  # the control is the last

    def __call__(self, run: int) -> dict[str, Table]:
        return {variant: self.drive(self.stage(run, variant)) for variant in self.variants}


def study(name: str, method: str, experiment: Experiment, *rows: Row) -> Study:
    def wins_by_facing(runs: Runs) -> Table:
        tally = {"straight": [0, 0], "diagonal": [0, 0]}
        for number, run in enumerate(runs):
            counts = tally["diagonal" if number % 2 else "straight"]
            for variant in experiment.variants[:-1]:
                if "won" in run[variant]:
                    counts[0] += run[variant]["won"]
                    counts[1] += 1
        return tally

    return Study(f"fight-{name}", method, experiment, RUNS, rows, FACINGS, wins_by_facing)


def share(runs: Runs, variant: str, key: str) -> float:
    """The mean over the runs: for something true or false, the share in which it is true."""
    return mean(float(run[variant][key]) for run in runs)


def median_of(runs: Runs, variant: str, key: str) -> float:
    """The median over the runs. One in which there was nothing to measure counts as 0."""
    return median([run[variant][key] or 0.0 for run in runs] or [0.0])


def _words(runs: Runs, variant: str, key: str) -> str:
    drawn = share(runs, variant, "undecided") if key == "won" else 0
    return f"{share(runs, variant, key):.0%}" + f" ({drawn:.0%} undecided)" * bool(drawn)


def rate(
    what: str,
    key: str,
    variant: str,
    control: str | None,
    least: float | None = None,
    under: float | None = None,
) -> Row:
    """A row for the mean of `key` in one variant, with the control's shown beside it."""

    def judge(runs: Runs) -> Verdict:
        value, words = share(runs, variant, key), _words(runs, variant, key)
        if control:
            words += f"; {control}, {_words(runs, control, key)}"
        return words, (least is None or value >= least) and (under is None or value < under)

    if least is not None and under is not None:
        return Row(what, f"{100 * least:.0f}–{under:.0%}", judge)
    return Row(what, f"under {under:.0%}" if least is None else f"at least {least:.0%}", judge)


def gain(what: str, key: str, variant: str, control: str, points: int) -> Row:
    """A row for how many points more often `key` holds in one variant than in another."""

    def judge(runs: Runs) -> Verdict:
        more = round(100 * (share(runs, variant, key) - share(runs, control, key)), 6)
        both = f"{_words(runs, variant, key)}; {control}, {_words(runs, control, key)}"
        return f"{more:+.0f} points: {both}", more >= points

    return Row(what, f"{points:+} points or more", judge)
