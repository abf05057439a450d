"""Rule keys that have been retired. Each is still accepted, and sets its successor, if any."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from command.base.errors import InputError
from command.rules.lint import check_value, limits_of
from command.rules.released import Tables, first_defaults

Key = tuple[str, ...]
EVERY = "*"


@dataclass(frozen=True)
class Retired:
    key: Key
    default: Any  # which gives its type
    successor: Key | None
    times: float

    @property
    def fate(self) -> str:
        return f"sets {'.'.join(self.successor)}" if self.successor else "no longer acts"


@cache
def retired_rules() -> tuple[Retired, ...]:
    return parse_retired(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def parse_retired(text: str) -> tuple[Retired, ...]:
    def parsed(dotted: str, entry: dict[str, Any]) -> Retired:
        key, successor = tuple(dotted.split(".")), entry.get("successor")
        default = entry["default"] if "default" in entry else _default(first_defaults(), key)
        return Retired(key, default, successor and (*successor.split("."),), entry.get("times", 1))

    return tuple(parsed(*each) for each in tomllib.loads(text).items())


def retired_in(overrides: Mapping[str, Any]) -> Iterator[tuple[Key, Any, Retired]]:
    """Each retired key that is given, with its value."""
    for rule in retired_rules():
        for key, value in _matches(overrides, rule.key):
            yield key, value, rule


def without_retired(
    overrides: Mapping[str, Any], shipped: Tables, problems: list[InputError]
) -> Mapping[str, Any]:
    """The same overrides in today's keys. A successor that is given itself keeps its value."""
    for key, value, rule in list(retired_in(overrides)):
        overrides = _without(overrides, key)
        try:
            value = check_value(key[-1], value, rule.default)
        except InputError as error:
            problems.append(error.at(".".join(key)))
            continue
        if rule.successor:
            heir = tuple(key[i] if part == EVERY else part for i, part in enumerate(rule.successor))
            value = _converted(value, rule.times, heir[-1], _default(shipped, rule.successor))
            overrides = _with_default(overrides, heir, value)
    gone = {rule.key[0] for rule in retired_rules()} - shipped.keys()
    return {name: table for name, table in overrides.items() if name not in gone or table != {}}


def with_retired(tables: Tables) -> Tables:
    """The tables, with each retired key back in its place as its `Retired`."""
    known: Any = tables
    for rule in retired_rules():
        *parents, last = rule.key
        wild = EVERY in parents
        for key in [key for key, _ in _matches(tables, (*parents,))] if wild else [parents]:
            known = _with_default(known, (*key, last), rule)
    return dict(known)


def _default(tables: Any, key: Key) -> Any:
    for part in key:
        tables = next(iter(tables.values())) if part == EVERY else tables[part]
    return tables


def _converted(value: Any, times: float, key: str, default: Any) -> Any:
    if isinstance(default, bool | str | list):
        return value
    least, most, whole = limits_of(key, default)
    value = min(max(value * times, least), most)
    return round(value) if whole else value


def _matches(table: Any, pattern: Key) -> Iterator[tuple[Key, Any]]:
    if not pattern:
        yield (), table
    elif isinstance(table, Mapping):
        for name in table if pattern[0] == EVERY else table.keys() & pattern[:1]:
            for rest, value in _matches(table[name], pattern[1:]):
                yield (name, *rest), value


def _without(table: Mapping[str, Any], key: Key) -> Mapping[str, Any]:
    if len(key) > 1:
        return {**table, key[0]: _without(table[key[0]], key[1:])}
    return {name: value for name, value in table.items() if name != key[0]}


def _with_default(table: Any, key: Key, value: Any) -> Any:
    if not isinstance(table, Mapping):  # a mistake of the user's, which is reported later
        return table
    if len(key) > 1:
        return {**table, key[0]: _with_default(table.get(key[0], {}), key[1:], value)}
    return {**table, key[0]: table.get(key[0], value)}
