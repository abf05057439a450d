"""The staff's records name only rows, groups, orders and places that exist."""

import math
from collections.abc import Iterable

from command.base.compass import Point
from command.base.errors import InputError
from command.base.require import leaves, require, require_range
from command.battle.belief.last_seen import squares
from command.battle.saves.invariants.setup import check_names, check_places
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import News, SideStaff
from command.battle.state.tasks import Briefing, PlanProgress, Task
from command.orders.checks import check_values
from command.orders.order import Action, Follow, Merge, Planned, Split, Transfer, cue_of, steps_of
from command.scenario.setup import MOST_GROUPS
from command.sim.state import codes

_LARGEST = 1 << 31


def check_staff(state: BattleState) -> None:
    for name, value in leaves(state.staff):
        if not isinstance(value, str) and name != "found":
            least, beyond = (0, 8) if name.endswith("facing") else (-_LARGEST, _LARGEST)
            if not least <= value < beyond:
                raise ValueError(f"the staff's {name} is out of range")
    require(len(state.staff.sides) == state.side_count, "a side has no command")
    _check_groups(state)
    _check_orders(state)
    _check_rides(state)
    for key, scout in state.staff.scouting.items():
        require(key in state.staff.groups or -len(state.w.men) <= key < 0, "a scout is nobody")
        _indexes([scout.side], state.side_count, "a scout's side")
        _indexes([scout.plan], state.w.now["move_plans"], "a scout's plan")
        _places(state, [scout.bound_for])
    for side, known in enumerate(state.staff.sides):
        _check_side(state, side, known)
    _check_verdicts(state)


def _indexes(values: Iterable[int | None], beyond: int, what: str, least: int = 0) -> None:
    if not all(value is None or least <= value < beyond for value in values):
        raise ValueError(f"{what} is out of range")


def _places(state: BattleState, places: Iterable[Point | None]) -> None:
    check_places(state.setup.ground, places)


def _check_actions(actions: Iterable[Action | None]) -> None:
    try:
        for action in {id(each): each for each in actions if each}.values():
            check_values(action)
    except InputError as error:
        raise ValueError("an order makes no sense") from error


def _check_groups(state: BattleState) -> None:
    groups, bodies = state.staff.groups.values(), len(state.w.men)
    require(
        list(state.staff.groups) == [group.id for group in groups], "a group has another's number"
    )
    _indexes(state.staff.groups, MOST_GROUPS * state.side_count, "a group's number")
    check_names(group.name for group in groups)
    _indexes((group.move_plan for group in groups), state.w.now["move_plans"], "a group's plan")
    _indexes((group.leader for group in groups), bodies, "a lieutenant", least=-1)
    _indexes((group.intent_task for group in groups), len(state.staff.tasks), "a group's task")
    require(set(state.staff.woken) <= state.staff.groups.keys(), "a lieutenant has no group")
    _indexes((group.depth for group in groups), _LARGEST, "a group's depth", least=1)
    for group in groups:
        _indexes((group.start, group.strength, group.reported_count), _LARGEST, "a head count")
        _places(state, (group.commander_at, group.intent_at))
        held: tuple[int | None, ...] = (
            group.following,
            *group.plans,
            *group.last_plan,
            group.skirmish.assault if group.skirmish else None,
        )
        if group.assault:
            held += (group.assault.task,)
            _places(state, (group.assault.checked_at,))
        _indexes((group.relief,), len(state.staff.tasks), "a group's task")
        relief = None if group.relief is None else state.staff.tasks[group.relief]
        require(relief is None or relief.other in state.staff.groups, "nobody is to be relieved")
        _indexes((group.slant + 45,), 91, "a group's slant")
        _indexes(held, len(state.staff.tasks), "a group's task")
        _check_reports(state, state.side_of(group.id), group.told)
        _places(state, [group.followed_to])
        kept = [state.staff.tasks[number] for number in group.plans + group.last_plan]
        require(all(task.plan and task.group == group.id for task in kept), "a plan is astray")
        followed = None if group.following is None else state.staff.tasks[group.following].action
        require(isinstance(followed, Follow | None), "nobody is to be followed")
    _indexes((row for run in state.staff.listed_rows for row in run), bodies + 1, "a listed row")
    require(
        state.staff.listed_rows[:1] == [(0, state.w.now["people"])], "the soldiers are not listed"
    )
    lengths = [stop - start for start, stop in state.staff.listed_rows]
    require(min(lengths) >= 0 and sum(lengths) <= bodies, "listed rows run backwards, or twice")


def _check_orders(state: BattleState) -> None:
    staff, addressees = state.staff, state.w.state()["addressees"]
    given = [task for record in staff.orders for task in record.tasks]
    _indexes(given + staff.active + staff.addressed, len(staff.tasks), "a task")
    _indexes((record.side for record in staff.orders), state.side_count, "an order's side")
    _indexes((task.call for task in staff.tasks), state.w.now["calls"], "a task's call")
    _indexes((task.order for task in staff.tasks), len(staff.orders), "an order", least=-1)
    _indexes((task.nerve_cost for task in staff.tasks), _LARGEST, "a price")
    _indexes((task.briefed for task in staff.tasks), _LARGEST, "a head count")
    _places(state, (place for task in staff.tasks for place in (task.to, task.goal)))
    addressed = [(staff.tasks[n].group, staff.tasks[n].call) for n in staff.addressed]
    require(addressed == addressees[["group", "call"]].tolist(), "the orders in the air disagree")
    _check_actions(task.action for task in staff.tasks)
    _check_actions(record.order.action for record in staff.orders if record.order)
    for task in staff.tasks:
        require(task.group in staff.groups, "an order is for no group")
        require(task.other is None or task.other in staff.groups, "an order names no group")
        spoken = task.call is not None or isinstance(task.action, Planned)
        require(spoken or not task.reached, "an order arrived unspoken")
        _check_plan(state, task, task.plan)
        _check_plan(state, task, task.known_plan)
        _indexes([task.parent], len(staff.tasks), "a step's plan")
        if task.briefing:
            _check_reports(state, state.side_of(task.group), task.briefing)
        if station := task.station:
            _places(state, [station.at])
            require(
                station.slowest in (None, *state.rules.troops) and 0 <= station.front < 8,
                "a station makes no sense",
            )
        if isinstance(task.action, Split | Transfer | Merge):
            joined = task.other is not None and state.side_of(task.other) == state.side_of(
                task.group
            )
            require(joined, "men are sent to no group of their side")


def _check_plan(state: BattleState, task: Task, plan: PlanProgress | None) -> None:
    if plan is not None:
        least = -1 if cue_of(task.action) or task.status != "active" else 0
        require(isinstance(task.action, Planned), "an order that is no plan has steps")
        _indexes([plan.step], len(steps_of(task.action)), "a plan's step", least)
        _indexes([plan.child], len(state.staff.tasks), "a plan's task")
        _indexes([plan.rank], len(state.staff.orders), "a plan's rank", least=-1)


def _check_rides(state: BattleState) -> None:
    rides = state.staff.rides
    _indexes((ride.side for ride in rides), state.side_count, "a rider's side")
    for ride in rides:
        known = state.staff.sides[ride.side]
        require(ride.row in known.messengers + known.gallopers, "a rider is not of the staff")
        _check_tasks(
            state, ride.side, [*ride.tasks, *ride.carried, *ride.news.tasks, *ride.news.plans]
        )
        for number, plan in ride.news.plans.items():
            _check_plan(state, state.staff.tasks[number], plan)
        _places(state, (ride.home, *ride.places))
        _check_reports(state, ride.side, ride.news)


def _check_side(state: BattleState, side: int, known: SideStaff) -> None:
    staff = known.messengers + known.gallopers
    _indexes(staff, len(state.w.men), "a rider")
    riders = state.w.men[staff][["role", "side", "size"]].tolist()
    require(set(riders) <= {(codes.MESSENGER, side, 1)}, "a rider is somebody else")
    _indexes([*known.orders, known.own_move], len(state.staff.orders), "an order")
    _check_tasks(state, side, known.unsettled)
    _check_reports(state, side, known)
    _places(state, [known.surveyed_from])
    _places(state, (standard.at for standard in known.standards.values()))
    _places(state, (signs.flanked_at for signs in known.signs.values()))
    _check_reports(state, side, Briefing(enemies=known.routed))
    dated = (
        len(known.last_seen) in (0, math.prod(squares(state)))
        and max(known.last_seen or "0") < "\ud800"
    )
    require(dated, "his memory of the ground does not fit the map")
    for box in known.counted_in.values():
        require_range(box, -(1 << 15), 1 << 15, "a report's bounds")
    if mind := known.memory:
        require(set(mind.owners) <= set("012"), "land has no such owner")
        errands = mind.errands.items()
        require(all(name == errand.step.group for name, errand in errands), "an errand is astray")
        dated = mind.crossings.keys() <= mind.detoured.keys()
        require(dated and all(mind.crossings.values()), "a crossing has no start, or no way")
        _places(state, (place for way in mind.crossings.values() for place in way))
        _places(state, [mind.vantage])
        require(mind.away.keys() <= mind.errands.keys(), "a group is away on no errand")
    if side < len(state.setup.sides):
        own = {group.id for group in state.groups_of(side)}
        require(own and known.groups.keys() == own, "a commander does not know his groups")


def _check_tasks(state: BattleState, side: int, numbers: list[int]) -> None:
    _indexes(numbers, len(state.staff.tasks), "a task")
    sides = {state.side_of(state.staff.tasks[number].group) for number in numbers}
    require(sides <= {side}, "an order is for another side")


def _check_reports(state: BattleState, side: int, known: SideStaff | News | Briefing) -> None:
    require({*known.groups, *known.enemies} <= state.staff.groups.keys(), "a report is of no group")
    require(set(map(state.side_of, known.groups)) <= {side}, "a report is of another side")
    for number, own in known.groups.items():
        require(own.name == state.staff.groups[number].name, "a report is under another name")
    for reports in (known.groups, known.enemies):
        check_names(report.name for report in reports.values())
        _places(state, (report.at for report in reports.values()))
        _indexes((report.count for report in reports.values()), _LARGEST, "a head count")
        for report in reports.values():
            require(report.troops in state.rules.troops, "a report is of unknown troops")
            require_range(report.bounds, -(1 << 15), 1 << 15, "a report's bounds")


def _check_verdicts(state: BattleState) -> None:
    staff, setup = state.staff, state.setup
    _indexes([staff.winner], state.side_count, "the winner")
    _indexes([staff.conceded, staff.delegated], len(setup.sides), "a player's side")
    timed = sum(order.when is None for order in setup.script)
    _indexes([staff.scripted], timed + 1, "the place in the script")
    require(len(staff.cued) == len(setup.script) - timed, "a scripted order has no progress")
    if staff.verdicts is not None:
        require(len(staff.verdicts) == len(setup.expectations), "an expectation has no verdict")
    if progress := staff.objectives:
        lengths = {len(progress.status), len(progress.held_since), len(progress.escorted)}
        require(lengths == {len(setup.objectives)}, "an objective has no progress")
        for rows in progress.escorted:
            _indexes(rows or (), state.w.now["people"], "somebody under escort")
