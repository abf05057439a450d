"""The drill phase: moves each drill's anchor along its route.

The anchor is dead reckoning. It follows from the order and the ground alone, so every man who
has heard the order can tell where his place has got to without being told anything more.
"""

import math

from command.base.geometry import STEP_X, STEP_Y, bearing, share_of, span
from command.base.jit import inline, kernel, routine
from command.sim.codes import STRIDE, TURN_TICKS, WHOLE
from command.sim.fields import downhill
from command.sim.grid import has_room, way_is_clear
from command.sim.records import Record
from command.sim.world import World
from command.terrain.ground import Tile

_BRIDGE, _FORD = int(Tile.BRIDGE), int(Tile.FORD)
_LEG = 6  # tiles between looks at the path field


@kernel
def lead_drills(w: World) -> None:
    for index in range(w.now.drills):
        drill = w.drills[index]
        if not drill.moving:
            continue
        if drill.halt > 0:
            drill.halt -= 1
            continue
        ground = w.ground[w.tile[drill.tile_y, drill.tile_x]]
        going = ground.mount_pace_times if drill.size > 1 else ground.pace_times
        # A new anchor starts as far ahead as its men will aim.
        ticks = w.rules.march.lead if drill.heading < 0 else 1
        _advance(w, drill, max(1, drill.pace * ticks * going // WHOLE))


@inline
def _advance(w: World, drill: Record, travel: int) -> None:
    while travel > 0 and drill.moving:
        dx, dy = drill.way_x * STRIDE - drill.x, drill.way_y * STRIDE - drill.y
        length = int(math.sqrt(dx * dx + dy * dy))  # exact: IEEE roots are correctly rounded
        if length > travel:
            drill.x += share_of(dx, travel, length)
            drill.y += share_of(dy, travel, length)
            drill.heading = bearing(dx, dy)
        else:
            drill.x, drill.y = drill.x + dx, drill.y + dy
        travel -= length
        drill.tile_x, drill.tile_y = share_of(drill.x, 1, STRIDE), share_of(drill.y, 1, STRIDE)
        if travel >= 0:
            _choose_next_leg(w, drill)


@routine
def _choose_next_leg(w: World, drill: Record) -> None:
    x, y = drill.way_x, drill.way_y
    if x == drill.goal_x and y == drill.goal_y:
        drill.moving = False
        return
    drill.way_x, drill.way_y = drill.goal_x, drill.goal_y
    if drill.field < 0:
        return
    dx, dy = drill.goal_x - x, drill.goal_y - y
    length = max(abs(dx), abs(dy))
    to_x, to_y = x, y
    drill.direct = drill.direct or _route_is_within_frontage(w, drill, x, y)
    if drill.direct:
        leg = min(_LEG, length)
        to_x, to_y = x + share_of(dx, leg, length), y + share_of(dy, leg, length)
    else:
        for _ in range(_LEG):
            direction = downhill(w, drill.field, to_x, to_y, drill.size, to_x + to_y)
            if direction >= 0:
                to_x, to_y = to_x + STEP_X[direction], to_y + STEP_Y[direction]
    if to_x != x or to_y != y:
        drill.way_x, drill.way_y = to_x, to_y
        _allow_for_gaps(w, drill, x, y)


@inline
def _route_is_within_frontage(w: World, drill: Record, x: int, y: int) -> bool:
    """If so the group marches straight on, and each man finds his own way round what he meets."""
    if way_is_clear(w, x, y, drill.goal_x, drill.goal_y, drill.size):
        return True
    dx, dy = drill.goal_x - x, drill.goal_y - y
    length = max(1, span(dx, dy))
    at_x, at_y, steps = x, y, 0
    while 2 * abs((at_x - x) * dy - (at_y - y) * dx) <= drill.frontage * length:
        if steps % _LEG == 0 and way_is_clear(
            w, at_x, at_y, drill.goal_x, drill.goal_y, drill.size
        ):
            return True
        direction = downhill(w, drill.field, at_x, at_y, drill.size, at_x + at_y)
        if direction < 0 or steps > length + drill.frontage:
            break
        at_x, at_y, steps = at_x + STEP_X[direction], at_y + STEP_Y[direction], steps + 1
    return False


@inline
def _allow_for_gaps(w: World, drill: Record, x: int, y: int) -> None:
    """Beyond a gap, the anchor waits as long as the men will take to file through and form up."""
    dx, dy = drill.way_x - x, drill.way_y - y
    length, across = max(abs(dx), abs(dy)), (bearing(dx, dy) + 2) & 7
    narrowest = drill.frontage
    for done in range(1, length + 1):
        here_x, here_y = x + share_of(dx, done, length), y + share_of(dy, done, length)
        width = _width(w, here_x, here_y, across, drill.frontage)
        narrowest = min(narrowest, width) if width else narrowest
    if 2 * narrowest < drill.frontage:
        lanes = max(1, narrowest // drill.size)
        flow = max(1, w.rules.march.gap_flow_times * lanes * drill.pace // w.rules.march.walk)
        ranks = drill.count * drill.size // drill.frontage
        filing = max(0, drill.count - ranks * lanes) * drill.size * TURN_TICKS * WHOLE // flow
        drill.owed, drill.open_run = max(drill.owed, filing), 0
    elif drill.owed > 0:
        drill.open_run += length
        if drill.open_run > 3 * _LEG + drill.count * drill.size**2 // drill.frontage:
            drill.halt, drill.owed = drill.owed, 0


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
