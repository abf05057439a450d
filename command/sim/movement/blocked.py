"""Resolves a step that is blocked. In turn he tries to trade places, go round and get past."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, span
from command.base.jit import inline, routine
from command.sim.actions.places import trade_places
from command.sim.movement.passing import pass_by, takes_over_from
from command.sim.movement.ranks import GIVE_UP, NEARLY_THERE, will_trade
from command.sim.movement.shifts import can_step, step
from command.sim.state.codes import (
    CLOSING,
    DECIDE_TICKS,
    DRESSING,
    ENGAGED,
    FLEEING,
    FREE,
    NOBODY,
    PURSUING,
    SOLDIER,
    THREADING,
)
from command.sim.state.grid import blocker_at, neighbour
from command.sim.state.path_fields import cost_at
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_PASSING, FOR_SIDESTEP, happens, roll
from command.sim.state.world import World
from command.terrain.paths import STRAIGHT

# Ticks of being held up.
_AT_ONCE, _SOON, _LATER, _MOST_STUCK, _NEVER = 0, 5, 15, 120, 127


@inline
def is_filing(w: World, man: Record) -> bool:
    """Whether he is on foot and going through a gap, or hurrying to his place beyond one."""
    if man.size > 1 or man.style != DRESSING:
        return man.size == 1 and man.style == THREADING
    far = span(man.aim_x - man.x, man.aim_y - man.y) > 2 * NEARLY_THERE
    return far and w.move_plans[man.move_plan].field >= 0


@inline
def get_round(w: World, row: int, heading: int, other: int) -> bool:
    """Tries other ways forward, and returns whether he moved. `other` blocks him, or is -1."""
    man, blocker = w.men[row], w.men[max(0, other)]
    friend = other >= 0 and blocker.side == man.side
    if friend and man.style == DRESSING and trade_places(w, row, other):
        return False
    going_too = friend and w.pace[other] > 0 and not _comes_towards(blocker, heading)
    threading = man.style == THREADING or (going_too and blocker.style == THREADING)
    queueing = friend and blocker.move_plan == man.move_plan and threading
    aside, past, wide = _patience(w, row, heading, other, going_too, queueing)
    if man.stuck >= aside and sidestep(w, row, heading, 1):
        return True
    if man.stuck >= past:
        chance = w.rules.march.pass_chance
        lucky = man.role != SOLDIER or happens(w, man.dice_id, FOR_PASSING, chance)
        if lucky and pass_by(w, row, heading, not (queueing and going_too)):
            return True
    if man.stuck >= wide and sidestep(w, row, heading, 2):
        return True
    # Behind someone who is standing still, there is no use in trying again every tick.
    waits = going_too or (man.style == THREADING and friend)
    # Among his own ranks he never despairs of his place: trading will bring him to one.
    patient = friend and man.size == 1 and man.style == DRESSING and will_trade(man, blocker)
    lost = 1 + (man.stuck >= _SOON) if waits else DECIDE_TICKS
    man.stuck = min(GIVE_UP - 1 if patient else _MOST_STUCK, man.stuck + lost)
    if not waits:
        w.pace[row] = 0
    return False


@inline
def _patience(
    w: World, row: int, heading: int, other: int, going_too: bool, queueing: bool
) -> tuple[int, int, int]:
    """How long he waits before he steps half aside, tries to get past, and steps right aside."""
    man = w.men[row]
    if man.style == ENGAGED:
        return _NEVER, _SOON, _NEVER  # he keeps to his file
    if other < 0:
        return _AT_ONCE, _NEVER, _AT_ONCE
    blocker = w.men[other]
    large = max(man.size, blocker.size) > 1
    if blocker.side == NOBODY:
        return _AT_ONCE, _SOON, _AT_ONCE
    if man.role != SOLDIER or man.style == FLEEING:
        return _AT_ONCE, _AT_ONCE, _SOON if large or man.role != SOLDIER else _NEVER
    if blocker.side != man.side:
        if w.move_plans[man.move_plan].leaves:
            return _AT_ONCE, _NEVER, _SOON
        return _NEVER if man.style == PURSUING else _LATER, _NEVER, _NEVER
    if blocker.in_file != FREE and angle(blocker.front, heading) <= 1:
        wheeling = man.style == CLOSING and man.ordered_facing != blocker.front
        wheeling &= blocker.group == man.group
        past = _AT_ONCE if takes_over_from(w, man, blocker) else _NEVER
        return (_AT_ONCE, past, _SOON) if wheeling else (_NEVER, past, _NEVER)
    if queueing:
        in_the_mouth = man.size > 1 and w.clearance[man.y, man.x] <= man.size
        return _AT_ONCE, _LATER if in_the_mouth or not going_too else _NEVER, _NEVER
    aside = _AT_ONCE if man.style == THREADING else _SOON
    if man.style == CLOSING and blocker.front == man.front == man.ordered_facing:
        aside = _LATER
    if man.size > blocker.size and 3 * w.pace[other] < 2 * w.pace[row]:
        return aside, _AT_ONCE, _LATER  # a rider does not wait for a man on foot
    under_way = going_too and (blocker.stuck == 0 or w.progress[other] < 0)
    past = _NEVER if under_way else _LATER if going_too else _AT_ONCE
    return aside, past, _LATER if large else _NEVER


@inline
def _comes_towards(other: Record, heading: int) -> bool:
    theirs = bearing(other.aim_x - other.x, other.aim_y - other.y)
    return angle(heading, other.facing if other.style == THREADING else theirs) >= 3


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
    slack = STRAIGHT * 3 // 4 if man.stuck >= _SOON and man.size == 1 else 0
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
        elif man.style == DRESSING and max(abs(dx), abs(dy)) <= man.size and man.stuck < _LATER:
            continue
        man.stuck = min(_MOST_STUCK, man.stuck + DECIDE_TICKS * (eighths - 1))
        step(w, row, direction)
        return True
    return False
