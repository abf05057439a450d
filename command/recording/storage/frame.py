"""One frame of a recording: everything as it stood at one tick."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from command.knowledge.view import Role
from command.recording.storage.codec import Arrays
from command.recording.storage.layout import PATCH, TRACKS, Idea, Note, State
from command.rules.units import TICKS_PER_SECOND

Rows = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Frame:
    tick: int
    size: tuple[int, int]  # of the field
    arrays: Arrays  # shared with other frames, so never written to
    note: Note

    def __getitem__(self, track: str) -> np.ndarray:
        return self.arrays[track]

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @cached_property
    def present(self) -> Rows:
        """Every body on the field."""
        return np.flatnonzero(self["state"] <= State.ROUTING)

    @cached_property
    def enlisted(self) -> NDArray[np.bool_]:
        """Which bodies are soldiers of some group, whatever has become of them."""
        soldier = (self["role"] == Role.SOLDIER) & (self["state"] != State.ABSENT)
        return soldier & (self["group"] >= 0) & (self["side"] >= 0)

    @cached_property
    def soldiers(self) -> Rows:
        """The soldiers who are on the field."""
        return np.flatnonzero(self.enlisted & (self["state"] <= State.ROUTING))

    def members(self, side: int, group: int) -> Rows:
        rows = self.soldiers
        return rows[(self["side"][rows] == side) & (self["group"][rows] == group)]

    def has_commander(self, side: int) -> bool:
        row = self.note.beliefs[side].row
        return row >= 0 and bool(self["state"][row] <= State.ROUTING)

    def place(self, row: int) -> tuple[int, int]:
        return int(self["x"][row]), int(self["y"][row])

    def middle(self, rows: Rows) -> tuple[int, int]:
        """The place of the man nearest the median, so that it is never in a gap between parts."""
        xs, ys = self["x"][rows], self["y"][rows]
        return self.place(rows[(abs(xs - np.median(xs)) + abs(ys - np.median(ys))).argmin()])

    def holds(self, idea: Idea, rows: Rows) -> NDArray[np.bool_]:
        """Which of some men have lately heard an idea."""
        clusters = self["cluster"][rows]
        return (clusters >= 0) & (self["ideas"][clusters] >> int(idea) & 1 == 1)

    def grid(self, track: str, side: int = 0) -> np.ndarray:
        """A track as a map, indexed [y, x], in tiles or in patches."""
        width, height = self.size
        if TRACKS[track].per == "patch":
            width, height = -(-width // PATCH), -(-height // PATCH)
        return self[track].reshape(-1, height, width)[side]
