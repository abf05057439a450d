"""What a man does when his step is blocked: trade places, go round, squeeze past or wait."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing
from command.base.jit import inline, routine
from command.sim.movement.gait import breed_of, is_charging
from command.sim.movement.places import GIVE_UP, trade_places, will_trade
from command.sim.movement.squeeze import squeeze
from command.sim.movement.steps import can_step, note_if_stray, step
from command.sim.senses.membership import leave
from command.sim.state.codes import (
    DECIDE_TICKS,
    DRESSING,
    FLEEING,
    FOR_SIDESTEP,
    LEFT,
    NOBODY,
    ROUTING,
    SOLDIER,
    STRIDE,
    THREADING,
)
from command.sim.state.grid import blocker_at, has_room, is_enemy, lift, neighbour, set_down
from command.sim.state.path_fields import cost_at, downhill
from command.sim.state.records import Record
from command.sim.state.world import World, roll
from command.terrain.paths import STRAIGHT

# Ticks of being held up before a man tries each remedy.
_GO_ROUND = 5
_GO_WIDE = 15
_MOST_STUCK = 120


@inline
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
    if (eager or man.stuck >= _GO_ROUND) and sidestep(w, row, heading, 1):
        return True
    pushes = man.stuck >= _GO_WIDE or not keeps_up or man.role != SOLDIER
    stray = other >= 0 and w.men[other].side == NOBODY and man.stuck >= _GO_ROUND
    if ((friend and pushes) or stray) and squeeze(w, row, heading, other, keeps_up):
        return True
    queueing = friend and man.style == THREADING and w.men[other].move_plan == man.move_plan
    if queueing and man.size > 1:
        in_the_mouth = w.clearance[man.y, man.x] <= man.size
        if man.stuck >= _GO_WIDE and in_the_mouth and _shoulder_in(w, row):
            return True
    elif _goes_wide(w, man, other, friend) and sidestep(w, row, heading, 2):
        return True
    # Behind someone who is standing still, there is no use in trying again every tick.
    waits = keeps_up or man.style == THREADING and friend
    # Among his own ranks he never despairs of his place: trading will bring him to one.
    patient = friend and man.size == 1 and man.style == DRESSING and will_trade(man, w.men[other])
    lost = 1 + (man.stuck >= _GO_ROUND) if waits else DECIDE_TICKS
    man.stuck = min(GIVE_UP - 1 if patient else _MOST_STUCK, man.stuck + lost)
    if not waits:
        w.pace[row] = 0
    return False


@inline
def _goes_wide(w: World, man: Record, other: int, friend: bool) -> bool:
    """Men on foot queue behind each other, but go right round anything else. So do the staff."""
    if other < 0 or w.men[other].side == NOBODY:
        return True
    if man.role != SOLDIER:
        return man.stuck >= _GO_ROUND
    return max(man.size, w.men[other].size) > 1 and (not friend or man.stuck >= _GO_WIDE)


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


@inline
def sidestep(w: World, row: int, heading: int, eighths: int) -> bool:
    man = w.men[row]
    hemmed = min(neighbour(w, man, heading + eighths), neighbour(w, man, heading - eighths)) != 0
    return not (hemmed & (man.size == 1)) and _step_aside(w, row, heading, eighths)


@routine
def _step_aside(w: World, row: int, heading: int, eighths: int) -> bool:
    man = w.men[row]
    dx, dy = man.aim_x - man.x, man.aim_y - man.y
    lean = STEP_X[heading] * dy - STEP_Y[heading] * dx
    if eighths == 2:
        # He keeps to one hand for a good while, or he would only pace up and down.
        lean = 1 if ((man.dice_id & 1023) + w.now.tick) & 512 else -1
    elif lean == 0 or man.style == THREADING:
        lean = 1 if roll(w, man.dice_id, FOR_SIDESTEP) & 1 else -1
    # In a crush he will lose a little ground, so that the crowd wraps round the mouth of a gap.
    slack = STRAIGHT * 3 // 4 if man.stuck >= _GO_ROUND and man.size == 1 else 0
    for hand in (1, -1):
        direction = (heading + eighths * (hand if lean > 0 else -hand)) & 7
        x, y = man.x + STEP_X[direction], man.y + STEP_Y[direction]
        if not can_step(w, man, direction) or blocker_at(w, row, x, y, man.size) >= 0:
            continue
        field = w.move_plans[man.move_plan].field
        if man.style == THREADING and field >= 0:
            if eighths == 1 and cost_at(w, field, x, y) > cost_at(w, field, man.x, man.y) + slack:
                continue
            if eighths == 2 and w.clearance[man.y, man.x] <= man.size and man.size == 1:
                continue  # he is at a gate or a wall, and has work to do there
        elif man.style == DRESSING and max(abs(dx), abs(dy)) <= man.size and man.stuck < _GO_WIDE:
            continue
        man.stuck = min(_MOST_STUCK, man.stuck + DECIDE_TICKS * (eighths - 1))
        step(w, row, direction)
        return True
    return False


@routine
def _shoulder_in(w: World, row: int) -> bool:
    """Mounts wedge each other at a gap's mouth, until one forces its way into the room beyond."""
    man = w.men[row]
    field, x, y = w.move_plans[man.move_plan].field, man.x, man.y
    for steps in range(1, 2 * man.size + 1 if field >= 0 else 0):
        direction = downhill(w, field, x, y, man.size, man.dice_id)
        if direction < 0 or not has_room(w, x + STEP_X[direction], y + STEP_Y[direction], man.size):
            return False
        x, y = x + STEP_X[direction], y + STEP_Y[direction]
        other = blocker_at(w, row, x, y, man.size)
        if other < 0:
            lift(w, row)
            set_down(w, row, x, y)
            note_if_stray(w, row)
            w.progress[row], man.stuck = w.progress[row] - steps * STRIDE, 0
            return True
        if w.men[other].move_plan != man.move_plan:
            return False
    return False


@routine
def leave_field(w: World, row: int) -> None:
    man = w.men[row]
    lift(w, row)
    leave(w, row)
    man.state, man.foe, w.kits[row].fell, w.pace[row] = LEFT, -1, w.now.tick, 0
