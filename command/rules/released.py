"""The rules of the first release, against which its scenarios and saves were written."""

import json
from functools import cache
from pathlib import Path
from typing import Any

Tables = dict[str, dict[str, Any]]

# Lists of named entries, to which users may add.
CATALOGUES = ("troops", "weapons", "armours", "shields", "mounts")


@cache
def first_defaults() -> Tables:
    """The tables that decide a fight, as format 1 had them. Callers must not change them."""
    path = Path(__file__).with_name("defaults") / "format-1.json"
    tables: Tables = json.loads(path.read_text(encoding="utf-8"))
    return tables
