"""Where a commander reckons that a group has got to, from its orders and the last news of it."""

from bisect import bisect_left

from command.base.compass import Point, distance
from command.base.frozen import maker
from command.battle.belief.plans_in_hand import is_believed_live
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import PlanProgress, Task
from command.general.estimates.geometry import towards
from command.general.estimates.itinerary import itinerary, speed_of
from command.knowledge.view import PlanReport
from command.orders import order as orders
from command.orders.names import fold
from command.rules.units import TICKS_PER_SECOND

_plan_report = maker(PlanReport)
_IN_SIGHT = 2.0  # seconds for which a look counts as the present


def plan_reports(state: BattleState, side: int) -> tuple[PlanReport, ...]:
    """Those whose end he has not learned, less any that he expects a later order to have ended."""
    tasks = [state.staff.tasks[number] for number in state.staff.sides[side].unsettled]
    plans = [t for t in tasks if isinstance(t.action, orders.Planned) and is_believed_live(t)]
    answered = [task for task in tasks if task.known == "answered"] if plans else []
    # The newest order of each kind, by group.
    cancelled = {t.group: t.order for t in answered if isinstance(t.action, orders.Cancel)}
    moved = {
        t.group: t.order
        for t in answered
        if _begins_at_once(t.action) and not isinstance(t.action, orders.Form | orders.Face)
    }
    places = _known_places(state, side)
    return tuple(
        reckon(state, side, task, state.time, places)
        for task in plans
        if cancelled.get(task.group, -1) <= task.order
        and (moved.get(task.group, -1) <= task.order or not _begins_at_once(task.action))
    )


def _begins_at_once(action: orders.Action) -> bool:
    return orders.cue_of(action) is None and orders.takes_over(action)


def _known_places(state: BattleState, side: int) -> dict[str, Point]:
    known = state.staff.sides[side]
    enemies = {fold(each.name): each.at for each in known.enemies.values()}
    return enemies | {fold(each.name): each.at for each in known.groups.values()}


def reckon(
    state: BattleState,
    side: int,
    task: Task,
    time: float,
    named: dict[str, Point],
) -> PlanReport:
    """How far a task should have got by a time. A plain order counts as a plan of one step."""
    known, steps, cue = (
        state.staff.sides[side],
        orders.steps_of(task.action),
        orders.cue_of(task.action),
    )
    report, news = known.groups[task.group], task.known_plan or _first_news(state, task)
    horns = [(horn, news.tick) for horn in news.horns]
    if task.sounded:  # one that was still in the air when the news left may have been heard since
        metres = distance(state.place(state.commander(side)), report.at)
        on_the_way = TICKS_PER_SECOND * (1 + metres / max(1, state.rules.sound.speed))
        horns += [(horn, tick) for horn, tick in task.sounded if tick + on_the_way > news.tick]
    start, facing = report.at, report.facing
    if task.station and (cue is None or news.step >= 0):
        start, facing = task.station.at, task.station.facing
    size, offset = state.w.tile.shape[::-1], task.station.offset if task.station else (0, 0)
    stops = itinerary(steps, start, facing, size, state.rules, named, offset)

    step, clock, at = news.step, max(report.time, news.tick / TICKS_PER_SECOND), report.at
    began = news.since / TICKS_PER_SECOND
    watched = report.source == "seen" and time - report.time <= _IN_SIGHT
    while not watched:
        action = cue if step < 0 else steps[step]
        if isinstance(action, orders.Wait):
            ends = began + action.seconds if action.seconds else _first_horn(horns, action.horn)
        else:
            assert action is not None
            speed, metres = speed_of(action, report.troops, state.rules), distance(at, stops[step])
            ends = clock + metres / speed
            at = (
                stops[step]
                if ends <= time
                else towards(at, stops[step], max(0, time - clock) * speed)
            )
            if isinstance(action, orders.Skirmish) and not _waits_next(steps, step):
                break
        if ends > time or step + 1 == len(steps):
            break
        step, began, clock = step + 1, max(clock, ends), max(clock, ends)
    present = cue if step < 0 else steps[step]
    return _plan_report(
        order=bisect_left(known.orders, task.order),
        group=report.name,
        steps=steps,
        start=start,
        stops=stops,
        step=step,
        waiting=present if isinstance(present, orders.Wait) else None,
        at=at,
        delivered=task.known == "answered",
        confirmed=task.known_plan is not None and step == news.step,
    )


def _first_news(state: BattleState, task: Task) -> PlanProgress:
    """What he supposes until he learns better: that it has begun once it could have got there."""
    record = state.staff.orders[task.order]
    tick = record.tick
    if record.via == "messenger" and task.station:
        metres = distance(record.given_at, task.station.at)
        tick += round(TICKS_PER_SECOND * metres / max(1, state.rules.march.ride_mps))
    return PlanProgress(tick, -1 if orders.cue_of(task.action) else 0, tick)


def _first_horn(horns: list[tuple[int, int]], wanted: int | None) -> float:
    """Takes the first sounding of a horn from a list, and returns its time; infinity if none."""
    for index, (horn, tick) in enumerate(horns):
        if horn == wanted:
            del horns[index]
            return tick / TICKS_PER_SECOND
    return float("inf")


def _waits_next(steps: tuple[orders.Action, ...], step: int) -> bool:
    return step + 1 < len(steps) and isinstance(steps[step + 1], orders.Wait)


def places_to_seek(state: BattleState, side: int, errand: Task, start: Point) -> list[Point]:
    """Where a rider who sets out now with a task should look for its group, likeliest first."""
    known, tasks = state.staff.sides[side], state.staff.tasks
    report = known.groups[errand.group]
    there = state.time + distance(start, report.at) / max(1, state.rules.march.ride_mps)
    earlier = [tasks[n] for n in known.unsettled if tasks[n].group == errand.group]
    for task in reversed(earlier):
        if task.order < errand.order and is_believed_live(task) and orders.takes_over(task.action):
            plan = reckon(state, side, task, there, _known_places(state, side))
            if plan.step < 0:
                continue
            route = [plan.at, *plan.stops[plan.step :], *plan.stops[: plan.step][::-1]]
            # A group in sight, or one that may never have heard, is sought first where it was.
            doubtful = task.known == "shouted" or state.time - report.time <= _IN_SIGHT
            return list(dict.fromkeys([report.at, *route] if doubtful else [*route, report.at]))
    return [report.at]
