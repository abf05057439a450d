"""The best ways across the field for one group: over good going, and clear of the enemy."""

from collections.abc import Sequence

import numpy as np
import tcod.path
from numpy.typing import NDArray

from command.base.compass import Point, distance
from command.general.estimates.control import ControlMap
from command.general.estimates.geometry import towards
from command.general.estimates.land import MARGIN
from command.general.estimates.unit import Unit
from command.rules.rules import Rules
from command.terrain.ground import IMPASSABLE, Ground, Tile

_LEAST_CELL, _MOST_CELLS = 8, 96  # metres; and cells along the longer side
_SAMPLES = 4  # tiles that are read along each side of a cell
_OPEN = 10  # the cost of a cell of open ground
_STRAIGHT, _SLANT = 5, 7
_BARRED_SHARE = 0.45  # of a cell that is impassable, for a body of men to go round it


class Going:
    """What each cell of a coarse grid costs to cross, on foot or mounted. 0 cannot be crossed."""

    def __init__(self, ground: Ground, mounted: bool, rules: Rules) -> None:
        longest = max(ground.width, ground.height)
        every = -(-max(_LEAST_CELL, longest // _MOST_CELLS) // _SAMPLES)
        self.cell = every * _SAMPLES
        tiles = ground.tiles[::every, ::every]
        tiles = np.pad(tiles, [(0, -side % _SAMPLES) for side in tiles.shape], mode="edge")
        cells = tiles.reshape(len(tiles) // _SAMPLES, _SAMPLES, -1, _SAMPLES)

        def total(of_each: Sequence[int]) -> NDArray[np.int64]:
            return np.array(of_each, np.int16)[cells].sum(axis=(1, 3))

        key = "mount_pace_times" if mounted else "pace_times"
        kinds = [rules.tables["ground"][(tile or Tile.GRASS).name.lower()] for tile in Tile]
        toil = [rules.ways.wading_times if kind["footing_times"] < 1 else 1 for kind in kinds]
        slow = [_OPEN / max(kind[key], 0.05) for kind in kinds]
        self.delays = total([round(each) for each in slow]) // _SAMPLES**2
        self.costs = total([round(a * b) for a, b in zip(slow, toil, strict=True)]) // _SAMPLES**2
        blocked = total([tile in IMPASSABLE for tile in Tile])
        self.costs += round(rules.ways.narrow_times * _OPEN) * blocked // _SAMPLES**2
        crossed = total([tile in (Tile.BRIDGE, Tile.FORD, Tile.RUBBLE) for tile in Tile]) > 0
        self.costs[(blocked > _BARRED_SHARE * _SAMPLES**2) & ~crossed] = 0
        edge = min(MARGIN // self.cell + 1, min(self.costs.shape) // 4)
        inner = np.zeros(self.costs.shape, bool)
        inner[edge : -edge or None, edge : -edge or None] = True
        self.costs[~inner] *= 2  # men need room to either side


class Course:
    """The same costs, with the armies on the field. `held` marks the cells of the enemy."""

    def __init__(
        self, going: Going, obstacles: Sequence[Unit], control: ControlMap | None, rules: Rules
    ) -> None:
        cell, costs, table = going.cell, going.costs.copy(), rules.ways
        if control:
            ys, xs = (np.arange(side) * cell + cell // 2 for side in costs.shape)
            feared = control.presence(xs, ys) ** 2 * table.shun_times * _OPEN
            costs += feared.astype(np.int64) * (costs > 0)
        crowds, self.held = np.zeros(costs.shape, np.int64), np.zeros(costs.shape, bool)

        def near(unit: Unit, metres: int) -> tuple[slice, slice]:
            left, top, right, bottom = unit.bounds
            return np.s_[
                max(0, top - metres) // cell : max(0, bottom + metres) // cell + 1,
                max(0, left - metres) // cell : max(0, right + metres) // cell + 1,
            ]

        for other in obstacles:
            rings = [(table.friend_m if other.friend else table.enemy_m, table.crowd_times)]
            if control and not (other.friend or other.kind.range or other.activity == "fighting"):
                lunge = table.pounce_m if other.kind.mounted else table.lunge_m
                rings.append((lunge, table.lunge_times))
            for metres, times in rings:
                ring = crowds[near(other, metres)]
                np.maximum(ring, round(times * _OPEN), out=ring)
            self.held[near(other, table.enemy_m)] |= not other.friend
        self.going, self.costs = going, (costs + crowds * (costs > 0)).astype(np.int32)


class Ways:
    """From where a group stands to everywhere else."""

    def __init__(self, course: Course, unit: Unit, rules: Rules) -> None:
        self._going, self._held, costs = course.going, course.held, course.costs
        self._unit, self._rules = unit, rules.ways
        self._spent = tcod.path.maxarray(costs.shape, dtype=np.int32)
        self._spent[self._cell_of(unit.at)] = 0
        tcod.path.dijkstra2d(self._spent, costs, _STRAIGHT, _SLANT, out=self._spent)

    def effort(self, place: Point) -> float:
        """The metres of safe, open ground that the way there is as bad as. Huge with no way."""
        return int(self._spent[self._cell_of(place)]) * self._going.cell / (_OPEN * _STRAIGHT)

    def is_open(self, place: Point) -> bool:
        """Whether there is a way there that does not lead through the enemy."""
        cells = np.array(self._cells_to(place))
        held = self._held[cells[:, 0], cells[:, 1]]
        through = held[held.argmin() :].any()  # they may begin close to him
        return bool(len(cells) > 1 and not through) or self._cell_of(place) == self._cell_of(
            self._unit.at
        )

    def to(self, place: Point) -> list[Point]:
        """The turning points on the way there, and the place itself."""
        points = [self._middle(y, x) for y, x in self._cells_to(place)]
        return _corners([self._unit.at, *points[1:-1], place], self._rules.bend_m)

    def seconds(self, place: Point) -> float:
        """How long the way there takes at the group's marching pace."""
        cells = np.array(self._cells_to(place))
        metres = np.hypot(*np.diff(cells, axis=0).T) * self._going.cell
        costs = self._going.delays[cells[1:, 0], cells[1:, 1]]
        return round(float(metres @ costs) / _OPEN / self._unit.kind.speed, 1)

    def slowness(self, start: Point, end: Point) -> float:
        """How many times as long the straight way takes as it would over open ground."""
        cells = [self._cell_of(towards(start, end, distance(start, end) * n / 7)) for n in range(8)]
        return sum(int(self._going.delays[cell]) for cell in cells) / len(cells) / _OPEN

    def _cells_to(self, place: Point) -> list[list[int]]:
        return tcod.path.hillclimb2d(self._spent, self._cell_of(place), True, True)[::-1].tolist()

    def _cell_of(self, place: Point) -> tuple[int, int]:
        (rows, columns), cell = self._going.costs.shape, self._going.cell
        return min(max(place[1] // cell, 0), rows - 1), min(max(place[0] // cell, 0), columns - 1)

    def _middle(self, y: int, x: int) -> Point:
        cell = self._going.cell
        return x * cell + cell // 2, y * cell + cell // 2


def _corners(points: list[Point], slack: float) -> list[Point]:
    """Those after the first that a line must pass through to stay within `slack` of them all."""
    (x, y), (to_x, to_y) = points[0], points[-1]
    length = max(1.0, distance(points[0], points[-1]))
    aside = [abs((to_x - x) * (b - y) - (to_y - y) * (a - x)) / length for a, b in points]
    worst = max(range(len(points)), key=aside.__getitem__)
    if aside[worst] <= slack:
        return points[-1:]
    return _corners(points[: worst + 1], slack) + _corners(points[worst:], slack)
