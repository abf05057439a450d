"""Decisions of those who are not in the ranks: routers, loose mounts and riders of the staff."""

from command.base.geometry import STEP_X, STEP_Y, bearing, clamp, share_of, span
from command.base.jit import inline, routine
from command.sim.actions.gait import breed_of, go, settle, stop, turn_to
from command.sim.senses.foes import enemy_is_near, towards
from command.sim.state.codes import (
    CELL_BITS,
    CLOSING,
    FLEEING,
    NOBODY,
    NOTICE,
    RIDING,
    ROUTING,
    SETTLED,
    SOLDIER,
    THREADING,
    WHOLE,
)
from command.sim.state.grid import is_enemy, occupant_along, on_field, way_is_clear
from command.sim.state.path_fields import cost_on_map
from command.sim.state.rolls import FOR_WHIM, FOR_X, FOR_Y, happens, within
from command.sim.state.world import World
from command.terrain.paths import UNREACHED

_BOUND = 12  # tiles ahead that a runner aims
_ESCORT = 4  # how near the staff keep to their commander


@routine
def flee(w: World, row: int, foe: int) -> None:
    """Sends a router with his cluster: away from the enemies that they know of, and homewards."""
    man, march = w.men[row], w.rules.march
    way, pressed = w.sides[man.side].home + 0, foe >= 0
    if man.cluster >= 0 and w.clusters[man.cluster].nearest >= 0:
        cluster = w.clusters[man.cluster]
        way = cluster.escape + 0
        pressed |= cluster.nearest_span <= 2 * w.rules.morale.danger
    heading = _open_heading(w, row, way)
    if man.size > 1:
        pace = breed_of(w, row).canter
    else:
        slowest = march.flee_slowest_times
        pace = march.flee * (slowest + (man.dice_id >> 8) % max(1, WHOLE - slowest)) // WHOLE
    # Each keeps a slight drift of his own, so that the crowd loosens as it goes.
    drift, across = (man.dice_id >> 5) % 7 - 3, (heading + 2) & 7
    x = man.x + STEP_X[heading] * _BOUND + STEP_X[across] * drift
    y = man.y + STEP_Y[heading] * _BOUND + STEP_Y[across] * drift
    turn_to(w, row, heading)
    go(w, row, x, y, pace if pressed or man.size > 1 else min(pace, march.walk), FLEEING)


@routine
def _open_heading(w: World, row: int, wanted: int) -> int:
    """The wanted way, or the nearest that is not into a river, a wall or an enemy."""
    man = w.men[row]
    hand = 1 if man.dice_id & 8 else -1
    for turn in (0, 1, -1, 2, -2, 3, -3):
        heading = (wanted + turn * hand) & 7
        x, y = on_field(w, man.x + 3 * STEP_X[heading], man.y + 3 * STEP_Y[heading], man.size)
        if way_is_clear(w, man.x, man.y, x, y, man.size) and not _meets_enemy(w, row, heading):
            return heading
    return wanted


@inline
def _meets_enemy(w: World, row: int, heading: int) -> bool:
    """Whether an enemy stands close in that direction. A maddened elephant does not care."""
    man = w.men[row]
    if man.size > 2 or not enemy_is_near(w, man):
        return False
    for out in range(1, NOTICE + man.size + 1):
        if is_enemy(occupant_along(w, man, heading, out), man.side):
            return True
    return False


@routine
def roam(w: World, row: int) -> None:
    """Moves a loose mount: it strolls, stands when people come near, or runs if maddened."""
    beast, breed = w.men[row], breed_of(w, row)
    if beast.state == ROUTING:
        heading = _open_heading(w, row, beast.facing)
        turn_to(w, row, heading)
        x, y = beast.x + STEP_X[heading] * _BOUND, beast.y + STEP_Y[heading] * _BOUND
        go(w, row, x, y, breed.gallop, FLEEING)
    elif w.near[beast.y >> CELL_BITS, beast.x >> CELL_BITS] != 1 << NOBODY:
        stop(w, row, SETTLED)
    elif w.pace[row] == 0 and happens(w, beast.dice_id, FOR_WHIM, WHOLE // 20):
        stroll = w.rules.scavenge.wander
        x = clamp(beast.x + within(w, beast.dice_id, FOR_X, stroll), 0, w.now.width - beast.size)
        y = clamp(beast.y + within(w, beast.dice_id, FOR_Y, stroll), 0, w.now.height - beast.size)
        beast.facing = bearing(x - beast.x, y - beast.y)
        go(w, row, x, y, breed.walk // 2, CLOSING)


@routine
def ride(w: World, row: int, foe: int) -> None:
    """Sends a commander or messenger to his goal, or after the man that he follows."""
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    x, y, field, near_enough = plan.goal_x, plan.goal_y, plan.field, 0
    if plan.follow >= 0:
        leader = w.men[plan.follow]
        x, y, near_enough = leader.x, leader.y, _ESCORT + (leader.role == SOLDIER) * 2 * _ESCORT
    metres = span(x - man.x, y - man.y)
    taken = metres <= 2 and (man.stuck > 10 or (w.body[y, x] != 0 and plan.follow < 0))
    if metres <= near_enough or taken:
        if plan.follow < 0:
            plan.goal_x, plan.goal_y = man.x, man.y
        settle(w, row)
        turn_to(w, row, man.ordered_facing if foe < 0 else towards(man, w.men[foe]))
        return
    pace, heading = w.rules.march.ride, bearing(x - man.x, y - man.y)
    on_field = field >= 0 and cost_on_map(w, field, man.x, man.y) < UNREACHED
    if on_field and not way_is_clear(w, man.x, man.y, x, y, 1):
        go(w, row, x, y, pace, THREADING)
        return
    short = metres - near_enough + 1 if near_enough else metres
    x, y = man.x + share_of(x - man.x, short, metres), man.y + share_of(y - man.y, short, metres)
    man.facing = man.ordered_facing = heading
    go(w, row, x, y, pace, RIDING)
