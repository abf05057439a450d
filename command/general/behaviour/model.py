"""A behaviour once parsed: rules tried from the top, with no loops and no variables."""

from dataclasses import dataclass

from command.orders.conditions import Condition


@dataclass(frozen=True)
class RuleAction:
    """A key of actions.ACTIONS, or `act as`, with the distance or name that it takes."""

    verb: str
    metres: int = 0
    word: str = ""


@dataclass(frozen=True)
class Rule:
    line: int
    options: Condition
    deeds: tuple[RuleAction, ...]


@dataclass(frozen=True)
class Behaviour:
    name: str
    about: str  # its opening comment
    leash: int | None  # metres from its post
    rules: tuple[Rule, ...]
