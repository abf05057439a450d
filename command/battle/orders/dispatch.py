"""Where every commander's order comes in: it is checked against what he knows, recorded and sent.

Every check comes before the first change, so a refusal changes nothing.
"""

from dataclasses import replace

from command.base.compass import Point, ahead
from command.base.errors import InputError, suggest
from command.battle.belief import lookup
from command.battle.belief.log import note
from command.battle.messages import riders
from command.battle.messages.calls import voice
from command.battle.movement.layout import to_the_edge
from command.battle.orders.regrouping import regroup_on_paper
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import OrderRecord, Task
from command.general.behaviour.library import AUTO
from command.knowledge.view import WARLORD, GroupReport
from command.orders import order as orders
from command.orders.checks import check_order
from command.orders.grammar import parse_order
from command.orders.order import Order
from command.orders.sentence import sentence
from command.scenario.deployment import check_on_map, middle_of
from command.sim.state.codes import COMMANDER


def read_order(say: object) -> tuple[Order, str]:
    """A sentence or a typed order as both: the one to act on, and the other to show."""
    if isinstance(say, Order):
        check_order(say)
        return say, sentence(say)
    if not isinstance(say, str):
        raise InputError(f"an order is a sentence, not {say!r:.60}", remedy="Try 'all: hold'.")
    return parse_order(say), say


def give_order(state: BattleState, side: int, say: str | Order, strict: bool = True) -> int:
    """Returns its id. One that cannot be given raises InputError, or is recorded as refused."""
    try:
        return _give(state, side, *read_order(say))
    except InputError as error:
        if strict or not isinstance(say, str | Order):
            raise
        words = say if isinstance(say, str) else sentence(say)
        refusal = OrderRecord(side, state.tick, words, None, status="refused", reason=error.cause)
        return _record(state, refusal)


def _give(state: BattleState, side: int, order: Order, say: str) -> int:
    known = state.staff.sides[side]
    if not state.is_on_field(state.commander(side)):
        raise InputError("the commander has fallen, and nobody has taken his place yet")
    warlord = known.warlord
    if warlord and warlord.state == "at large" and order.action == orders.Attack(WARLORD):
        order = replace(order, action=orders.Charge(to=warlord.at))  # he is in no group
    action = order.action
    inner = action.then if isinstance(action, orders.OnHorn) else action
    if place := orders.place_in(inner):
        check_on_map(place, state.setup.ground)
    if order.who == (orders.ME,) and not isinstance(action, orders.Blast):
        return _move_commander(state, side, order, say)
    groups = _addressees(state, side, order)
    if order.via == "messenger" and not lookup.messengers_at_hand(state, side):
        remedy = "Wait for one, or shout or use the horn."
        raise InputError("no messenger is at hand", remedy=remedy)
    other, place = _target(state, side, groups, inner)
    record = OrderRecord(side, state.tick, say, order, to=place)
    number = _record(state, record)
    places = [place] * len(groups)
    if place and other is None and len(groups) > 1:
        places = _stations_round(state, [known.groups[group] for group in groups], place)
    for group, station in zip(groups, places, strict=True):
        task = Task(group, action, number, station, other, briefed=len(state.members_of(group)))
        record.tasks.append(state.staff.add_task(task))
    state.staff.active += record.tasks
    known.unsettled += record.tasks
    note(state, side, "order", say)
    if order.via == "messenger":
        riders.send_with_orders(state, side, record.tasks)
    else:
        record.carried = voice(state, state.commander(side), record.tasks, order.via == "horn")
    return number


def _record(state: BattleState, record: OrderRecord) -> int:
    state.staff.sides[record.side].orders.append(len(state.staff.orders))
    state.staff.orders.append(record)
    return len(state.staff.orders) - 1


def _addressees(state: BattleState, side: int, order: Order) -> list[int]:
    if order.who not in ((orders.ALL,), (orders.ME,)):
        return [lookup.find_group(state, side, name) for name in order.who]
    if not (groups := list(lookup.groups_in_the_field(state, side).values())):
        raise InputError("there is nobody left to command")
    return groups


def _target(
    state: BattleState, side: int, groups: list[int], action: orders.Action
) -> tuple[int | None, Point | None]:
    """The other group that an action names, and where the commander believes that it leads."""
    known, behaviours = state.staff.sides[side], [AUTO, *state.behaviours]
    match action:
        case orders.Attack(name):
            here = state.place(state.commander(side))
            other, enemy = lookup.find_enemy(state, known.enemies, name, here)
            return other, enemy.at
        case orders.Relieve(name):
            other = lookup.find_group(state, side, name)
            return other, known.groups[other].at
        case orders.Split() | orders.Transfer() | orders.Merge():
            other = regroup_on_paper(state, side, groups, action)
            return other, known.groups[other].at if isinstance(action, orders.Transfer) else None
        case orders.ActAs(name) if name not in behaviours:
            remedy = suggest(name, behaviours)
            raise InputError(f"there is no behaviour called '{name}'", remedy=remedy)
    return None, orders.place_in(action)


def _stations_round(
    state: BattleState, reports: list[GroupReport], place: Point
) -> list[Point | None]:
    """A place for each of several groups that are sent to one, such that they keep their array."""
    x, y = middle_of([(report.at, max(1, report.count)) for report in reports])
    return [state.on_map((place[0] + r.at[0] - x, place[1] + r.at[1] - y)) for r in reports]


def _move_commander(state: BattleState, side: int, order: Order, say: str) -> int:
    row, known, action = state.commander(side), state.staff.sides[side], order.action
    man, goal = state.w.men[row], state.place(row)
    if man["role"] != COMMANDER:
        raise InputError("a lieutenant commands now, and he stays with his men")
    if isinstance(action, orders.Advance):
        way = int(man["facing"]) if action.direction is None else action.direction
        goal = action.to or state.on_map(
            ahead(goal, way, action.metres) if action.metres else to_the_edge(state, goal, way)
        )
    if isinstance(action, orders.Face):
        man["ordered_facing"] = action.direction
    else:
        known.stays = isinstance(action, orders.Hold)
    known.rode_from = None
    if known.own_move is not None:
        state.staff.orders[known.own_move].status = "superseded"
    known.own_move = _record(state, OrderRecord(side, state.tick, say, order, to=goal))
    state.w.kits["order"][row] = known.own_move
    riders.ride_to(state, row, goal)
    return known.own_move
