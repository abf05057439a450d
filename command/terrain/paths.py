"""Path fields: the cost from each tile to one goal, shared by everyone who is going there."""

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, kernel

UNREACHED = 1 << 30
STRAIGHT, SLANTED = 100, 141  # the cost of a step on grass
DEAREST = 10_000  # the most that a straight step may cost
_RING = 1 << 14  # more than any step can add to an estimate
_LOWEST_BIT = np.array([(byte & -byte).bit_length() - 1 for byte in range(256)], np.int8)

Costs = NDArray[np.int16]  # of a straight step off each tile; 0 where there is no way
Field = NDArray[np.int32]


def fill_field(field: Field, costs: Costs, goal: Point, start: Point, slack: int) -> None:
    """Fills every tile that lies on a way from the start no more than `slack` metres longer.

    Diagonals never cut corners. If there is no way, all that the goal reaches is filled.
    """
    field.fill(UNREACHED)
    heads = np.full(_RING, -1, np.int32)
    entries = np.empty((costs.size + 64, 3), np.int32)
    _search(field, costs, goal[0], goal[1], *start, slack * STRAIGHT, heads, entries)


def nearest_reached(field: Field, place: Point) -> Point:
    ys, xs = np.nonzero(field < UNREACHED)
    best = int(np.argmin((xs - place[0]) ** 2 + (ys - place[1]) ** 2))
    return int(xs[best]), int(ys[best])


@inline
def _estimate(dx: int, dy: int) -> int:
    across, down = abs(dx), abs(dy)
    # A little under the truth, since a road is cheaper than grass.
    return (max(across, down) * STRAIGHT + min(across, down) * (SLANTED - STRAIGHT)) * 7 >> 3


@inline
def _at(grid: np.ndarray, x: int, y: int) -> int:
    return grid[np.uintp(y), np.uintp(x)] + 0


@inline
def _step_cost(costs: Costs, x: int, y: int, to_x: int, to_y: int) -> int:
    """UNREACHED if there is no such step. A diagonal pays for the worst of the corners too."""
    there = _at(costs, to_x, to_y)
    if to_x == x or to_y == y:
        return there if there else UNREACHED
    one, other = _at(costs, to_x, y), _at(costs, x, to_y)
    slanted = np.int64(np.uint32(max(there, one, other) * SLANTED) // np.uint32(STRAIGHT))
    return slanted + UNREACHED * (min(there, one, other) == 0)  # type: ignore[return-value]


@inline
def _better_ways(field: Field, costs: Costs, x: int, y: int, cost: int) -> int:
    """A bit for each direction whose tile is cheaper to reach from this one than it was."""
    height, width = costs.shape
    better = 0
    if 0 < x < width - 1 and 0 < y < height - 1:
        for direction in range(8):  # with no test of the edges, this unrolls without a branch
            to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
            step = _step_cost(costs, x, y, to_x, to_y)
            better |= (cost + step < _at(field, to_x, to_y)) << direction
        return better
    for direction in range(8):
        to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
        if 0 <= to_x < width and 0 <= to_y < height:
            step = _step_cost(costs, x, y, to_x, to_y)
            better |= (cost + step < _at(field, to_x, to_y)) << direction
    return better


@kernel
def _search(
    field: Field,
    costs: Costs,
    goal_x: int,
    goal_y: int,
    start_x: int,
    start_y: int,
    slack: int,
    heads: np.ndarray,
    entries: np.ndarray,
) -> None:
    """A* over a ring of buckets. Each entry is a tile, its cost, and the next in its bucket."""
    height, width = costs.shape
    level = _estimate(goal_x - start_x, goal_y - start_y)
    field[goal_y, goal_x] = 0
    entries[0, 0], entries[0, 1], entries[0, 2] = (goal_y << 16) + goal_x, 0, -1
    heads[level % _RING] = 0
    used, waiting, free, last_level = 1, 1, -1, UNREACHED
    while waiting > 0 and level <= last_level:
        entry = heads[level % _RING]
        if entry < 0:
            level += 1
            continue
        x, y, cost = entries[entry, 0] & 0xFFFF, entries[entry, 0] >> 16, entries[entry, 1]
        heads[level % _RING], entries[entry, 2], free = entries[entry, 2], free, entry
        waiting -= 1
        if cost > field[y, x]:
            continue
        if last_level == UNREACHED and x == start_x and y == start_y:
            last_level = level + slack
        better = _better_ways(field, costs, x, y, cost)
        while better and (free >= 0 or used < len(entries)):
            direction = _LOWEST_BIT[np.uintp(better)]
            better &= better - 1
            to_x, to_y = x + STEP_X[np.uintp(direction)], y + STEP_Y[np.uintp(direction)]
            step = _step_cost(costs, x, y, to_x, to_y)
            field[to_y, to_x] = cost + step
            if free >= 0:
                entry, free = free, entries[free, 2]
            else:
                entry, used = used, used + 1
            estimate = cost + step + _estimate(to_x - start_x, to_y - start_y)
            bucket = max(level, estimate) % _RING
            entries[entry, 0], entries[entry, 1] = (to_y << 16) + to_x, cost + step
            entries[entry, 2], heads[bucket] = heads[bucket], entry
            waiting += 1
