"""The deciding phase: twice a second, each man chooses a foe, a way to face, and a pace.

He acts on three things only: the order that he has heard, his cluster's cues, and what is
within a few tiles of him.
"""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, clamp, span
from command.base.jit import inline, kernel, routine
from command.base.lanes import prefetch
from command.sim.combat.archery import bowshot
from command.sim.combat.foes import any_stranger_within, enemy_is_near, find_foe, towards
from command.sim.movement.flight import flee, ride, roam
from command.sim.movement.gait import (
    breed_of,
    go,
    is_charging,
    is_wedged,
    running_pace,
    stop,
    turn_to,
)
from command.sim.movement.places import keep_place, place_of
from command.sim.senses.memory import nearest_cue
from command.sim.state import prefetching
from command.sim.state.codes import (
    BEAST,
    CHARGE,
    CLOSING,
    ENGAGED,
    FETCHING,
    HOLD,
    MARCH,
    ROUTING,
    SETTLED,
    SOLDIER,
    STEADY,
    TURN_TICKS,
    UNMINDED,
    WHOLE,
    WITHDRAW,
)
from command.sim.state.gear import melee_weapon
from command.sim.state.grid import gap_between, is_well_inside, way_is_clear
from command.sim.state.records import Record
from command.sim.state.world import World

_OWN_JUDGEMENT = 24  # with a cue this near, each man weighs the cues from where he stands
_SPEAR_LENGTH = 2
_ABREAST = 8  # a cue this little to one side counts as straight ahead


@kernel
def decide(w: World) -> None:
    """Leaves in `w.deciders` only those who had something to decide, for the later phases."""
    busy = idle = 0
    for turn in range(w.now.deciders):
        prefetching.for_decision(w, turn)
        row = w.deciders[turn]
        man = w.men[row]
        if man.minded != UNMINDED and _is_still_held_up(w, man):
            w.idlers[idle] = row
            idle += 1
            continue
        w.deciders[busy] = row
        busy += 1
        if man.state > ROUTING:  # he gave up earlier in this tick
            continue
        if man.role == BEAST:
            roam(w, row)
            continue
        prefetch(w.gear, (row, 0))
        foe = find_foe(w, row) if enemy_is_near(w, man) else -1
        man.foe, man.minded = -1, UNMINDED
        if man.role != SOLDIER:
            ride(w, row, foe)
        elif man.state == ROUTING:
            flee(w, row, foe)
        elif foe >= 0 and _meet(w, row, foe):
            continue
        elif man.style != FETCHING or w.now.tick >= man.ready:
            _follow_orders(w, row)
    w.now.deciders, w.now.idlers = busy, idle


@inline
def _is_still_held_up(w: World, man: Record) -> bool:
    """He was wedged in the press at his last decision, and nothing that he knows has changed."""
    if man.style != ENGAGED or man.foe >= 0 or man.cluster < 0 or man.state >= ROUTING:
        return False
    if man.minded != w.clusters[man.cluster].nearest or not is_wedged(w, man, man.facing):
        return False
    if not enemy_is_near(w, man):
        return True
    return is_well_inside(w, man) and not any_stranger_within(w, man, _SPEAR_LENGTH)


@inline
def _meet(w: World, row: int, foe: int) -> bool:
    """Deals with an enemy a few tiles off. False if he is no concern of this man's."""
    man, enemy = w.men[row], w.men[foe]
    plan, conduct = w.move_plans[man.move_plan], w.rules.conduct
    direction, gap = towards(man, enemy), gap_between(man, enemy)
    if (
        not conduct.turn_to_threats
        and plan.stance == HOLD
        and angle(direction, man.ordered_facing) > 1
    ):
        return False
    if gap <= melee_weapon(w, row).reach:
        man.foe = foe
    if is_charging(w, row) and plan.stance == CHARGE and angle(direction, man.facing) <= 1:
        _close(w, row, man.x + 8 * (enemy.x - man.x), man.y + 8 * (enemy.y - man.y), w.pace[row])
        return True
    if plan.stance == WITHDRAW and plan.moving:
        keep_place(w, row, False)
        turn_to(
            w, row, direction if man.size == 1 else bearing(man.aim_x - man.x, man.aim_y - man.y)
        )
        return True
    if plan.boxed and gap > 1 and man.foe < 0:
        return False
    turn_to(w, row, direction)
    x, y = place_of(w, man)
    attacking = plan.stance == CHARGE or (plan.stance == MARCH and _is_on_the_way(w, man, x, y))
    leashed = max(abs(enemy.x - x), abs(enemy.y - y)) <= conduct.leash and man.foe < 0
    pursuing = enemy.state == ROUTING and plan.stance == CHARGE
    if pursuing or (gap > 1 and (attacking or leashed) and man.state == STEADY):
        ahead = 3 if pursuing else 1
        to_x, to_y = man.x + ahead * (enemy.x - man.x), man.y + ahead * (enemy.y - man.y)
        _close(w, row, to_x, to_y, running_pace(w, row) if attacking else w.rules.march.walk)
    elif gap > 1 and man.foe < 0 and not attacking:
        keep_place(w, row, False)
    else:
        stop(w, row, ENGAGED)
    return True


@inline
def _is_on_the_way(w: World, man: Record, x: int, y: int) -> bool:
    return span(x - man.x, y - man.y) > w.rules.conduct.leash + 1


@inline
def _close(w: World, row: int, x: int, y: int, pace: int) -> None:
    man = w.men[row]
    heading = bearing(x - man.x, y - man.y)
    if is_wedged(w, man, heading):
        stop(w, row, ENGAGED)
        pressing = (
            w.move_plans[man.move_plan].stance != HOLD
            and melee_weapon(w, row).reach <= _SPEAR_LENGTH
        )
        if pressing and man.cluster >= 0 and man.facing == heading:
            man.minded = w.clusters[man.cluster].nearest
    else:
        go(w, row, x, y, pace, CLOSING)


@inline
def _follow_orders(w: World, row: int) -> None:
    man, conduct = w.men[row], w.rules.conduct
    plan, facing, under_fire = w.move_plans[man.move_plan], man.ordered_facing, False
    if man.cluster >= 0 and w.clusters[man.cluster].nearest >= 0:
        cluster = w.clusters[man.cluster]
        direction = cluster.nearest
        if cluster.nearest_span <= _OWN_JUDGEMENT:
            nearest = nearest_cue(w, man.cluster, man.x, man.y, man.dice_id)
            direction = direction if nearest < 0 else nearest
        cue = w.cues[man.cluster, direction]
        metres = span(cue.x - man.x, cue.y - man.y)
        x, y = _approach(man, cluster, cue, direction)
        threat = bearing(x - man.x, y - man.y)
        under_fire = w.rules.missile.reactions and w.now.tick - cluster.shot_at < 5 * TURN_TICKS
        if man.size > 1 and metres <= conduct.dread and _shies(w, row, cue, threat):
            return
        if _is_drawn(w, man, plan, cue, metres, threat) and way_is_clear(
            w, man.x, man.y, cue.x, cue.y, man.size
        ):
            turn_to(w, row, threat)
            _attack(w, row, x, y, metres, under_fire)
            return
        free_to_turn = not (plan.fixed or plan.boxed or cue.count == 1 or cue.routing)
        if conduct.turn_to_threats and (free_to_turn or metres <= conduct.close):
            facing = (
                man.ordered_facing
                if plan.boxed and angle(threat, man.ordered_facing) > 2
                else threat
            )
        if plan.stance == CHARGE and man.bowman and _is_in_bowshot(w, row, metres):
            turn_to(w, row, threat)
            stop(w, row, SETTLED)
            return
    heading = keep_place(w, row, under_fire and plan.stance != HOLD)
    turn_to(w, row, facing if heading < 0 else heading)


@inline
def _approach(man: Record, cluster: Record, cue: Record, direction: int) -> tuple[int, int]:
    """Where to head for a cue. Men keep abreast until they are level with it, then turn in."""
    dx, dy = cue.x - man.x, cue.y - man.y
    step_x, step_y = STEP_X[direction], STEP_Y[direction]
    along, aside = dx * step_x + dy * step_y, abs(dx * step_y - dy * step_x)
    if cluster.nearest_span > _OWN_JUDGEMENT and not cue.routing and cue.count > 1:
        return man.x + cue.x - cluster.x, man.y + cue.y - cluster.y
    if along > 1 and aside <= _ABREAST:
        ahead = along + _ABREAST * (man.size - 1)
        return man.x + step_x * ahead, man.y + step_y * ahead
    return cue.x, cue.y


@inline
def _is_drawn(w: World, man: Record, plan: Record, cue: Record, metres: int, threat: int) -> bool:
    """Whether his orders send him at this enemy."""
    if cue.count == 1 and metres > w.rules.conduct.close:
        return False
    if plan.stance == CHARGE:
        return metres <= plan.seek or not plan.moving
    if plan.stance != MARCH or metres > w.rules.conduct.halt or cue.routing or plan.boxed:
        return False
    x, y = place_of(w, man)
    return _is_on_the_way(w, man, x, y) and angle(threat, bearing(x - man.x, y - man.y)) <= 1


@inline
def _is_in_bowshot(w: World, row: int, metres: int) -> bool:
    reach = bowshot(w, row, 0) * w.rules.missile.close_share // WHOLE
    return metres <= reach and not w.kits[row].holds_fire


@inline
def _attack(w: World, row: int, x: int, y: int, metres: int, under_fire: bool) -> None:
    man, march = w.men[row], w.rules.march
    if man.bowman and _is_in_bowshot(w, row, metres):
        stop(w, row, SETTLED)
        return
    plan = w.move_plans[man.move_plan]
    pace = plan.pace
    if plan.stance == CHARGE and man.state == STEADY:
        if man.size > 1 and metres <= 2 * march.rush:
            pace = breed_of(w, row).gallop
        elif metres <= march.rush or under_fire:
            pace = running_pace(w, row)
    _close(w, row, x, y, pace)


@routine
def _shies(w: World, row: int, cue: Record, threat: int) -> bool:
    """Horses will not face elephants."""
    breed, man = breed_of(w, row), w.men[row]
    if cue.breed < 0 or w.mounts[cue.breed].weight <= breed.weight:
        return False
    away = (threat + 4) & 7
    x = clamp(man.x + 10 * STEP_X[away], 0, w.now.width - man.size)
    y = clamp(man.y + 10 * STEP_Y[away], 0, w.now.height - man.size)
    turn_to(w, row, away)
    go(w, row, x, y, breed.trot, CLOSING)
    return True
