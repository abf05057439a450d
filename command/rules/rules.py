"""Loads the rule tables and lays a user's overrides on them.

The shipped tables are their own schema: a key's default gives its type, and its unit its limits.
"""

import copy
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from command.base.errors import InputError, raise_any, suggest
from command.rules.additions import put_back, set_aside
from command.rules.lint import (
    MOST_ENTRIES,
    check_catalogues,
    check_value,
    own_spelling,
    respell_gear,
)
from command.rules.released import CATALOGUES, Tables
from command.rules.retired import without_retired

_MOST_PROBLEMS = 100


class Rules:
    """The rules of one battle, in the tables' own units.

    `rules.morale.enabled` reads a plain table; `rules.troops["archer"].weapon` a catalogue.
    """

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        for name, table in tables.items():
            listed = all(isinstance(entry, dict) for entry in table.values())
            entries = {key: _namespace(entry) for key, entry in table.items()}
            setattr(self, name, entries if listed else SimpleNamespace(**entries))

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"no rule table is called {name!r}")


def load_rules(overrides: Mapping[str, Any] | None = None) -> Rules:
    """The shipped rules with overrides. Each error's place is a dotted key: `morale.enabled`."""
    tables = copy.deepcopy(_shipped_tables())
    problems: list[InputError] = []
    overrides = without_retired(overrides or {}, tables, problems)
    additions = set_aside(tables)
    _overlay(tables, overrides, "", additions, problems)
    raise_any(problems)
    put_back(tables, additions)
    respell_gear(tables)
    raise_any(check_catalogues(tables))
    return Rules(tables)


def _namespace(value: Any) -> Any:
    return SimpleNamespace(**value) if isinstance(value, dict) else value


@cache
def _shipped_tables() -> Tables:
    tables: Tables = {}
    for path in sorted((Path(__file__).parent / "tables").glob("*.toml")):
        tables |= tomllib.loads(path.read_text(encoding="utf-8"))
    for table in tables.values():
        for name, entry in table.items():
            if isinstance(entry, dict) and "like" in entry:
                table[name] = table[entry.pop("like")] | entry
    return tables


def _overlay(
    table: dict[str, Any],
    changes: Mapping[str, Any],
    path: str,
    additions: Tables,
    problems: list[InputError],
) -> None:
    for key, value in changes.items():
        if len(problems) >= _MOST_PROBLEMS:
            return
        place = f"{path}.{key}" if path else key
        if path in CATALOGUES and isinstance(value, Mapping):
            value = _start_entry(table, additions[path], key, dict(value), place, problems)
        if key not in table and key in additions.get(path, ()):
            remedy = f'Start it with {place}.like = "{key}".'
            problems.append(InputError("this is a table, not a single value", place, remedy))
        elif key not in table:
            problems.append(InputError("there is no such rule", place, suggest(key, table)))
        elif not isinstance(table[key], dict):
            try:
                table[key] = check_value(key, value, table[key])
            except InputError as error:
                problems.append(error.at(place))
        elif key in CATALOGUES and isinstance(value, Mapping) and len(value) > MOST_ENTRIES:
            cause = f"{len(value):,} entries are too many"
            problems.append(InputError(cause, place, f"Keep to {MOST_ENTRIES}."))
        elif isinstance(value, Mapping):
            _overlay(table[key], value, place, additions, problems)
        else:
            remedy = f"Set one of its keys, such as {place}.{next(iter(table[key]))}."
            problems.append(InputError("this is a table, not a single value", place, remedy))


def _start_entry(
    catalogue: dict[str, Any],
    additions: dict[str, Any],
    name: str,
    changes: dict[str, Any],
    place: str,
    problems: list[InputError],
) -> dict[str, Any]:
    """Starts an entry as a copy of its `like`, or of the catalogue's first; returns the rest."""
    models, usual = additions | catalogue, name if name in catalogue else next(iter(catalogue))
    model = own_spelling(changes.pop("like", usual), models)
    if not isinstance(model, str) or model not in models:
        remedy = suggest(str(model), models)
        problems.append(InputError(f"there is no {model!r} to copy", f"{place}.like", remedy))
        model = next(iter(catalogue))
    catalogue[name] = dict(models[model])
    if model != name and "plural" in catalogue[name]:
        catalogue[name]["plural"] = name[:-3] + "men" if name.endswith("man") else name + "s"
    return changes
