"""A scenario as a test: each expectation judged at its seed, or over many."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from command.scenario.setup import Expect
from command.trials.workers.jobs import Job, Run
from command.trials.workers.variants import Variant

Engine = Callable[[Sequence[Job]], Iterable[Run]]


@dataclass
class Finding:
    """How one expectation fared over its seeds."""

    expect: Expect
    held: int = 0
    misses: dict[int, dict[str, Any]] = field(default_factory=dict)  # its result, by seed

    @property
    def seeds(self) -> int:
        return self.expect.seeds or 1

    @property
    def passed(self) -> bool:
        # Rounded first, because 0.07 * 100 is a little over 7.
        return self.held >= math.ceil(round(self.expect.rate * self.seeds, 6))


@dataclass
class Examination:
    """The result of testing one scenario."""

    variant: Variant
    findings: list[Finding]
    errors: dict[int, str] = field(default_factory=dict)  # of battles that could not be fought

    @property
    def passed(self) -> bool:
        return not self.errors and all(finding.passed for finding in self.findings)

    def failures(self) -> dict[int, float]:
        """Each failed expectation's lowest failing seed, and when the last failed in it."""
        moments: dict[int, float] = {}
        for finding in self.findings:
            if finding.misses and not finding.passed:
                seed = min(finding.misses)
                moments[seed] = max(moments.get(seed, 0), finding.misses[seed]["time"])
        return moments


def examine(variant: Variant, engine: Engine) -> Examination:
    """Tests every expectation. They share their battles, each of which stops once it answers."""
    findings = [Finding(expect) for expect in variant.expectations]
    seeds = variant.seeds(max((finding.seeds for finding in findings), default=1))
    jobs = [
        Job(n, variant.parcel, seed, tuple(i for i, f in enumerate(findings) if n < f.seeds))
        for n, seed in enumerate(seeds)
    ]
    examination = Examination(variant, findings)
    for run in engine(jobs):
        job = jobs[run.number]
        if not run.outcome:
            examination.errors[job.seed] = run.error
            continue
        for index in job.until:
            if (result := run.outcome["expectations"][index])["passed"]:
                findings[index].held += 1
            else:
                findings[index].misses[job.seed] = result
    return examination
