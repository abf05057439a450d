"""One body gets past others: it takes their ground, and they take the ground that it leaves.

That one exchange serves a man who slips by a friend, a horse that parts the ranks or rides men
down, and two mounts that meet on a bridge. It needs no free tile, so friends cannot lock.
"""

from command.base.geometry import STEP_X, STEP_Y, angle
from command.base.jit import inline, routine
from command.sim.actions.gait import breed_of
from command.sim.movement.ranks import NEARLY_THERE, will_trade
from command.sim.movement.shifts import commit_shifts, ground_allows, list_shift, pay_for_step
from command.sim.state.codes import (
    CHARGE,
    CLOSING,
    DRESSING,
    FIGHTING,
    FREE,
    MESSENGER,
    NOBODY,
    ROUTING,
    SETTLED,
    SOLDIER,
    STEADY,
    STRIDE,
    THREADING,
)
from command.sim.state.grid import blocker_at, row_of
from command.sim.state.path_fields import downhill
from command.sim.state.records import Record, writes
from command.sim.state.world import World

_LONGEST_BODY = 3
_PUSH_OWN = 30  # ticks before he pushes past his own group, who have probably just not heard yet


@inline
def takes_over_from(w: World, man: Record, other: Record) -> bool:
    """Whether he goes through a fighting man of another group: to relieve him, or as he wavers."""
    plan = w.move_plans[man.move_plan]
    if other.group == man.group or w.move_plans[other.move_plan].relieves > plan.relieves:
        return False
    if plan.relieves:
        return man.move_plan > other.move_plan or not w.move_plans[other.move_plan].relieves
    if plan.stance != CHARGE or man.state != STEADY or other.cluster < 0:
        return False
    theirs = w.clusters[other.cluster]
    return other.state != STEADY and 3 * (theirs.wavering + theirs.routing) > theirs.count


@routine
def lets_by(w: World, man: Record, other: Record) -> bool:
    """Whether a friend, or a loose mount, gives up his tile to a man."""
    if other.side != man.side:
        return other.side == NOBODY and other.state != ROUTING
    if man.role != SOLDIER:
        return other.role == SOLDIER or (other.role == MESSENGER and other.style == SETTLED)
    if man.state == ROUTING or other.state == ROUTING or other.role != SOLDIER:
        crosses = angle(man.facing, other.facing) > 1
        return other.state != man.state or other.role != SOLDIER or crosses
    if man.size > other.size and other.in_file != FIGHTING and other.group == man.group:
        return True
    if other.in_file == FIGHTING or other.style == CLOSING or other.foe >= 0:
        leaving = w.move_plans[man.move_plan].leaves > 0 and man.style != CLOSING
        return (leaving and other.move_plan != man.move_plan) or takes_over_from(w, man, other)
    if will_trade(man, other):
        insists = other.style != man.style or man.stuck >= _PUSH_OWN
        return other.in_file == FREE and man.style != CLOSING and insists
    if _is_at_final_place(w, man) and _is_at_final_place(w, other):
        return False  # both mean to stay here, so he must make do with another tile
    return other.group != man.group or man.stuck >= _PUSH_OWN


@inline
def _is_at_final_place(w: World, man: Record) -> bool:
    """Whether he is at or near a place that has stopped moving."""
    near = max(abs(man.aim_x - man.x), abs(man.aim_y - man.y)) <= NEARLY_THERE
    resting = man.style == SETTLED or (man.style == DRESSING and near)
    return resting and not w.move_plans[man.move_plan].moving


@routine
def pass_by(w: World, row: int, heading: int, displaces: bool) -> bool:
    """Goes to the nearest ground along his way that he can have, past friends who let him by.

    Unless he `displaces` them, that ground must be empty.
    """
    man = w.men[row]
    field = w.move_plans[man.move_plan].field if man.style == THREADING else -1
    if displaces and _has_made_room(w, row, heading):
        return True
    x, y, way = man.x, man.y, heading
    for steps in range(1, man.size + _LONGEST_BODY + 2 if displaces else 2 * man.size + 1):
        if way < 0 or not ground_allows(w, x, y, man.size, way):
            return False
        x, y = x + STEP_X[way], y + STEP_Y[way]
        for tile in range(man.size * man.size):
            other = row_of(w.body[y + tile // man.size, x + tile % man.size])
            if other < 0 or other == row:
                continue
            in_queue = w.men[other].move_plan == man.move_plan
            if not (lets_by(w, man, w.men[other]) if displaces else in_queue):
                return False
        count = list_exchange(w, row, x, y)
        if count == 1 or (count > 1 and displaces):
            _go_through(w, row, heading, count, steps)
            return True
        way = downhill(w, field, x, y, man.size, man.dice_id) if field >= 0 else heading
    return False


@inline
def _has_made_room(w: World, row: int, heading: int) -> bool:
    """Gets him past a larger body by stepping that towards him. Returns whether it did."""
    man, back = w.men[row], (heading + 4) & 7
    if not ground_allows(w, man.x, man.y, man.size, heading):
        return False
    larger = blocker_at(w, row, man.x + STEP_X[heading], man.y + STEP_Y[heading], man.size)
    other = w.men[max(0, larger)]
    if larger < 0 or man.size > 1 or other.size == 1 or not lets_by(w, man, other):
        return False
    if not ground_allows(w, other.x, other.y, other.size, back):
        return False
    count = list_exchange(w, larger, other.x + STEP_X[back], other.y + STEP_Y[back])
    for turn in range(1, count):
        if w.men[w.shifts[turn].row].side != man.side:
            return False
    if count < 2:
        return False
    w.progress[larger] = -3 * STRIDE  # it waits for the men behind him
    _go_through(w, row, heading, count, other.size)
    return True


@routine
def list_exchange(w: World, row: int, x: int, y: int) -> int:
    """Lists a body's move to a tile, and the moves of those who stand there to the ground that
    it leaves. Returns how many, or 0 if one of them does not fit."""
    man, count = w.men[row], list_shift(w, 0, row, x, y)
    for tile in range(man.size * man.size):
        tile_x, tile_y = x + tile % man.size, y + tile // man.size
        other_row = row_of(w.body[tile_y, tile_x])
        if other_row < 0 or other_row == row:
            continue
        other = w.men[other_row]
        spare = man.size - other.size
        if not (0 <= other.x - x <= spare and 0 <= other.y - y <= spare):
            return 0
        if other.x == tile_x and other.y == tile_y:
            # Mirrored through the point half way along the move.
            to_x, to_y = man.x + x + spare - other.x, man.y + y + spare - other.y
            count = list_shift(w, count, other_row, to_x, to_y)
    return count


@inline
def _go_through(w: World, row: int, heading: int, count: int, steps: int) -> None:
    man = w.men[row]
    if man.size > 1:
        w.pace[row] = min(w.pace[row], breed_of(w, row).walk)
    pay_for_step(w, row, heading)
    w.progress[row] -= (steps - 1) * STRIDE + STRIDE // 2
    for turn in range(count):
        moved = w.shifts[turn].row
        jostle(w, moved)
        w.men[moved].stuck = min(man.stuck, _PUSH_OWN // 2) * (moved == row)
    commit_shifts(w, count)


@writes("jostled")
@inline
def jostle(w: World, row: int) -> None:
    """Notes that a man was pushed past, which costs him cohesion when he is next charged."""
    w.fighters[row].jostled = True
