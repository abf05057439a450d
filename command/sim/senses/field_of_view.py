"""A commander's field of view, and the ground that he remembers."""

import numpy as np

from command.base.jit import inline, kernel
from command.base.lanes import LANES, below_end, bits, load
from command.sim.senses.vision import LONG_STRIDE, farthest_sight, paint_ray
from command.sim.state.codes import CELL_BITS, PATCH_BITS
from command.sim.state.grid import on_field
from command.sim.state.records import Record
from command.sim.state.world import World

_CELL_LANES = (1 << LONG_STRIDE) - 1


@inline
def _box_in_range(w: World, eye: Record) -> tuple[int, int, int, int]:
    reach = farthest_sight(w, eye.x, eye.y)
    left, top = on_field(w, eye.x - reach, eye.y - reach, 1)
    right, bottom = on_field(w, eye.x + reach, eye.y + reach, 1)
    return left, top, right, bottom


@kernel
def paint_view(w: World, watcher: int, stride: int) -> None:
    """Marks in `w.seen` the tiles that a rider sees, with rays and steps `stride` apart."""
    eye = w.men[watcher]
    left, top, right, bottom = _box_in_range(w, eye)
    w.seen[eye.y, eye.x] = True
    for x in range(left, right + 1, stride):
        paint_ray(w, eye.x, eye.y, x, top, stride)
        paint_ray(w, eye.x, eye.y, x, bottom, stride)
    for y in range(top, bottom + 1, stride):
        paint_ray(w, eye.x, eye.y, left, y, stride)
        paint_ray(w, eye.x, eye.y, right, y, stride)


@kernel
def remember_ground(w: World, side: int, dates: np.ndarray, date: int) -> bool:
    """Copies each cell with a tile in `w.seen` into a commander's memory, and dates its patch.

    Clears `w.seen`, and returns whether his map changed.
    """
    left, top, right, bottom = _box_in_range(w, w.men[w.sides[side].commander])
    changed = False
    for strip in range(top >> CELL_BITS << CELL_BITS, bottom + 1, LONG_STRIDE):
        rows = range(strip, min(strip + LONG_STRIDE, w.now.height))
        for first in range(left // LANES * LANES, right + 1, LANES):
            marked, cells, on_map = 0, 0, below_end(first, w.now.width)
            for y in rows:
                marked |= bits(load(w.seen, (y, first)) != 0) & on_map
            for lanes in (_CELL_LANES, _CELL_LANES << LONG_STRIDE):
                cells |= lanes * (marked & lanes != 0)
            if cells:
                dates[strip >> PATCH_BITS, first >> PATCH_BITS] = date
                for y in rows:
                    changed |= _copy_tiles(w, side, first, y, cells & on_map)
    for y in range(top, bottom + 1):
        w.seen[y, left : right + 1] = False
    return changed


@inline
def _copy_tiles(w: World, side: int, first: int, y: int, chosen: int) -> bool:
    wrong = bits(load(w.known_tile, (side, y, first)) != load(w.tile, (y, first))) & chosen
    bled = bits(load(w.known_blood, (side, y, first)) != load(w.blood, (y, first))) & chosen
    for x in range(first, first + LANES if wrong | bled else first):
        if chosen >> (x - first) & 1:
            w.known_tile[side, y, x], w.known_blood[side, y, x] = w.tile[y, x], w.blood[y, x]
    return wrong != 0
