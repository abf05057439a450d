"""The moving phase: resolves every intent to step or to move a file, and commits each in turn.

They are taken in an order that a seeded coin draws afresh each tick, which settles contested tiles
and files. A man who is in the way and about to step goes first, so a packed block moves as one.
"""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing
from command.base.jit import inline, kernel
from command.base.lanes import LANES, bits, extend, load, prefetch, store
from command.sim.actions.gait import face
from command.sim.actions.leaving import take_off_field
from command.sim.movement.blocked import get_round, is_filing, sidestep
from command.sim.movement.collisions import collide, runs_into
from command.sim.movement.pushing import move_file
from command.sim.movement.shifts import can_step, step
from command.sim.state import prefetching
from command.sim.state.codes import FLEEING, LEFT, STAND, STRIDE, THREADING
from command.sim.state.grid import blocker_at, on_field
from command.sim.state.path_fields import path_heading
from command.sim.state.rolls import FOR_STEP, roll
from command.sim.state.world import World

_AHEAD = 4  # steps
_JAMMED = 5  # ticks
_ROW_BITS = 24
_ROW_MASK = (1 << _ROW_BITS) - 1


@kernel
def move(w: World) -> None:
    ready = 0
    for first in range(0, len(w.pace), LANES):
        pace = load(w.pace, (first,))
        progress = load(w.progress, (first,)) + pace
        store(w.progress, (first,), progress)
        ready = extend(w.stack, ready, first, bits((progress >= STRIDE) & (pace > 0)))
    for turn in range(ready):
        w.waiting[w.stack[turn]] = True
    for turn in range(w.now.shovers):
        row = w.shovers[turn]
        if w.waiting[row]:  # an errand has set him walking since
            w.fighters[row].intent = STAND
        else:
            w.stack[ready] = row
            ready += 1
    w.now.shovers = 0
    _draw_lots(w, ready)
    for turn in range(ready):
        soon, later = _drawn(w, turn + _AHEAD, ready), _drawn(w, turn + 2 * _AHEAD, ready)
        prefetching.for_steps(w, soon, later, _drawn(w, turn + 3 * _AHEAD, ready))
        row = _drawn(w, turn, ready)
        if w.waiting[row]:
            _move_chain(w, row)
        elif w.fighters[row].intent != STAND:
            move_file(w, row)


@inline
def _drawn(w: World, turn: int, count: int) -> int:
    return w.queue[1, min(turn, count - 1)] & _ROW_MASK


@inline
def _draw_lots(w: World, count: int) -> None:
    """Sorts the stack into the second queue by each man's own roll: buckets, then insertion."""
    listed, drawn, starts = w.queue[0], w.queue[1], w.stack
    for turn in range(count):
        prefetch(w.men, (w.stack[min(turn + 8 * _AHEAD, count - 1)],))
        row = w.stack[turn]
        listed[turn] = (roll(w, w.men[row].dice_id, FOR_STEP) << _ROW_BITS) | row
    for bucket in range(count + 1):
        starts[bucket] = 0
    for turn in range(count):
        starts[(((listed[turn] >> _ROW_BITS) * count) >> 31) + 1] += 1
    for bucket in range(count):
        starts[bucket + 1] += starts[bucket]
    for turn in range(count):
        bucket = ((listed[turn] >> _ROW_BITS) * count) >> 31
        drawn[starts[bucket]] = listed[turn]
        starts[bucket] += 1
    for turn in range(1, count):
        ticket, slot = drawn[turn], turn
        while slot > 0 and drawn[slot - 1] > ticket:
            drawn[slot] = drawn[slot - 1]
            slot -= 1
        drawn[slot] = ticket


@inline
def _move_chain(w: World, first: int) -> None:
    """Steps a man, after any who are in his way and about to step themselves."""
    w.stack[0], depth = first, 1
    w.waiting[first] = False
    while depth > 0:
        row = w.stack[depth - 1]
        ahead = _try_step(w, row)
        if ahead >= 0:
            w.stack[depth], w.waiting[ahead] = ahead, False
            depth += 1
        elif w.progress[row] < STRIDE or w.pace[row] == 0 or ahead == -2:
            depth -= 1


@inline
def _try_step(w: World, row: int) -> int:
    """Returns a row that must move first, -1 after a step, or -2 if he can go no further now."""
    man = w.men[row]
    if w.progress[row] < STRIDE or w.pace[row] == 0:
        return -2
    heading = _heading(w, row)
    if heading < 0:
        w.pace[row], w.progress[row] = 0, STRIDE // 2
        return -2
    x, y = man.x + STEP_X[heading], man.y + STEP_Y[heading]
    other = -1
    if can_step(w, man, heading):
        other = blocker_at(w, row, x, y, man.size)
        if other < 0:
            man.stuck = 0
            step(w, row, heading)
            return -1
        if runs_into(w, row, w.men[other]):
            return -1 if collide(w, row, heading) else -2
        # In a queue he takes a free tile beside it if he can, so that a gap's whole width is used.
        if is_filing(w, man) and sidestep(w, row, heading, 1):
            return -1
        if w.waiting[other]:
            return other
    elif man.style == FLEEING and on_field(w, x, y, man.size) != (x, y):
        take_off_field(w, row, LEFT)
        return -2
    if get_round(w, row, heading, other):
        return -1
    # In a jam, nothing will have changed by the next tick.
    jammed = other >= 0 and min(man.stuck, w.men[other].stuck) >= _JAMMED
    w.progress[row] = STRIDE - jammed * (2 * w.pace[row] + 1)
    return -2


@inline
def _heading(w: World, row: int) -> int:
    """The way of his next step, or -1 if he has arrived."""
    man = w.men[row]
    dx, dy = man.aim_x - man.x, man.aim_y - man.y
    if dx == 0 and dy == 0:
        return -1
    heading = bearing(dx, dy)
    if man.style == THREADING:
        heading = path_heading(w, man)
        if heading >= 0:
            face(man, heading)
    elif man.size > 1 and w.pace[row] >= w.rules.shock.least and angle(heading, man.facing) > 1:
        return man.facing  # momentum
    return heading
