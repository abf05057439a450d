"""The three things that all staff work needs: the setup, the World and the ledger."""

import struct
from collections import namedtuple
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.battle.state.staff_state import Group, StaffState
from command.rules.units import TICKS_PER_SECOND
from command.scenario.setup import Setup
from command.sim.state.codes import ROUTING
from command.sim.state.records import TALLY
from command.sim.state.world import World

Rows = NDArray[np.intp]
Tally: Any = namedtuple("Tally", TALLY.names or ())  # type: ignore[misc]
_FIELDS = "".join({4: "i", 8: "q"}[TALLY[name].itemsize] for name in TALLY.names or ())
_read_tally = struct.Struct(_FIELDS).unpack_from


@dataclass
class BattleState:
    setup: Setup
    w: World
    staff: StaffState
    tick: int = 0
    caches: dict[Any, Any] = field(default_factory=dict)  # nothing here may affect the battle

    def __post_init__(self) -> None:
        self.rules = self.setup.rules
        self.side_names = self.setup.side_names
        self.sides = len(self.side_names)
        self.armies = len(self.setup.sides)  # and so the index of the raiders' side, if any
        self.troop_names = list(self.rules.troops)
        self.tick = int(self.w.now["tick"])
        self.xs, self.ys, self.states = (self.w.men[name] for name in ("x", "y", "state"))
        # One element of a memoryview is read several times as fast as one of an array.
        self._x, self._y, self._state = self.xs.data, self.ys.data, self.states.data
        self._commander = self.w.sides["commander"].data
        self._tallies, self._counts = (
            self.w.tallies.view(np.uint8).data,
            self.w.tallies["count"].data,
        )

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def side_of(self, group: int) -> int:
        return group % self.sides

    def groups_of(self, side: int) -> list[Group]:
        return [group for group in self.staff.groups.values() if group.id % self.sides == side]

    def commander(self, side: int) -> int:
        return self._commander[side]

    def place(self, row: int) -> Point:
        return self._x[row], self._y[row]

    def goal_of(self, plan: int) -> Point:
        record = self.w.move_plans[plan]
        return int(record["goal_x"]), int(record["goal_y"])

    def places(self, rows: Rows) -> NDArray[np.int64]:
        return np.array([self.xs[rows], self.ys[rows]], np.int64).T

    def is_on_field(self, row: int) -> bool:
        return row >= 0 and self._state[row] <= ROUTING

    def members_of(self, group: int) -> Rows:
        """The men on the field whom the officers count in a group."""
        rows = np.flatnonzero(self.w.kits["listed_group"] == group)
        return rows[self.states[rows] <= ROUTING]

    def on_map(self, place: Point) -> Point:
        ground = self.setup.ground
        return min(max(place[0], 0), ground.width - 1), min(max(place[1], 0), ground.height - 1)

    def tallies(self) -> dict[int, Any]:
        """The groups that the last count found anyone in."""
        return {
            group: tuple.__new__(Tally, _read_tally(self._tallies, group * TALLY.itemsize))
            for group, count in enumerate(self._counts[: self.w.now["groups"]])
            if count
        }
