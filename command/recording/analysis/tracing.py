"""Follows one order: who heard it when, and where it died."""

from dataclasses import dataclass

import numpy as np

from command.base.compass import Point
from command.recording.recording import Recording
from command.recording.storage.frame import Frame, Rows
from command.recording.storage.layout import LAST_TICK, PATCH, GivenOrder, Idea, Part, State
from command.rules.units import TICKS_PER_SECOND

NEVER = LAST_TICK + 1
_NEARLY_ALL = 0.9
_DYING_TICKS = 6 * TICKS_PER_SECOND  # of silence, without which it was overtaken and did not die


@dataclass(frozen=True)
class Death:
    """Where and why an order stopped short of a group."""

    tick: int
    at: Point
    how: str


@dataclass(frozen=True, eq=False)
class Leg:
    """The order's way to one group."""

    part: Part
    name: str
    rows: Rows  # the men that it was for
    heard: np.ndarray  # the tick at which each heard it, or NEVER
    ride: list[tuple[int, Point]]  # its messenger's way
    death: Death | None


class Trace:
    def __init__(self, recording: Recording, order: GivenOrder) -> None:
        self._recording, self.order = recording, order
        frame = recording.frame_at(order.tick)
        self.origin = frame.place(frame.note.beliefs[order.side].row)
        shouts = recording.tables["shouts"]
        own = (shouts["idea"] == Idea.ORDER) & (shouts["subject"] == order.id)
        # When and where it was shouted or repeated.
        self.voices = np.column_stack([shouts[name][own] for name in ("tick", "x", "y")])
        self._heard = self._hearings(len(frame["x"]))
        self.legs = [self._leg(frame, part) for part in order.parts]

    @property
    def settled(self) -> int:
        """The last tick at which anything happened to the order on its way."""
        ticks = [int(leg.heard[leg.heard < NEVER].max(initial=0)) for leg in self.legs]
        return max([self.order.tick, *ticks, *(leg.death.tick for leg in self.legs if leg.death)])

    def _hearings(self, bodies: int) -> np.ndarray:
        table, rows = self._recording.tables["hearings"], self._recording.tables["hearers"]["row"]
        heard, stops = np.full(bodies, NEVER, np.int32), table["count"].cumsum()
        for index in np.flatnonzero(table["order"] == self.order.id)[::-1]:
            hearers = rows[stops[index] - table["count"][index] : stops[index]]
            heard[hearers] = table["tick"][index]
        return heard

    def _leg(self, frame: Frame, part: Part) -> Leg:
        rows = frame.members(self.order.side, part.group)
        heard = self._heard[rows]
        arrived = int(heard.min(initial=NEVER))
        ride = self._ride(part.rider, min(arrived, part.ended or NEVER)) if part.rider else []
        name = self._recording.header.armies[self.order.side].groups[part.group]
        if ride and arrived == NEVER:
            death = Death(*ride[-1], part.reason or "") if part.miscarried else None
        else:
            death = self._where_shout_died(part, rows, heard)
        return Leg(part, name, rows, heard, ride, death)

    def _ride(self, rider: int, until: int) -> list[tuple[int, Point]]:
        recording = self._recording
        indexes = range(recording.index_at(self.order.tick), recording.index_at(until) + 1)
        frames = map(recording.frame, indexes)
        return [(frame.tick, frame.place(rider)) for frame in frames]

    def _where_shout_died(self, part: Part, rows: Rows, heard: np.ndarray) -> Death | None:
        """The nearest that it came to the men who never heard it, if they were more than a few."""
        told = rows[heard < NEVER]
        last = max(self.order.tick, heard[heard < NEVER].max(initial=0), *self.voices[-1:, 0])
        frame = self._recording.frame_at(last)
        deaf = rows[(heard == NEVER) & (frame["state"][rows] <= State.ROUTING)]
        overtaken = (part.ended or self._recording.header.ticks[-1]) - last < _DYING_TICKS
        if len(deaf) <= (1 - _NEARLY_ALL) * len(rows) or (
            (overtaken or part.status in ("done", "refused")) and not part.miscarried
        ):
            return None
        hearers = np.column_stack([frame["x"][told], frame["y"][told]])
        reached = np.vstack([hearers, self.voices[:, 1:], self.origin])
        x, y = reached[np.hypot(*(reached - frame.middle(deaf)).T).argmin()].tolist()
        gap = round(float(np.hypot(frame["x"][deaf] - x, frame["y"][deaf] - y).min()))
        noise = f"in {frame.grid('noise')[y // PATCH, x // PATCH]} dB of noise"
        how = f"{len(deaf):,} never heard it" if len(told) else f"it died {gap} m short"
        return Death(int(last), (x, y), f"{how}, {noise}")
