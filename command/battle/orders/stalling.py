"""An order that is getting nowhere: the lieutenant repeats it, and in the end it is lost."""

from typing import Any

import numpy as np

from command.base.compass import distance
from command.battle.orders.own_orders import shout
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.groups import Group
from command.battle.state.tasks import Task
from command.orders import order as orders
from command.rules.units import to_ticks
from command.sim.state import codes

_SAME_GOAL = 15  # metres
_ARMS_LENGTH = 3  # tiles round a group in which work on a gate or a wall is its own


def is_on_course(state: BattleState, task: Task, group: Group) -> bool:
    """Whether the group's present movement, whoever gave it, leads where the task does."""
    return (
        task.goal is not None and distance(task.goal, state.goal_of(group.move_plan)) <= _SAME_GOAL
    )


def see_it_heard(state: BattleState, task: Task, group: Group, action: orders.Action) -> None:
    """For an order that only has to be heard, once it has gone as far as it will by itself."""
    rows = state.standing_in(group.id)
    if isinstance(action, orders.Shoot):
        if _is_countermanded(state, task):
            task.end("superseded")
            return
        deaf = int((state.w.kits["holds_fire"][rows] == action.at_will).sum())
    else:
        deaf = int((state.w.men["move_plan"][rows] < task.move_plan).sum())
    if len(rows) - deaf >= state.rules.staff.done_share * len(rows):
        task.end("done")
    elif _is_time_to_check(state, task):
        # If he has since moved them himself, that order is the one for stragglers to follow.
        current = (
            isinstance(action, orders.Shoot) or task.repeats or group.move_plan == task.move_plan
        )
        _repeat_or_give_up(
            state,
            task,
            group,
            action if current else None,
            f"{deaf:,} of {group.name} never heard it",
        )


def see_it_through(state: BattleState, task: Task, group: Group, tally: Any) -> None:
    """For a movement that has not arrived. Call once a second."""
    if tally.fighting or tally.shooting and isinstance(task.action, orders.Charge | orders.Attack):
        task.checked_at = task.progress = None
        return
    if not _is_time_to_check(state, task):
        return
    rows, before = state.standing_in(group.id), task.progress
    task.progress = _mark(state, task, rows, tally)
    if (
        before is None
        or _has_gained(state, before, task.progress, len(rows))
        or _is_waiting(state, group)
    ):
        return
    action = task.action
    if isinstance(action, orders.Rally) and 2 * tally.routing > tally.count:
        _repeat_or_give_up(state, task, group, action, f"{group.name} would not rally")
    elif is_on_course(state, task, group) or action == orders.Charge():
        behind = max(1, len(rows) - tally.in_place)
        reason = task.shortfall or f"{behind:,} of {group.name} left behind, unable to get there"
        _repeat_or_give_up(state, task, group, _again(state, task, group), reason)
    else:
        _repeat_or_give_up(state, task, group, None, f"{group.name} turned aside from it")


def _is_countermanded(state: BattleState, task: Task) -> bool:
    later = state.staff.tasks[state.staff.orders[task.order].tasks[-1] + 1 :]
    own = (each for each in later if each.group == task.group and each.reached)
    opposite = (each.action for each in own if each.action != task.action)
    return any(isinstance(action, orders.Shoot) for action in opposite)


def _is_time_to_check(state: BattleState, task: Task) -> bool:
    if task.checked_at is None:
        task.checked_at = state.tick
    if state.tick - task.checked_at < to_ticks(state.rules.progress.stalled_s):
        return False
    task.checked_at = state.tick
    return True


def _mark(state: BattleState, task: Task, rows: Rows, tally: Any) -> tuple[int, int, int]:
    """How far the men have still to go in all, how many are in place, and their siege work."""
    if len(rows) == 0 or task.goal is None:
        return 0, 0, 0
    places, work = state.places(rows), 0
    if state.w.now["rugged"]:
        left, top = np.maximum(places.min(axis=0) - _ARMS_LENGTH, 0)
        right, bottom = places.max(axis=0) + _ARMS_LENGTH + 1
        work = int(state.w.work[top:bottom, left:right].sum())
    return int(np.abs(places - task.goal).sum()), tally.in_place, work


def _has_gained(
    state: BattleState, old: tuple[int, int, int], new: tuple[int, int, int], men: int
) -> bool:
    """A way round may lead away from the goal, so a change either way counts."""
    moved = abs(new[0] - old[0]) > max(_ARMS_LENGTH, state.rules.progress.creep_times * men)
    return bool(moved or new[1] > old[1] or new[2] > old[2])


def _is_waiting(state: BattleState, group: Group) -> bool:
    """Whether they gain no ground for a reason: a wheel, a gap, or friends who fight ahead."""
    plan = state.w.move_plans[group.move_plan]
    if plan["halt"] > 0 or plan["turn"] != 0:
        return True
    index = state.w.men["cluster"][group.leader] if state.is_on_field(group.leader) else -1
    if index < 0 or (cluster := state.w.clusters[index])["nearest"] < 0:
        return False
    near = cluster["nearest_span"] <= state.rules.progress.queue_m
    return bool(near and state.w.cues["engaged"][index, cluster["nearest"]])


def _again(state: BattleState, task: Task, group: Group) -> orders.Action:
    """The order that takes the group the rest of the way, from wherever its men now are."""
    action, plan = task.action, state.w.move_plans[group.move_plan]
    if action == orders.Charge():
        return action
    if plan["stance"] == codes.CHARGE:
        return orders.Charge(to=task.goal)
    if plan["stance"] == codes.WITHDRAW:
        return orders.Withdraw(to=task.goal)
    return orders.Advance(to=task.goal, facing=group.facing)


def _repeat_or_give_up(
    state: BattleState, task: Task, group: Group, action: orders.Action | None, reason: str
) -> None:
    if task.repeats >= state.rules.progress.repeats:
        task.end("lost", reason)
        return
    task.repeats += 1
    if action is not None and state.is_on_field(group.leader):
        shout(state, group, action)
