"""Path fields: the cost from each tile to a goal.

A field reaches only a part of the map, so it is kept in square pages. `w.fields` gives the page
for each square, and page 0 stands for all that were not reached.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from command.base.compass import Point
from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, routine
from command.sim.state.allocate import grow
from command.sim.state.codes import PAGE, PAGE_BITS
from command.sim.state.grid import inside
from command.sim.state.records import Record
from command.sim.state.world import World
from command.terrain.paths import SLANTED, STRAIGHT, UNREACHED, Field

_SPARE_FIELDS, _SPARE_PAGES = 16, 1 << 17


def blank_field(shape: tuple[int, ...]) -> Field:
    """Room for a field over so many rows and columns, in whole pages."""
    return np.empty([-(-length // PAGE) * PAGE for length in shape], np.int32)


def store_field(w: World, index: int, field: Field, corner: Point) -> None:
    """Keeps what a field reached, in place of one of the World's. Its corner is a page's."""
    (rows, columns), (left, top) = np.floor_divide(field.shape, PAGE), np.floor_divide(corner, PAGE)
    squares = field.reshape(rows, PAGE, columns, PAGE)
    reached = squares.min(axis=1).min(axis=2) < UNREACHED
    w.fields[index] = 0
    needed = int(reached.sum())
    users = np.bincount(w.fields.ravel(), minlength=w.now["pages"] + needed + 1)
    pages = np.flatnonzero(users == 0)[:needed]
    w.now["pages"] = pages.max(initial=w.now["pages"] - 1) + 1
    if len(w.pages) < w.now["pages"]:
        # Pages that are not yet used take no memory, and spare a copy of all the rest later.
        grow(w, "pages", int(w.now["pages"]) + min(_SPARE_FIELDS * w.fields[0].size, _SPARE_PAGES))
    w.pages[0], w.pages[pages] = UNREACHED, squares.swapaxes(1, 2)[reached]
    w.fields[index, top : top + rows, left : left + columns][reached] = pages


def costs_at(w: World, field: int, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.int32]:
    """`cost_on_map` for Python, of one tile or many."""
    (columns, across), (rows, down) = np.divmod(xs, PAGE), np.divmod(ys, PAGE)
    return np.asarray(w.pages[w.fields[field, rows, columns], down, across])


@inline
def cost_on_map(w: World, field: int, x: int, y: int) -> int:
    page = w.fields[field, y >> PAGE_BITS, x >> PAGE_BITS]
    return w.pages[page, y & (PAGE - 1), x & (PAGE - 1)]


@inline
def cost_at(w: World, field: int, x: int, y: int) -> int:
    return cost_on_map(w, field, x, y) if inside(w, x, y) else UNREACHED


@routine
def downhill(w: World, field: int, x: int, y: int, size: int, coin: int) -> int:
    """The best direction from a tile, or -1. It may lead into a gate or a wall to be climbed."""
    here = cost_on_map(w, field, x, y)
    best, least = -1, 2 * UNREACHED
    for turn in range(8):
        direction = (turn ^ coin) & 7
        to_x, to_y = x + STEP_X[direction], y + STEP_Y[direction]
        cost = cost_at(w, field, to_x, to_y)
        if cost >= here:
            continue
        if direction & 1 and min(w.room[y, to_x], w.room[to_y, x], w.room[to_y, to_x]) < size:
            continue
        cost += SLANTED if direction & 1 else STRAIGHT
        if cost < least:
            best, least = direction, cost
    return best


@inline
def path_heading(w: World, man: Record) -> int:
    """The way that his move plan's path field leads him, or -1."""
    field = w.move_plans[man.move_plan].field
    return downhill(w, field, man.x, man.y, man.size, man.dice_id) if field >= 0 else -1
