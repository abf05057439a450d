"""A sweep as CSV: one row a battle."""

import csv
import io
import json
import unicodedata
from typing import Any

from command.base.errors import printable
from command.trials.sweeps.sweep import Row, Sweep

_COUNTS = ("start", "alive", "killed", "fled", "surrendered")
_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_text(sweep: Sweep) -> str:
    expectations = max(len(variant.expectations) for variant in sweep.variants)
    header = [
        *("seed", *sweep.variants[0].values, "winner", "ending", "seconds"),
        *(f"{side}.{count}" for side in sweep.sides for count in _COUNTS),
        *(f"expect[{index}]" for index in range(expectations)),
        *("hash", "error"),
    ]
    text = io.StringIO()
    # Quoting all text keeps it in one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, _cells(row, sweep.sides, expectations)) for row in sweep.rows())
    return text.getvalue()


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


def _cell(value: Any) -> Any:
    """A value as a cell. Text that would be taken for a formula gets an apostrophe in front."""
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return value
    is_formula = unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_SIGNS)
    return printable(f"'{value}" if is_formula else value)
