"""A sweep: every variant of a scenario at every seed, and what has come of each so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from command.base.errors import InputError
from command.trials.sweeps.journal import Journal
from command.trials.workers.jobs import Job, Run
from command.trials.workers.variants import Variant

MOST_BATTLES = 100_000


@dataclass(frozen=True)
class Row:
    variant: Variant
    seed: int
    outcome: dict[str, Any] | None
    error: str


class Sweep:
    """The battles of a sweep and their results. They are numbered by seed, and then by variant."""

    def __init__(
        self, variants: Sequence[Variant], seeds: int, journal: Journal, with_orders: bool
    ) -> None:
        self.total = seeds * len(variants)
        if self.total > MOST_BATTLES:
            cause = f"{self.total:,} battles are too many"
            raise InputError(cause, "--seeds", f"Keep to {MOST_BATTLES:,} in one sweep.")
        self.variants, self.seeds = variants, variants[0].seeds(seeds)
        self.sides = [*dict.fromkeys(side for variant in variants for side in variant.sides)]
        self.kept = 0  # battles that the journal holds
        self._journal = journal
        self._with_orders = with_orders  # they are most of an outcome's size
        self._runs: dict[int, Run] = {}

    def resume(self) -> None:
        for index in range(len(self.variants)):
            for outcome in self._journal.read(index):
                if outcome["seed"] in self.seeds:
                    number = self.seeds.index(outcome["seed"]) * len(self.variants) + index
                    self._hold(Run(number, outcome))
        self.kept = len(self._runs)

    def waiting(self) -> list[Job]:
        places = {n: self._place(n) for n in range(self.total) if n not in self._runs}
        return [Job(number, variant.parcel, seed) for number, (variant, seed) in places.items()]

    def add(self, run: Run) -> None:
        """Records a run. It counts even if the journal cannot keep it, which raises OSError."""
        self._hold(run)
        if run.outcome:
            self._journal.add(run.number % len(self.variants), run.outcome)
            self.kept += 1

    def rows(self, variant: int | None = None) -> Iterator[Row]:
        """The battles of a finished sweep: all, or one variant's."""
        step = 1 if variant is None else len(self.variants)
        for number in range(variant or 0, self.total, step):
            run = self._runs[number]
            yield Row(*self._place(number), run.outcome, run.error)

    def _place(self, number: int) -> tuple[Variant, int]:
        seed, variant = divmod(number, len(self.variants))
        return self.variants[variant], self.seeds[seed]

    def _hold(self, run: Run) -> None:
        if run.outcome and not self._with_orders:
            run = Run(run.number, run.outcome | {"orders": []})
        self._runs[run.number] = run
