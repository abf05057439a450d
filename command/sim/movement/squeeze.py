"""Getting past a friend by changing tiles with him. He finds his own way back."""

from command.base.geometry import STEP_X, STEP_Y, span
from command.base.jit import inline, routine
from command.sim.movement.gait import breed_of
from command.sim.movement.places import NEARLY_THERE, will_trade
from command.sim.movement.steps import can_step, note_if_stray, pay_for_step
from command.sim.state.codes import (
    CLOSING,
    DRESSING,
    ENGAGED,
    FOR_SQUEEZE,
    MESSENGER,
    NOBODY,
    ROUTING,
    SETTLED,
    SOLDIER,
    STRIDE,
    THREADING,
    WITHDRAW,
)
from command.sim.state.grid import gap_between, lift, row_of, set_down
from command.sim.state.records import Record
from command.sim.state.world import World, happens

_PUSH_OWN = 30  # ticks before he pushes past his own group, who have probably just not heard yet


@routine
def squeeze(w: World, row: int, heading: int, other: int, same_way: bool) -> bool:
    man, blocker = w.men[row], w.men[other]
    if not _yields(w, man, blocker):
        return False
    if man.role == SOLDIER:
        queued = man.move_plan == blocker.move_plan and (man.style == THREADING) | (
            blocker.style == THREADING
        )
        if same_way and (queued or blocker.stuck == 0 or w.progress[other] < 0):
            return False  # a queue that is moving, however slowly
        if not happens(w, man.dice_id, FOR_SQUEEZE, w.rules.march.squeeze_chance):
            return False
    if man.size > blocker.size:
        return _part_ranks(w, row, heading, -1)
    if man.size < blocker.size:
        return blocker.state != ROUTING and _part_ranks(w, other, (heading + 4) & 7, row)
    if gap_between(man, blocker) != 1:
        return False
    pay_for_step(w, row, heading)
    w.progress[row] -= STRIDE * man.size // 2
    _exchange(w, row, other)
    return True


@inline
def _yields(w: World, man: Record, other: Record) -> bool:
    """Whether a friend, or a loose mount, lets a man by."""
    if other.side != man.side:
        return other.side == NOBODY and other.state != ROUTING
    if man.role != SOLDIER:
        return other.role == SOLDIER or (other.role == MESSENGER and other.style == SETTLED)
    if man.state == ROUTING:
        return other.state != ROUTING
    if other.role != SOLDIER or other.state == ROUTING:
        return True
    if other.style in (ENGAGED, CLOSING) or other.foe >= 0:
        return w.move_plans[man.move_plan].stance == WITHDRAW and other.move_plan != man.move_plan
    if will_trade(man, other):
        return man.style != CLOSING and (other.style != man.style or man.stuck >= _PUSH_OWN)
    if _has_come_home(w, man) and _has_come_home(w, other):
        return False  # both mean to stay here, so he must make do with another tile
    return other.group != man.group or man.stuck >= _PUSH_OWN


@inline
def _has_come_home(w: World, man: Record) -> bool:
    near = man.style == SETTLED or span(man.aim_x - man.x, man.aim_y - man.y) <= NEARLY_THERE
    return man.style <= DRESSING and near and not w.move_plans[man.move_plan].moving


@inline
def _exchange(w: World, row: int, other: int) -> None:
    x, y, other_x, other_y = w.men[row].x, w.men[row].y, w.men[other].x, w.men[other].y
    lift(w, row)
    lift(w, other)
    set_down(w, row, other_x, other_y)
    set_down(w, other, x, y)
    w.men[row].stuck, w.men[other].stuck = min(w.men[row].stuck, _PUSH_OWN // 2), 0
    note_if_stray(w, row)
    note_if_stray(w, other)


@routine
def _part_ranks(w: World, row: int, heading: int, asker: int) -> bool:
    """A mount steps forward, and men in its way go round it to the tiles that it leaves.

    With an `asker`, it does so to let that man by, and then waits for those behind him.
    """
    man = w.men[row]
    if not can_step(w, man, heading):
        return False
    x, y, size = man.x + STEP_X[heading], man.y + STEP_Y[heading], man.size
    for tile in range(size * size):
        other = row_of(w.body[y + tile // size, x + tile % size])
        if other < 0 or other == row:
            continue
        if w.men[other].size > 1 or w.men[other].side != w.men[row if asker < 0 else asker].side:
            return False
        if asker < 0 and not _yields(w, man, w.men[other]):
            return False
    mirror_x, mirror_y = man.x + x + size - 1, man.y + y + size - 1
    w.pace[row] = min(w.pace[row], breed_of(w, row).walk)
    if asker < 0:
        pay_for_step(w, row, heading)
        w.progress[row] -= STRIDE
    else:
        w.progress[row], w.progress[asker] = -3 * STRIDE, -STRIDE
    lift(w, row)
    for tile in range(size * size):
        other = row_of(w.body[y + tile // size, x + tile % size])
        if other >= 0:
            lift(w, other)
            set_down(w, other, mirror_x - w.men[other].x, mirror_y - w.men[other].y)
            note_if_stray(w, other)
    set_down(w, row, x, y)
    note_if_stray(w, row)
    return True
