"""One group takes over another's fight. Once it is through, it sends the other back to rest."""

from typing import Any

from command.base.compass import ahead
from command.battle import aiming, duties
from command.battle.calls import voice
from command.battle.ledger import Group, Task
from command.battle.theatre import Theatre
from command.orders import order as orders
from command.orders.sentence import sentence


def take_over(t: Theatre, group: Group, seen: dict[int, Any]) -> None:
    assert group.relief is not None
    task = t.ledger.tasks[group.relief]
    assert task.other is not None
    tired, tally = t.ledger.groups[task.other], seen.get(task.other)
    in_fight, there = duties.is_in_a_fight(t, group), not t.w.move_plans["moving"][group.move_plan]
    if tally is None or aiming.gap(seen[group.id], tally) > t.rules.conduct.interval_m:
        if in_fight or there:
            group.relief = None
            task.end("lost", f"{tired.name} was not there")
    elif in_fight or (there and not tally.fighting):
        group.relief = None
        task.end("done")
        _send_back(t, tired, tally)


def _send_back(t: Theatre, tired: Group, tally: Any) -> None:
    back = ahead(aiming.centre(tally), (tired.facing + 4) % 8, t.rules.assault.rest_m)
    say = sentence(orders.Order((orders.ALL,), orders.Withdraw(to=t.on_map(back))))
    if tired.intent_task is not None:
        t.ledger.tasks[tired.intent_task].end("superseded")
    tired.intent, tired.intent_at, tired.intent_time = "hold", t.on_map(back), t.time
    t.ledger.tasks.append(Task(tired.id, say, -1, price=0))
    voice(t, tally.nearest, [len(t.ledger.tasks) - 1])
