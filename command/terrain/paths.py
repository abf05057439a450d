"""Path fields: the cost from each tile to one goal, shared by everyone who is going there."""

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, distance
from command.base.jit import inline, kernel

UNREACHED = 1 << 30
STRAIGHT, SLANTED = 100, 141  # the cost of a step on grass
DEAREST = 10_000  # the most that a straight step may cost
CHEAPEST = STRAIGHT * 7 // 8  # and the least, on a road
_SLANT_BITS = 24
_SLANT_SCALE = (SLANTED << _SLANT_BITS) // STRAIGHT + 1  # multiplies in place of dividing
_USUAL_DETOUR = 1.25  # of the way that the crow flies

Costs = NDArray[np.int16]  # of a straight step off each tile; 0 where there is no way
Field = NDArray[np.int32]


def fill_field(
    field: Field, costs: Costs, goal: Point, start: Point, slack: int, limit: int = UNREACHED
) -> bool:
    """Fills every tile that lies on a way from the start no more than `slack` metres longer.

    Returns whether all those ways cost less than the limit. Diagonals never cut corners. If there
    is no way, all that the goal reaches within the limit is filled.
    """
    field.fill(UNREACHED)
    lists = np.empty((2, costs.size + 1), np.int32)
    return _search(field, costs, *goal, *start, slack * STRAIGHT, limit, lists)


def hoped_cost(goal: Point, start: Point, slack: int) -> int:
    """A limit that is enough for most ways."""
    return int(_USUAL_DETOUR * STRAIGHT * distance(goal, start)) + slack * STRAIGHT


def nearest_reached(field: Field, place: Point) -> Point:
    ys, xs = np.nonzero(field < UNREACHED)
    best = int(np.argmin((xs - place[0]) ** 2 + (ys - place[1]) ** 2))
    return int(xs[best]), int(ys[best])


@inline
def _estimate(dx: int, dy: int) -> int:
    across, down = abs(dx), abs(dy)
    # A little under the truth, since a road is cheaper than grass.
    return (max(across, down) * STRAIGHT + min(across, down) * (SLANTED - STRAIGHT)) * 7 >> 3


@kernel
def _search(
    field: Field,
    costs: Costs,
    goal_x: int,
    goal_y: int,
    start_x: int,
    start_y: int,
    slack: int,
    limit: int,
    lists: np.ndarray,
) -> bool:
    """Dijkstra's search, a band of cost at a time, over ways no longer than `limit`.

    No step is as cheap as a band is wide, so a band's tiles can be taken in any order, and
    with no heap. Returns whether the limit was long enough.
    """
    fringe, band = lists[0], lists[1]
    field[goal_y, goal_x], fringe[0] = 0, (goal_y << 16) + goal_x
    waiting, ceiling, start, enough = 1, 0, (start_y << 16) + start_x, False
    while waiting > 0:
        kept, ripe, lowest = 0, 0, UNREACHED
        for turn in range(waiting):
            fringe[np.uintp(kept)] = band[np.uintp(ripe)] = tile = fringe[turn]
            cost = _at(field, tile & 0xFFFF, tile >> 16)
            ripe, kept = ripe + (cost <= ceiling), kept + (cost > ceiling)
            lowest = min(lowest, cost)
        waiting, ceiling = kept, max(lowest, ceiling + CHEAPEST)
        for turn in range(ripe):
            x, y = band[turn] & 0xFFFF, band[turn] >> 16
            cost = _at(field, x, y)
            if band[turn] == start and cost + slack <= limit:
                limit, enough = cost + slack, True
            if cost + _estimate(x - start_x, y - start_y) <= limit:
                waiting = _spread(field, costs, x, y, fringe, waiting)
    return enough


@inline
def _at(grid: np.ndarray, x: int, y: int) -> int:
    return grid[np.uintp(y), np.uintp(x)] + 0


@inline
def _spread(field: Field, costs: Costs, x: int, y: int, fringe: np.ndarray, waiting: int) -> int:
    """Offers each neighbour the way through a tile. Returns the size of the fringe."""
    height, width = costs.shape
    # At an edge these name a tile that is offered a better way in any case.
    west, east = max(x - 1, 0), min(x + 1, width - 1)
    north, south = max(y - 1, 0), min(y + 1, height - 1)
    cost = _at(field, x, y)
    left, right = _step(costs, west, y), _step(costs, east, y)
    up, down = _step(costs, x, north), _step(costs, x, south)
    waiting = _offer(field, west, y, cost + left, fringe, waiting)
    waiting = _offer(field, east, y, cost + right, fringe, waiting)
    waiting = _offer(field, x, north, cost + up, fringe, waiting)
    waiting = _offer(field, x, south, cost + down, fringe, waiting)
    northwest = cost + _slant(costs, west, north, left, up)
    northeast = cost + _slant(costs, east, north, right, up)
    southwest = cost + _slant(costs, west, south, left, down)
    southeast = cost + _slant(costs, east, south, right, down)
    waiting = _offer(field, west, north, northwest, fringe, waiting)
    waiting = _offer(field, east, north, northeast, fringe, waiting)
    waiting = _offer(field, west, south, southwest, fringe, waiting)
    return _offer(field, east, south, southeast, fringe, waiting)


@inline
def _step(costs: Costs, x: int, y: int) -> int:
    return _at(costs, x, y) or UNREACHED


@inline
def _slant(costs: Costs, x: int, y: int, one: int, other: int) -> int:
    """The cost of a diagonal step: the worst of its tile and the two corners that it passes."""
    return max(_step(costs, x, y), one, other) * _SLANT_SCALE >> _SLANT_BITS


@inline
def _offer(field: Field, x: int, y: int, cost: int, fringe: np.ndarray, waiting: int) -> int:
    before = _at(field, x, y)
    field[np.uintp(y), np.uintp(x)] = min(before, cost)
    fringe[np.uintp(waiting)] = (y << 16) + x
    return waiting + ((before == UNREACHED) & (cost < UNREACHED))
