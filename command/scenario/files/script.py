"""Reads a scenario's orders, objectives and expectations, and checks the names in them."""

import math
from contextlib import suppress
from typing import Any

from command.base.errors import InputError
from command.base.tomlfile import KeyPath
from command.orders.names import find_troops
from command.orders.order import ALL, ME, Order, Split, Transfer, steps_of
from command.rules.rules import Rules
from command.scenario.deployment import body_size
from command.scenario.expectation_language.type_check import Others, check_claim
from command.scenario.files import tables
from command.scenario.files.armies import Army
from command.scenario.files.reader import Reader
from command.scenario.files.sentences import Sentence, check_friends, own_group, spelling_of
from command.scenario.setup import Expect, Objective, ScriptedOrder
from command.scenario.vocabulary import Vocabulary, group_made_by

Script = dict[KeyPath, ScriptedOrder]


def read_script(
    reader: Reader, raw: Any, armies: list[Army], vocabulary: Vocabulary
) -> tuple[Script, list[Sentence]]:
    """The orders by time, and then those with cues. Groups that they make join their army's."""
    problems_before = reader.problem_count
    entries = reader.each(raw, ("order",), tables.MOST_ORDERS)
    read = {path: reader.salvage(tables.OrderTable, entry, path) for path, entry in entries}
    times_are_sure = reader.problem_count == problems_before
    sound = [
        (path, table, _army_called(reader, path, table.side, armies))
        for path, table in read.items()
        if table
    ]
    sound.sort(key=lambda entry: (entry[1].when is not None, entry[1].at))
    for _, table, army in sound:
        if army and table.when is not None:  # it may come before any other
            with suppress(InputError):
                _note_new_group(vocabulary.parse(table.say), army)
    script, sentences = {}, []
    for path, table, army in sound:
        with reader.checking(*path, "say"):
            order = vocabulary.parse(table.say)
            if army:
                script[path] = ScriptedOrder(
                    table.at, army.name, table.say, table.when, table.after
                )
                sentences.append(Sentence((*path, "say"), army, order))
                try:
                    if times_are_sure:  # or else nobody can tell which groups exist by now
                        _check_names(order, army, reader.rules)
                finally:
                    _note_new_group(order, army)
    return script, sentences


def check_cues(reader: Reader, script: Script, armies: list[Army], others: Others) -> None:
    """Checks the conditions on which orders are given and groups arrive."""
    names = {army.name: army.group_names for army in armies}
    cues: dict[KeyPath, object] = {(*path, "when"): order.when for path, order in script.items()}
    for army in armies:
        cues |= {(*path, "arrives"): table.arrives for path, table in army.group_tables.items()}
    for path, cue in cues.items():
        if isinstance(cue, str):
            with reader.checking(*path):
                check_claim(cue, names, others)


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


def _note_new_group(order: Order, army: Army) -> None:
    if name := group_made_by(order):
        army.add_group(name)


def _check_names(order: Order, army: Army, rules: Rules) -> None:
    first = steps_of(order.action)[0]
    for name in (*order.who, *([first.to] if isinstance(first, Transfer) else [])):
        if name not in (ALL, ME):
            own_group(name, army)
    if isinstance(first, Split | Transfer) and first.portion.troops is not None:
        find_troops(first.portion.troops, rules)
    _note_new_group(order, army)  # its later steps may name that
    check_friends(order, army)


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
