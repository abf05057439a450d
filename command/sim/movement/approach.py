"""What a man does with no enemy at hand: keep his place, rush the last stretch, or wheel in."""

from command.base.geometry import STEP_X, STEP_Y, angle, bearing, share_of, span
from command.base.jit import inline, routine
from command.sim.actions.gait import breed_of, go, is_charging, running_pace, stop, turn_to
from command.sim.actions.places import place_of
from command.sim.movement.ranks import keep_place, metres_along
from command.sim.senses.foes import is_hostile
from command.sim.senses.memory import is_in_a_fight, is_live, nearest_cue
from command.sim.state.codes import (
    CHARGE,
    CLOSING,
    HOLD,
    MARCH,
    NEWS_TICKS,
    NOTICE,
    PURSUING,
    SETTLED,
    SPENT,
    STEADY,
    STRIDE,
    UNIT,
    WHOLE,
)
from command.sim.state.grid import on_field, way_is_clear
from command.sim.state.records import Record
from command.sim.state.world import World

_OWN_JUDGEMENT = 24  # with a cue this near, each man weighs the cues from where he stands
_OFF_TRACK = 6  # metres to one side of his file, beyond which he no longer steers back to it
_BOUND_TICKS = 8  # he aims as far as he will go in this time


@inline
def follow_orders(w: World, row: int, ahead: int, steps: int) -> None:
    """Sends him to attack or to his place. `ahead` is the first body in front, `steps` away."""
    man, conduct = w.men[row], w.rules.conduct
    plan, facing, under_fire = w.move_plans[man.move_plan], man.ordered_facing, False
    if man.cluster >= 0 and w.clusters[man.cluster].nearest >= 0:
        cluster = w.clusters[man.cluster]
        cue = w.cues[man.cluster, cluster.heeded]
        metres = span(cue.x - man.x, cue.y - man.y)
        under_fire = w.rules.missile.reactions and w.now.tick - cluster.hurried_at <= NEWS_TICKS
        if man.size > 1 and metres <= conduct.dread and _avoid_heavier_mount(w, row, cue):
            return
        attacks = plan.stance == CHARGE or _wraps_on_the_march(w, man, plan, cluster)
        if attacks and _attack(w, row, cue, ahead, steps, under_fire):
            return
        free_to_turn = not (plan.fixed or cue.count == 1 or cue.routing) or metres <= conduct.close
        turns = conduct.turn_to_threats and free_to_turn and not plan.keeps_front
        if turns and angle(cluster.heeded, facing) > 1:
            facing = cluster.heeded
            if cluster.nearest_span <= _OWN_JUDGEMENT:
                own = nearest_cue(w, man.cluster, man.x, man.y, man.dice_id)
                facing = facing if own < 0 else own
    walk_to_place(w, row, facing, under_fire and plan.stance != HOLD)


@inline
def walk_to_place(w: World, row: int, facing: int, hurried: bool) -> None:
    """Sends him to his place, facing that way unless he must turn to walk."""
    man = w.men[row]
    heading = keep_place(w, row, hurried)
    if heading >= 0:
        facing = man.ordered_facing if angle(heading, man.ordered_facing) <= 1 else heading
    man.front = facing
    turn_to(w, row, facing)


@inline
def _wraps_on_the_march(w: World, man: Record, plan: Record, cluster: Record) -> bool:
    """Whether he turns to attack because the enemy has stopped part of his marching line."""
    marching = plan.stance == MARCH and not (plan.keeps_front or plan.leaves)
    return marching and (plan.moving or man.style == CLOSING) and is_in_a_fight(w, cluster)


@routine
def _attack(w: World, row: int, cue: Record, ahead: int, steps: int, under_fire: bool) -> bool:
    """Sends him at an enemy who is near enough, or halts him to shoot. Returns whether it did."""
    man, conduct = w.men[row], w.rules.conduct
    plan, cluster = w.move_plans[man.move_plan], w.clusters[man.cluster]
    dx, dy = cue.x - man.x, cue.y - man.y
    metres, threat = span(dx, dy), bearing(dx, dy)
    off_course = angle(threat, man.ordered_facing)
    # The whole body goes by its front rank, or the ranks would open out.
    rank = plan.front_rank - metres_along(man.place_x, man.place_y, man.ordered_facing)
    to_front = metres_along(dx, dy, man.ordered_facing) - max(0, rank)
    if cue.count == 1 and metres > conduct.close:
        return False
    if plan.range and w.now.tick - cluster.armed_at <= NEWS_TICKS and not w.kits[row].holds_fire:
        if (to_front if off_course <= 1 and metres < 3 * plan.range // 2 else metres) <= plan.range:
            man.front = man.ordered_facing
            turn_to(w, row, man.front)
            stop(w, row, SETTLED)
            return True
        return False
    if is_charging(w, row) and off_course > 1 and metres <= conduct.close and not cue.routing:
        _run(w, row, man.front, w.pace[row])  # he rides clear before he pulls up
        return True
    leader = w.men[max(0, ahead)]
    in_step = leader.style == CLOSING and leader.group == man.group and leader.front == man.front
    if ahead >= 0 and steps <= 2 * man.size and in_step:
        _run(w, row, man.front, max(w.pace[ahead], w.pace[row], plan.pace))
        return True
    rush = w.rules.march.rush * (2 if man.size > 1 else 1)
    if ahead >= 0 and is_hostile(man, leader):
        way = man.front
    elif cue.routing or cue.count == 1:
        return _pursue(w, row, cue, threat)
    elif is_in_a_fight(w, cluster) and _has_enemy_ahead(w, man):
        way = man.ordered_facing
    elif metres <= _turns_in_at(w, plan, cluster, rush):
        way = _way_to_flank(man, dx, dy)
    elif off_course <= 1 and (to_front <= rush or under_fire) and plan.moving:
        way = man.ordered_facing
    else:
        return False
    if not way_is_clear(w, man.x, man.y, cue.x, cue.y, man.size):
        return False
    # A horse that wheels in has no room to gather speed.
    wheels = man.size > 1 and way != man.ordered_facing
    pace = breed_of(w, row).trot if wheels else _pace(w, row, to_front <= rush)
    # Arrows hurry a man from far off only while he has breath to spare.
    winded = man.fatigue * WHOLE > SPENT * w.rules.missile.hurry_share
    _run(w, row, way, plan.pace if winded and to_front > rush else pace)
    return True


@inline
def _has_enemy_ahead(w: World, man: Record) -> bool:
    """Whether a file that is not yet fighting has an enemy of its own to go on to."""
    way = man.ordered_facing
    cluster, cue = w.clusters[man.cluster], w.cues[man.cluster, way]
    dx, dy = cue.x - cluster.x, cue.y - cluster.y
    ahead, aside = metres_along(dx, dy, way), abs(metres_along(dx, dy, (way + 2) & 7))
    standing = is_live(w, cue) and cue.count > 1 and not cue.routing
    in_line = aside <= w.rules.cluster.stray + ahead // 4
    return man.front == way and standing and NOTICE < ahead <= w.rules.conduct.wrap and in_line


@inline
def _turns_in_at(w: World, plan: Record, cluster: Record, rush: int) -> int:
    """The metres within which a man goes for an enemy who is not ahead of him."""
    if is_in_a_fight(w, cluster):
        return w.rules.conduct.wrap + 0
    return w.rules.conduct.close + 0 if plan.moving else max(rush, w.rules.conduct.seek)


@inline
def _way_to_flank(man: Record, dx: int, dy: int) -> int:
    """The way to a flank: straight on until he is level with the enemy, and then inwards."""
    threat = bearing(dx, dy)
    clockwise = (threat - man.ordered_facing) & 7
    level = metres_along(dx, dy, man.ordered_facing) <= max(1, span(dx, dy) // 6)
    if clockwise == 0 or not (level or man.front != man.ordered_facing):
        return man.ordered_facing + 0
    return threat if clockwise == 4 else (threat + (7 if clockwise < 4 else 1)) & 7


@inline
def _pace(w: World, row: int, near: bool) -> int:
    man = w.men[row]
    plan = w.move_plans[man.move_plan]
    if plan.stance != CHARGE or man.state != STEADY:
        return plan.pace
    return breed_of(w, row).gallop if man.size > 1 and near else running_pace(w, row)


@routine
def _run(w: World, row: int, way: int, pace: int) -> None:
    """Sends him running in a direction. Straight on, he keeps to the line of his place."""
    man = w.men[row]
    plan, bound = w.move_plans[man.move_plan], max(3, pace * _BOUND_TICKS // STRIDE)
    dx, dy = bound * STEP_X[way], bound * STEP_Y[way]
    if way == man.ordered_facing and plan.heading >= 0 and angle(plan.heading, way) <= 1:
        x, y = place_of(w, man)
        aside = (y - man.y) * plan.course_x - (x - man.x) * plan.course_y
        aside = aside if abs(aside) <= _OFF_TRACK * UNIT else 0
        dx = share_of(bound * plan.course_x * UNIT - aside * plan.course_y, 1, UNIT * UNIT)
        dy = share_of(bound * plan.course_y * UNIT + aside * plan.course_x, 1, UNIT * UNIT)
    man.front = way
    turn_to(w, row, way)
    go(w, row, man.x + dx, man.y + dy, pace, CLOSING)


@inline
def _pursue(w: World, row: int, cue: Record, threat: int) -> bool:
    """Sends a charging man after routers ahead, or at a lone rider. Returns whether it did."""
    man = w.men[row]
    near = span(cue.x - man.x, cue.y - man.y) <= w.rules.conduct.seek * man.size
    if not near or w.move_plans[man.move_plan].stance != CHARGE:
        return False
    if cue.count > 1 and angle(threat, man.ordered_facing) > 1:
        return False
    if not way_is_clear(w, man.x, man.y, cue.x, cue.y, man.size):
        return False
    _run(w, row, threat if cue.count == 1 else man.ordered_facing, running_pace(w, row))
    man.style = PURSUING
    return True


@routine
def _avoid_heavier_mount(w: World, row: int, cue: Record) -> bool:
    """Sends a mount away from a heavier one, as horses from elephants. Returns whether it did."""
    breed, man = breed_of(w, row), w.men[row]
    if cue.breed < 0 or w.mounts[cue.breed].weight <= breed.weight:
        return False
    away = bearing(man.x - cue.x, man.y - cue.y)
    x, y = on_field(w, man.x + 10 * STEP_X[away], man.y + 10 * STEP_Y[away], man.size)
    turn_to(w, row, away)
    go(w, row, x, y, breed.trot, CLOSING)
    return True
