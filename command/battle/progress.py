"""Follows each order to its end: done, superseded, refused or lost."""

from typing import Any

from command.base.compass import distance
from command.battle.arrival import order_in
from command.battle.ledger import OrderRecord, Status, Task
from command.battle.theatre import Theatre
from command.orders import order as orders
from command.rules.units import to_ticks

_PRECEDENCE: tuple[Status, ...] = ("active", "done", "superseded", "refused", "lost")
_SAME_GOAL = 15  # metres


def follow_orders(t: Theatre, truth: dict[int, Any]) -> None:
    tasks = t.ledger.tasks
    for number in t.ledger.active:
        task = tasks[number]
        if task.status == "active":
            (_follow_arrived if task.reached else _follow_travelling)(t, task, truth)
    t.ledger.active = [number for number in t.ledger.active if tasks[number].status == "active"]
    for side, command in enumerate(t.ledger.commands):
        if command.own_move is not None:
            record, row = t.ledger.orders[command.own_move], t.commander(side)
            if command.lost_commander:
                record.status, record.reason = "lost", "the commander fell"
            elif t.place(row) == t.goal_of(t.w.men["move_plan"][row]):
                record.status = "done"
            command.own_move = command.own_move if record.status == "active" else None


def close_orders(t: Theatre) -> None:
    """When the battle ends, so does every order."""
    for number in t.ledger.active:
        task = t.ledger.tasks[number]
        if task.reached and (task.goal is None or _is_assault(task)):
            task.end("done")
        else:
            what = "was carried out" if task.reached else "arrived"
            task.end("lost", f"the battle ended before it {what}")
    for record in t.ledger.orders:
        if not record.tasks and record.status == "active":
            record.status, record.reason = "lost", "the battle ended before he arrived"
    t.ledger.active = []


def status_of(t: Theatre, record: OrderRecord) -> tuple[Status, str | None]:
    """An order to several groups has the best status that any of them gives it."""
    if not record.tasks:
        return record.status, record.reason
    tasks = [t.ledger.tasks[number] for number in record.tasks]
    best = min(tasks, key=lambda task: _PRECEDENCE.index(task.status))
    return best.status, best.reason


def share_heard(t: Theatre, record: OrderRecord) -> float:
    """The share of the men that an order was for who have heard it."""
    if not record.tasks:
        return float(record.status != "refused")
    tasks = [t.ledger.tasks[number] for number in record.tasks]
    calls = sorted({task.call for task in tasks if task.call is not None})
    meant = sum(task.briefed for task in tasks)
    return round(int(t.w.calls["heard"][calls].sum()) / meant, 4) if meant else 0.0


def _is_assault(task: Task) -> bool:
    return isinstance(order_in(task.say).action, orders.Charge | orders.Attack)


def _follow_travelling(t: Theatre, task: Task, truth: dict[int, Any]) -> None:
    group = t.ledger.groups[task.group]
    if task.order < group.newest_order and isinstance(order_in(task.say).action, orders.Manoeuvre):
        task.end("superseded")
    elif task.call is not None:
        silent = t.tick - int(t.w.calls["told"][task.call])
        if silent > to_ticks(t.rules.staff.unheard_s):
            gone = group.made and task.group not in truth
            task.end(
                "lost",
                f"nobody is left in {group.name}" if gone else f"{group.name} never heard it",
            )


def _follow_arrived(t: Theatre, task: Task, truth: dict[int, Any]) -> None:
    action, group = order_in(task.say).action, t.ledger.groups[task.group]
    enough = t.rules.staff.done_share
    if isinstance(action, orders.Split | orders.Transfer | orders.Merge):
        if _has_gone_round(t, task):
            task.end("done")
    elif task.group not in truth:
        task.end("lost", f"nobody is left in {group.name}")
    elif task.goal is None:
        if _has_gone_round(t, task):
            task.end("done")
    elif isinstance(action, orders.Attack):
        quarry = truth.get(task.other) if task.other is not None else None
        if quarry is None or quarry.routing >= enough * quarry.count:
            task.end("done")
        elif _has_arrived(t, task, truth[task.group]):
            task.end("lost", "the enemy was not there")
    elif _has_arrived(t, task, truth[task.group]):
        task.end("done")


def _has_gone_round(t: Theatre, task: Task) -> bool:
    """Whether nearly all have heard it, or as many as ever will."""
    call = t.w.calls[task.call]
    sharing = t.ledger.addressed[call["first"] : call["first"] + call["count"]]
    meant = sum(t.ledger.tasks[number].briefed for number in sharing)
    silent = t.tick - call["told"] > to_ticks(t.rules.staff.unheard_s)
    return bool(silent or call["heard"] >= t.rules.staff.done_share * meant)


def _has_arrived(t: Theatre, task: Task, tally: Any) -> bool:
    assert task.goal is not None
    number = t.ledger.groups[task.group].move_plan
    plan = t.w.move_plans[number]
    there = distance(task.goal, t.goal_of(number)) <= _SAME_GOAL
    dressed = tally.in_place >= t.rules.staff.done_share * (tally.count - tally.routing) > 0
    return there and dressed and not plan["moving"] and not (tally.fighting and _is_assault(task))
