"""A commander's field of view, and the ground that he remembers."""

from command.base.jit import inline, kernel
from command.base.lanes import LANES, below_end, bits, load
from command.sim.senses.vision import LONG_STRIDE, farthest_sight, paint_ray
from command.sim.state.codes import CELL_BITS
from command.sim.state.world import World

_CELL_LANES = (1 << LONG_STRIDE) - 1


@kernel
def paint_view(w: World, watcher: int, stride: int) -> None:
    """Marks in `w.seen` the tiles that a rider sees, with rays and steps `stride` apart."""
    eye = w.men[watcher]
    reach = farthest_sight(w, eye.x, eye.y)
    left, right = max(0, eye.x - reach), min(w.now.width - 1, eye.x + reach)
    top, bottom = max(0, eye.y - reach), min(w.now.height - 1, eye.y + reach)
    w.seen[eye.y, eye.x] = True
    for x in range(left, right + 1, stride):
        paint_ray(w, eye.x, eye.y, x, top, stride)
        paint_ray(w, eye.x, eye.y, x, bottom, stride)
    for y in range(top, bottom + 1, stride):
        paint_ray(w, eye.x, eye.y, left, y, stride)
        paint_ray(w, eye.x, eye.y, right, y, stride)


@kernel
def remember_ground(w: World, side: int) -> bool:
    """Copies each cell with a tile in `w.seen` into a side's memory. Whether its map changed."""
    changed, columns = False, w.seen.shape[1]
    for y in range(w.seen.shape[0]):
        anything = 0
        for x in range(columns):
            anything |= w.seen[y, x]
        for first in range(0, columns if anything else 0, LANES):
            marked = bits(load(w.seen, (y, first)) != 0) & below_end(first, columns)
            for cell in range(LANES // LONG_STRIDE if marked else 0):
                if marked >> cell * LONG_STRIDE & _CELL_LANES:
                    top = y >> CELL_BITS << CELL_BITS
                    changed |= _copy_cell(w, side, first + cell * LONG_STRIDE, top)
    return changed


@inline
def _copy_cell(w: World, side: int, left: int, top: int) -> bool:
    changed = False
    for down in range(LONG_STRIDE):
        for across in range(LONG_STRIDE):
            x, y = min(left + across, w.now.width - 1), min(top + down, w.now.height - 1)
            changed |= w.known_tile[side, y, x] != w.tile[y, x]
            w.known_tile[side, y, x], w.known_blood[side, y, x] = w.tile[y, x], w.blood[y, x]
            w.seen[y, x] = False
    return changed
