"""Sums up a sweep: rates with their intervals, and spreads."""

import statistics
from collections import Counter
from collections.abc import Sequence
from typing import Any

from command.base.rates import CONFIDENCE, wilson_interval
from command.scenario.setup import Expect
from command.trials.sweeps.sweep import Sweep
from command.trials.workers.variants import Variant

FORMAT = 1

Figures = dict[str, Any]


def document(sweep: Sweep) -> Figures:
    """What `sweep --json` prints."""
    runs = [
        row.outcome | ({"set": row.variant.values} if row.variant.changes else {})
        for row in sweep.rows()
        if row.outcome
    ]
    return {"format": FORMAT, "runs": runs, "summary": summarise(sweep)}


def summarise(sweep: Sweep) -> Figures:
    return {
        "name": sweep.variants[0].name,
        "first_seed": sweep.seeds[0],
        "seeds": len(sweep.seeds),
        "confidence": CONFIDENCE,
        "variants": [
            _of_variant(variant, [row.outcome for row in sweep.rows(index) if row.outcome])
            for index, variant in enumerate(sweep.variants)
        ],
        "failures": [
            {"seed": row.seed, "set": row.variant.values, "error": row.error}
            for row in sweep.rows()
            if not row.outcome
        ],
    }


def _of_variant(variant: Variant, outcomes: Sequence[Figures]) -> Figures:
    figures: Figures = {"set": variant.values, "battles": len(outcomes)}
    if not outcomes:
        return figures
    winners = Counter(outcome["winner"] for outcome in outcomes)
    return figures | {
        "sides": {
            side: _of_side([outcome["sides"][side] for outcome in outcomes], winners[side])
            for side in variant.sides
        },
        "draws": rate(winners[None], len(outcomes)),
        "endings": dict(Counter(outcome["ending"] for outcome in outcomes).most_common()),
        "seconds": spread([outcome["seconds"] for outcome in outcomes]),
        "expectations": [
            _of_expectation(index, expect, outcomes)
            for index, expect in enumerate(variant.expectations)
        ],
    }


def _of_side(tallies: Sequence[Figures], wins: int) -> Figures:
    return {
        "wins": rate(wins, len(tallies)),
        "killed": spread([tally["killed"] for tally in tallies]),
        "lost": spread([t["killed"] + t["fled"] + t["surrendered"] for t in tallies]),
    }


def _of_expectation(index: int, expect: Expect, outcomes: Sequence[Figures]) -> Figures:
    missed = [each["seed"] for each in outcomes if not each["expectations"][index]["passed"]]
    return {
        "that": expect.that,
        "held": rate(len(outcomes) - len(missed), len(outcomes)),
        "failing_seed": min(missed, default=None),
    }


def rate(count: int, total: int) -> Figures:
    interval = [round(end, 4) for end in wilson_interval(count, total)]
    return {"count": count, "rate": round(count / total, 4), "interval": interval}


def spread(values: Sequence[float]) -> Figures:
    several = len(values) > 1
    deciles = statistics.quantiles(values, n=10, method="inclusive") if several else [*values] * 9
    figures = {
        "min": min(values),
        "p10": deciles[0],
        "median": deciles[4],
        "p90": deciles[8],
        "max": max(values),
        "mean": statistics.fmean(values),
        "sd": statistics.stdev(values) if several else 0.0,
    }
    return {name: round(float(figure), 2) for name, figure in figures.items()}
