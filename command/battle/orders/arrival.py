"""What happens when an order first reaches a group."""

from command.battle.movement.layout import brief, find_wanted_routes
from command.battle.orders import regrouping
from command.battle.orders.manoeuvres import begin_manoeuvre
from command.battle.plans import steps as plans
from command.battle.state.battle_state import BattleState
from command.orders import order as orders
from command.sim.senses.obey import KEEP, find_arrivals


def lay_out_arrivals(state: BattleState) -> None:
    if state.w.now["wanted"]:
        find_wanted_routes(state)
    # One order can make the group that the next is for, so look again until none is left.
    while count := find_arrivals(state.w):
        for addressee in sorted(state.w.arrivals[:count].tolist()):
            number = state.staff.addressed[addressee]
            if state.staff.tasks[number].status == "active":
                _arrive(state, number, int(state.w.addressees["hearer"][addressee]))


def _arrive(state: BattleState, number: int, hearer: int) -> None:
    task = state.staff.tasks[number]
    group, rows, action = state.staff.groups[task.group], state.members_of(task.group), task.action
    task.reached, task.briefed = True, 0
    plans.take_briefing(state, group, task)
    if len(rows) == 0:
        task.end("refused", f"nobody is left in {group.name}")
    elif isinstance(action, orders.Manoeuvre):
        begin_manoeuvre(state, number, group, rows, action, hearer)
    elif isinstance(action, orders.Split | orders.Transfer | orders.Merge):
        regrouping.regroup(state, task, group, rows, action)
    elif isinstance(action, orders.Blast) and (steps := plans.hear_horn(state, task, action.horn)):
        # The men know what it means, so those who hear it need no word from the lieutenant.
        for step in steps:
            _arrive(state, step, hearer)
            task.briefed += state.staff.tasks[step].briefed
    else:
        holds_fire = int(not action.at_will) if isinstance(action, orders.Shoot) else KEEP
        brief(state, task, rows, holds_fire=holds_fire)
        if isinstance(action, orders.Planned):
            plans.accept(state, number)
        elif isinstance(action, orders.Cancel):
            plans.cancel(state, task)
        elif isinstance(action, orders.ActAs):
            group.behaviour = action.behaviour
