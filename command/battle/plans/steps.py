"""A lieutenant takes the steps of his plans in turn, and shouts each to his men.

Each step is a task of its own, which arrives and ends as any order does.
"""

from dataclasses import replace

import numpy as np

from command.base.compass import Point, ahead, distance
from command.base.errors import InputError
from command.battle.belief import lookup
from command.battle.messages.calls import voice
from command.battle.movement.layout import men_in_hand, middle
from command.battle.movement.stations import place_for
from command.battle.plans.cues import Outlook
from command.battle.plans.keeping import end_plan, is_running, plans_of, present_step, running_plans
from command.battle.state.battle_state import BattleState
from command.battle.state.bowmen import bowshot_of
from command.battle.state.groups import Group
from command.battle.state.tasks import PlanProgress, Task
from command.general.estimates.geometry import bearing
from command.orders import order as orders
from command.orders.checks import MOST_REACTIONS
from command.orders.sentence import action_words
from command.rules.units import to_ticks

_Going = orders.Advance | orders.Withdraw
_Onward = _Going | orders.Charge | orders.Attack  # steps for which nobody stops to dress


def take_briefing(state: BattleState, group: Group, task: Task) -> None:
    """He keeps whatever the commander's news is newer than his own."""
    if news := task.briefing:
        told, task.briefing, group.told_at = group.told, None, state.tick
        told.groups |= {
            n: r for n, r in news.groups.items() if told.groups.get(n, r).time <= r.time
        }
        told.enemies = dict(news.enemies)


def accept(state: BattleState, number: int) -> None:
    """A plan or a reaction has reached its group."""
    task = state.staff.tasks[number]
    group, standing = state.staff.groups[task.group], orders.stands_beside(task.action)
    take_briefing(state, group, task)
    rivals = [each for each in plans_of(state, group) if orders.same_horn(each.action, task.action)]
    overtaken = not standing and task.order < group.newest_order
    if overtaken or task.order < group.cancelled or any(r.order > task.order for r in rivals):
        task.end("superseded")
        return
    for rival in rivals:
        if not is_running(rival):
            end_plan(state, rival, "superseded")
    if standing and sum(not is_running(each) for each in plans_of(state, group)) >= MOST_REACTIONS:
        task.end("refused", f"{group.name} has {MOST_REACTIONS} standing reactions already")
        return
    task.plan = PlanProgress(state.tick, since=state.tick, rank=task.order)
    group.plans.append(number)
    if orders.cue_of(task.action) is None:
        _begin(state, number, Outlook(state, group), task.order)


def cancel(state: BattleState, task: Task) -> None:
    """Drops what was given before the task. If they were taking a step of it, they halt."""
    group = state.staff.groups[task.group]
    group.cancelled = max(group.cancelled, task.order)
    for each in plans_of(state, group):
        if each.order < task.order:
            running = is_running(each)
            end_plan(state, each, "superseded")
            if running:
                _halt(state, group, max(task.order, group.newest_order))


def hear_horn(state: BattleState, blast: Task, horn: int) -> list[int]:
    """Returns the steps that it sets off, which the men take up from the sound itself."""
    group = state.staff.groups[blast.group]
    outlook, first = Outlook(state, group), len(state.staff.tasks)
    for number in list(group.plans):
        task = state.staff.tasks[number]
        if task.status != "active" or task.plan is None:
            continue
        step = present_step(task)
        if not isinstance(step, orders.Wait) or step.horn != horn:
            ahead_of_it = orders.steps_of(task.action)[task.plan.step + 1 :]
            if (
                task.plan.step >= 0
                and horn not in task.plan.horns
                and orders.Wait(horn=horn) in ahead_of_it
            ):
                task.plan.horns.append(horn)
        elif task.plan.step < 0:
            _begin(state, number, outlook, blast.order, blast.call)
        else:
            task.plan.rank = max(task.plan.rank, blast.order)
            _next_step(state, number, outlook, blast.call)
    steps = [
        n for n in range(first, len(state.staff.tasks)) if state.staff.tasks[n].call == blast.call
    ]
    return [step for step in steps if state.staff.tasks[step].status == "active"]


def carry_plans_on(state: BattleState) -> None:
    """Once a second. While a group has no lieutenant, its plans wait for the next."""
    tasks = state.staff.tasks
    for group in () if state.staff.ending else state.staff.groups.values():
        if not (awake := [number for number in group.plans if not _sleeps(tasks[number])]):
            continue
        outlook = Outlook(state, group)
        for number in awake if state.is_on_field(group.leader) else ():
            if tasks[number].status == "active":
                _carry_on(state, number, outlook)
        if ended := [n for n in group.plans if tasks[n].status != "active"]:
            group.plans, group.last_plan = [n for n in group.plans if n not in ended], ended[-1:]


def _sleeps(task: Task) -> bool:
    """Whether it stands waiting for a horn, which will wake it."""
    waits = task.plan is not None and task.plan.step < 0 and task.status == "active"
    return waits and isinstance(task.action, orders.OnHorn)


def _carry_on(state: BattleState, number: int, outlook: Outlook) -> None:
    task = state.staff.tasks[number]
    plan, step, group = task.plan, present_step(task), state.staff.groups[task.group]
    assert plan is not None
    tally = state.truth.get(group.id)
    broken = tally is None or 2 * tally.routing > tally.count
    child = None if plan.child is None else state.staff.tasks[plan.child]
    if (
        broken
        and is_running(task)
        and (child is None or child.status != "active" or isinstance(step, orders.Wait))
    ):
        end_plan(state, task, "lost", f"{group.name} broke and ran")
    elif isinstance(step, orders.Wait):
        if not _has_come(state, plan, step, outlook):
            return
        if plan.step < 0:
            _begin(state, number, outlook, task.order)
        else:
            _next_step(state, number, outlook)
    elif child is None or child.status == "done" or _can_go_on(state, task, child):
        _next_step(state, number, outlook)
    elif child.status == "superseded":
        end_plan(state, task, "superseded")
    elif child.status != "active":
        _fail(
            state,
            number,
            outlook,
            child.reason or "it could not be done",
            child.shortfall is not None,
        )


def _has_come(state: BattleState, plan: PlanProgress, wait: orders.Wait, outlook: Outlook) -> bool:
    if wait.horn in plan.horns:
        plan.horns.remove(wait.horn)
        return True
    if wait.seconds:
        return state.tick - plan.since >= to_ticks(wait.seconds)
    return wait.until is not None and outlook.holds(wait.until)


def _can_go_on(state: BattleState, task: Task, child: Task) -> bool:
    """Whether the next step may begin, though this one has not ended."""
    assert task.plan is not None
    step, group = child.action, state.staff.groups[task.group]
    after = orders.steps_of(task.action)[task.plan.step + 1 :][:1]
    if not (after and child.reached and child.status == "active"):
        return False
    if isinstance(after[0], orders.Wait):  # they go on with it while he watches for the cue
        fights = isinstance(step, orders.Charge | orders.Attack) and not after[0].seconds
        return fights or isinstance(step, orders.Skirmish | orders.Follow)
    if isinstance(step, orders.Skirmish):
        return bowshot_of(state, state.members_of(group.id)) == 0
    waypoint = isinstance(step, _Going) and isinstance(after[0], _Onward)
    if not waypoint or child.goal is None or child.shortfall:
        return False
    if isinstance(step, orders.Advance) and step.facing is not None:
        return False
    return _is_passed(state, group, child.goal)


def _is_passed(state: BattleState, group: Group, waypoint: Point) -> bool:
    """Their middle is at it; or their head is, in a crowd that would never let the rest up."""
    near, rows = state.rules.plans.waypoint_m, men_in_hand(state, group, state.members_of(group.id))
    # The median, since a mean would wait for stragglers.
    x, y = (int(np.sort(axis[rows])[len(rows) // 2]) for axis in (state.xs, state.ys))
    if distance((x, y), waypoint) <= near:
        return True
    if state.w.move_plans["moving"][group.move_plan]:
        return False
    jammed = 4 * np.count_nonzero(state.w.men["stuck"][rows]) >= len(rows)
    return bool(jammed and np.abs(state.places(rows) - waypoint).max(axis=1).min() <= near)


def _begin(
    state: BattleState, number: int, outlook: Outlook, rank: int, call: int | None = None
) -> None:
    task = state.staff.tasks[number]
    group, steps = state.staff.groups[task.group], orders.steps_of(task.action)
    assert task.plan is not None
    task.plan.rank = max(rank, group.newest_order, task.order)
    if orders.takes_over(task.action):
        for other in running_plans(state, group):
            end_plan(state, other, "superseded")
        group.newest_order = task.plan.rank
        waits_first = next(s for s in steps if isinstance(s, orders.Manoeuvre | orders.Wait))
        if isinstance(waits_first, orders.Wait):
            _halt(state, group, task.plan.rank, number)
    _next_step(state, number, outlook, call)


def _next_step(state: BattleState, number: int, outlook: Outlook, call: int | None = None) -> None:
    """With a `call`, the men take the step up from that, and he need not shout it."""
    task = state.staff.tasks[number]
    plan, steps, group = task.plan, orders.steps_of(task.action), state.staff.groups[task.group]
    assert plan is not None
    if plan.step + 1 == len(steps):
        end_plan(state, task, "lost" if plan.failures else "done", "; ".join(plan.failures) or None)
        return
    before = None if plan.child is None else state.staff.tasks[plan.child]
    plan.step, plan.since, plan.child = plan.step + 1, state.tick, None
    step = steps[plan.step]
    if isinstance(step, orders.Wait):
        return
    if isinstance(step, orders.Report):
        group.asked_to_report = True
        return
    # Only now is it known whether a reaction's step outranks what has come since.
    plan.rank = max(plan.rank, group.newest_order)
    child = Task(group.id, _ready_for(steps, plan.step), plan.rank, known="answered", parent=number)
    try:
        _aim(state, task, child, before, outlook)
    except InputError as error:
        _fail(state, number, outlook, error.cause, False)
        return
    plan.child = _shout(state, group, child, call)


def _aim(
    state: BattleState, task: Task, child: Task, before: Task | None, outlook: Outlook
) -> None:
    """Gives a step its place and its target. Raises InputError if he cannot find the target."""
    step, group = child.action, state.staff.groups[task.group]
    child.station, child.to = task.station, place_for(state, task.station, step)
    if task.station is None and not orders.is_long(task.action):
        child.to, child.other = task.to or child.to, task.other
    if isinstance(step, orders.Split | orders.Transfer):
        child.to, child.other = task.to, task.other
    elif isinstance(step, orders.Attack) and child.other is None:
        here = middle(state, state.members_of(group.id))
        child.other, enemy = lookup.find_enemy(state, outlook.enemies, step.enemy, here)
        child.to = enemy.at
    elif isinstance(step, orders.Relieve | orders.Follow) and step.group != orders.ME:
        side = state.side_of(group.id)
        child.other = lookup.listed_group(state, side, step.group)
        if child.other is None:
            child.other = lookup.listed_group(state, side, step.group.removeprefix("the "))
        friend = None if child.other is None else outlook.friends.get(child.other)
        if friend is None and child.to is None:
            raise InputError(f"{step.group} is nowhere to be seen")
        child.to = friend.at if friend else child.to
    elif isinstance(step, _Going) and step.metres and step.direction is not None:
        # If they have not quite reached a waypoint, it is still from there that he measures.
        passing = before and before.status == "active" and isinstance(before.action, _Going)
        if passing and before and before.goal:
            child.to = state.on_map(ahead(before.goal, step.direction, step.metres))


def _ready_for(steps: tuple[orders.Action, ...], index: int) -> orders.Action:
    """A step; but men who march to a place and wait there face the way that they will go next."""
    step, (wait, after) = steps[index], (*steps[index + 1 : index + 3], None, None)[:2]
    if not (isinstance(step, orders.Advance) and isinstance(wait, orders.Wait)):
        return step
    if (
        step.facing is not None
        or step.in_line
        or not isinstance(after, orders.Advance | orders.Charge)
    ):
        return step
    onwards = (
        bearing(step.to, after.to)
        if step.to and after.to and step.to != after.to
        else after.direction
    )
    return replace(step, facing=onwards)


def _fail(state: BattleState, number: int, outlook: Outlook, reason: str, stranded: bool) -> None:
    """He goes on with the rest, unless they are `stranded` short of where that was to begin."""
    task = state.staff.tasks[number]
    plan, steps = task.plan, orders.steps_of(task.action)
    assert plan is not None
    rest = [step for step in steps[plan.step + 1 :] if isinstance(step, orders.Manoeuvre)]
    names_its_own_place = not rest or orders.place_in(rest[0]) or orders.names_in(rest[0])
    gives_up = stranded and not names_its_own_place
    if len(steps) > 1:
        reason = f"could not {action_words(steps[plan.step])} ({reason})"
        reason += ", and holds where it is" * gives_up
    plan.failures.append(reason)
    if gives_up:
        end_plan(state, task, "lost", "; ".join(plan.failures))
    else:
        _next_step(state, number, outlook)


def _halt(state: BattleState, group: Group, rank: int, parent: int | None = None) -> None:
    intent = None if group.intent_task is None else state.staff.tasks[group.intent_task]
    if (intent and intent.status == "active") or group.assault or group.skirmish:
        _shout(
            state, group, Task(group.id, orders.Hold(), rank, known="answered", parent=parent), None
        )


def _shout(state: BattleState, group: Group, child: Task, call: int | None) -> int:
    number, child.call = state.staff.add_task(child), call
    state.staff.active.append(number)
    if call is None:
        speaker = group.leader if state.is_on_field(group.leader) else state.members_of(group.id)[0]
        voice(state, int(speaker), [number])
    return number
