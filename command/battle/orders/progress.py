"""Follows each order to its end: done, superseded, refused or lost."""

from typing import Any

from command.battle.belief.reports import look_round
from command.battle.orders import stalling
from command.battle.orders.commander_moves import follow_own_move
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.battle.state.tasks import OrderRecord, PlanProgress, Status, Task
from command.orders import order as orders
from command.rules.units import to_ticks

_PRECEDENCE: tuple[Status, ...] = ("active", "done", "superseded", "refused", "lost")


def follow_orders(state: BattleState) -> None:
    tasks, truth = state.staff.tasks, state.truth
    for number in state.staff.active:
        task = tasks[number]
        if task.status == "active":
            (_follow_arrived if task.reached else _follow_travelling)(state, task, truth)
    state.staff.active = [
        number for number in state.staff.active if tasks[number].status == "active"
    ]
    for side, own_staff in enumerate(state.staff.sides):
        if own_staff.own_move is not None:
            record = state.staff.orders[own_staff.own_move]
            follow_own_move(state, side, record)
            own_staff.own_move = own_staff.own_move if record.status == "active" else None


def close_orders(state: BattleState) -> None:
    """When the battle ends, so does every order."""
    for number in state.staff.active:
        task = state.staff.tasks[number]
        if task.plan:
            _close_plan(state, task, task.plan)
        elif task.reached and (task.goal is None or _has_no_end(task.action)):
            task.end("done")
        else:
            what = "was carried out" if task.reached else "arrived"
            task.end("lost", f"the battle ended before it {what}")
    for record in state.staff.orders:
        if not record.tasks and record.status == "active":
            record.status, record.reason = "lost", "the battle ended before he arrived"
    state.staff.active = []


def _close_plan(state: BattleState, task: Task, plan: PlanProgress) -> None:
    steps = orders.steps_of(task.action)
    if plan.step < 0:
        task.end("lost", "the battle ended before its cue came")
    elif plan.step + 1 < len(steps) or not _has_no_end(steps[-1]):
        task.end("lost", "the battle ended before it was carried out")
    else:
        task.end("lost" if plan.failures else "done", "; ".join(plan.failures) or None)


def _has_no_end(action: orders.Action) -> bool:
    """Whether it is being carried out, however the battle finds it."""
    return isinstance(action, orders.Charge | orders.Attack | orders.Skirmish | orders.Follow)


def status_of(state: BattleState, record: OrderRecord) -> tuple[Status, str | None]:
    """An order to several groups is active while any is at it, and not done if any failed."""
    if not record.tasks:
        return record.status, record.reason
    tasks = [state.staff.tasks[number] for number in record.tasks]
    best = min(tasks, key=lambda task: _PRECEDENCE.index(task.status))
    failed = [task for task in tasks if task.status in ("refused", "lost")]
    if not failed or best.status in ("active", "superseded"):
        return best.status, best.reason
    reasons = dict.fromkeys(task.reason for task in failed if task.reason)
    # A refused order changes nothing, so one that some carried out was lost on the rest.
    return "lost" if best.status == "done" else best.status, "; ".join(reasons)


def share_heard(state: BattleState, record: OrderRecord) -> float:
    """The share of the men that an order was for who have heard it."""
    if not record.tasks:
        return float(record.status != "refused")
    tasks = [state.staff.tasks[number] for number in record.tasks]
    if record.at_council or orders.is_long(tasks[0].action):  # it is enough that an officer has it
        men = sum(task.briefed for task in tasks)
        return round(sum(task.briefed for task in tasks if task.reached) / max(1, men), 4)
    calls = sorted({task.call for task in tasks if task.call is not None})
    meant = sum(task.briefed for task in tasks)
    return round(int(state.w.calls["heard"][calls].sum()) / meant, 4) if meant else 0.0


def _is_assault(task: Task) -> bool:
    return isinstance(task.action, orders.Charge | orders.Attack)


def _follow_travelling(state: BattleState, task: Task, truth: Tallies) -> None:
    group = state.staff.groups[task.group]
    if task.order < group.newest_order and isinstance(task.action, orders.Manoeuvre):
        task.end("superseded")
    elif task.call is not None and _is_silent(state, task):
        gone = group.exists and task.group not in truth
        why = ": a plan is too long to be passed on" * orders.is_long(task.action)
        unheard = f"{group.name} never heard it{why}"
        task.end("lost", f"nobody is left in {group.name}" if gone else unheard)


def _follow_arrived(state: BattleState, task: Task, truth: Tallies) -> None:
    action, group, tally = task.action, state.staff.groups[task.group], truth.get(task.group)
    if isinstance(action, orders.Split | orders.Transfer | orders.Merge):
        if _has_gone_round(state, task):
            task.end("done")
    elif tally is None:
        task.end("lost", f"nobody is left in {group.name}")
    elif task.plan:
        return  # see plans/steps.py
    elif isinstance(action, orders.Manoeuvre):
        _follow_manoeuvre(state, task, group, action, truth)
    elif _has_gone_round(state, task):
        if isinstance(action, orders.Shoot):
            stalling.see_it_heard(state, task, group, action)
        else:
            task.end("done")  # it was for the lieutenant's ears


def _follow_manoeuvre(
    state: BattleState, task: Task, group: Group, action: orders.Manoeuvre, truth: Tallies
) -> None:
    tally = truth[group.id]
    task.met |= bool(tally.fighting or tally.shooting)
    if isinstance(action, orders.Attack) and _sees_it_run(state, group, task.other):
        task.end("done")
    elif _is_replaced(state, task, group):
        task.end("superseded")
    elif 2 * tally.routing > tally.count and not isinstance(action, orders.Rally):
        task.end("lost", f"{group.name} broke and ran")
    elif isinstance(action, orders.Skirmish):
        return  # it has no end of its own
    elif isinstance(action, orders.Follow):
        if group.following is None:
            task.end("lost", f"{group.name} turned aside from it")
    elif isinstance(action, orders.Relieve):
        if group.relief is None:  # or else the lieutenant will end it, once he is through
            task.end("lost", f"{group.name} turned aside from it")
    elif task.goal is None:
        if _has_gone_round(state, task):
            stalling.see_it_heard(state, task, group, action)
    elif _is_assault(task) and _is_riding_about(group):
        task.checked_at = None
    elif not _has_arrived(state, task, group, tally):
        stalling.see_it_through(state, task, group, tally)
    elif task.shortfall:
        task.end("lost", task.shortfall)
    elif isinstance(action, orders.Attack) and not task.met:
        task.end("lost", "the enemy was not there")
    else:
        task.end("done")


def _sees_it_run(state: BattleState, group: Group, enemy: int | None) -> bool:
    """Whether nearly all that the lieutenant can see of an enemy is in flight."""
    # With no routers in truth he could see none, so he is spared the look.
    if enemy not in state.truth or not state.truth[enemy].routing:
        return False
    seen = state.is_on_field(group.leader) and look_round(state, group.leader, enemy).get(enemy)
    return bool(seen and seen.routing >= state.rules.staff.done_share * seen.count)


def _is_riding_about(group: Group) -> bool:
    """Riders who shoot, or who draw off to come again, are attacking wherever that takes them."""
    drawing_off = group.assault is not None and group.assault.returns_at is not None
    return drawing_off or bool(group.skirmish and group.skirmish.engaged)


def _is_replaced(state: BattleState, task: Task, group: Group) -> bool:
    """A `form` on the march stands beside the march, so a later order has to end both."""
    intent = group.intent_task
    return intent is not None and task.order < state.staff.tasks[intent].order


def _is_silent(state: BattleState, task: Task) -> bool:
    return state.tick - int(state.w.calls["told"][task.call]) > to_ticks(
        state.rules.staff.unheard_s
    )


def _has_gone_round(state: BattleState, task: Task) -> bool:
    """Whether nearly all have heard it, or as many as ever will."""
    call = state.w.calls[task.call]
    sharing = state.staff.addressed[call["first"] : call["first"] + call["count"]]
    meant = sum(state.staff.tasks[number].briefed for number in sharing)
    return bool(_is_silent(state, task) or call["heard"] >= state.rules.staff.done_share * meant)


def _has_arrived(state: BattleState, task: Task, group: Group, tally: Any) -> bool:
    if not tally.in_place >= state.rules.staff.done_share * (tally.count - tally.routing) > 0:
        return False
    plan = state.w.move_plans[group.move_plan]
    if plan["moving"] or 2 * tally.routing > tally.count or (tally.fighting and _is_assault(task)):
        return False
    # A charge that has turned aside for an enemy ends wherever the lieutenant last aimed it.
    return bool(group.assault and group.assault.turned_aside) or stalling.is_on_course(
        state, task, group
    )
