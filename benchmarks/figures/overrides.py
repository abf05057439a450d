"""`--rule table.key=value`: rules that lie under those of every staged battle."""

import argparse
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from command.base.errors import InputError
from command.rules.rules import load_rules

Tables = dict[str, Any]

_IN_FORCE: ContextVar[Tables] = ContextVar("overrides")


def add_rule_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="TABLE.KEY=VALUE",
        help="overrides a rule in every staged battle that does not set it; may be repeated",
    )


def rules_of(settings: Sequence[str]) -> Tables:
    """The settings as nested tables. Raises InputError unless the game accepts them."""
    rules: Tables = {}
    for setting in settings:
        key, equals, text = setting.partition("=")
        if not equals:
            raise InputError(f"'{setting}' has no value", remedy="Write table.key=value.")
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            value = text
        for step in reversed(key.strip().split(".")):
            value = {step: value}
        rules = _merged(rules, value)
    load_rules(rules)
    return rules


@contextmanager
def overriding(rules: Tables) -> Iterator[None]:
    token = _IN_FORCE.set(rules)
    try:
        yield
    finally:
        _IN_FORCE.reset(token)


def with_overrides(own: Tables) -> Tables:
    """A battle's own rules, laid over the overrides in force."""
    return _merged(_IN_FORCE.get({}), own)


def _merged(under: Tables, over: Tables) -> Tables:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both_tables else value
    return merged
