"""What a man does when his step is blocked: trade places, go round, squeeze past, or wait."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing
from command.base.jit import inline, routine
from command.sim.codes import (
    CLOSING,
    DECIDE_TICKS,
    DRESSING,
    ENGAGED,
    FLEEING,
    FOR_SIDESTEP,
    FOR_SQUEEZE,
    LEFT,
    NOBODY,
    ROUTING,
    SETTLED,
    SOLDIER,
    STRIDE,
    THREADING,
    WITHDRAW,
)
from command.sim.fields import cost_at
from command.sim.gait import breed_of, is_charging
from command.sim.grid import blocker_at, gap_between, is_enemy, lift, row_of, set_down
from command.sim.membership import leave
from command.sim.ranks import is_taken, trade_places
from command.sim.records import Record
from command.sim.steps import can_step, note_if_stray, pay_for_step, step
from command.sim.world import World, happens, roll

# Ticks of being held up before a man tries each remedy.
_GO_ROUND = 5
_GO_WIDE = 15
_PUSH_OWN = 30  # past men of his own group, who have probably just not heard yet
_MOST_STUCK = 120


@routine
def get_round(w: World, row: int, heading: int, other: int) -> bool:
    """Whether he made progress after all. `other` is in his way, or is -1 for the ground."""
    man = w.men[row]
    friend = other >= 0 and w.men[other].side == man.side
    if other >= 0 and _tramples(w, row, other):
        w.impacts[w.now.impacts].first, w.impacts[w.now.impacts].second = row, other
        w.now.impacts += 1
        return False
    if friend and man.style == DRESSING and trade_places(w, row, other):
        return False
    keeps_up = friend and w.pace[other] > 0 and not _meets(w, man, heading, other)
    eager = man.style == THREADING or man.style >= FLEEING or not friend
    if (eager or man.stuck >= _GO_ROUND) and _sidestep(w, row, heading, 1):
        return True
    if (
        friend
        and (man.stuck >= _GO_WIDE or not keeps_up or man.role != SOLDIER)
        and _squeeze(w, row, heading, other)
    ):
        return True
    hemmed = other < 0 or w.men[other].side == NOBODY or max(man.size, w.men[other].size) > 1
    if hemmed and man.stuck >= (_GO_WIDE if friend else 0) and _sidestep(w, row, heading, 2):
        return True
    # Behind someone who is standing still, there is no use in trying again every tick.
    waits = keeps_up or man.style == THREADING and friend
    man.stuck = min(_MOST_STUCK, man.stuck + (1 if waits else DECIDE_TICKS))
    if not waits:
        w.pace[row] = 0
    return False


@inline
def _tramples(w: World, row: int, other: int) -> bool:
    """A charging mount strikes enemies, and a maddened one anybody."""
    man = w.men[row]
    if man.size == 1:
        return False
    if man.state == ROUTING:
        return breed_of(w, row).panic_chance > 0 and w.men[other].size < man.size
    return is_charging(w, row) and is_enemy(w.body[w.men[other].y, w.men[other].x], man.side)


@inline
def _meets(w: World, man: Record, heading: int, other: int) -> bool:
    coming = w.men[other]
    theirs = bearing(coming.aim_x - coming.x, coming.aim_y - coming.y)
    return angle(heading, coming.facing if coming.style == THREADING else theirs) >= 3


@routine
def _sidestep(w: World, row: int, heading: int, eighths: int) -> bool:
    man = w.men[row]
    dx, dy = man.aim_x - man.x, man.aim_y - man.y
    lean = STEP_X[heading] * dy - STEP_Y[heading] * dx
    if eighths == 2:
        # He keeps to one hand for a good while, or he would only pace up and down.
        lean = 1 if ((man.luck & 1023) + w.now.tick) & 512 else -1
    elif lean == 0 or man.style == THREADING:
        lean = 1 if roll(w, man.luck, FOR_SIDESTEP) & 1 else -1
    for hand in (1, -1):
        direction = (heading + eighths * (hand if lean > 0 else -hand)) & 7
        x, y = man.x + STEP_X[direction], man.y + STEP_Y[direction]
        if not can_step(w, man, direction) or blocker_at(w, row, x, y, man.size) >= 0:
            continue
        field = w.drills[man.drill].field
        if man.style == THREADING and field >= 0:
            if eighths == 1 and cost_at(w, field, x, y) > cost_at(w, field, man.x, man.y):
                continue
            if eighths == 2 and w.clearance[man.y, man.x] <= man.size and man.size == 1:
                continue  # he is at a gate or a wall, and has work to do there
        elif man.style == DRESSING and max(abs(dx), abs(dy)) <= man.size and man.stuck < _GO_WIDE:
            continue
        man.stuck = min(_MOST_STUCK, man.stuck + DECIDE_TICKS * (eighths - 1))
        step(w, row, direction)
        return True
    return False


@inline
def _yields(w: World, man: Record, other: Record) -> bool:
    """Whether a friend lets a man by."""
    if other.side != man.side:
        return False
    if man.role != SOLDIER:
        return other.role == SOLDIER or other.style == SETTLED
    if man.state == ROUTING:
        return other.state != ROUTING
    if other.role != SOLDIER or other.state == ROUTING:
        return True
    if other.style in (ENGAGED, CLOSING) or other.foe >= 0:
        return w.drills[man.drill].stance == WITHDRAW and other.drill != man.drill
    if other.drill == man.drill and other.group == man.group:
        return man.style != CLOSING and (other.style != man.style or man.stuck >= _PUSH_OWN)
    return other.group != man.group or man.stuck >= _PUSH_OWN


@routine
def _squeeze(w: World, row: int, heading: int, other: int) -> bool:
    """Friends change tiles with him. They find their own way back."""
    man, blocker = w.men[row], w.men[other]
    x, y = man.x + STEP_X[heading], man.y + STEP_Y[heading]
    if blocker.size > 1 and (blocker.size != man.size or gap_between(man, blocker) != 1):
        return False
    if (
        man.style == DRESSING
        and max(abs(man.aim_x - x), abs(man.aim_y - y)) < man.size
        and is_taken(w, row)
    ):
        return False
    if man.role == SOLDIER and not happens(w, man.luck, FOR_SQUEEZE, w.rules.march.squeeze_chance):
        return False
    if blocker.size == man.size:
        if not _yields(w, man, blocker):
            return False
        pay_for_step(w, row, heading)
        w.progress[row] -= STRIDE * man.size // 2
        _exchange(w, row, other)
        return True
    return _part_ranks(w, row, heading)


@inline
def _exchange(w: World, row: int, other: int) -> None:
    x, y, other_x, other_y = w.men[row].x, w.men[row].y, w.men[other].x, w.men[other].y
    lift(w, row)
    lift(w, other)
    set_down(w, row, other_x, other_y)
    set_down(w, other, x, y)
    w.men[row].stuck = min(w.men[row].stuck, _GO_WIDE)
    note_if_stray(w, row)
    note_if_stray(w, other)


@inline
def _part_ranks(w: World, row: int, heading: int) -> bool:
    """Men on foot in a mount's way go round it, to the tiles that it leaves."""
    man = w.men[row]
    x, y, size = man.x + STEP_X[heading], man.y + STEP_Y[heading], man.size
    for tile in range(size * size):
        other = row_of(w.body[y + tile // size, x + tile % size])
        if (
            other >= 0
            and other != row
            and (w.men[other].size > 1 or not _yields(w, man, w.men[other]))
        ):
            return False
    mirror_x, mirror_y = man.x + x + size - 1, man.y + y + size - 1
    pay_for_step(w, row, heading)
    w.progress[row] -= STRIDE
    w.pace[row] = min(w.pace[row], breed_of(w, row).walk)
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


@routine
def leave_field(w: World, row: int) -> None:
    man = w.men[row]
    lift(w, row)
    leave(w, row)
    man.state, man.foe, w.kits[row].fell, w.pace[row] = LEFT, -1, w.now.tick, 0
