"""Keeping one's place in the ranks."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, share_of, span
from command.base.jit import inline, routine
from command.sim.actions.gait import breed_of, go, running_pace, settle, stop
from command.sim.actions.places import adopt_place, place_of, shares_ranks
from command.sim.state.codes import (
    CHARGE,
    DECIDE_TICKS,
    DIAGONAL,
    DRESSING,
    HOLD,
    LATER,
    MARCH,
    SETTLED,
    STRIDE,
    THREADING,
    UNIT,
    WHOLE,
    YIELD,
)
from command.sim.state.grid import is_free, way_is_clear
from command.sim.state.path_fields import cost_at, cost_on_map
from command.sim.state.records import Record
from command.sim.state.world import World
from command.terrain.paths import STRAIGHT, UNREACHED

_SHUFFLE = 3  # tiles that a man covers without turning from his front
_ELBOW_ROOM = 4  # clearance below which nobody runs to catch up
GIVE_UP = 60  # ticks of being held up near his place before he takes another
_PATIENCE = 90  # decisions spent near his place but not in it, after which any hitch settles him
NEARLY_THERE = 8  # tiles from his place


@inline
def metres_along(dx: int, dy: int, way: int) -> int:
    tiles = dx * STEP_X[way] + dy * STEP_Y[way]
    return share_of(tiles, STRIDE, DIAGONAL) if way & 1 else tiles


@inline
def may_advance(w: World, man: Record, way: int) -> bool:
    """Whether his orders let him step towards an enemy: all the way, or a pace past his place."""
    stance = w.move_plans[man.move_plan].stance
    if stance in (CHARGE, YIELD):
        return stance == CHARGE
    x, y = place_of(w, man)
    wrapping = stance == MARCH and span(x - man.x, y - man.y) > NEARLY_THERE
    return wrapping or metres_along(man.x - x, man.y - y, way) < w.rules.conduct.leash


@inline
def keep_place(w: World, row: int, hurried: bool) -> int:
    """Sends a man towards his place. Returns the way he is walking, or -1 if he keeps his front."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    x, y = place_of(w, man)
    if x == man.x and y == man.y:
        man.dawdle = max(0, man.dawdle - (w.now.tick & 127 < DECIDE_TICKS))
        settle(w, row)
        return -1
    metres = span(x - man.x, y - man.y)
    if not plan.moving and metres <= NEARLY_THERE:
        man.dawdle = min(_PATIENCE + 20, man.dawdle + 1)
        if man.stuck >= GIVE_UP or (man.stuck > 0 and man.dawdle >= _PATIENCE):
            _settle_nearby(w, row, x, y)
            return -1
    ahead = (man.x - x) * plan.course_x + (man.y - y) * plan.course_y
    if plan.stance == CHARGE and plan.moving and plan.turn == 0 and ahead > metres * UNIT // 2:
        stop(w, row, SETTLED)  # he has run on, and his place will catch him up
        return -1
    pace = _marching_pace(w, row, plan, metres, hurried)
    if plan.field != -1 and not way_is_clear(w, man.x, man.y, x, y, man.size):
        if plan.field != LATER:
            _follow_path_field(w, row, x, y, pace)
            return -1 if w.pace[row] == 0 else man.facing
        plan.wanted = w.now.wanted = True
    go(w, row, x, y, pace, DRESSING)
    if plan.keeps_front and man.size == 1:
        return -1
    heading = bearing(x - man.x, y - man.y)
    if plan.moving and plan.heading >= 0 and angle(heading, plan.heading) <= 1:
        return plan.heading
    return heading if metres > _SHUFFLE * man.size else -1


@inline
def _marching_pace(w: World, row: int, plan: Record, metres: int, hurried: bool) -> int:
    """His pace: steady while he is where he should be, quicker behind that, and slower ahead."""
    man, march = w.men[row], w.rules.march
    pace = plan.pace
    if plan.stance in (HOLD, YIELD):
        pace = breed_of(w, row).walk if man.size > 1 else march.walk
    if not plan.moving:
        return max(pace, running_pace(w, row)) if hurried else pace
    lag = metres * STRIDE - pace * march.lead
    if lag < -STRIDE:
        return max(pace // 3, metres * STRIDE // march.lead)
    if lag <= 2 * STRIDE:
        return pace
    far_behind = lag > 15 * STRIDE and w.clearance[man.y, man.x] >= _ELBOW_ROOM and plan.halt == 0
    quick = pace * march.hurry_times // WHOLE
    wheeling = plan.turn != 0 and lag > 4 * STRIDE
    return max(quick, running_pace(w, row)) if wheeling or far_behind else quick


@routine
def _follow_path_field(w: World, row: int, x: int, y: int, pace: int) -> None:
    """Sends him round an obstacle by the path field, but never far ahead of his place."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    here, there = cost_on_map(w, plan.field, man.x, man.y), cost_at(w, plan.field, x, y)
    # Nobody stands still in a gap, where he would hold up the rest.
    may_wait = plan.moving and w.clearance[man.y, man.x] >= _ELBOW_ROOM
    if here == UNREACHED:
        go(w, row, x, y, pace, DRESSING)
    elif not plan.moving and here <= there and here <= 4 * STRAIGHT:
        _settle_nearby(w, row, man.x, man.y)
    elif may_wait and here < min(there, cost_on_map(w, plan.field, plan.tile_x, plan.tile_y)):
        stop(w, row, SETTLED)
    else:
        go(w, row, x, y, pace, THREADING)


@routine
def _settle_nearby(w: World, row: int, x: int, y: int) -> None:
    """Makes a free tile beside him, or his own, his place, when he cannot have the real one."""
    man = w.men[row]
    best_x, best_y, least = man.x, man.y, (man.x - x) ** 2 + (man.y - y) ** 2
    for direction in range(8):
        turn = (direction + man.dice_id) & 7
        near_x, near_y = man.x + STEP_X[turn], man.y + STEP_Y[turn]
        score = (near_x - x) ** 2 + (near_y - y) ** 2
        if score < least and is_free(w, row, near_x, near_y, man.size):
            best_x, best_y, least = near_x, near_y, score
    adopt_place(w, man, best_x, best_y)
    settle(w, row)


@inline
def will_trade(man: Record, other: Record) -> bool:
    same_place = man.place_x == other.place_x and man.place_y == other.place_y
    return shares_ranks(man, other) and not same_place
