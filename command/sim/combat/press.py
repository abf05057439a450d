"""The pressing phase: once a second, each file that touches the enemy weighs itself against his.

The heavier is likely to push the other back a step. Matched files tire, and draw apart to rest.
"""

from command.base.geometry import STEP_X, STEP_Y, angle, clamp
from command.base.jit import inline, kernel, routine
from command.sim.actions.gait import intend
from command.sim.combat.ability import ability, cohesion_of, is_crushed
from command.sim.senses.foes import is_wedged_in, towards
from command.sim.state.codes import (
    CHARGE,
    DECIDE_TICKS,
    DIAGONAL,
    GIVE_GROUND,
    PRESS,
    RELIEVE,
    ROUTING,
    SOLDIER,
    SPENT,
    STEP_BACK,
    STRIDE,
    TURN_TICKS,
    WHOLE,
    YIELD,
)
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import (
    gap_between,
    neighbour,
    occupant_at,
    on_field,
    row_of,
    side_of,
)
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_EDGE, FOR_FLANK, FOR_LULL, FOR_PUSH, happens, within
from command.sim.state.world import World

_DEEPEST = 36  # tiles of a file that are counted
_NEIGHBOURS = 3  # files to each side that hold a man in line
_SLOPE_RUN = 5  # tiles to each side of the front over which a slope is measured
_STEEPEST = 300  # thousandths


@kernel
def press(w: World) -> None:
    if w.now.tick % TURN_TICKS >= DECIDE_TICKS:
        return  # each man presses at every other decision
    for turn in range(w.now.deciders):
        row = w.deciders[turn]
        man = w.men[row]
        if man.role != SOLDIER or man.state >= ROUTING:
            continue
        if w.fighters[row].bout < 0:
            _rest(w, row)
        elif man.foe >= 0 and gap_between(man, w.men[man.foe]) == 1:
            _threaten_flank(w, man, w.men[man.foe])
            if w.pace[row] == 0:
                _weigh_files(w, row)


@inline
def _threaten_flank(w: World, man: Record, target: Record) -> None:
    side = angle(target.front, towards(target, man))
    if side < 2 or target.cluster < 0 or target.state >= ROUTING:
        return
    if happens(w, man.dice_id, FOR_FLANK, _per_metre(WHOLE, man.facing)):
        weight = 1 if side == 2 else w.rules.morale.rear_flankers
        w.clusters[target.cluster].flanked += man.size * weight


@inline
def _per_metre(chance: int, way: int) -> int:
    """Scales a chance down on a diagonal, where steps are longer and files closer together."""
    return chance * STRIDE // DIAGONAL if way & 1 else chance


@routine
def _weigh_files(w: World, row: int) -> None:
    """Weighs his file against the enemy's, and may have it push, give ground or rest."""
    man, rules = w.men[row], w.rules.press
    way, plan = man.facing, w.move_plans[man.move_plan]
    if plan.stance == YIELD and man.size == 1:
        eager = WHOLE + 2 * rules.tension_share * _bulge(w, man, man.front)
        chance = _per_metre(rules.give * TURN_TICKS * eager // WHOLE, man.front)
        leads = man.rank == 0 and angle(way, man.front) <= 2
        if leads and happens(w, man.dice_id, FOR_PUSH, chance):
            intend(w, row, GIVE_GROUND)
        return
    foe = man.foe if man.size > 1 else row_of(neighbour(w, man, way))
    if foe < 0 or (plan.leaves and plan.moving) or not _can_press(man, w.men[foe]):
        return
    slope = rules.slope_times * _downhill(w, man, way) // WHOLE
    back = (way + 4) & 7
    ours, theirs = _pressure(w, row, way), _pressure(w, foe, back)
    edge = (ours - theirs) * WHOLE // max(1, ours + theirs)
    if angle(man.front, way) <= 1:
        man.burden = _burden(w, man, -edge - slope // 2)
    edge += slope
    if man.size > 1:
        return  # horses tell on each other's riders, but do not shove in files
    edge -= rules.tension_share * (_bulge(w, man, way) - _bulge(w, w.men[foe], back)) // 2
    if abs(edge) < rules.matched_share and way == man.front and _draws_apart(w, row, foe):
        return
    edge += within(w, man.dice_id, FOR_EDGE, rules.luck_share)
    chance = _per_metre(edge * rules.push * TURN_TICKS // WHOLE, way)
    if happens(w, man.dice_id, FOR_PUSH, chance) and not is_wedged_in(w, man, way):
        intend(w, row, PRESS)


@inline
def _can_press(man: Record, other: Record) -> bool:
    """Whether he can press against another: foot on foot or horse on horse, and no router."""
    standing = other.state < ROUTING and other.role == SOLDIER
    return standing and other.side != man.side and other.size == man.size


@inline
def _burden(w: World, man: Record, enemys_edge: int) -> int:
    """Tenths of nerve that a file loses a second for being outweighed, even if it holds."""
    rules = w.rules.morale
    # Cubed, so that a slight edge counts for little.
    part = clamp(enemys_edge * WHOLE // max(1, rules.overwhelming_share), 0, WHOLE)
    share = rules.yield_share if w.move_plans[man.move_plan].stance == YIELD else WHOLE
    return min(30_000, 10 * rules.outweighed * (part**3 // WHOLE**2) * share // WHOLE**2)


@routine
def _pressure(w: World, row: int, way: int) -> int:
    """What a man and the file behind him can bring to bear in a direction."""
    depth = _depth(w, row, way)
    man, rules = w.men[row], w.rules.press
    weight = ability(w, row) * melee_weapon(w, row).press_times // WHOLE
    weight = weight * (WHOLE - rules.breath_share * man.fatigue // SPENT) // WHOLE
    weight = weight * (WHOLE - rules.nerve_share * (WHOLE - man.nerve) // WHOLE) // WHOLE
    weight = weight * (WHOLE - rules.cohesion_share * (WHOLE - cohesion_of(w, row)) // WHOLE)
    if w.move_plans[man.move_plan].stance == CHARGE:
        weight = weight * rules.charge_times // WHOLE
    return weight // WHOLE * depth // (depth + rules.half_depth * STRIDE)


@inline
def _depth(w: World, row: int, way: int) -> int:
    """Millimetres of men who back him in a direction, as far as the first gap of two tiles."""
    man = w.men[row]
    if angle(man.front, way) > 1 or angle(man.facing, way) > 1:
        return STRIDE  # he has turned out of his file
    men, gap, side, dx, dy = 1, 0, man.side + 0, STEP_X[man.front], STEP_Y[man.front]
    x, y = man.x + 0, man.y + 0
    for _ in range(1, _DEEPEST):
        x, y = x - dx, y - dy
        occupant = occupant_at(w, x, y)
        if occupant != 0 and side_of(occupant) == side:
            men, gap = men + 1, 0
        elif occupant != 0 or gap:
            break
        else:
            gap = 1
    return men * (DIAGONAL if man.front & 1 else STRIDE)


@routine
def _bulge(w: World, man: Record, way: int) -> int:
    """How far a man stands out: enemies less friends, level with him or just ahead."""
    bulge = 0
    for hand in (1, -1):
        aside, slant = (way + 2 * hand) & 7, (way + hand) & 7
        for out in range(_NEIGHBOURS):
            x, y = man.x + out * STEP_X[aside], man.y + out * STEP_Y[aside]
            for towards_it in (aside, slant):
                occupant = occupant_at(w, x + STEP_X[towards_it], y + STEP_Y[towards_it])
                bulge += (occupant != 0) * (1 - 2 * (side_of(occupant) == man.side))
    return bulge


@inline
def _downhill(w: World, man: Record, way: int) -> int:
    """How steeply the land falls ahead of him, in thousandths."""
    if not w.now.rugged:
        return 0
    fall = 0
    for tiles in (-_SLOPE_RUN, _SLOPE_RUN + 1):
        x, y = on_field(w, man.x + tiles * STEP_X[way], man.y + tiles * STEP_Y[way], 1)
        fall += w.elevation[y, x] if tiles < 0 else -w.elevation[y, x]
    steepness = min(_STEEPEST, _per_metre(abs(fall) * 100 // (2 * _SLOPE_RUN + 1), way))
    return steepness if fall > 0 else -steepness


@inline
def _draws_apart(w: World, row: int, foe: int) -> bool:
    """Steps him back to rest if he has fought long enough. Returns whether it did."""
    man, fighter, rules = w.men[row], w.fighters[row], w.rules.press
    if not w.rules.morale.enabled or is_crushed(w, row) or is_crushed(w, foe):
        return False
    fighter.bout = min(100, fighter.bout + 1)
    fought = fighter.bout * TURN_TICKS
    weary = fought >= rules.bout and happens(w, man.dice_id, FOR_LULL, rules.lull_chance)
    if not (weary or (2 * fought >= rules.bout and _neighbour_rests(w, man))):
        return False
    fighter.bout = w.fighters[foe].bout = -min(100, rules.lull // TURN_TICKS)
    intend(w, row, STEP_BACK)
    return True


@inline
def _neighbour_rests(w: World, man: Record) -> bool:
    for turn in (2, 3, 5, 6):
        other = row_of(neighbour(w, man, man.facing + turn))
        if other >= 0 and w.fighters[other].bout < -1:
            return True
    return False


@inline
def _rest(w: World, row: int) -> None:
    """Counts down a rest. Half way through it, a fresher man takes the front."""
    fighter = w.fighters[row]
    fighter.bout += 1
    if -2 * fighter.bout == w.rules.press.lull // TURN_TICKS & ~1 and w.pace[row] == 0:
        intend(w, row, RELIEVE)
