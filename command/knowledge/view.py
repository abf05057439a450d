"""The View: all that one commander or lieutenant knows. Times are game seconds."""

from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.orders.order import Action, Formation, Via, Wait
from command.terrain.ground import Ground

Source = Literal["seen", "shout", "messenger", "deployment"]
Morale = Literal["steady", "wavering", "routing", "gone"]
Activity = Literal["holding", "marching", "charging", "fighting", "shooting", "withdrawing"]
StandardState = Literal["upright", "swaying", "down"]  # its men are steady, shaken or running
Box = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive

# What the commander knows of an order, which may lag the truth for ever.
OrderState = Literal["shouted", "sent", "answered", "done", "superseded", "refused", "lost"]
EventKind = Literal[
    "order", "answer", "sighting", "contact", "report", "rout", "rumour", "horn", "danger", "note"
]

RAIDERS = "raiders"  # the name of their side, which comes after all the armies
WARLORD = "warlord"  # as orders name their leader
Threat = Literal["none", "near", "upon us"]
PlaceKind = Literal["hamlet", "village", "camp", "baggage", "cache"]
PlaceState = Literal["safe", "held", "burnt", "found"]  # held by raiders; a cache is found
WarlordState = Literal["at large", "ransomed", "escaped", "dead"]


@dataclass(frozen=True)
class GroupReport:
    """The last that was learned of a group on one's own side."""

    name: str
    troops: str  # the commonest kind
    start: int
    count: int  # still in the ranks; an estimate unless `exact`
    exact: bool
    at: Point
    bounds: Box
    facing: int
    formation: Formation
    morale: Morale  # "gone": merged away, dead or fled
    activity: Activity
    lieutenant: str
    behaviour: str | None  # None while the lieutenant is not free to act
    arrows: int  # left to each archer
    fatigue: int  # 0 fresh to 100 spent
    time: float
    source: Source
    awaited: bool = False  # it is still to come. Until then it is "gone", with a `count` of 0
    glimpsed: bool = False  # too little was in sight to count: `count` and `morale` may be older


@dataclass(frozen=True)
class Sighting:
    """The last that was learned of an enemy group. Numbers are always rough."""

    name: str
    side: str
    troops: str
    count: int
    at: Point
    bounds: Box
    facing: int | None  # these three are None in hearsay
    morale: Morale | None
    activity: Activity | None
    time: float
    source: Source


@dataclass(frozen=True)
class Standard:
    """The last that was seen of the standard of one's own group. Men and dust do not hide it."""

    group: str
    at: Point
    state: StandardState
    engaged: bool  # it is in a fight
    gained: int  # metres of ground in that fight; below 0 if they were given
    gaining: int  # lately: 1, 0, or -1 while it gives ground
    time: float


@dataclass(frozen=True)
class Signs:
    """How a group of any side is bearing up, to judge by those of its men who are in sight."""

    side: str
    group: str
    nerve: int  # 0 to 100, in tens
    breaking: bool  # it is about to run
    disordered: bool
    lull: bool  # much of its front rank has drawn apart to rest
    flanked_at: Point | None  # where it is being struck from the side or the rear
    time: float


@dataclass(frozen=True)
class OrderReport:
    number: int  # counts this commander's orders only
    time: float
    say: str
    via: Via
    groups: tuple[str, ...]
    answered: tuple[str, ...]
    state: OrderState
    reason: str | None
    carried: int  # metres that the voice or horn carried when it was given
    to: Point | None
    waiting: bool = False  # every group that is still at it is believed to be waiting for a cue
    at_council: bool = False  # it is a plan that the group was given beforehand
    unheard: tuple[str, ...] = ()  # the groups that he knows it never reached


@dataclass(frozen=True)
class PlanReport:
    """One group's plan or standing reaction, and how far the commander believes it has got."""

    order: int  # the `number` of its OrderReport
    group: str
    steps: tuple[Action, ...]
    start: Point  # where the group was, or will be, when it begins
    stops: tuple[Point, ...]  # where each step should leave it
    step: int  # -1 while a reaction stands waiting for its cue
    waiting: Wait | None  # that cue, or the present step if it is a wait
    at: Point  # where the group should be by now
    delivered: bool  # he knows that the group has it
    confirmed: bool  # he has seen or been told of this step, and does not merely reckon on it


@dataclass(frozen=True)
class Event:
    time: float  # of its latest repeat
    kind: EventKind
    text: str
    at: Point | None = None
    repeats: int = 1


@dataclass(frozen=True)
class Aim:
    """One of the commander's objectives, as he was given it."""

    kind: str  # rout, take, hold, survive, break_out, escort, kill_commander
    text: str
    at: Point | None = None
    radius: int = 0
    group: str | None = None


@dataclass(frozen=True)
class PlaceReport:
    """The last that was learned of somewhere that raiders may go."""

    name: str
    kind: PlaceKind
    at: Point
    radius: int
    side: str | None  # whose it is
    state: PlaceState
    time: float
    source: Source


@dataclass(frozen=True)
class WarlordReport:
    """The last that was learned of the raiders' warlord."""

    state: WarlordState
    at: Point
    deadline: float  # when he slips away
    ransom: tuple[tuple[str, int], ...]  # horses and arms, by their names in the rules
    captor: str | None  # a side
    time: float
    source: Source
    since: float  # when the commander first learned that he had come
    ended: float | None  # and that he was no longer at large


@dataclass(frozen=True)
class RaiderReport:
    """What a commander knows of raiders. Their bands are among his View's `enemies`."""

    threat: Threat
    places: tuple[PlaceReport, ...]
    warlord: WarlordReport | None


@dataclass(frozen=True)
class Charter:
    """What a lieutenant has been told and what his men are crying out."""

    group: str
    intent: str  # the commander's last movement order, as one of the behaviour language's intents
    intent_at: Point  # where that order put or sent the group
    intent_time: float
    intent_done: bool
    commander_in_earshot: bool
    surrounded: bool
    under_fire: bool
    threat: Point | None  # the nearest enemy that his own cluster knows of
    help_at: Point | None  # friends have lately cried for help there


@dataclass(frozen=True)
class Ripple:
    """A shout or horn call by one's own side, or an enemy's horn, that was seen or heard."""

    at: Point
    age: float  # seconds since it left; ripples are kept for about a second
    carries: int  # metres
    words: str
    kind: Literal["order", "horn", "answer", "news", "panic"]


class Role(IntEnum):
    SOLDIER = 0
    COMMANDER = 1
    MESSENGER = 2
    BEAST = 3  # a mount with no rider


FIGURE = np.dtype(
    [
        ("x", "i2"),  # the top left tile of a body that is size × size
        ("y", "i2"),
        ("size", "u1"),
        ("side", "i1"),  # index into View.sides; -1 for a loose mount
        ("group", "i2"),  # index into View.groups for one's own soldiers, else -1
        ("troop", "u1"),  # index into list(Rules.troops)
        ("mount", "i1"),  # index into list(Rules.mounts), or -1
        ("role", "u1"),
        ("facing", "u1"),
        ("state", "u1"),  # 0 steady, 1 wavering, 2 routing
        ("fighting", "?"),
        ("leader", "?"),
        ("resting", "?"),  # in a fight, he has drawn apart from his man to get his breath
        ("disordered", "?"),
    ]
)
SQUARE = 8  # metres on a side of the squares that `last_seen` dates
ARROW = np.dtype([("x", "i2"), ("y", "i2"), ("heading", "u1")])


@dataclass(frozen=True, eq=False)
class Picture:
    """What is before the commander's eyes this instant. Grids are indexed [y, x]."""

    visible: NDArray[np.bool_]
    figures: NDArray[np.void]  # of FIGURE
    arrows: NDArray[np.void]  # of ARROW
    blood: NDArray[np.uint8]  # deaths on each tile, as last seen
    dust: NDArray[np.uint8]  # 0 to 255 on each tile; 0 where he cannot see
    ripples: tuple[Ripple, ...]
    last_seen: NDArray[np.int32] | None = None  # by SQUARE: about when, or below 0 for never

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and all(
            np.array_equal(getattr(self, field.name), getattr(other, field.name))
            for field in fields(self)
        )


@dataclass(frozen=True)
class View:
    side: str
    sides: tuple[str, ...]
    time: float
    duration: float
    at: Point  # where the viewer is
    going_to: Point | None
    alive: bool
    voice: int  # metres that his shout carries now
    horn: int  # and his horn, into the loudest noise that he knows any group to be deafened by
    sight: int  # metres, in this weather, on open ground
    weather: str
    messengers: int  # at hand
    messengers_out: int
    ground: Ground  # as last seen; Tile.UNKNOWN where he has never looked
    groups: tuple[GroupReport, ...]  # in order of creation; a group never loses its place
    enemies: tuple[Sighting, ...]
    orders: tuple[OrderReport, ...]
    events: tuple[Event, ...]
    aims: tuple[Aim, ...]
    picture: Picture | None = None  # left out of the Views that officers' minds read
    can_ride: bool = True  # False for a lieutenant who has taken command: he stays with his men
    charter: Charter | None = None  # only in a lieutenant's View
    raiders: RaiderReport | None = None  # in a commander's View, if the battle has that side
    plans: tuple[PlanReport, ...] = ()  # those that he believes to be in hand
    horn_reaches: tuple[str, ...] = ()  # the groups that should hear a horn now
    standards: tuple[Standard, ...] = ()  # of those of his groups whose standard he has ever seen
    signs: tuple[Signs, ...] = ()  # of the groups in sight that have not broken
    routed: tuple[Sighting, ...] = ()  # enemies last known to have broken, as they were then
