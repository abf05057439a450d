"""Reads a path field: the cost from each tile to a goal."""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, routine
from command.sim.state.grid import inside
from command.sim.state.records import Record
from command.sim.state.world import World
from command.terrain.paths import SLANTED, STRAIGHT, UNREACHED


@inline
def cost_at(w: World, field: int, x: int, y: int) -> int:
    return w.fields[field, y, x] if inside(w, x, y) else UNREACHED


@routine
def downhill(w: World, field: int, x: int, y: int, size: int, coin: int) -> int:
    """The best direction from a tile, or -1. It may lead into a gate or a wall to be climbed."""
    here = w.fields[field, y, x]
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
