"""The door by which a commander's orders come in: checks one against what he knows, and sends it.

Every check comes before the first change, so a refusal changes nothing.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from command.base.compass import Point, ahead, distance
from command.base.errors import InputError, suggest
from command.battle.belief.log import note
from command.battle.messages import riders
from command.battle.messages.calls import voice
from command.battle.movement.layout import to_the_edge
from command.battle.orders.regrouping import heads_in
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Group, OrderRecord, Task
from command.knowledge.view import RAIDERS, WARLORD, GroupReport, Sighting
from command.orders import order as orders
from command.orders.names import find_troops, fold
from command.orders.sentence import sentence
from command.scenario.deployment import check_on_map, middle_of
from command.scenario.setup import MOST_GROUPS
from command.sim.state.codes import COMMANDER


def give_order(
    state: BattleState, side: int, order: orders.Order, say: str, behaviours: Collection[str]
) -> int:
    if not state.is_on_field(state.commander(side)):
        raise InputError("the commander has fallen, and nobody has taken his place yet")
    order = _aimed_at_warlord(state, side, order)
    action = order.action
    inner = action.then if isinstance(action, orders.OnHorn) else action
    place = (
        inner.to if isinstance(inner, orders.Advance | orders.Charge | orders.Withdraw) else None
    )
    if place is not None:
        check_on_map(place, state.setup.ground)
    if order.who == (orders.ME,) and not isinstance(action, orders.Blast):
        return _move_commander(state, side, action, say)
    groups = _addressees(state, side, order)
    if isinstance(action, orders.ActAs) and action.behaviour not in behaviours:
        remedy = suggest(action.behaviour, behaviours)
        raise InputError(f"there is no behaviour called '{action.behaviour}'", remedy=remedy)
    if order.via == "messenger" and not riders.at_hand(state, side):
        raise InputError(
            "no messenger is at hand", remedy="Wait for one, or shout or use the horn."
        )
    known, other = state.staff.commands[side], None
    if isinstance(inner, orders.Attack):
        other, target = find_enemy(
            state, known.enemies, inner.enemy, state.place(state.commander(side))
        )
        place = target.at
    elif isinstance(inner, orders.Relieve):
        other = _named(state, side, inner.group)
        place = known.groups[other].at
    elif isinstance(action, orders.Split | orders.Transfer | orders.Merge):
        other = _regroup_on_paper(state, side, groups, action)
        place = known.groups[other].at if isinstance(action, orders.Transfer) else None
    number = _record(state, side, say, order.via, place)
    places = _keep_stations(state, [known.groups[group] for group in groups], place, inner)
    for group, station in zip(groups, places, strict=True):
        task = Task(group, sentence(order), number, station, other)
        task.briefed = len(state.members_of(group))
        for tasks in (state.staff.orders[number].tasks, state.staff.active, known.unsettled):
            tasks.append(len(state.staff.tasks))
        state.staff.tasks.append(task)
    _send(state, state.staff.orders[number])
    return number


def _aimed_at_warlord(state: BattleState, side: int, order: orders.Order) -> orders.Order:
    """He is in no group, so to attack him is to charge at where he was last known to be."""
    known, action = state.staff.commands[side].warlord, order.action
    if known and known.state == "at large" and action == orders.Attack(WARLORD):
        return replace(order, action=orders.Charge(to=known.at))
    return order


def record_refusal(state: BattleState, side: int, say: str, error: InputError) -> None:
    """For a script or a general, who cannot be handed the error."""
    record = state.staff.orders[_record(state, side, say, "shout", None)]
    record.status, record.reason = "refused", error.cause


def find_enemy(
    state: BattleState, known: Mapping[int, Sighting], name: str, viewpoint: Point
) -> tuple[int, Sighting]:
    """The known enemy group of that name, or else the nearest raiders or troops of that kind."""
    found = [(group, enemy) for group, enemy in known.items() if fold(enemy.name) == fold(name)]
    if not found and state.setup.raiders and fold(name) == RAIDERS:
        found = [(group, enemy) for group, enemy in known.items() if enemy.side == RAIDERS]
    if not found:
        try:
            troops = find_troops(name, state.rules)
        except InputError:
            troops = None
        found = [(group, enemy) for group, enemy in known.items() if enemy.troops == troops]
    if not found:
        remedy = suggest(name, (fold(enemy.name) for enemy in known.values()))
        raise InputError(f"no enemy called '{name}' is known", remedy=remedy or "Find them first.")
    return min(found, key=lambda pair: distance(pair[1].at, viewpoint))


def _record(state: BattleState, side: int, say: str, via: orders.Via, place: Point | None) -> int:
    state.staff.commands[side].orders.append(len(state.staff.orders))
    state.staff.orders.append(OrderRecord(side, state.time, say, via, to=place))
    return len(state.staff.orders) - 1


def _send(state: BattleState, record: OrderRecord) -> None:
    note(state, record.side, "order", record.say)
    if record.via == "messenger":
        riders.send_with_orders(state, record.side, record.tasks)
    else:
        record.carried = voice(
            state, state.commander(record.side), record.tasks, record.via == "horn"
        )


def _in_the_field(state: BattleState, side: int) -> dict[str, int]:
    """The groups that the commander believes he has, by name."""
    known = state.staff.commands[side].groups
    return {fold(report.name): group for group, report in known.items() if report.morale != "gone"}


def _named(state: BattleState, side: int, name: str) -> int:
    known = _in_the_field(state, side)
    if fold(name) in known:
        return known[fold(name)]
    if any(fold(group.name) == fold(name) for group in state.groups_of(side)):
        raise InputError(f"nobody is left in '{name}'", remedy=suggest("", known))
    raise InputError(f"there is no group called '{name}'", remedy=suggest(name, known))


def _addressees(state: BattleState, side: int, order: orders.Order) -> list[int]:
    if order.who not in ((orders.ALL,), (orders.ME,)):
        return [_named(state, side, name) for name in order.who]
    if not (groups := list(_in_the_field(state, side).values())):
        raise InputError("there is nobody left to command")
    return groups


def _keep_stations(
    state: BattleState, reports: list[GroupReport], place: Point | None, action: orders.Action
) -> list[Point | None]:
    """Groups that are sent to one place together keep their stations round it."""
    to_a_group = isinstance(action, orders.Attack | orders.Relieve | orders.Transfer)
    if place is None or len(reports) == 1 or to_a_group:
        return [place] * len(reports)
    x, y = middle_of([(report.at, max(1, report.count)) for report in reports])
    return [state.on_map((place[0] + r.at[0] - x, place[1] + r.at[1] - y)) for r in reports]


def _regroup_on_paper(
    state: BattleState,
    side: int,
    groups: list[int],
    action: orders.Split | orders.Transfer | orders.Merge,
) -> int:
    """Checks a regrouping, and has the commander reckon on it. Returns the group that gains."""
    known = state.staff.commands[side].groups
    source = known[groups[0]]
    if isinstance(action, orders.Merge):
        moved = {group: known[group].count for group in groups}
    else:
        moved = {
            group: _heads_on_paper(state, known[group], group, action.portion) for group in groups
        }
    if isinstance(action, orders.Transfer):
        target = _named(state, side, action.to)
        if target in groups:
            raise InputError(f"'{action.to}' cannot send men to itself")
    elif (target := _in_the_field(state, side).get(fold(action.name), -1)) < 0:
        target = _new_group(state, side, action.name)
        known[target] = replace(source, name=action.name, start=0, count=0, lieutenant="")
    elif isinstance(action, orders.Split) or target not in groups:
        remedy = f"Choose another name, or use 'send … to {action.name}'."
        raise InputError(f"there is already a group called '{action.name}'", remedy=remedy)
    for group, heads in moved.items():
        for each, change in ((group, -heads), (target, heads)):
            report = known[each]
            known[each] = replace(
                report, count=report.count + change, start=report.start + change, exact=False
            )
    return target


def _heads_on_paper(
    state: BattleState, report: GroupReport, group: int, portion: orders.Portion
) -> int:
    available = report.count
    if portion.troops:
        # He knows his own muster rolls, though not who has fallen since.
        kind, kits = state.troop_names.index(find_troops(portion.troops, state.rules)), state.w.kits
        available = min(
            available, int(((kits["listed_group"] == group) & (kits["troop"] == kind)).sum())
        )
    return heads_in(portion, available, report.name)


def _new_group(state: BattleState, side: int, name: str) -> int:
    groups = state.groups_of(side)
    for group in groups:
        if fold(group.name) == fold(name):
            return group.id
    if len(groups) >= MOST_GROUPS:
        raise InputError(f"a side cannot have more than {MOST_GROUPS} groups")
    number = len(groups) * state.sides + side
    state.staff.groups[number] = Group(
        number, name, "line", 1, 0, state.place(state.commander(side)), made=False
    )
    state.w.now["groups"] = max(state.w.now["groups"], number + 1)
    return number


def _move_commander(state: BattleState, side: int, action: orders.Action, say: str) -> int:
    row, command = state.commander(side), state.staff.commands[side]
    man, goal = state.w.men[row], state.place(row)
    if man["role"] != COMMANDER:
        raise InputError("a lieutenant commands now, and he stays with his men")
    if isinstance(action, orders.Advance):
        way = int(man["facing"]) if action.direction is None else action.direction
        onwards = (
            ahead(goal, way, action.metres) if action.metres else to_the_edge(state, goal, way)
        )
        goal = action.to or state.on_map(onwards)
    elif isinstance(action, orders.Face):
        man["ordered_facing"] = action.direction
    if not isinstance(action, orders.Face):
        command.stays = isinstance(action, orders.Hold)
    command.rode_from = None
    if command.own_move is not None:
        state.staff.orders[command.own_move].status = "superseded"
    command.own_move = _record(state, side, say, "shout", goal)
    state.w.kits["order"][row] = command.own_move
    riders.ride_to(state, row, goal)
    return command.own_move
