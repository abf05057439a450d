"""Orders as typed values. The player, scripts and officers all command with these.

Saves hold them as they are, so an action's `kind` and the names of its fields are a stored format.
"""

from dataclasses import dataclass
from typing import Literal

from command.base.compass import Point

ALL = "all"
ME = "me"

Via = Literal["shout", "horn", "messenger"]
Formation = Literal["line", "column", "wedge", "loose", "box"]
FORMATIONS: tuple[Formation, ...] = ("line", "column", "wedge", "loose", "box")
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
    """A plain blast of the horn, which means what each group was told that it means."""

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
    | Skirmish
    | Rally
)


@dataclass(frozen=True)
class OnHorn:
    """What to do on hearing a plain blast."""

    then: Manoeuvre | Shoot
    kind: Literal["on_horn"] = "on_horn"


Action = Manoeuvre | Shoot | Report | Split | Transfer | Merge | ActAs | Blast | OnHorn


@dataclass(frozen=True)
class Order:
    who: tuple[str, ...]  # (ALL,), (ME,), or group names, case-folded with single spaces
    action: Action
    via: Via = "shout"


def place_in(action: Action) -> Point | None:
    """The place that an action names, if it names one."""
    return action.to if isinstance(action, Advance | Charge | Withdraw) else None
