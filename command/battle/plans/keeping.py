"""The plans that a lieutenant has in his head. They are the group's, so his successor has them."""

from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.tasks import Status, Task
from command.orders import order as orders


def plans_of(state: BattleState, group: Group) -> list[Task]:
    """All that have not ended, oldest first."""
    tasks = (state.staff.tasks[number] for number in group.plans)
    return [task for task in tasks if task.status == "active"]


def is_running(task: Task) -> bool:
    """Whether it is what the group is about now, and does not merely stand beside that."""
    return task.plan is not None and task.plan.step >= 0 and orders.takes_over(task.action)


def running_plans(state: BattleState, group: Group) -> list[Task]:
    return [task for task in plans_of(state, group) if is_running(task)]


def present_step(task: Task) -> orders.Action | None:
    """The step that it has reached, or for a reaction that still stands, its cue."""
    assert task.plan is not None
    step = task.plan.step
    return orders.cue_of(task.action) if step < 0 else orders.steps_of(task.action)[step]


def end_plan(state: BattleState, task: Task, status: Status, reason: str | None = None) -> None:
    """A step that has been shouted, and not yet heard, ends with it."""
    task.end(status, reason)
    if task.plan and task.plan.child is not None:
        child = state.staff.tasks[task.plan.child]
        if not child.reached:
            child.end("superseded")
