"""One group takes over another's fight. Once it is through, it sends the other back to rest."""

from typing import Any

from command.base.compass import ahead
from command.battle.belief import reports
from command.battle.belief.lieutenant_news import is_in_a_fight
from command.battle.messages.calls import voice
from command.battle.orders import aiming
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.battle.state.tasks import Task
from command.orders import order as orders


def take_over(state: BattleState, group: Group, seen: Tallies) -> None:
    assert group.relief is not None
    task = state.staff.tasks[group.relief]
    assert task.other is not None
    tired, tally = state.staff.groups[task.other], seen.get(task.other)
    in_fight, there = (
        is_in_a_fight(state, group),
        not state.w.move_plans["moving"][group.move_plan],
    )
    if tally is None or aiming.gap(seen[group.id], tally) > state.rules.conduct.interval_m:
        if in_fight or there:
            group.relief = None
            task.end("lost", f"{tired.name} was not there")
    elif in_fight or (there and not tally.fighting):
        group.relief = None
        task.end("done")
        _send_back(state, tired, tally)


def _send_back(state: BattleState, tired: Group, tally: Any) -> None:
    back = ahead(reports.centre(tally), (tired.facing + 4) % 8, state.rules.assault.rest_m)
    if tired.intent_task is not None:
        state.staff.tasks[tired.intent_task].end("superseded")
    tired.intent, tired.intent_at, tired.intent_time = "hold", state.on_map(back), state.time
    task = Task(tired.id, orders.Withdraw(to=state.on_map(back)), nerve_cost=0)
    voice(state, tally.nearest, [state.staff.add_task(task)])
