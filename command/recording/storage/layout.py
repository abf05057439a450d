"""What a recording holds. Users keep these files: add with defaults, and never renumber.

It is a zip. `recording.json` is the Header and `start.save` the battle as recording began. The
other members are zlib streams: `annals`, `rules`, a few tables, and each chunk's `frames` and
`notes`. Only `start.save` depends on how the simulation keeps its state.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from command.knowledge.view import (
    Aim,
    Event,
    GroupReport,
    OrderState,
    PlaceReport,
    RaiderReport,
    Sighting,
)
from command.orders.order import Via
from command.scenario.setup import MOST_GROUPS, Weather
from command.terrain.glyphs import LARGEST_SIDE

KIND = "command-battle recording"
FORMAT = 1
SUFFIX = ".replay"

LAST_TICK = 100_000_000
MOST_BODIES = 4_000_000
MOST_FRAMES = 10_000
PATCH = 8  # metres to a square of noise or dust
NERVE_LEVELS = 16

Tick = Annotated[int, Field(ge=0, le=LAST_TICK)]  # tenths of a second
Index = Annotated[int, Field(ge=0, le=LAST_TICK)]
Metres = Annotated[int, Field(ge=-LARGEST_SIDE, le=4 * LARGEST_SIDE)]
Place = tuple[Metres, Metres]


class State(IntEnum):
    STEADY = 0
    WAVERING = 1
    ROUTING = 2
    FLED = 3
    SURRENDERED = 4
    DEAD = 5
    ABSENT = 6  # a mount under its rider, or a man who has not come on to the field


class Harm(IntEnum):
    UNKNOWN = 0
    BLOW = 1
    FLANK_BLOW = 2
    ARROW = 3
    TRAMPLED = 4
    IMPALED = 5


class Idea(IntEnum):
    ORDER = 0
    ANSWER = 1
    SIGHTING = 2
    SURROUNDED = 3
    PANIC = 4
    HELP = 5
    CHEER = 6
    FALLEN = 7
    LIVES = 8


class Track(NamedTuple):
    """An array that changes from frame to frame."""

    per: Literal["body", "cluster", "tile", "side and tile", "patch"]
    least: int
    most: int
    dtype: type = np.int32


TRACKS = {
    "x": Track("body", 0, LARGEST_SIDE),
    "y": Track("body", 0, LARGEST_SIDE),
    "pose": Track("body", 0, 15),  # his facing, plus 8 if he is fighting
    "state": Track("body", 0, State.ABSENT),
    "nerve": Track("body", 0, NERVE_LEVELS - 1),
    "cluster": Track("body", -1, MOST_BODIES),
    "group": Track("body", -1, MOST_GROUPS - 1),  # its index on his side
    "side": Track("body", -1, 127),
    "size": Track("body", 0, 8),
    "role": Track("body", 0, 3),
    "troop": Track("body", 0, 255),
    "mount": Track("body", -1, 127),
    "harm": Track("body", 0, 127),  # what killed him
    "ideas": Track("cluster", 0, 0xFFFF),  # a bit for each Idea that it has lately heard
    "tile": Track("tile", 0, 255, np.uint8),
    "elevation": Track("tile", -32_768, 32_767, np.int16),
    "blood": Track("tile", 0, 255, np.uint8),
    "known_tile": Track("side and tile", 0, 255, np.uint8),
    "known_blood": Track("side and tile", 0, 255, np.uint8),
    "noise": Track("patch", 0, 255, np.uint8),  # decibels
    "dust": Track("patch", 0, 255, np.uint8),
}

# Things that happen once, in order of their first column.
TABLES = {
    "arrows": ("loosed", "lands", "from_x", "from_y", "x", "y"),
    # subject: the id of an order, or the troops that were sighted
    "shouts": ("tick", "x", "y", "carries", "side", "idea", "subject", "horn"),
    "hearings": ("tick", "order", "count"),  # each takes its count of rows from `hearers`
    "hearers": ("row",),
}


@dataclass
class Army:
    name: str
    general: Literal["player", "script", "ai"] | None  # raiders have none, and come last
    groups: Annotated[list[str], Field(max_length=MOST_GROUPS)]
    aims: tuple[Aim, ...] = ()


@dataclass
class Header:
    name: str
    seed: int
    engine: str  # a digest of the code that fought it
    width: Annotated[int, Field(ge=1, le=LARGEST_SIDE)]
    height: Annotated[int, Field(ge=1, le=LARGEST_SIDE)]
    weather: Weather
    sight: Annotated[int, Field(ge=0, le=LAST_TICK)]  # metres, in that weather
    armies: Annotated[list[Army], Field(min_length=1, max_length=16)]
    tracks: Annotated[list[str], Field(max_length=255)]  # frames name them by index
    ticks: Annotated[list[Tick], Field(min_length=1, max_length=MOST_FRAMES)]  # of the frames
    chunks: list[Annotated[int, Field(ge=1)]]  # frames in each
    winner: Index | None
    ending: str | None  # None if recording stopped before the battle did
    grammar: int = 1  # the edition in which its orders were written


@dataclass
class Part:
    """One group's part in an order."""

    group: Index
    status: OrderState | Literal["active"] = "active"
    reason: str | None = None
    ended: Tick | None = None
    rider: Index | None = None  # the row of the messenger who carried it
    known: list[tuple[Tick, OrderState]] = field(default_factory=list)  # to the commander
    reached: bool = False  # it got to the group
    cut_short: bool = False  # the battle ended while it was on its way

    @property
    def miscarried(self) -> bool:
        """Whether it was lost on the way, and not merely cut short by the battle's end."""
        return self.status == "lost" and not self.reached and not self.cut_short


@dataclass
class GivenOrder:
    id: Index
    tick: Tick
    side: Index
    say: str
    words: str  # as it is shouted
    via: Via
    carried: Index
    to: Place | None
    outside: bool  # given by a player or a program, so a rerun must give it again
    parts: list[Part] = field(default_factory=list)
    refusal: str | None = None
    horn: Index | None = None  # the signal, if it is one


@dataclass
class GroupPlan:
    """A plan or a standing reaction that one group was given, and how far it truly got."""

    order: Index  # its id. One that was given before recording began is not among the orders
    side: Index
    group: Index
    words: str  # the sentence after the colon
    steps: Annotated[list[str], Field(min_length=1)]
    cue: bool  # it is a reaction
    horn: Index | None  # the signal that is its cue
    reached: bool = False  # it got to the group
    step: Annotated[int, Field(ge=-1)] = -1  # the last that was begun
    since: Tick = 0  # when that was
    began: Tick | None = None
    status: OrderState | Literal["active"] = "active"
    reason: str | None = None
    ended: Tick | None = None


@dataclass
class HandOver:
    """A side was given another controller."""

    tick: Tick
    orders: Index  # how many had been given by then
    side: Index
    choice: int | str  # a level, "player", "script", "ai", or "user" for a user's own


@dataclass
class Concession:
    """A side gave the battle up."""

    tick: Tick
    orders: Index  # how many had been given by then
    side: Index


@dataclass
class Annals:
    """The orders, logs and hashes of the whole battle."""

    orders: list[GivenOrder] = field(default_factory=list)
    logs: list[list[Event]] = field(default_factory=list)  # each commander's
    hashes: list[tuple[Tick, Index, str]] = field(default_factory=list)  # after that many orders
    digests: list[dict[str, int]] = field(default_factory=list)  # beside each hash, field by field
    hand_overs: list[HandOver] = field(default_factory=list)
    concession: Concession | None = None
    plans: list[GroupPlan] = field(default_factory=list)


@dataclass
class Belief:
    """What one commander knows."""

    row: int  # his own; -1 if the side has none on the field
    voice: Metres
    groups: tuple[GroupReport, ...]
    enemies: tuple[Sighting, ...]
    raiders: RaiderReport | None = None


@dataclass
class Note:
    """The part of a frame that is not arrays."""

    leaders: list[Index]
    beliefs: list[Belief]
    places: tuple[PlaceReport, ...] = ()  # that raiders may go to, as they truly are
