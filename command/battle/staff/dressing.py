"""Groups that advance in line hold back for neighbours whom they see to be falling behind."""

import numpy as np

from command.battle.belief import reports
from command.battle.movement.stations import turn_of_line
from command.battle.orders import aiming
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import Task
from command.orders.order import Advance
from command.rules.units import TICKS_PER_SECOND


def dress_lines(state: BattleState) -> None:
    """Nobody has to be told: the men see the same gap as their lieutenant."""
    for number in state.staff.active:
        task = state.staff.tasks[number]
        if isinstance(task.action, Advance) and task.action.in_line and task.status == "active":
            group = state.staff.groups[task.group]
            plan = state.w.move_plans[group.move_plan]
            marching = task.move_plan == group.move_plan and plan["moving"]
            if marching and state.is_on_field(group.leader) and _is_ahead(state, task):
                plan["halt"] = max(plan["halt"], TICKS_PER_SECOND)


def _is_ahead(state: BattleState, task: Task) -> bool:
    tasks, rules = state.staff.tasks, state.rules.plans
    seen = reports.look_round(state, state.staff.groups[task.group].leader)
    if not (task.station and task.goal and task.group in seen) or turn_of_line(
        task.station, task.action
    ):
        return False
    here = reports.centre(seen[task.group])
    course, middle = aiming.course_between(here, task.goal), np.subtract(here, task.station.offset)
    order = task.order if task.parent is None else tasks[task.parent].order
    stopped = False
    for other in (tasks[number] for number in state.staff.orders[order].tasks):
        tally = seen.get(other.group)
        if (
            tally is None
            or other.station is None
            or tally.fighting
            or 2 * tally.routing > tally.count
        ):
            continue
        lag = (middle + other.station.offset - reports.centre(tally)) @ course
        if rules.line_slack_m < lag < rules.line_lost_m:
            if reports.activity_of(tally) == "marching":
                return True
            stopped = True
    task.waited += stopped
    return stopped and task.waited <= rules.line_patience_s
