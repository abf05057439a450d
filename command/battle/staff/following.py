"""A lieutenant keeps his men behind the group, or the commander, that they were told to follow."""

from command.base.compass import distance
from command.battle.belief import reports
from command.battle.movement.stations import next_place
from command.battle.orders.own_orders import shout, shout_at_known
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.bowmen import bowshot_of
from command.battle.state.groups import Group
from command.battle.state.tasks import Status, Task
from command.orders import order as orders
from command.orders.names import fold
from command.rules.units import to_ticks


def keep_up(state: BattleState, group: Group, seen: Tallies) -> None:
    assert group.following is not None
    task, own, rules = state.staff.tasks[group.following], seen[group.id], state.rules.plans
    assert isinstance(task.action, orders.Follow)
    name = "the commander" if task.other is None else state.staff.groups[task.other].name
    tally = None if task.other is None else seen.get(task.other)
    if own.fighting or task.status != "active":
        return
    if tally and task.action.supports and _helps(state, group, task, seen):
        _stop(group, task, "done")
    elif tally and reports.morale_of(tally) == "routing":
        _stop(group, task, "lost", f"{name} broke, and {group.name} holds")
        shout(state, group, orders.Hold())
    else:
        here, moving = reports.centre(own), state.w.move_plans["moving"][group.move_plan]
        goal, facing = next_place(state, group, task, here, group.leader)
        group.intent_at, bound_for = goal, state.goal_of(group.move_plan)
        if distance(goal, bound_for) > rules.follow_slack_m or (
            facing != group.facing and not moving
        ):
            run = distance(here, goal) > rules.follow_run_m
            shout(state, group, orders.Advance(goal, facing=facing, run=run), keeps_intent=True)
        elif not moving and state.tick - group.followed_at > to_ticks(rules.lost_touch_s):
            _stop(group, task, "lost", f"{group.name} has lost touch with {name}")


def _stop(group: Group, task: Task, status: Status, reason: str | None = None) -> None:
    task.end(status, reason)
    group.following = None


def _helps(state: BattleState, group: Group, task: Task, seen: Tallies) -> bool:
    """Whether he goes in for friends who are failing: foot relieve them, and horse charge."""
    assert task.other is not None
    friend, rows = state.staff.groups[task.other], state.members_of(group.id)
    report = reports.group_report(state, friend, seen[friend.id], "seen", exact=False)
    if report.morale == "steady" or bowshot_of(state, rows):
        return False
    if report.morale == "routing" or state.w.move_plans["size"][group.move_plan] > 1:
        shout(state, group, orders.Charge())
    elif report.activity == "fighting":
        shout_at_known(state, group, orders.Relieve(fold(friend.name)), {}, [report])
    else:
        return False
    return True
