"""Tables as CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
import math
import unicodedata
from collections.abc import Iterable
from typing import Any

from command.base.errors import printable

_FORMULA_SIGNS = ("=", "+", "-", "@")


def as_csv(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    # Quoting all text keeps it in one cell where a spreadsheet splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, header))
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: Any) -> Any:
    """A value as a cell. Text that would be taken for a formula gets an apostrophe in front."""
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, str):
        return None if isinstance(value, float) and math.isnan(value) else value
    is_formula = unicodedata.normalize("NFKC", value).lstrip().startswith(_FORMULA_SIGNS)
    return printable(f"'{value}" if is_formula else value)
