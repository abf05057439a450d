"""Where every commander's order comes in: it is checked against what he knows, recorded and sent.

Every check comes before the first change, so a refusal changes nothing.
"""

from dataclasses import replace
from typing import Any, cast

from command.base.compass import Point
from command.base.errors import InputError
from command.battle.belief import lookup
from command.battle.belief.commander_news import progress_of
from command.battle.belief.horn_range import horn_range
from command.battle.belief.log import note
from command.battle.belief.plans_in_hand import plans_in_hand
from command.battle.messages import riders
from command.battle.messages.calls import voice
from command.battle.movement.stations import place_for, stations_of
from command.battle.orders.commander_moves import move_commander
from command.battle.orders.regrouping import regroup_on_paper
from command.battle.orders.vetting import check_plan, check_step
from command.battle.plans import steps as plans
from command.battle.state.battle_state import BattleState
from command.battle.state.tasks import Briefing, OrderRecord, Task
from command.knowledge.view import WARLORD
from command.orders import order as orders
from command.orders.checks import check_beforehand, check_order
from command.orders.grammar import parse_order
from command.orders.order import Order
from command.orders.sentence import sentence


def read_order(state: BattleState, say: object) -> tuple[Order, str]:
    """A sentence or a typed order as both: the one to act on, and the other to show."""
    if isinstance(say, Order):
        check_order(say)
        return say, sentence(say)
    if not isinstance(say, str):
        raise InputError(f"an order is a sentence, not {say!r:.60}", remedy="Try 'all: hold'.")
    return parse_order(say, lookup.names_in_use(state)), say


def give_order(state: BattleState, side: int, say: str | Order, strict: bool = True) -> int:
    """Returns its id. One that cannot be given raises InputError, or is recorded as refused."""
    try:
        return _give(state, side, *read_order(state, say))
    except InputError as error:
        if strict or not isinstance(say, str | Order):
            raise
        words = say if isinstance(say, str) else sentence(say)
        refusal = OrderRecord(side, state.tick, words, None, status="refused", reason=error.cause)
        return state.staff.add_order(refusal)


def hold_council(state: BattleState) -> None:
    """Gives each group the plan that it knows from the start. Those are orders like any other."""
    for side, setup in enumerate(state.setup.sides):
        for group in setup.groups:
            for words in group.plan if group.arrives is None else ():
                tell_beforehand(state, side, group.name, words)


def tell_beforehand(state: BattleState, side: int, group: str, words: str) -> None:
    """Puts an order straight into a lieutenant's head. `words` are those after the colon."""
    order = parse_order(f'"{group}": {words}', lookup.names_in_use(state))
    check_beforehand(order)
    _tell(state, side, order, f"{group}: {words}")


def give_at_council(state: BattleState, side: int, order: Order) -> None:
    """Likewise, for the AI. What cannot be told beforehand is given as in battle."""
    try:
        check_beforehand(order)
        # A group that is still to be split off has no lieutenant to tell.
        if order.who != (orders.ME,) and all(
            len(state.members_of(group)) for group in _addressees(state, side, order)
        ):
            _tell(state, side, *read_order(state, order))
            return
    except InputError:
        pass
    give_order(state, side, order, strict=False)


def _tell(state: BattleState, side: int, order: Order, say: str) -> None:
    if not isinstance(order.action, orders.Planned):
        order = replace(order, action=orders.Plan(cast(Any, (order.action,))))
    record = _record_tasks(state, side, order, say, at_council=True)
    for number in record.tasks:
        task = state.staff.tasks[number]
        task.reached, task.known = True, "answered"
        plans.accept(state, number)
        task.known_plan = progress_of(state, task)


def _give(state: BattleState, side: int, order: Order, say: str) -> int:
    known = state.staff.sides[side]
    if not state.is_on_field(state.commander(side)):
        raise InputError("the commander has fallen, and nobody has taken his place yet")
    warlord = known.warlord if order.action == orders.Attack(WARLORD) else None
    if hunts := bool(warlord and warlord.state == "at large"):
        assert warlord is not None
        order = replace(order, action=orders.Charge(to=warlord.at))  # he is in no group
    if order.who == (orders.ME,) and not isinstance(order.action, orders.Blast):
        return move_commander(state, side, order, say)
    record = _record_tasks(state, side, order, say)
    for number in record.tasks:
        state.staff.tasks[number].hunts = hunts
    note(state, side, "order", say)
    if order.via == "messenger":
        riders.send_with_orders(state, side, record.tasks)
    else:
        record.carried = voice(state, state.commander(side), record.tasks, order.via == "horn")
    if order.via == "horn":
        record.carried = horn_range(state, side)[0]
    if isinstance(order.action, orders.Blast):
        hand = plans_in_hand(state, side)
        for number in record.tasks:
            hand.note_horn(state.staff.tasks[number].group, order.action.horn, state.tick)
    return len(state.staff.orders) - 1


def _record_tasks(
    state: BattleState, side: int, order: Order, say: str, at_council: bool = False
) -> OrderRecord:
    """Checks an order to groups, and makes a task for each."""
    known, action = state.staff.sides[side], order.action
    groups, first = _addressees(state, side, order), orders.steps_of(action)[0]
    if order.via == "messenger" and not lookup.messengers_at_hand(state, side):
        remedy = "Wait for one, or shout or use the horn."
        raise InputError("no messenger is at hand", remedy=remedy)
    if isinstance(action, orders.Planned):
        check_plan(state, side, groups, action, at_council)
    # A lieutenant looks for a plan's enemy when its time comes.
    unseen = isinstance(action, orders.Planned) and isinstance(first, orders.Attack)
    if isinstance(action, orders.Planned) and isinstance(first, orders.Relieve | orders.Follow):
        unseen = first.group not in lookup.groups_in_the_field(state, side)  # or for a late friend
    stations = stations_of(state, [known.groups[group] for group in groups])
    other, place = (None, None) if unseen else _target(state, side, groups, first)
    here = state.place(state.commander(side))
    record = OrderRecord(
        side, state.tick, say, order, to=place, given_at=here, at_council=at_council
    )
    briefed = plans_in_hand(state, side).plans if order.via == "messenger" else {}
    number = state.staff.add_order(record)
    for group, station in zip(groups, stations, strict=True):
        to = place_for(state, station, first) if orders.place_in(first) else place
        task = Task(group, action, number, to, other, station=station)
        task.briefed = len(state.members_of(group))
        if isinstance(action, orders.Planned) or briefed.get(group):
            task.briefing = Briefing(dict(known.groups), dict(known.enemies))
        record.tasks.append(state.staff.add_task(task))
    state.staff.active += record.tasks
    known.unsettled += record.tasks
    return record


def _addressees(state: BattleState, side: int, order: Order) -> list[int]:
    if order.who not in ((orders.ALL,), (orders.ME,)):
        return [lookup.find_group(state, side, name) for name in order.who]
    if not (groups := list(lookup.groups_in_the_field(state, side).values())):
        why = "nobody has come yet" if state.awaited_in(side) else "there is nobody left to command"
        raise InputError(why)
    return groups


def _target(
    state: BattleState, side: int, groups: list[int], action: orders.Action
) -> tuple[int | None, Point | None]:
    """The other group that an action names, and where the commander believes that it leads."""
    known = state.staff.sides[side]
    check_step(state, side, action)
    match action:
        case orders.Attack(name):
            here = state.place(state.commander(side))
            other, enemy = lookup.find_enemy(state, known.enemies, name, here)
            return other, enemy.at
        case orders.Relieve(name) | orders.Follow(name) if name != orders.ME:
            other = lookup.find_group(state, side, name)
            return other, known.groups[other].at
        case orders.Split() | orders.Transfer() | orders.Merge():
            other = regroup_on_paper(state, side, groups, action)
            return other, known.groups[other].at if isinstance(action, orders.Transfer) else None
    return None, orders.place_in(action)
