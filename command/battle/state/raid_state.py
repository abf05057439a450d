"""The raiders' part of the ledger. Times are ticks."""

from dataclasses import dataclass, field
from typing import Literal

from command.base.compass import Point
from command.knowledge.view import PlaceState, WarlordState

Errand = Literal["lurk", "attack", "raid", "hold", "wander"]


@dataclass
class Band:
    group: int
    target: int  # the army that it came for
    appeared: int
    errand: Errand | None = None
    goal: Point | None = None
    ordered: int = 0
    place: int | None = None  # that it holds, or lies in wait at


@dataclass
class Place:
    """What has become of one of the setup's places."""

    state: PlaceState = "safe"
    beset: int = 0  # seconds for which raiders have had the upper hand there
    plundered: float = 0.0  # the share of it that is gone
    retaken: int = 0  # times


@dataclass
class Warlord:
    """One visit of his."""

    row: int
    horde: int  # the group that he came with
    appeared: int
    deadline: int
    ransom: dict[str, int]
    state: WarlordState = "at large"
    ended: int | None = None
    captor: int | None = None  # a side
    witnesses: list[int] = field(default_factory=list)  # the groups that saw how it ended


@dataclass
class Raiding:
    first_row: int  # of the riders. Their mounts follow them, in the same order
    rows: int
    due: list[int | None]  # the next raid on each army
    tally: list[int]  # each army's kills, towards drawing the warlord out
    kills: list[int]  # and in this battle
    places: list[Place]
    used: int = 0  # rows
    bands: list[Band] = field(default_factory=list)
    warlords: list[Warlord] = field(default_factory=list)

    @property
    def at_large(self) -> Warlord | None:
        return next((each for each in self.warlords[-1:] if each.state == "at large"), None)
