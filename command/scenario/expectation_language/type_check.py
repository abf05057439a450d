"""Checks an expectation before the battle: each field exists, and like is compared with like."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from lark import Token

from command.base import compass
from command.base.errors import InputError, suggest
from command.orders.names import fold
from command.orders.order import FORMATIONS
from command.scenario.expectation_language.evaluation import (
    ABSENT,
    CONSTANTS,
    Node,
    branches,
    parse_claim,
    shortcuts,
    step_into,
    steps_of,
    tokens,
)


@dataclass(frozen=True)
class Kind:
    """The type of a value in an expectation."""

    name: str
    choices: tuple[str, ...] = ()  # all that a field of text can hold
    literal: str | None = None  # the text itself, if it is written in the expectation


NUMBER, TEXT, NULL, TABLE = map(Kind, ("a number", "text", "null", "a table"))
TRUTH = Kind("a comparison")


def numbers(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), NUMBER)


def words(*choices: str) -> Kind:
    return Kind(TEXT.name, choices)


_COUNTS = numbers("start alive killed fled surrendered routing wavering absent")
_GROUP = {
    **_COUNTS,
    **numbers("fighting alerted surrounded in_place arrows mounted width height skill"),
    **numbers("cohesion fatigue nerve"),
    "centre": numbers("x y"),
    "formation": words(*FORMATIONS),
    "facing": words(*compass.NAMES),
}
_SIDE = {**_COUNTS, "killed_before_break": NUMBER, "commander": words("alive", "dead")}
_ORDER = {
    **numbers("id time heard"),
    "say": TEXT,
    "status": words("active", "done", "superseded", "refused", "lost"),
    "reason": TEXT,
}


# Sides that are no army, each with the fields that it has besides a side's.
Others = Mapping[str, Mapping[str, Any]]


def outcome_shape(
    sides: Mapping[str, Sequence[str]], others: Others | None = None
) -> dict[str, Any]:
    """An outcome with a Kind in place of each value, given each side's group names."""
    return {
        **numbers("format seed seconds"),
        "winner": words(*sides),
        "ending": words("annihilation", "rout", "surrender", "objective", "commander", "time"),
        "sides": {
            side: {**_SIDE, "groups": dict.fromkeys(groups, _GROUP)}
            for side, groups in sides.items()
        }
        | {name: {**_SIDE, **more} for name, more in (others or {}).items()},
        "orders": [{**_ORDER, "side": words(*sides)}],
    }


def check_claim(
    text: str, sides: Mapping[str, Sequence[str]], others: Others | None = None
) -> None:
    tree = parse_claim(text)
    _require(TRUTH, tree, _kind_of(tree, outcome_shape(sides, others)))


def _kind_of(node: Node, shape: dict[str, Any]) -> Kind:
    parts = branches(node)
    kinds = [_kind_of(part, shape) for part in parts]
    match node.data:
        case "number":
            return NUMBER
        case "text":
            return Kind(TEXT.name, literal=tokens(node)[0][1:-1])
        case "path":
            return _kind_of_field(tokens(node)[0], shape)
        case "comparison":
            for sign, left, right in zip(tokens(node), kinds, kinds[1:], strict=False):
                _check_comparison(sign, left, right)
            return TRUTH
    wanted = TRUTH if node.data in ("any_of", "all_of", "denial") else NUMBER
    for part, kind in zip(parts, kinds, strict=True):
        _require(wanted, part, kind)
    return wanted


def _require(wanted: Kind, node: Node, kind: Kind) -> None:
    if kind.name != wanted.name:
        first = next(node.scan_values(lambda value: isinstance(value, Token)))
        example = "blue.alive > 0" if wanted == TRUTH else "blue.alive"
        cause = f"this is {kind.name}, not {wanted.name}"
        raise InputError(cause, _column(first), f"Write something like {example}.")


def _check_comparison(sign: Token, left: Kind, right: Kind) -> None:
    cause = f"{left.name} and {right.name} cannot be compared with {sign}"
    if sign not in ("==", "!=") and (left, right) != (NUMBER, NUMBER):
        raise InputError(cause, _column(sign), "Only numbers have an order. Name a number's field.")
    if NULL not in (left, right) and (left.name != right.name or left == TABLE):
        raise InputError(cause, _column(sign), "Put text in quotes, and numbers without.")
    for field, text in ((left, right.literal), (right, left.literal)):
        choices = [fold(choice) for choice in field.choices]
        if choices and text is not None and fold(text) not in choices:
            raise InputError(f"that field is never '{text}'", _column(sign), suggest(text, choices))


def _kind_of_field(path: Token, shape: dict[str, Any]) -> Kind:
    if path.lower() in CONSTANTS:
        return NULL if path.lower() == "null" else TRUTH
    value: Any = shape
    steps = steps_of(path)
    for number, step in enumerate(steps, 1):
        is_index = isinstance(value, list) and step.removeprefix("-").isdecimal()
        inner = value[0] if is_index else step_into(value, step, last=number == len(steps))
        if inner is ABSENT:
            owner = f"'{'.'.join(steps[: number - 1])}'" if number > 1 else "the outcome"
            raise InputError(f"{owner} has no '{step}'", _column(path), _remedy(step, value))
        value = inner
    return value if isinstance(value, Kind) else TABLE


def _remedy(step: str, value: Any) -> str:
    if isinstance(value, list):
        return "Give an order's number, as in orders.0.status."
    if not isinstance(value, dict):
        return "It is a single value: end the path there."
    names = [fold(name) for name in (*value, *shortcuts(value))]
    if longer := [name for name in names if name.startswith(f"{fold(step)}-")]:
        return f"Put a name with a hyphen in quotes: '{longer[0]}'."
    return suggest(step, names)


def _column(token: Token) -> str:
    return f"column {(token.start_pos or 0) + 1}"
