"""Orders as typed values. The player, scripts and officers all command with these.

Saves hold them as they are, so an action's `kind` and the names of its fields are a stored format.
"""

from dataclasses import dataclass
from functools import cache
from typing import Literal

from command.base.compass import Point
from command.orders.conditions import Condition, GroupIs

ALL = "all"
ME = "me"

Via = Literal["shout", "horn", "messenger"]
Formation = Literal["line", "column", "wedge", "loose", "box"]
FORMATIONS: tuple[Formation, ...] = ("line", "column", "wedge", "loose", "box")
HORNS = (1, 2, 3)  # the signals that can be told apart
QUARTER_TURN, HALF_TURN = 90, 180  # degrees: a wheel's default, and its most


@dataclass(frozen=True)
class Advance:
    """March in formation to a place, in a direction, or (with neither) straight ahead."""

    to: Point | None = None
    direction: int | None = None
    metres: int | None = None  # with no place: how far. None goes on to the field's edge
    facing: int | None = None  # on arrival; None faces the way they came
    frontage: int | None = None  # metres; forms a line this wide
    run: bool = False
    in_line: bool = False  # several groups keep their places in the army, at the slowest pace
    kind: Literal["advance"] = "advance"


@dataclass(frozen=True)
class Hold:
    """Stop, keep this ground, and do not chase."""

    kind: Literal["hold"] = "hold"


@dataclass(frozen=True)
class Charge:
    """Go forward, close with whatever enemy is seen or heard of, and keep fighting."""

    to: Point | None = None
    direction: int | None = None
    kind: Literal["charge"] = "charge"


@dataclass(frozen=True)
class Attack:
    """Go for a known enemy, named by his group or his troops. Archers stop at bowshot."""

    enemy: str
    kind: Literal["attack"] = "attack"


@dataclass(frozen=True)
class Face:
    direction: int
    kind: Literal["face"] = "face"


@dataclass(frozen=True)
class Form:
    formation: Formation
    kind: Literal["form"] = "form"


@dataclass(frozen=True)
class Withdraw:
    """Fall back in order, facing the enemy. By default, a short way to the rear."""

    to: Point | None = None
    direction: int | None = None
    metres: int | None = None
    kind: Literal["withdraw"] = "withdraw"


@dataclass(frozen=True)
class GiveGround:
    """Yield under pressure, in order, and stand when it eases."""

    kind: Literal["give_ground"] = "give_ground"


@dataclass(frozen=True)
class Wheel:
    """Swing the line round its inner end."""

    degrees: int  # positive is to the right, which is clockwise
    kind: Literal["wheel"] = "wheel"


@dataclass(frozen=True)
class Relieve:
    """Pass through a friendly group and take over its fight, while it falls back to rest."""

    group: str
    kind: Literal["relieve"] = "relieve"


@dataclass(frozen=True)
class Follow:
    """Keep behind a friendly group, or the commander, as it moves."""

    group: str  # or ME
    supports: bool = False  # and relieve it if it is losing a fight
    kind: Literal["follow"] = "follow"


@dataclass(frozen=True)
class Skirmish:
    """Shoot, and keep out of reach."""

    kind: Literal["skirmish"] = "skirmish"


@dataclass(frozen=True)
class Rally:
    """Call routers back, and re-form on the group's standard."""

    kind: Literal["rally"] = "rally"


@dataclass(frozen=True)
class Shoot:
    """`fire at will`, or `hold fire`."""

    at_will: bool
    kind: Literal["shoot"] = "shoot"


@dataclass(frozen=True)
class Report:
    """Ask how things stand. It changes nothing, but brings back an answer."""

    kind: Literal["report"] = "report"


@dataclass(frozen=True)
class Portion:
    """Some of a group: a count or a share, of one kind of troops or of any."""

    count: int | None = None
    percent: int | None = None  # with neither count nor percent: all of `troops`
    troops: str | None = None


@dataclass(frozen=True)
class Split:
    portion: Portion
    name: str
    kind: Literal["split"] = "split"


@dataclass(frozen=True)
class Transfer:
    """Send some men over to another group."""

    portion: Portion
    to: str
    kind: Literal["transfer"] = "transfer"


@dataclass(frozen=True)
class Merge:
    name: str
    kind: Literal["merge"] = "merge"


@dataclass(frozen=True)
class ActAs:
    """Free the group's lieutenant to follow a named behaviour."""

    behaviour: str
    kind: Literal["act_as"] = "act_as"


@dataclass(frozen=True)
class Blast:
    """A signal on the horn, which means what each group was told that it means."""

    horn: int = 1
    kind: Literal["blast"] = "blast"


Manoeuvre = (
    Advance
    | Hold
    | Charge
    | Attack
    | Face
    | Form
    | Withdraw
    | GiveGround
    | Wheel
    | Relieve
    | Follow
    | Skirmish
    | Rally
)


@dataclass(frozen=True)
class Wait:
    """For a time, for a horn, or until a condition holds. It has just one of the three."""

    seconds: int | None = None
    horn: int | None = None
    until: Condition | None = None
    kind: Literal["wait"] = "wait"


Step = Manoeuvre | Shoot | Report | ActAs | Split | Transfer | Wait


@dataclass(frozen=True)
class Plan:
    """Steps that a lieutenant takes in turn."""

    steps: tuple[Step, ...]
    kind: Literal["plan"] = "plan"


@dataclass(frozen=True)
class OnHorn:
    """What to do, once, on hearing a signal. Until then the group goes on as it was."""

    then: Step | Plan
    horn: int = 1
    kind: Literal["on_horn"] = "on_horn"


@dataclass(frozen=True)
class When:
    """What to do, once, when the lieutenant finds that a condition holds."""

    condition: Condition
    then: Step | Plan
    kind: Literal["when"] = "when"


@dataclass(frozen=True)
class Cancel:
    """Drop the plan, and all that was to be done on a horn or a condition."""

    kind: Literal["cancel"] = "cancel"


Reaction = OnHorn | When
Planned = Plan | Reaction | Wait  # what a lieutenant keeps in his head
Action = Step | Plan | Reaction | Merge | Blast | Cancel


@dataclass(frozen=True)
class Order:
    who: tuple[str, ...]  # (ALL,), (ME,), or group names, case-folded with single spaces
    action: Action
    via: Via = "shout"


def place_in(action: Action) -> Point | None:
    """The place that an action names, if it names one."""
    return action.to if isinstance(action, Advance | Charge | Withdraw) else None


def steps_of(action: Action) -> tuple[Action, ...]:
    """All that an action will have a group do, in turn. A plain one is its own only step."""
    action = action.then if isinstance(action, Reaction) else action
    return action.steps if isinstance(action, Plan) else (action,)


def cue_of(action: Action) -> Wait | None:
    """What a reaction stands waiting for."""
    if isinstance(action, OnHorn):
        return _horn_wait(action.horn)
    return Wait(until=action.condition) if isinstance(action, When) else None


@cache
def _horn_wait(horn: int) -> Wait:
    return Wait(horn=horn)


def is_long(action: Action) -> bool:
    """Whether it is too long to be passed from man to man."""
    return len(steps_of(action)) > 1


def takes_over(action: Action) -> bool:
    """Whether, once begun, it replaces what a group was doing. `hold fire` does not."""
    steps = steps_of(action)
    return any(isinstance(s, Manoeuvre) for s in steps) or all(isinstance(s, Wait) for s in steps)


def stands_beside(action: Action) -> bool:
    """Whether a lieutenant keeps it in mind while the group goes on with something else."""
    return isinstance(action, Reaction) or (isinstance(action, Plan) and not takes_over(action))


def same_horn(one: Action, other: Action) -> bool:
    """A group has one meaning for each horn, so the later of two such replaces the earlier."""
    return isinstance(one, OnHorn) and isinstance(other, OnHorn) and one.horn == other.horn


def names_in(action: Action) -> list[tuple[str, bool]]:
    """The groups that its steps and cues aim at or watch, each with whether it is an enemy."""
    names = []
    for step in (cue_of(action), *steps_of(action)):
        if isinstance(step, Attack):
            names.append((step.enemy, True))
        elif isinstance(step, Relieve | Follow) and step.group != ME:
            names.append((step.group, False))
        elif isinstance(step, Wait):
            senses = (test.sense for option in step.until or () for test in option)
            names += [(s.name, s.enemy) for s in senses if isinstance(s, GroupIs) and s.name]
    return names
