"""A behaviour once parsed: rules tried from the top, with no loops and no variables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class State:
    """`we are tired`, `told to hold`: a key of senses.STATES."""

    word: str


@dataclass(frozen=True)
class Measure:
    """`arrows below 5`: a key of senses.MEASURES."""

    word: str
    above: bool
    limit: int


@dataclass(frozen=True)
class Nearby:
    """`weaker enemy archers within 80 m`. The nearest such group becomes "them"."""

    friend: bool
    qualities: tuple[str, ...]
    metres: int


@dataclass(frozen=True)
class Test:
    sense: State | Measure | Nearby
    wanted: bool  # false after `not` or `no`


@dataclass(frozen=True)
class RuleAction:
    """A key of actions.ACTIONS, or `act as`, with the distance or name that it takes."""

    verb: str
    metres: int = 0
    word: str = ""


@dataclass(frozen=True)
class Rule:
    line: int
    options: tuple[tuple[Test, ...], ...]  # it applies when all the tests of any option pass
    deeds: tuple[RuleAction, ...]


@dataclass(frozen=True)
class Behaviour:
    name: str
    about: str  # its opening comment
    leash: int | None  # metres from its post
    rules: tuple[Rule, ...]
