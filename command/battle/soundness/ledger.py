"""The ledger names only rows, groups, orders and places that exist."""

from collections.abc import Iterable

from command.base.compass import Point
from command.base.errors import InputError
from command.base.require import leaves, require, require_range
from command.battle.ledger import Command, News
from command.battle.setup import MOST_GROUPS
from command.battle.soundness.setup import check_names, check_places
from command.battle.theatre import Theatre
from command.orders.grammar import parse_order
from command.orders.order import Merge, Order, Split, Transfer
from command.sim.state import codes

_LARGEST = 1 << 31


def check_ledger(t: Theatre) -> None:
    for name, value in leaves(t.ledger):
        if not isinstance(value, str) and name != "found":
            least, beyond = (0, 8) if name.endswith("facing") else (-_LARGEST, _LARGEST)
            require(least <= value < beyond, f"the ledger's {name} is out of range")
    require(len(t.ledger.commands) == t.sides, "a side has no command")
    _check_groups(t)
    _check_orders(t)
    _check_rides(t)
    for side, command in enumerate(t.ledger.commands):
        _check_command(t, side, command)
    _check_verdicts(t)


def _indexes(values: Iterable[int | None], beyond: int, what: str, least: int = 0) -> None:
    require_range([value for value in values if value is not None], least, beyond, what)


def _places(t: Theatre, places: Iterable[Point | None]) -> None:
    check_places(t.setup.ground, places)


def _order_in(words: str) -> Order:
    try:
        return parse_order(words)
    except InputError as error:
        raise ValueError("an order makes no sense") from error


def _check_groups(t: Theatre) -> None:
    groups, bodies = t.ledger.groups.values(), len(t.w.men)
    require(list(t.ledger.groups) == [group.id for group in groups], "a group has another's number")
    _indexes(t.ledger.groups, MOST_GROUPS * t.sides, "a group's number")
    check_names(group.name for group in groups)
    _indexes((group.move_plan for group in groups), t.w.now["move_plans"], "a group's plan")
    _indexes((group.leader for group in groups), bodies, "a lieutenant", least=-1)
    _indexes((group.intent_task for group in groups), len(t.ledger.tasks), "a group's task")
    require(set(t.ledger.roused) <= t.ledger.groups.keys(), "a lieutenant has no group")
    _indexes((group.depth for group in groups), _LARGEST, "a group's depth", least=1)
    for group in groups:
        _indexes((group.start, group.strength, group.reported_count), _LARGEST, "a head count")
        _places(t, (group.commander_at, group.intent_at))
        held: tuple[int | None, ...] = (
            group.on_horn_task,
            group.skirmish.assault if group.skirmish else None,
        )
        if group.assault:
            held += (group.assault.task,)
            _places(t, (group.assault.checked_at,))
        _indexes((group.relief,), len(t.ledger.tasks), "a group's task")
        relief = None if group.relief is None else t.ledger.tasks[group.relief]
        require(relief is None or relief.other in t.ledger.groups, "nobody is to be relieved")
        _indexes((group.slant + 45,), 91, "a group's slant")
        _indexes(held, len(t.ledger.tasks), "a group's task")
        if group.on_horn is not None:
            _order_in(group.on_horn)
    _indexes((row for run in t.ledger.listed for row in run), bodies + 1, "a listed row")
    require(t.ledger.listed[:1] == [(0, t.w.now["people"])], "the soldiers are not listed")
    lengths = [stop - start for start, stop in t.ledger.listed]
    require(min(lengths) >= 0 and sum(lengths) <= bodies, "listed rows run backwards, or twice")


def _check_orders(t: Theatre) -> None:
    ledger, addressees = t.ledger, t.w.state()["addressees"]
    given = [task for record in ledger.orders for task in record.tasks]
    _indexes(given + ledger.active + ledger.addressed, len(ledger.tasks), "a task")
    _indexes((record.side for record in ledger.orders), t.sides, "an order's side")
    _indexes((task.call for task in ledger.tasks), t.w.now["calls"], "a task's call")
    _indexes((task.order for task in ledger.tasks), len(ledger.orders), "an order", least=-1)
    _indexes((task.price for task in ledger.tasks), _LARGEST, "a price")
    _indexes((task.briefed for task in ledger.tasks), _LARGEST, "a head count")
    _places(t, (place for task in ledger.tasks for place in (task.to, task.goal)))
    addressed = [(ledger.tasks[n].group, ledger.tasks[n].call) for n in ledger.addressed]
    require(addressed == addressees[["group", "call"]].tolist(), "the orders in the air disagree")
    actions = {words: _order_in(words).action for words in {task.say for task in ledger.tasks}}
    for task in ledger.tasks:
        if task.meaning is not None:
            _order_in(task.meaning)
        require(task.group in ledger.groups, "an order is for no group")
        require(task.other is None or task.other in ledger.groups, "an order names no group")
        require(task.call is not None or not task.reached, "an order arrived unspoken")
        if isinstance(actions[task.say], Split | Transfer | Merge):
            joined = task.other is not None and t.side_of(task.other) == t.side_of(task.group)
            require(joined, "men are sent to no group of their side")


def _check_rides(t: Theatre) -> None:
    rides = t.ledger.rides
    _indexes((ride.side for ride in rides), t.sides, "a rider's side")
    for ride in rides:
        command = t.ledger.commands[ride.side]
        require(ride.row in command.messengers + command.gallopers, "a rider is not of the staff")
        _check_tasks(t, ride.side, [*ride.tasks, *ride.carried, *ride.news.tasks])
        _places(t, (ride.home, *ride.places))
        _check_reports(t, ride.side, ride.news)


def _check_command(t: Theatre, side: int, command: Command) -> None:
    staff = command.messengers + command.gallopers
    _indexes(staff, len(t.w.men), "a rider")
    riders = t.w.men[staff][["role", "side", "size"]].tolist()
    require(set(riders) <= {(codes.MESSENGER, side, 1)}, "a rider is somebody else")
    _indexes([*command.orders, command.own_move], len(t.ledger.orders), "an order")
    _check_tasks(t, side, command.unsettled)
    _check_reports(t, side, command)
    _places(t, [command.surveyed_from])
    if mind := command.mind:
        require(set(mind.owners) <= set("012"), "land has no such owner")
        errands = mind.errands.items()
        require(all(name == errand.step.group for name, errand in errands), "an errand is astray")
        dated = mind.crossings.keys() <= mind.detoured.keys()
        require(dated and all(mind.crossings.values()), "a crossing has no start, or no way")
        _places(t, (place for way in mind.crossings.values() for place in way))
    if side < len(t.setup.sides):
        own = {group.id for group in t.groups_of(side)}
        require(own and command.groups.keys() == own, "a commander does not know his groups")


def _check_tasks(t: Theatre, side: int, numbers: list[int]) -> None:
    _indexes(numbers, len(t.ledger.tasks), "a task")
    sides = {t.side_of(t.ledger.tasks[number].group) for number in numbers}
    require(sides <= {side}, "an order is for another side")


def _check_reports(t: Theatre, side: int, known: Command | News) -> None:
    require({*known.groups, *known.enemies} <= t.ledger.groups.keys(), "a report is of no group")
    require(set(map(t.side_of, known.groups)) <= {side}, "a report is of another side")
    for number, own in known.groups.items():
        require(own.name == t.ledger.groups[number].name, "a report is under another name")
    for reports in (known.groups, known.enemies):
        check_names(report.name for report in reports.values())
        _places(t, (report.at for report in reports.values()))
        _indexes((report.count for report in reports.values()), _LARGEST, "a head count")
        for report in reports.values():
            require(report.troops in t.rules.troops, "a report is of unknown troops")
            require_range(report.bounds, -(1 << 15), 1 << 15, "a report's bounds")


def _check_verdicts(t: Theatre) -> None:
    ledger, setup = t.ledger, t.setup
    _indexes([ledger.winner], t.sides, "the winner")
    _indexes([ledger.scripted], len(setup.script) + 1, "the place in the script")
    if ledger.verdicts is not None:
        require(len(ledger.verdicts) == len(setup.expectations), "an expectation has no verdict")
    if progress := ledger.objectives:
        lengths = {len(progress.status), len(progress.held_since), len(progress.escorted)}
        require(lengths == {len(setup.objectives)}, "an objective has no progress")
        for rows in progress.escorted:
            _indexes(rows or (), t.w.now["people"], "somebody under escort")
