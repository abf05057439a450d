"""A sweep as CSV: one row a battle."""

from typing import Any

from command.base.spreadsheet import as_csv
from command.trials.sweeps.sweep import Row, Sweep

_COUNTS = ("start", "alive", "killed", "fled", "surrendered")


def csv_text(sweep: Sweep) -> str:
    expectations = max(len(variant.expectations) for variant in sweep.variants)
    header = [
        *("seed", *sweep.variants[0].values, "winner", "ending", "seconds"),
        *(f"{side}.{count}" for side in sweep.sides for count in _COUNTS),
        *(f"expect[{index}]" for index in range(expectations)),
        *("hash", "error"),
    ]
    return as_csv(header, (_cells(row, sweep.sides, expectations) for row in sweep.rows()))


def _cells(row: Row, sides: list[str], expectations: int) -> list[Any]:
    outcome = row.outcome or {"sides": {}, "expectations": []}
    held = [int(bool(result["passed"])) for result in outcome["expectations"]]
    return [
        *(row.seed, *row.variant.values.values()),
        *map(outcome.get, ("winner", "ending", "seconds")),
        *(outcome["sides"].get(side, {}).get(count) for side in sides for count in _COUNTS),
        *(*held, *[None] * (expectations - len(held))),
        *(outcome.get("hash"), row.error),
    ]
