"""Reads a scenario's orders, objectives and expectations, and checks the names in them."""

import math
from collections.abc import Collection, Sequence
from typing import Any

from command.base.errors import InputError, suggest
from command.base.tomlfile import KeyPath
from command.general.behaviour.library import behaviour_name
from command.orders.grammar import parse_order
from command.orders.names import find_troops, fold
from command.orders.order import ALL, ME, ActAs, Attack, Merge, OnHorn, Order, Split, Transfer
from command.rules.rules import Rules
from command.scenario.deployment import body_size, check_on_map
from command.scenario.expectation_language.type_check import Others, check_claim
from command.scenario.files import tables
from command.scenario.files.armies import Army
from command.scenario.files.reader import Reader
from command.scenario.setup import Expect, Objective, ScriptedOrder
from command.terrain.ground import Ground

Script = dict[KeyPath, tuple[ScriptedOrder, Order]]


def read_script(reader: Reader, raw: Any, armies: list[Army]) -> Script:
    """The orders by time. Groups that they make are added to their army's names."""
    problems_before = reader.problem_count
    entries = reader.each(raw, ("order",), tables.MOST_ORDERS)
    read = {path: reader.salvage(tables.OrderTable, entry, path) for path, entry in entries}
    times_are_sure = reader.problem_count == problems_before
    timed = [(path, table) for path, table in read.items() if table]
    script: Script = {}
    known = {army.name: {fold(name) for name in army.group_names} for army in armies}
    for path, table in sorted(timed, key=lambda entry: entry[1].at):
        army = _army_called(reader, path, table.side, armies)
        with reader.checking(*path, "say"):
            order = parse_order(table.say)
            if army:
                script[path] = ScriptedOrder(table.at, army.name, table.say), order
                try:
                    if times_are_sure:  # or else nobody can tell which groups exist by now
                        _check_names(order, army, known[army.name], reader.rules)
                finally:
                    _note_new_group(order, army, known[army.name])
    return script


def check_targets(
    reader: Reader,
    script: Script,
    armies: list[Army],
    ground: Ground | None,
    behaviours: Sequence[str] | None,
    raiders: Sequence[str] = (),
) -> None:
    """Checks what orders aim at, so far as the map and the behaviours could be read."""
    troops = [*reader.rules.troops, *(troop.plural for troop in reader.rules.troops.values())]
    targets = {}
    for own in armies:
        enemies = [name for army in armies if army is not own for name in army.group_names]
        targets[own.name] = {fold(name): name for name in (*enemies, *troops, *raiders)}
    for path, (scripted, order) in script.items():
        action = order.action.then if isinstance(order.action, OnHorn) else order.action
        with reader.checking(*path, "say"):
            if ground and isinstance(place := getattr(action, "to", None), tuple):
                check_on_map(place, ground)
            elif isinstance(action, ActAs) and behaviours is not None:
                spelling_of("behaviour", behaviour_name(action.behaviour), behaviours)
            elif isinstance(action, Attack):
                spelling_of("enemy group or troops", action.enemy, targets[scripted.side])


def read_objectives(reader: Reader, raw: Any, armies: list[Army]) -> dict[KeyPath, Objective]:
    objectives = {}
    for path, entry in reader.each(raw, ("objective",), tables.MOST_OBJECTIVES):
        table = reader.read(tables.ObjectiveTable, entry, path)
        if table and (army := _army_called(reader, path, table.side, armies)):
            group = None
            if table.group is not None:
                with reader.checking(*path, "group"):
                    group = spelling_of(f"group of {army.name}'s", table.group, army.group_names)
            objectives[path] = Objective(
                army.name, table.kind, table.at, table.radius, table.seconds, group, table.share
            )
            with reader.checking(*path, "radius"):
                _check_room(objectives[path], army, reader.rules)
    return objectives


def read_expectations(
    reader: Reader, raw: Any, armies: list[Army], others: Others | None = None
) -> tuple[Expect, ...]:
    names = {army.name: army.group_names for army in armies}
    expectations = []
    for path, entry in reader.each(raw, ("expect",), tables.MOST_EXPECTATIONS):
        if (table := reader.salvage(tables.ExpectTable, entry, path)) and armies:
            with reader.checking(*path, "that"):
                check_claim(table.that, names, others)
            expectations.append(Expect(**dict(table)))
    return tuple(expectations)


def spelling_of(what: str, name: str, known: Collection[str]) -> str:
    """The one of `known` that a name means, whatever its case. Raises InputError if none."""
    if name in known:
        return name
    spellings = {fold(spelling): spelling for spelling in known}
    if fold(name) not in spellings:
        raise InputError(f"there is no {what} called '{name}'", remedy=suggest(name, spellings))
    return spellings[fold(name)]


def _army_called(
    reader: Reader, path: KeyPath, name: str | None, armies: list[Army]
) -> Army | None:
    by_name = {army.name: army for army in armies}
    if len(armies) == 1 and name is None:
        return armies[0]
    if armies and name is None:
        reader.report(path, "'side' is missing", f"Choose from: {', '.join(by_name)}.")
    elif armies and name is not None:
        with reader.checking(*path, "side"):
            return by_name[spelling_of("side", name, list(by_name))]
    return None


def _note_new_group(order: Order, army: Army, known: set[str]) -> None:
    action = order.action
    if isinstance(action, Split | Merge) and action.name not in known:
        known.add(action.name)
        army.group_names.append(action.name)


def _check_names(order: Order, army: Army, known: set[str], rules: Rules) -> None:
    action = order.action
    for name in (*order.who, *([action.to] if isinstance(action, Transfer) else [])):
        if name not in (ALL, ME) and name not in known:
            spelling_of(f"group of {army.name}'s", name, army.group_names)
    if isinstance(action, Split | Transfer) and action.portion.troops is not None:
        find_troops(action.portion.troops, rules)


def _check_room(objective: Objective, army: Army, rules: Rules) -> None:
    """Refuses a circle that is too small for all who must arrive in it."""
    if objective.kind not in ("break_out", "escort"):
        return
    tiles = sum(
        group.count * body_size(group.troops, rules) ** 2
        for group in army.group_tables.values()
        if objective.kind == "break_out" or objective.group == group.name
    )
    least = math.ceil(math.sqrt(tiles * objective.share / math.pi))
    if objective.radius < least:
        cause = f"those who must arrive cannot fit within {objective.radius} m"
        raise InputError(cause, remedy=f"Give a radius well above {least}, or a smaller share.")
