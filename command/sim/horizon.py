"""A commander's field of view, and the ground that he remembers."""

from command.base.geometry import clamp
from command.base.jit import inline, kernel
from command.sim.codes import CELL_BITS
from command.sim.vision import LONG_STRIDE, cast, farthest_sight
from command.sim.world import World


@kernel
def paint_view(w: World, watcher: int, stride: int) -> None:
    """Marks in `w.seen` the tiles that a rider sees, with rays and steps `stride` apart."""
    eye = w.men[watcher]
    reach = farthest_sight(w, eye.x, eye.y)
    left, right = max(0, eye.x - reach), min(w.now.width - 1, eye.x + reach)
    top, bottom = max(0, eye.y - reach), min(w.now.height - 1, eye.y + reach)
    w.seen[eye.y, eye.x] = True
    for x in range(left, right + 1, stride):
        cast(w, eye.x, eye.y, x, top, True, stride)
        cast(w, eye.x, eye.y, x, bottom, True, stride)
    for y in range(top, bottom + 1, stride):
        cast(w, eye.x, eye.y, left, y, True, stride)
        cast(w, eye.x, eye.y, right, y, True, stride)


@kernel
def remember_ground(w: World, side: int) -> bool:
    """Copies each cell with a tile in `w.seen` into a side's memory. Whether its map changed."""
    changed = False
    for y in range(w.seen.shape[0]):
        anything = 0
        for x in range(w.seen.shape[1]):
            anything |= w.seen[y, x]
        for x in range(w.seen.shape[1] if anything else 0):
            if w.seen[y, x]:
                changed |= _copy_cell(
                    w, side, x >> CELL_BITS << CELL_BITS, y >> CELL_BITS << CELL_BITS
                )
    return changed


@inline
def _copy_cell(w: World, side: int, left: int, top: int) -> bool:
    changed = False
    for y in range(top, clamp(top + LONG_STRIDE, 0, w.now.height)):
        for x in range(left, clamp(left + LONG_STRIDE, 0, w.now.width)):
            changed |= w.known_tile[side, y, x] != w.tile[y, x]
            w.known_tile[side, y, x], w.known_blood[side, y, x] = w.tile[y, x], w.blood[y, x]
            w.seen[y, x] = False
    return changed
