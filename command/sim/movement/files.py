"""How a man keeps to his file in a fight: the line of men who stand one behind another.

He goes by the first body ahead. With an enemy there he leads a fighting file. Behind a man of his
own group who is in one, he closes up. Behind another group's, he waits a few paces off.
"""

from command.base.geometry import STEP_X, STEP_Y, angle
from command.base.jit import inline, routine
from command.sim.actions.gait import go, intend, is_charging, running_pace, stop, turn_to
from command.sim.movement.passing import takes_over_from
from command.sim.movement.ranks import may_advance
from command.sim.senses.foes import is_hostile, is_wedged_in, towards
from command.sim.state.codes import (
    CHARGE,
    CLOSING,
    DECIDE_TICKS,
    DIAGONAL,
    ENGAGED,
    FIGHTING,
    FREE,
    LAST_RANK,
    NOTICE,
    PURSUING,
    ROUTING,
    SETTLED,
    SOLDIER,
    STEP_BACK,
    STRIDE,
    WAITING,
    YIELD,
)
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import (
    blocker_at,
    gap_between,
    has_room,
    is_enemy,
    is_in_the_open,
    neighbour,
    occupant_along,
    occupant_at,
    row_of,
)
from command.sim.state.records import Record, writes
from command.sim.state.world import World

_LOOK = 8  # tiles
_SPREADING = 20  # ticks of being held up, after which a man falls in where he is


@inline
def first_ahead(w: World, row: int) -> tuple[int, int]:
    """The first body along his front, or -1, and the steps that would bring him on to it."""
    man = w.men[row]
    occupant = neighbour(w, man, man.front)
    if man.size == 1 and occupant != 0:
        return row_of(occupant), 1
    return _look_ahead(w, row)


@routine
def _look_ahead(w: World, row: int) -> tuple[int, int]:
    man = w.men[row]
    size, dx, dy = man.size + 0, STEP_X[man.front], STEP_Y[man.front]
    if size == 1 and is_in_the_open(w, man, _LOOK):
        for steps in range(1, _LOOK + 1):
            if w.body[man.y + steps * dy, man.x + steps * dx] != 0:
                return row_of(w.body[man.y + steps * dy, man.x + steps * dx]), steps
        return -1, 0
    for steps in range(1, _LOOK * size + 1):
        x, y = man.x + steps * dx, man.y + steps * dy
        if not has_room(w, x, y, size):
            break
        other = blocker_at(w, row, x, y, size)
        if other >= 0:
            return other, steps
    return -1, 0


@inline
def keep_file(w: World, row: int, ahead: int, steps: int) -> bool:
    """Follows a friend who is in a file, if there is one near ahead. False if there is not."""
    man, other = w.men[row], w.men[max(0, ahead)]
    in_file = ahead >= 0 and other.side == man.side and other.in_file != FREE
    return in_file and angle(other.front, man.front) <= 1 and _follow(w, row, ahead, steps)


@routine
def _follow(w: World, row: int, ahead: int, steps: int) -> bool:
    man, other = w.men[row], w.men[ahead]
    if other.group != man.group and not _is_mixed_in(w, man, other, steps):
        return _wait_behind(w, row, other, steps)
    rank = other.rank + 1
    if steps > NOTICE * man.size or rank > LAST_RANK:
        return False
    # Men who have wheeled in spread along the enemy's flank while they can, and only then queue.
    wheeled = man.front != man.ordered_facing
    spreads = other.front != man.front or (wheeled and rank >= w.rules.conduct.wrap_ranks)
    if spreads and man.style == CLOSING and man.stuck < _SPREADING:
        return False
    man.in_file = other.in_file
    stand_behind(man, other)
    turn_to(w, row, man.front)
    if steps > 1 and man.in_file == FIGHTING:
        _step_up(w, row, steps - 1, ENGAGED)
    elif not _evens_the_files(w, row):
        stop(w, row, ENGAGED if man.in_file == FIGHTING else SETTLED)
    return True


@inline
def _is_mixed_in(w: World, man: Record, other: Record, steps: int) -> bool:
    """Whether two groups have run together here, so that their men make one file."""
    if steps > NOTICE or takes_over_from(w, man, other) or w.move_plans[other.move_plan].relieves:
        return False
    for out in range(-2, _LOOK):
        occupant = occupant_along(w, man, man.front, out)
        if out != 0 and occupant != 0:
            group = w.men[row_of(occupant)].group
            if group == (other.group if out < 0 else man.group) and (out < 0 or out > steps):
                return man.size == 1
    return False


@inline
def _evens_the_files(w: World, row: int) -> bool:
    """Sends a file's last man to the next, if that is two men shorter. Returns whether it did."""
    man = w.men[row]
    if man.size > 1 or man.in_file != FIGHTING or neighbour(w, man, man.front + 4) != 0:
        return False
    way = (man.front + (1 if (man.dice_id + w.now.tick // DECIDE_TICKS) & 1 else 7)) & 7
    x, y = man.x + STEP_X[way], man.y + STEP_Y[way]
    for steps in range(NOTICE + 1):
        occupant = occupant_at(w, x + steps * STEP_X[man.front], y + steps * STEP_Y[man.front])
        if occupant != 0:
            last = w.men[row_of(occupant)]
            alike = last.group == man.group and last.in_file == FIGHTING and last.front == man.front
            shorter = last.rank + 1 < man.rank
            if not (steps > 0 and alike and shorter and has_room(w, x, y, 1)):
                return False
            go(w, row, x, y, w.rules.march.walk, ENGAGED)
            return True
    return False


@routine
def join_file_beside(w: World, row: int) -> bool:
    """Puts a man who is wheeling in behind a file that got there first. Returns whether it did."""
    man = w.men[row]
    for turn in (1, 7):
        way = (man.front + turn) & 7
        ahead = row_of(neighbour(w, man, way))
        if ahead < 0 or way == man.ordered_facing or w.men[ahead].front != way:
            continue
        was, man.front = man.front, way
        if w.men[ahead].group == man.group and keep_file(w, row, ahead, 1):
            return True
        man.front = was
    return False


@routine
def _wait_behind(w: World, row: int, other: Record, steps: int) -> bool:
    """Keeps him clear of another group's fight, or sends him in. False if it is too far off."""
    man = w.men[row]
    if takes_over_from(w, man, other):
        turn_to(w, row, man.front)
        _step_up(w, row, steps + 1, CLOSING)
        return True
    length = DIAGONAL if man.front & 1 else STRIDE
    too_near = w.rules.conduct.interval * STRIDE - steps * length
    if too_near < -2 * STRIDE * man.size:
        return False
    man.in_file = WAITING
    turn_to(w, row, man.front)
    stop(w, row, SETTLED)
    if too_near > 0 and man.size == 1 and man.facing == man.front:
        intend(w, row, STEP_BACK)
    return True


@inline
def _step_up(w: World, row: int, steps: int, style: int) -> None:
    man = w.men[row]
    x, y = man.x + steps * STEP_X[man.front], man.y + steps * STEP_Y[man.front]
    go(w, row, x, y, running_pace(w, row), style)


@routine
def meet(w: World, row: int, foe: int, ahead: int, steps: int) -> bool:
    """Deals with an enemy a few tiles off. False if he is no reason to stop what he was doing."""
    man, enemy, plan = w.men[row], w.men[foe], w.move_plans[w.men[row].move_plan]
    direction, gap = towards(man, enemy), gap_between(man, enemy)
    in_front, turns = angle(direction, man.front) <= 1, w.rules.conduct.turn_to_threats
    if gap <= melee_weapon(w, row).reach and (in_front or turns or plan.stance == CHARGE):
        man.foe = foe
    if is_charging(w, row) and (in_front or plan.stance == CHARGE):
        x, y = man.x + 2 * _LOOK * STEP_X[man.front], man.y + 2 * _LOOK * STEP_Y[man.front]
        go(w, row, x, y, w.pace[row], CLOSING)
        return True
    if keep_file(w, row, ahead, steps):
        if man.foe >= 0 and gap == 1 and not in_front:
            turn_to(w, row, direction)  # his file is pinned, so he turns alone
            stop(w, row, ENGAGED)
        return True
    if enemy.state == ROUTING or enemy.role != SOLDIER:
        return _chase(w, row, enemy, direction)
    opposed = ahead >= 0 and steps <= NOTICE and is_hostile(man, w.men[ahead])
    free_on_foot = not opposed and man.size == 1
    for hand in (2, 6):
        # He has come level with an enemy who is not in his way.
        if free_on_foot and is_enemy(neighbour(w, man, man.front + hand), man.side):
            direction, in_front = (man.front + hand) & 7, False
    squares_up = man.style == CLOSING and man.front != man.ordered_facing
    if plan.stance == YIELD and angle(direction, man.ordered_facing) <= 2:
        man.front = man.ordered_facing  # he will back away from a man beside him, and not turn
    elif squares_up or not (in_front or opposed):
        if not (turns or plan.stance == CHARGE) or (plan.keeps_front and gap > 1):
            return False
        man.front = direction
        ahead, steps = first_ahead(w, row)
        opposed = ahead >= 0 and steps <= NOTICE and is_hostile(man, w.men[ahead])
    _lead_file(w, row, opposed, steps != 1 or not (opposed or man.foe >= 0))
    if man.foe >= 0 and gap == 1 and w.pace[row] == 0 and angle(direction, man.front) > 1:
        turn_to(w, row, direction)
    else:
        turn_to(w, row, man.front)
    return True


@inline
def _lead_file(w: World, row: int, opposed: bool, can_go_on: bool) -> None:
    """Sends him at an enemy straight ahead, or on along the flank of one who is not."""
    man = w.men[row]
    if opposed or man.foe >= 0:
        man.in_file, man.rank = FIGHTING, 0
    goes = can_go_on and w.fighters[row].bout >= 0 and may_advance(w, man, man.front)
    if goes and not is_wedged_in(w, man, man.front):
        _step_up(w, row, 1, ENGAGED if opposed else CLOSING)
    else:
        stop(w, row, ENGAGED)


@inline
def _chase(w: World, row: int, enemy: Record, direction: int) -> bool:
    """Deals with a router or a rider: only a charge goes after him. False if he is ignored."""
    man = w.men[row]
    onwards = angle(direction, man.ordered_facing) <= 1 or enemy.role != SOLDIER
    if w.move_plans[man.move_plan].stance == CHARGE and (onwards or man.foe >= 0):
        man.front = direction
        x, y = man.x + 2 * (enemy.x - man.x), man.y + 2 * (enemy.y - man.y)
        go(w, row, x, y, running_pace(w, row), PURSUING)
    elif man.foe >= 0:
        stop(w, row, ENGAGED)
    else:
        return False
    turn_to(w, row, direction)
    return True


@writes("rank burden")
@inline
def stand_behind(man: Record, ahead: Record) -> None:
    """Gives a man the rank after the man ahead, and hands the file's burden down to him."""
    man.rank, man.burden = ahead.rank + 1, ahead.burden
