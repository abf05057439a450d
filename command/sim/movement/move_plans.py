"""Moves each move plan's frame along its route, and turns it about its pivot.

The anchor is dead reckoning. It follows from the order and the ground alone, so every man who
has heard the order can tell where his place has got to without being told anything more.
"""

import math

from command.base.geometry import STEP_X, STEP_Y, bearing, clamp, share_of, span
from command.base.jit import inline, kernel, routine
from command.sim.state.codes import STRIDE, TURN_TICKS, UNIT, WHOLE, WITHDRAW
from command.sim.state.grid import going_at, has_room, way_is_clear
from command.sim.state.path_fields import downhill
from command.sim.state.records import Record
from command.sim.state.world import World
from command.terrain.ground import Tile

_BRIDGE, _FORD = int(Tile.BRIDGE), int(Tile.FORD)
_LEG = 6  # tiles between looks at the path field


@kernel
def advance_move_plans(w: World) -> None:
    for index in range(w.now.move_plans):
        plan = w.move_plans[index]
        plan.leaves -= (plan.leaves > 0) & (plan.stance != WITHDRAW)
        if not plan.moving:
            continue
        if plan.halt > 0:
            plan.halt -= 1
            continue
        going = going_at(w, plan.tile_x, plan.tile_y, plan.size)
        # A new anchor starts as far ahead as its men will aim.
        ticks = w.rules.march.lead if plan.heading < 0 else 1
        if plan.turn != 0:
            most = max(1, plan.turn_rate * going // WHOLE)
            plan.turn -= clamp(plan.turn, -most, most)
            going //= 2  # the outer files have far enough to go
        _advance(w, plan, max(1, plan.pace * ticks * going // WHOLE))


@inline
def _advance(w: World, plan: Record, travel: int) -> None:
    while travel > 0 and plan.moving:
        dx, dy = plan.way_x * STRIDE - plan.x, plan.way_y * STRIDE - plan.y
        length = int(math.sqrt(dx * dx + dy * dy))  # exact: IEEE roots are correctly rounded
        if length > travel:
            plan.x += share_of(dx, travel, length)
            plan.y += share_of(dy, travel, length)
            plan.heading = bearing(dx, dy)
            plan.course_x, plan.course_y = share_of(dx, UNIT, length), share_of(dy, UNIT, length)
        else:
            plan.x, plan.y = plan.x + dx, plan.y + dy
        travel -= length
        plan.tile_x, plan.tile_y = share_of(plan.x, 1, STRIDE), share_of(plan.y, 1, STRIDE)
        if travel >= 0 and plan.turn != 0 and _is_last_leg(plan):
            return
        if travel >= 0:
            _choose_next_leg(w, plan)


@inline
def _is_last_leg(plan: Record) -> bool:
    return plan.way_x == plan.goal_x and plan.way_y == plan.goal_y


@routine
def _choose_next_leg(w: World, plan: Record) -> None:
    x, y = plan.way_x, plan.way_y
    if _is_last_leg(plan):
        plan.moving = False
        return
    plan.way_x, plan.way_y = plan.goal_x, plan.goal_y
    if plan.field < 0:
        return
    dx, dy = plan.goal_x - x, plan.goal_y - y
    length = max(abs(dx), abs(dy))
    to_x, to_y = x, y
    plan.direct = plan.direct or _route_is_within_frontage(w, plan, x, y)
    if plan.direct:
        leg = min(_LEG, length)
        to_x, to_y = x + share_of(dx, leg, length), y + share_of(dy, leg, length)
    else:
        for _ in range(_LEG):
            direction = downhill(w, plan.field, to_x, to_y, plan.size, to_x + to_y)
            if direction >= 0:
                to_x, to_y = to_x + STEP_X[direction], to_y + STEP_Y[direction]
    if to_x != x or to_y != y:
        plan.way_x, plan.way_y = to_x, to_y
        _allow_for_gaps(w, plan, x, y)


@inline
def _route_is_within_frontage(w: World, plan: Record, x: int, y: int) -> bool:
    """Whether the route strays so little that the group can march straight, each man dodging."""
    if way_is_clear(w, x, y, plan.goal_x, plan.goal_y, plan.size):
        return True
    dx, dy = plan.goal_x - x, plan.goal_y - y
    length = max(1, span(dx, dy))
    at_x, at_y, steps = x, y, 0
    while 2 * abs((at_x - x) * dy - (at_y - y) * dx) <= plan.frontage * length:
        if steps % _LEG == 0 and way_is_clear(w, at_x, at_y, plan.goal_x, plan.goal_y, plan.size):
            return True
        direction = downhill(w, plan.field, at_x, at_y, plan.size, at_x + at_y)
        if direction < 0 or steps > length + plan.frontage:
            break
        at_x, at_y, steps = at_x + STEP_X[direction], at_y + STEP_Y[direction], steps + 1
    return False


@inline
def _allow_for_gaps(w: World, plan: Record, x: int, y: int) -> None:
    """Has the anchor wait beyond a gap, for as long as the men take to file through and form up."""
    dx, dy = plan.way_x - x, plan.way_y - y
    length, across = max(abs(dx), abs(dy)), (bearing(dx, dy) + 2) & 7
    narrowest = plan.frontage
    for done in range(1, length + 1):
        here_x, here_y = x + share_of(dx, done, length), y + share_of(dy, done, length)
        width = _width(w, here_x, here_y, across, plan.frontage)
        narrowest = min(narrowest, width) if width else narrowest
    if 2 * narrowest < plan.frontage:
        lanes = max(1, narrowest // plan.size)
        flow = max(1, w.rules.march.gap_flow_times * lanes * plan.pace // w.rules.march.walk)
        ranks = plan.count * plan.size // plan.frontage
        filing = max(0, plan.count - ranks * lanes) * plan.size * TURN_TICKS * WHOLE // flow
        plan.owed, plan.open_run = max(plan.owed, filing), 0
    elif plan.owed > 0:
        plan.open_run += length
        if plan.open_run > 3 * _LEG + plan.count * plan.size**2 // plan.frontage:
            plan.halt, plan.owed = plan.owed, 0


@inline
def _width(w: World, x: int, y: int, across: int, reach: int) -> int:
    """Open tiles abreast of a place. On a bridge or a ford, only those of the crossing count."""
    crossing = w.tile[y, x] == _BRIDGE or w.tile[y, x] == _FORD
    width = int(has_room(w, x, y, 1))
    for hand in (1, -1):
        for out in range(1, reach):
            if has_room(w, x + out * hand * STEP_X[across], y + out * hand * STEP_Y[across], 1):
                width += 1
            elif crossing:
                break
    return width
