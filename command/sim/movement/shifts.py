"""Commits a move that has been resolved: one body's step, or several bodies' at once.

Nothing else changes where a living body stands.
"""

from command.base.geometry import STEP_X, STEP_Y
from command.base.jit import inline, routine
from command.sim.state.codes import DIAGONAL, STRIDE, WHOLE
from command.sim.state.grid import going_at, has_room, is_enemy, lift, set_down
from command.sim.state.membership import is_stray
from command.sim.state.records import Record
from command.sim.state.world import World

_STEEPEST = 15  # decimetres of climb in one step that are paid for


@inline
def ground_allows(w: World, x: int, y: int, size: int, heading: int) -> bool:
    """Whether a body could step that way from a tile. A diagonal never cuts a corner."""
    to_x, to_y = x + STEP_X[heading], y + STEP_Y[heading]
    # For a straight step, the two corners are this tile and the next again.
    return has_room(w, to_x, to_y, size) and min(w.room[y, to_x], w.room[to_y, x]) >= size


@inline
def can_step(w: World, man: Record, heading: int) -> bool:
    """Whether the ground allows it, and it is not between two enemies who touch at a corner."""
    if not ground_allows(w, man.x, man.y, man.size, heading):
        return False
    return not (
        heading & 1
        and is_enemy(w.body[man.y, man.x + STEP_X[heading]], man.side)
        and is_enemy(w.body[man.y + STEP_Y[heading], man.x], man.side)
    )


@inline
def pay_for_step(w: World, row: int, heading: int) -> None:
    """Takes a step's cost from his progress: more for a diagonal, bad going or a climb."""
    man = w.men[row]
    cost = DIAGONAL if heading & 1 else STRIDE
    if w.now.rugged:
        x, y = man.x + STEP_X[heading], man.y + STEP_Y[heading]
        going = going_at(w, x, y, man.size)
        climb = min(_STEEPEST, max(0, w.height[y, x] - w.height[man.y, man.x]))
        cost = cost * WHOLE // max(20, going) + climb * w.rules.march.climb_times // 10
        if man.size > 1 and going < WHOLE // 2:
            w.pace[row] = min(w.pace[row], w.rules.shock.least - 1)  # bad ground breaks a charge
    w.progress[row] -= cost


@inline
def note_if_stray(w: World, row: int) -> None:
    if w.now.strays < len(w.strays) and is_stray(w, w.men[row]):
        w.strays[w.now.strays] = row
        w.now.strays += 1


@inline
def step(w: World, row: int, heading: int) -> None:
    man = w.men[row]
    pay_for_step(w, row, heading)
    lift(w, row)
    set_down(w, row, man.x + STEP_X[heading], man.y + STEP_Y[heading])
    note_if_stray(w, row)


@inline
def list_shift(w: World, count: int, row: int, x: int, y: int) -> int:
    """Adds a body and its new tile to the `count` in `w.shifts`. Returns the new count."""
    shift = w.shifts[count]
    shift.row, shift.x, shift.y = row, x, y
    return count + 1


@routine
def commit_shifts(w: World, count: int) -> None:
    """Moves all the listed bodies at once."""
    for turn in range(count):
        lift(w, w.shifts[turn].row)
    for turn in range(count):
        shift = w.shifts[turn]
        set_down(w, shift.row, shift.x, shift.y)
        note_if_stray(w, shift.row)
