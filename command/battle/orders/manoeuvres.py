"""Begins a manoeuvre that has reached a group: works out its movement, and lays that out."""

from dataclasses import replace
from typing import assert_never

import numpy as np

from command.base.compass import Point, ahead, direction_of, distance
from command.battle.belief.lookup import listed_group
from command.battle.belief.reports import count_heads, look_round
from command.battle.movement.detours import shortfall
from command.battle.movement.layout import (
    Movement,
    lay_out,
    men_in_hand,
    middle,
    stand_fast,
    to_the_edge,
)
from command.battle.movement.stations import next_place
from command.battle.movement.wheeling import about_the_end, rotated
from command.battle.orders import aiming
from command.battle.orders.threats import way_to_enemy
from command.battle.plans.keeping import end_plan, running_plans
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.bowmen import are_mounted_bowmen
from command.battle.state.groups import LONG_AGO, Assault, Group, Skirmishing
from command.battle.state.tasks import Task
from command.general.estimates.itinerary import speed_of
from command.orders import order as orders
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.deployment import usual_depth
from command.sim.senses.obey import KEEP, RALLY
from command.sim.state import codes

_ANYWHERE = 30_000  # how far a bare charge looks for an enemy
_SIDESTEP = 25  # metres that a group moves without turning to face the way


def begin_manoeuvre(
    state: BattleState, number: int, group: Group, rows: Rows, action: orders.Manoeuvre, hearer: int
) -> None:
    task = state.staff.tasks[number]
    if 0 <= task.order < group.newest_order:
        task.briefed = len(rows)
        task.end("superseded")
        return
    here = middle(state, men_in_hand(state, group, rows))
    was_marching = _is_marching(state, group)
    if not task.keeps_intent:
        _take_up_skirmish(state, number, group, rows, action, here)
        assaults = isinstance(action, orders.Charge | orders.Attack)
        group.assault = Assault(number) if assaults else None
        group.relief = number if isinstance(action, orders.Relieve) else None
        if not isinstance(action, orders.Form):
            group.following = number if isinstance(action, orders.Follow) else None
            group.followed_to, group.followed_at = task.to, state.tick
    if isinstance(action, orders.Face):
        group.facing = action.direction
    halts = isinstance(action, orders.Hold | orders.Face | orders.Skirmish)
    if isinstance(action, orders.GiveGround):
        stand_fast(state, task, group, rows, stance=codes.YIELD)
    elif halts and not _is_half_formed(state, group):
        stand_fast(
            state, task, group, rows, group.facing if isinstance(action, orders.Face) else KEEP
        )
        group.forming_until = LONG_AGO
    else:
        depth = group.depth
        movement = _movement(state, task, group, rows, action, here, hearer)
        movement.fixed |= isinstance(action, orders.Face)
        rally = RALLY if isinstance(action, orders.Rally) else KEEP
        group.move_plan, task.goal = lay_out(state, task, group, rows, movement, rally)
        turns = (movement.facing - group.facing) % 4 and movement.formation != "box"
        if turns or (movement.formation, depth) != (group.formation, group.depth):
            group.forming_until = state.tick + _ticks_to_form(state, group, rows)
        if movement.goal is not None and action != orders.Charge():
            task.shortfall = shortfall(state, group, movement.goal)
        group.facing, group.formation = movement.facing, movement.formation
        group.slant = movement.slant
        if movement.relieves and movement.stance == codes.CHARGE:
            group.assault = Assault(number)
    task.move_plan = group.move_plan
    if task.order < 0:
        return
    group.newest_order = task.order
    if task.parent is None:
        _drop_plan(state, group, action)
    if isinstance(action, orders.Form) and (was_marching or group.following is not None):
        return
    group.reported_ever = []
    if group.intent_task is not None:
        state.staff.tasks[group.intent_task].end("superseded")
    group.intent, group.intent_at = _INTENTS.get(type(action), "hold"), task.goal or here
    group.intent_time, group.intent_task = state.time, number


def _drop_plan(state: BattleState, group: Group, action: orders.Manoeuvre) -> None:
    """A new order ends the plan, unless it only re-forms them, or turns them as they wait."""
    for task in running_plans(state, group):
        assert task.plan is not None
        waits = isinstance(orders.steps_of(task.action)[task.plan.step], orders.Wait)
        if not (isinstance(action, orders.Form) or (waits and isinstance(action, orders.Face))):
            end_plan(state, task, "superseded")


_INTENTS: dict[type, str] = {
    orders.Advance: "advance",
    orders.Charge: "charge",
    orders.Attack: "attack",
    orders.Withdraw: "withdraw",
    orders.Skirmish: "skirmish",
    orders.Relieve: "advance",
    orders.Follow: "advance",
}


def _take_up_skirmish(
    state: BattleState, number: int, group: Group, rows: Rows, action: orders.Manoeuvre, here: Point
) -> None:
    """Starts a skirmish or ends one. It is also how riders who shoot make an attack."""
    if group.skirmish and isinstance(action, orders.Form):
        return
    if group.skirmish and group.skirmish.depth:
        group.depth = group.skirmish.depth
    group.skirmish = None
    assault = isinstance(action, orders.Attack) or action == orders.Charge()
    if isinstance(action, orders.Skirmish):
        group.skirmish = Skirmishing(here, state.rules.skirmish.roam_m, depth=group.depth)
        state.staff.woken.append(group.id)
    elif assault and are_mounted_bowmen(state, rows):
        group.skirmish = Skirmishing(here, _ANYWHERE, assault=number, depth=group.depth)
        state.staff.woken.append(group.id)


def _is_half_formed(state: BattleState, group: Group) -> bool:
    """Whether stopping each man where he is would leave the group between two shapes."""
    if state.tick >= group.forming_until or (tally := count_heads(state).get(group.id)) is None:
        return False
    dressed = tally.in_place >= state.rules.staff.done_share * (tally.count - tally.routing)
    return not (dressed or tally.fighting)


def _ticks_to_form(state: BattleState, group: Group, rows: Rows) -> int:
    """Ample time for a man to walk from one end of the old shape to the far end of the new."""
    metres = int(np.ptp(state.places(rows), axis=0).max()) + int(
        state.w.move_plans["frontage"][group.move_plan]
    )
    return to_ticks(state.rules.staff.unheard_s + metres / max(0.1, state.rules.march.walk_mps))


def _is_marching(state: BattleState, group: Group) -> bool:
    plan = state.w.move_plans[group.move_plan]
    return bool(plan["moving"]) and plan["stance"] == codes.MARCH and group.intent == "advance"


def _movement(
    state: BattleState,
    task: Task,
    group: Group,
    rows: Rows,
    action: orders.Manoeuvre,
    here: Point,
    hearer: int,
) -> Movement:
    """Where they go, and in what shape. It sets `group.depth` if the order changes that."""
    stay = Movement(None, group.facing, group.formation, _pace(state, rows, "walk"))
    if isinstance(action, orders.Form):
        if action.formation == "line":
            group.depth = min(group.depth, usual_depth("line", len(rows)))
        if task.order >= 0 and _is_marching(state, group):
            plan = state.w.move_plans[group.move_plan]
            stay.goal, stay.pace = state.goal_of(group.move_plan), int(plan["pace"])
        return replace(stay, formation=action.formation)
    if isinstance(action, orders.Withdraw):
        facing = way_to_enemy(state, group, here, hearer)
        way = (facing + 4) % 8 if action.direction is None else action.direction
        goal = (
            task.to or action.to or ahead(here, way, action.metres or state.rules.staff.withdraw_m)
        )
        facing = facing if _is_square_to(facing, group.facing) else group.facing
        return Movement(
            goal, facing, group.formation, _pace(state, rows, "withdraw"), codes.WITHDRAW
        )
    if isinstance(action, orders.Advance):
        return _advance(state, task, group, rows, action, here)
    if isinstance(action, orders.Wheel):
        return _wheel(state, group, rows, action.degrees)
    if isinstance(action, orders.Follow):
        officer = group.leader if state.is_on_field(group.leader) else hearer
        stay.goal, stay.facing = next_place(state, group, task, here, officer)
        return replace(stay, pace=_pace(state, rows, "march"))
    if isinstance(action, orders.Relieve):
        return _relieve(state, task, group, rows, hearer)
    if isinstance(action, orders.Charge | orders.Attack):
        charge = action if isinstance(action, orders.Charge) else orders.Charge()
        aim = task.to or charge.to
        way = group.facing if charge.direction is None else charge.direction
        if charge.direction is None and state.is_on_field(group.leader):
            aim = _aim_of_charge(state, group, here, aim)
        goal = state.on_map(aim) if aim else to_the_edge(state, here, way)
        formation = "line" if group.formation == "box" else group.formation
        facing = _way_there(here, goal, group.facing)
        return Movement(goal, facing, formation, _pace(state, rows, "march"), codes.CHARGE)
    if isinstance(
        action, orders.Hold | orders.Face | orders.Skirmish | orders.Rally | orders.GiveGround
    ):
        return stay
    assert_never(action)


def _aim_of_charge(
    state: BattleState, group: Group, here: Point, named: Point | None
) -> Point | None:
    """Where a charge makes for, or None for straight ahead."""
    seen = look_round(state, group.leader)
    if named is None:
        course = aiming.course_between(here, ahead(here, group.facing, 100))
        return aiming.opening_aim(state, group, seen, course)
    slants = _way_there(here, named, group.facing) != group.facing
    if slants and aiming.is_barred(state, group, seen, named):
        return ahead(here, group.facing, 2 * state.rules.conduct.seek_m)
    return named


def _wheel(state: BattleState, group: Group, rows: Rows, degrees: int) -> Movement:
    bearing = 45 * group.facing + group.slant
    goal, turn = about_the_end(state.places(men_in_hand(state, group, rows)), bearing, degrees)
    facing = round((bearing + degrees) / 45)
    return Movement(
        state.on_map(goal),
        facing % 8,
        group.formation,
        _pace(state, rows, "march"),
        fixed=True,
        slant=bearing + degrees - 45 * facing,
        wheel=turn,
    )


def _relieve(state: BattleState, task: Task, group: Group, rows: Rows, hearer: int) -> Movement:
    """They take the other group's front, its facing and, if it is attacking, its attack."""
    if task.other is None:  # a lieutenant was told of it beforehand, by name
        assert isinstance(task.action, orders.Relieve)
        named = listed_group(state, state.side_of(group.id), task.action.group)
        task.other = group.id if named is None else named
    tired, size = state.staff.groups[task.other], int(np.median(state.w.men["size"][rows]))
    officer = group.leader if state.is_on_field(group.leader) else hearer
    tally, pace = look_round(state, officer).get(tired.id), _pace(state, rows, "march")
    if tally is None:
        goal = task.to or tired.intent_at
        return Movement(goal, tired.facing, "line", pace, relieves=True)
    standing = state.places(men_in_hand(state, tired, state.members_of(tired.id)))
    right, back = rotated(standing - standing.mean(axis=0), -45 * tired.facing).T
    left_end, right_end = np.percentile(right, (1, 99))
    files = max(1, round(right_end - left_end + 1) // size)
    group.depth = max(state.rules.assault.relief_ranks, -(-len(rows) // files))
    forward = -np.percentile(back, 5) - group.depth * size / 2
    x, y = np.rint(standing.mean(axis=0)).astype(int).tolist()
    stance = codes.CHARGE if 2 * tally.charging > tally.count else codes.MARCH
    goal = state.on_map(ahead((x, y), tired.facing, forward))
    return Movement(goal, tired.facing, "line", pace, stance, fixed=True, relieves=True)


def _advance(
    state: BattleState, task: Task, group: Group, rows: Rows, action: orders.Advance, here: Point
) -> Movement:
    way = group.facing if action.direction is None else action.direction
    if action.in_line and task.station and action.direction is None:
        way = task.station.front
    onwards = ahead(here, way, action.metres) if action.metres else to_the_edge(state, here, way)
    slant = group.slant * (action.direction is action.to is action.facing is None)
    if slant:
        metres = action.metres or distance(here, onwards)
        x, y = np.rint(here + rotated(np.array([0, -metres]), 45 * way + slant)).tolist()
        onwards = state.on_map((int(x), int(y)))
    goal = task.to or action.to or onwards
    formation = group.formation
    if action.frontage:
        files = max(1, action.frontage // int(np.median(state.w.men["size"][rows])))
        formation, group.depth = "line", -(-len(rows) // files)
    far = distance(here, goal) > state.rules.staff.trot_beyond_m
    pace = _pace(state, rows, "run" if action.run else "march" if far else "walk")
    facing = _way_there(here, goal, group.facing) if action.facing is None else action.facing
    if action.in_line and task.station and task.station.slowest:
        slowest = (
            speed_of(action, task.station.slowest, state.rules) * codes.STRIDE / TICKS_PER_SECOND
        )
        pace = min(_pace(state, rows, "run" if action.run else "march"), round(slowest))
        facing = group.facing if action.facing is None else action.facing
    return Movement(goal, facing, formation, pace, fixed=action.facing is not None, slant=slant)


def _way_there(here: Point, goal: Point, facing: int) -> int:
    """A group keeps its front for a short move, or for one that is only a little to the side."""
    dx, dy = goal[0] - here[0], goal[1] - here[1]
    front_x, front_y = ahead((0, 0), facing, 100)
    forward, aside = dx * front_x + dy * front_y, abs(dx * front_y - dy * front_x)
    keeps = distance(here, goal) < _SIDESTEP or 4 * aside <= 3 * forward
    return facing if keeps else direction_of(dx, dy)


def _is_square_to(threat: int, facing: int) -> bool:
    return (threat - facing) % 8 not in (1, 7)


_GAITS = {  # on foot, and mounted
    "walk": ("walk", "walk"),
    "march": ("walk", "trot"),
    "run": ("run", "canter"),
    "withdraw": ("withdraw", "trot"),
}


def _pace(state: BattleState, rows: Rows, gait: str) -> int:
    """The pace that four in five of the men can keep."""
    on_foot, mounted = _GAITS[gait]
    mounts = state.w.men["mount"][rows]
    paces = np.full(len(rows), state.w.rules["march"][on_foot])
    paces[mounts >= 0] = state.w.mounts[mounted][state.w.kits["breed"][mounts[mounts >= 0]]]
    return int(np.sort(paces)[len(paces) // 5])
