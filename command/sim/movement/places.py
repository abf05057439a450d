"""Keeping one's place in the ranks."""

import numpy as np

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, clamp, share_of, span
from command.base.jit import inline, routine
from command.sim.movement.gait import breed_of, go, running_pace, stop
from command.sim.state.codes import (
    CHARGE,
    DECIDE_TICKS,
    DIAGONAL,
    DRESSING,
    FREE,
    FULL_TURN,
    HOLD,
    LATER,
    MARCH,
    ROUTING,
    SETTLED,
    SOLDIER,
    STRIDE,
    THREADING,
    UNIT,
    WHOLE,
    YIELD,
)
from command.sim.state.grid import (
    is_enemy,
    is_free,
    neighbour,
    occupant_at,
    row_of,
    way_is_clear,
)
from command.sim.state.path_fields import cost_at
from command.sim.state.records import Record
from command.sim.state.world import World
from command.terrain.paths import STRAIGHT, UNREACHED

_SHUFFLE = 3  # tiles that a man covers without turning from his front
_ELBOW_ROOM = 4  # clearance below which nobody runs to catch up
GIVE_UP = 60  # ticks of being held up near his place before he takes another
_PATIENCE = 90  # decisions spent near his place but not in it, after which any hitch settles him
NEARLY_THERE = 8  # tiles from his place
_ANGLES = 4096
_SINES = np.rint(UNIT * np.sin(np.arange(_ANGLES) * 2 * np.pi / _ANGLES)).astype(np.int16)


@inline
def place_of(w: World, man: Record) -> tuple[int, int]:
    plan = w.move_plans[man.move_plan]
    x, y = (man.place_x + 0, man.place_y + 0) if plan.turn == 0 else _turned(man, plan)
    return (
        clamp(plan.tile_x + x, 0, w.now.width - man.size),
        clamp(plan.tile_y + y, 0, w.now.height - man.size),
    )


@routine
def _turned(man: Record, plan: Record) -> tuple[int, int]:
    """Where his place is in a frame that has not finished turning."""
    turn = share_of(plan.turn, _ANGLES, FULL_TURN)
    sine, cosine = _SINES[turn & (_ANGLES - 1)], _SINES[(turn + _ANGLES // 4) & (_ANGLES - 1)]
    x, y = man.place_x - plan.pivot_x, man.place_y - plan.pivot_y
    return (
        plan.pivot_x + share_of(x * cosine - y * sine, 1, UNIT),
        plan.pivot_y + share_of(x * sine + y * cosine, 1, UNIT),
    )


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
def is_wedged_in(w: World, man: Record, way: int) -> bool:
    """Whether he has gone as far in among the enemy as he will without the files beside him."""
    left, right = neighbour(w, man, way + 5), neighbour(w, man, way + 3)
    return man.size == 1 and (is_enemy(left, man.side) or is_enemy(right, man.side))


@inline
def keep_place(w: World, row: int, hurried: bool) -> int:
    """Sends a man towards his place. Returns the way he is walking, or -1 if he keeps his front."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    x, y = place_of(w, man)
    if x == man.x and y == man.y:
        man.stuck = 0
        man.dawdle = max(0, man.dawdle - (w.now.tick & 127 < DECIDE_TICKS))
        stop(w, row, SETTLED)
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
            _thread(w, row, x, y, pace)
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
    """Steady while he is where he should be, quicker behind it, and slower ahead."""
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
def _thread(w: World, row: int, x: int, y: int, pace: int) -> None:
    """Something is in the way, so he follows the path field, but never far ahead of his place."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    here, there = w.fields[plan.field, man.y, man.x], cost_at(w, plan.field, x, y)
    if here == UNREACHED:
        go(w, row, x, y, pace, DRESSING)
    elif not plan.moving and here <= there and here <= 4 * STRAIGHT:
        _settle_nearby(w, row, man.x, man.y)
    elif (
        plan.moving
        and here < min(there, w.fields[plan.field, plan.tile_y, plan.tile_x])
        and _may_wait(w, man)
    ):
        stop(w, row, SETTLED)
    else:
        go(w, row, x, y, pace, THREADING)


@inline
def _may_wait(w: World, man: Record) -> bool:
    """Nobody stands still in a gap, where he would hold up the rest."""
    return w.clearance[man.y, man.x] >= _ELBOW_ROOM


@routine
def _settle_nearby(w: World, row: int, x: int, y: int) -> None:
    """His place is taken or cannot be reached: the nearest free tile, or his own, becomes it."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    best_x, best_y, least = man.x, man.y, (man.x - x) ** 2 + (man.y - y) ** 2
    for direction in range(8):
        turn = (direction + man.dice_id) & 7
        near_x, near_y = man.x + STEP_X[turn], man.y + STEP_Y[turn]
        score = (near_x - x) ** 2 + (near_y - y) ** 2
        if score < least and is_free(w, row, near_x, near_y, man.size):
            best_x, best_y, least = near_x, near_y, score
    man.place_x, man.place_y, man.stuck = best_x - plan.tile_x, best_y - plan.tile_y, 0
    stop(w, row, SETTLED)


@inline
def shares_ranks(man: Record, other: Record) -> bool:
    return (
        other.move_plan == man.move_plan
        and other.group == man.group
        and other.size == man.size
        and other.state < ROUTING
        and other.role == SOLDIER
    )


@inline
def will_trade(man: Record, other: Record) -> bool:
    same_place = man.place_x == other.place_x and man.place_y == other.place_y
    return shares_ranks(man, other) and not same_place


@inline
def swap_places(w: World, row: int, other_row: int) -> None:
    man, other, kit, other_kit = w.men[row], w.men[other_row], w.kits[row], w.kits[other_row]
    man.place_x, other.place_x = other.place_x, man.place_x
    man.place_y, other.place_y = other.place_y, man.place_y
    kit.shift_x, other_kit.shift_x = other_kit.shift_x, kit.shift_x
    kit.shift_y, other_kit.shift_y = other_kit.shift_y, kit.shift_y


@inline
def trade_places(w: World, row: int, other_row: int) -> bool:
    """Two men who would have to pass each other take each other's places instead.

    Each trade lowers the sum of squared distances to places, so trading always comes to an end.
    """
    man, other = w.men[row], w.men[other_row]
    if other.style > DRESSING or other.in_file != FREE or not shares_ranks(man, other):
        return False
    (x, y), (other_x, other_y) = place_of(w, man), place_of(w, other)
    if (other_x - x) * (other.x - man.x) + (other_y - y) * (other.y - man.y) >= 0:
        return False
    swap_places(w, row, other_row)
    man.ordered_facing, other.ordered_facing = other.ordered_facing, man.ordered_facing
    man.aim_x, man.aim_y, other.aim_x, other.aim_y = other_x, other_y, x, y
    other.style, man.stuck = DRESSING, 0
    w.pace[other_row] = max(w.pace[other_row], w.pace[row])
    return True


@routine
def close_the_file(w: World, row: int) -> None:
    """When a man falls, each man behind him takes the place in front."""
    fallen = w.men[row]
    back_x, back_y = -STEP_X[fallen.front] * fallen.size, -STEP_Y[fallen.front] * fallen.size
    x, y = fallen.x + back_x, fallen.y + back_y
    while occupant_at(w, x, y) != 0:
        behind = row_of(w.body[y, x])
        man = w.men[behind]
        if not shares_ranks(fallen, man) or man.front != fallen.front:
            return
        swap_places(w, row, behind)
        x, y = x + back_x, y + back_y
