"""Moves whole files: one that is pushed back, one that follows it, and one that gives way.

A push is all or nothing. It runs back from man to man until it comes to a free tile, and if it
meets anything else first, nobody moves and those in the file are crushed.
"""

from command.base.geometry import STEP_X, STEP_Y, angle, clamp
from command.base.jit import inline, routine
from command.sim.actions.places import adopt_place, swap_places
from command.sim.movement.ranks import may_advance
from command.sim.movement.shifts import commit_shifts, ground_allows, list_shift
from command.sim.state.codes import (
    CLOSING,
    DIAGONAL,
    FAR,
    FIGHTING,
    GIVE_GROUND,
    PRESS,
    RELIEVE,
    ROUTING,
    SOLDIER,
    STAND,
    STEP_BACK,
    STRIDE,
    WHOLE,
    YIELD,
)
from command.sim.state.grid import inside, is_enemy, neighbour, row_of
from command.sim.state.records import writes
from command.sim.state.world import World

_OPEN, _BLOCKED, _PUT_OFF = range(3)  # how a chain ends


@routine
def move_file(w: World, row: int) -> None:
    """Resolves a man's intent, unless another's has moved him first."""
    man, fighter = w.men[row], w.fighters[row]
    intent, fighter.intent = fighter.intent, STAND
    if fighter.shoved_at == w.now.tick or man.state >= ROUTING:
        return
    if intent == PRESS:
        _push(w, row)
    elif intent == RELIEVE:
        swap_with_man_behind(w, row)
    else:
        back = (man.front + 4) & 7
        count, end = _chain(w, row, back)
        if end == _OPEN and not (intent == STEP_BACK and _holds_passers(w, row, count)):
            _shove(w, count, back, intent == GIVE_GROUND)


@inline
def _push(w: World, row: int) -> None:
    man = w.men[row]
    occupant = neighbour(w, man, man.facing)
    if not is_enemy(occupant, man.side):
        return
    enemy = w.men[row_of(occupant)]
    # A man who faces the push goes back along his own file.
    back = (enemy.facing + 4) & 7
    way = back if angle(back, man.facing) <= 1 else man.facing
    count, end = _chain(w, row_of(occupant), way)
    if end == _BLOCKED:
        for turn in range(count):
            w.fighters[w.shifts[turn].row].crushed_until = w.now.tick + w.rules.press.crush
    if end != _OPEN:
        return
    _shove(w, count, way, True)
    if may_advance(w, man, man.facing):
        _follow_up(w, row)


@routine
def _chain(w: World, first: int, way: int) -> tuple[int, int]:
    """Lists the men who must all step that way for the first to. Returns their count and end."""
    side, row, count = w.men[first].side, first, 0
    longest = w.rules.press.crowd * STRIDE // (DIAGONAL if way & 1 else STRIDE)
    while count < min(longest, len(w.shifts)):
        man = w.men[row]
        x, y = man.x + STEP_X[way], man.y + STEP_Y[way]
        pinned = row != first and man.in_file == FIGHTING and angle(man.front, way) < 3
        if man.side != side or man.size > 1 or pinned:
            break
        if w.fighters[row].shoved_at == w.now.tick or not inside(w, x, y):
            return count, _PUT_OFF  # the edge of the map is no wall
        count = list_shift(w, count, row, x, y)
        if not ground_allows(w, man.x, man.y, 1, way):
            break
        if w.body[y, x] == 0:
            return count, _OPEN
        row = row_of(w.body[y, x])
    return count, _BLOCKED


@inline
def _holds_passers(w: World, row: int, count: int) -> bool:
    """Whether men of another group are coming up through the listed chain."""
    for turn in range(count):
        other = w.men[w.shifts[turn].row]
        if other.group != w.men[row].group and other.style == CLOSING:
            return True
    return False


@routine
def _shove(w: World, count: int, way: int, costs_nerve: bool) -> None:
    for turn in range(count):
        row = w.shifts[turn].row
        man, fighter = w.men[row], w.fighters[row]
        fighter.shoved_at = w.now.tick
        if man.role != SOLDIER:
            continue
        cost = costs_nerve * w.rules.morale.ground_lost
        if w.move_plans[man.move_plan].stance == YIELD:
            adopt_place(w, man, w.shifts[turn].x, w.shifts[turn].y)
            cost = cost * w.rules.morale.yield_share // WHOLE
        _charge_nerve(w, row, way, cost)
    commit_shifts(w, count)


@inline
def _follow_up(w: World, first: int) -> None:
    """Steps a man into the tile ahead, and after him those of his file who touch."""
    way, group, row, count = w.men[first].facing, w.men[first].group, first, 0
    while row >= 0 and count < len(w.shifts):
        man, fighter = w.men[row], w.fighters[row]
        in_step = man.group == group and man.in_file == FIGHTING and man.facing == way
        if not (in_step and man.size == 1 and man.state < ROUTING and w.pace[row] == 0):
            break
        if fighter.shoved_at == w.now.tick or not ground_allows(w, man.x, man.y, 1, way):
            break
        fighter.shoved_at = w.now.tick
        _charge_nerve(w, row, way, -w.rules.morale.ground_won)
        count = list_shift(w, count, row, man.x + STEP_X[way], man.y + STEP_Y[way])
        row = row_of(neighbour(w, man, way + 4))
    commit_shifts(w, count)


@writes("x y place_x place_y shift_x shift_y bout shoved_at")
@inline
def swap_with_man_behind(w: World, row: int) -> None:
    """Swaps a front man's tile, place and rest with the man behind him, if that one is fresher."""
    man = w.men[row]
    behind = row_of(neighbour(w, man, man.facing + 4))
    if behind < 0:
        return
    other = w.men[behind]
    alike = other.move_plan == man.move_plan and other.size == 1 and other.state < ROUTING
    if alike and other.front == man.front and other.fatigue < man.fatigue:
        list_shift(w, list_shift(w, 0, row, other.x, other.y), behind, man.x, man.y)
        commit_shifts(w, 2)
        swap_places(w, row, behind)
        w.fighters[behind].bout, w.fighters[row].bout = w.fighters[row].bout, 0
        w.fighters[behind].shoved_at = w.fighters[row].shoved_at = w.now.tick


@inline
def _charge_nerve(w: World, row: int, way: int, nerve_a_metre: int) -> None:
    """Charges a step's nerve to the cluster, or a file that lost one would go on losing them."""
    if w.men[row].cluster >= 0:
        cluster = w.clusters[w.men[row].cluster]
        change = nerve_a_metre * (14 if way & 1 else 10)
        cluster.ground = clamp(cluster.ground + change, -FAR, FAR)
