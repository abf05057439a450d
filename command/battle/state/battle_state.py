"""All that a running battle is: the setup, the World's arrays and the staff's records."""

import struct
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.battle.state.groups import Group
from command.battle.state.staff_state import StaffState
from command.general.behaviour.library import load_behaviours
from command.knowledge.controller import Controller
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.setup import Setup
from command.sim.state.codes import ROUTING
from command.sim.state.scratch import TALLY
from command.sim.state.world import World

T = TypeVar("T")
Rows = NDArray[np.intp]
Tally: Any = namedtuple("Tally", TALLY.names or ())  # type: ignore[misc]
Tallies = dict[int, Any]  # a Tally for each group that a count found anyone in
_FIELDS = "".join({4: "i", 8: "q"}[TALLY[name].itemsize] for name in TALLY.names or ())
_read_tally = struct.Struct(_FIELDS).unpack_from


class BattleState:
    """Only `setup`, `w`, `staff` and `history` are saved. The rest is derived from them."""

    def __init__(self, setup: Setup, w: World, staff: StaffState) -> None:
        self.setup, self.w, self.staff, self.rules = setup, w, staff, setup.rules
        self.tick, self.last_tick = int(w.now["tick"]), to_ticks(setup.duration)
        self.sides, self.side_count = setup.all_sides, len(setup.all_sides)
        self.armies = [side.index for side in self.sides if side.has_commander]
        self.troop_names = list(self.rules.troops)
        self.behaviours = load_behaviours(setup.behaviours)
        self.controllers: dict[int, Controller] = {}  # users' own, by side
        self.history: list[NDArray[np.int32]] = []  # the timeline's rows. Nothing depends on them
        self.truth: Tallies = {}  # this second's count of every group, which no officer sees
        self.caches: dict[Hashable, Any] = {}  # nothing here may affect the battle
        self.xs, self.ys, self.states = (w.men[name] for name in ("x", "y", "state"))
        # One element of a memoryview is read several times as fast as one of an array.
        self._x, self._y, self._state = self.xs.data, self.ys.data, self.states.data
        self._commander = w.sides["commander"].data
        self._tallies, self._counts = w.tallies.view(np.uint8).data, w.tallies["count"].data
        self._columns: dict[tuple[str, str], memoryview] = {}
        self._listed: dict[int, Rows] = {}

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self.caches:
            self.caches[key] = make()
        value: T = self.caches[key]
        return value

    def column(self, array: str, field: str) -> memoryview:
        """For reading single numbers quickly, from an array that never grows."""
        if (array, field) not in self._columns:
            self._columns[array, field] = self.w.arrays[array][field].data
        return self._columns[array, field]

    def side_of(self, group: int) -> int:
        return group % self.side_count

    def groups_of(self, side: int) -> list[Group]:
        return [group for group in self.staff.groups.values() if group.id % self.side_count == side]

    def awaited_in(self, side: int) -> int:
        """How many of a side's men are still to come."""
        return sum(group.start for group in self.groups_of(side) if group.awaited)

    def commander(self, side: int) -> int:
        """His row."""
        return self._commander[side]

    def place(self, row: int) -> Point:
        return self._x[row], self._y[row]

    def places(self, rows: Rows) -> NDArray[np.int64]:
        return np.array([self.xs[rows], self.ys[rows]], np.int64).T

    def goal_of(self, plan: int) -> Point:
        record = self.w.move_plans[plan]
        return int(record["goal_x"]), int(record["goal_y"])

    def is_on_field(self, row: int) -> bool:
        return row >= 0 and self._state[row] <= ROUTING

    def listed_in(self, group: int) -> Rows:
        """The men whom the officers count in a group, the fallen included."""
        if group not in self._listed:
            self._listed[group] = np.flatnonzero(self.w.listed_group == group)
        return self._listed[group]

    def list_in(self, group: int, rows: Rows | slice) -> None:
        """The one way by which men come to be counted in a group."""
        listed = self.w.listed_group
        for changed in (group, *np.unique(listed[rows]).tolist()):
            self._listed.pop(changed, None)
        listed[rows] = group

    def members_of(self, group: int) -> Rows:
        """The men of a group who are on the field."""
        rows = self.listed_in(group)
        return rows[self.states[rows] <= ROUTING]

    def standing_in(self, group: int) -> Rows:
        """Those of them who have not broken."""
        rows = self.listed_in(group)
        return rows[self.states[rows] < ROUTING]

    def on_map(self, place: Point) -> Point:
        """The nearest tile of the map."""
        ground = self.setup.ground
        return min(max(place[0], 0), ground.width - 1), min(max(place[1], 0), ground.height - 1)

    def tallies(self, groups: Iterable[int] | None = None) -> Tallies:
        """What the last count or look found, of some groups or of all."""
        return {
            group: tuple.__new__(Tally, _read_tally(self._tallies, group * TALLY.itemsize))
            for group in (range(self.w.now["groups"]) if groups is None else groups)
            if self._counts[group]
        }
