"""The deciding phase: twice a second, each man chooses a foe, a way to face, and where to step.

He acts on three things only: the order that he has heard, his cluster's cues, and what is
within a few tiles of him.
"""

from command.base.geometry import STEP_X, STEP_Y, angle, span
from command.base.jit import inline, routine, split_kernel
from command.sim.actions.places import place_of
from command.sim.movement.approach import follow_orders, walk_to_place
from command.sim.movement.files import first_ahead, join_file_beside, keep_file, meet, stand_behind
from command.sim.movement.flight import flee, ride, roam
from command.sim.senses.foes import any_stranger_within, enemy_is_near, find_foe, towards
from command.sim.senses.memory import enemy_within, is_in_a_fight
from command.sim.state import prefetching
from command.sim.state.codes import (
    BEAST,
    CLOSING,
    DECIDE_TICKS,
    ENGAGED,
    FETCHING,
    FIGHTING,
    FREE,
    LAST_RANK,
    NOTICE,
    ROUTING,
    SOLDIER,
)
from command.sim.state.grid import gap_between, is_well_inside, row_of
from command.sim.state.records import Record
from command.sim.state.world import World

_WATCHFUL = 100  # metres from the enemy, within which a man minds what is ahead of him


@split_kernel
def decide(w: World) -> None:
    """Has every fifth man decide, and lists him in `w.deciders`, or else in `w.idlers`."""
    busy = idle = 0
    for number in range(w.share.first_block, w.share.end_block):
        block = w.blocks[number]
        start = block.first + (w.now.tick + w.men[block.first].dice_id) % DECIDE_TICKS
        for row in range(start, block.second, DECIDE_TICKS):
            prefetching.for_decision(w, row)
            man = w.men[row]
            if man.in_file == FIGHTING and _is_deep_in_his_file(w, row):
                w.idlers[idle] = row
                idle += 1
            elif man.state <= ROUTING:
                w.deciders[busy] = row
                busy += 1
                _decide(w, row)
    w.now.deciders, w.now.idlers = busy, idle


@inline
def _decide(w: World, row: int) -> None:
    man = w.men[row]
    if man.role == BEAST:
        roam(w, row)
        return
    foe = find_foe(w, row) if enemy_is_near(w, man) else -1
    man.foe, man.in_file = -1, FREE
    if man.role != SOLDIER:
        ride(w, row, foe)
    elif man.state == ROUTING:
        flee(w, row, foe)
    else:
        _decide_for_soldier(w, row, foe)


@inline
def _is_deep_in_his_file(w: World, row: int) -> bool:
    """Whether he stands between two men of a fighting file, with no enemy in his reach."""
    man = w.men[row]
    at_rest = (man.style == ENGAGED) & (man.foe < 0) & (man.state < ROUTING) & (w.pace[row] <= 0)
    if not (at_rest & is_well_inside(w, man)):
        return False
    x, y = STEP_X[man.front & 7], STEP_Y[man.front & 7]
    before, behind = w.body[man.y + y, man.x + x], w.body[man.y - y, man.x - x]
    if min(before, behind) == 0:
        return False
    ahead = w.men[row_of(before)]
    in_file = (ahead.group == man.group) & (ahead.in_file == FIGHTING)
    in_file &= (ahead.front - man.front + 1) & 7 <= 2
    if not (in_file & (NOTICE <= ahead.rank + 1 <= LAST_RANK)):
        return False
    stand_behind(man, ahead)
    return not (enemy_is_near(w, man) and any_stranger_within(w, man, 1))


@inline
def _decide_for_soldier(w: World, row: int, foe: int) -> None:
    man = w.men[row]
    if _is_leaving(w, man):
        _leave_fight(w, row, foe)
        return
    ahead, steps = first_ahead(w, row) if foe >= 0 or _is_watchful(w, man) else (-1, 0)
    if man.style == CLOSING and ahead >= 0 and steps == 1 and join_file_beside(w, row):
        return
    if meet(w, row, foe, ahead, steps) if foe >= 0 else keep_file(w, row, ahead, steps):
        return
    if man.style != FETCHING or w.now.tick >= man.ready:
        follow_orders(w, row, ahead, steps)


@routine
def _leave_fight(w: World, row: int, foe: int) -> None:
    """Sends him out of a fight to his place, striking only at a man who is upon him."""
    man = w.men[row]
    walk_to_place(w, row, man.ordered_facing, False)
    touches = foe >= 0 and gap_between(man, w.men[foe]) == 1
    if touches and angle(towards(man, w.men[foe]), man.front) <= 1:
        man.foe = foe


@inline
def _is_leaving(w: World, man: Record) -> bool:
    plan = w.move_plans[man.move_plan]
    if not plan.leaves:
        return False
    x, y = place_of(w, man)
    to_go = (x - man.x) * plan.course_x + (y - man.y) * plan.course_y
    behind = angle(plan.heading, man.ordered_facing) >= 3 and to_go <= 0
    return plan.moving or (span(x - man.x, y - man.y) > NOTICE and not behind)


@inline
def _is_watchful(w: World, man: Record) -> bool:
    if man.cluster < 0:
        return False
    cluster = w.clusters[man.cluster]
    return enemy_within(cluster, _WATCHFUL) or is_in_a_fight(w, cluster)
