"""Checks what the steps of a plan or a scripted order name: groups, places and behaviours."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from command.base.errors import InputError, suggest
from command.base.tomlfile import KeyPath
from command.general.behaviour.library import behaviour_name
from command.orders.conditions import KINDS
from command.orders.names import fold
from command.orders.order import ActAs, Attack, Order, names_in, place_in, steps_of
from command.scenario.deployment import check_on_map
from command.scenario.files.armies import Army
from command.scenario.files.reader import Reader
from command.terrain.ground import Ground


class Sentence(NamedTuple):
    path: KeyPath
    army: Army
    order: Order


def spelling_of(what: str, name: str, known: Collection[str]) -> str:
    """The one of `known` that a name means, whatever its case. Raises InputError if none."""
    if name in known:
        return name
    spellings = {fold(spelling): spelling for spelling in known}
    if fold(name) not in spellings:
        raise InputError(f"there is no {what} called '{name}'", remedy=suggest(name, spellings))
    return spellings[fold(name)]


def own_group(name: str, army: Army) -> str:
    """The folded name of the army's group that an order means. Raises InputError if none."""
    for spelling in (name, name.removeprefix("the ")):
        if army.has_group(spelling):
            return spelling
    return fold(spelling_of(f"group of {army.name}'s", name, army.group_names))


def check_friends(order: Order, army: Army) -> None:
    for name, is_enemy in names_in(order.action):
        if not is_enemy:
            own_group(name, army)


def check_targets(
    reader: Reader,
    sentences: list[Sentence],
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
        targets[own.name] = {fold(name) for name in (*enemies, *troops, *raiders)}
    for path, army, order in sentences:
        for step in steps_of(order.action):
            with reader.checking(*path):
                if ground and (place := place_in(step)):
                    check_on_map(place, ground)
                elif isinstance(step, ActAs) and behaviours is not None:
                    spelling_of("behaviour", behaviour_name(step.behaviour), behaviours)
        for name, is_enemy in dict.fromkeys(names_in(order.action)):
            # A condition may ask after a sort of troops, but an attack needs somebody to go for.
            is_sort = name in KINDS and Attack(name) not in steps_of(order.action)
            if is_enemy and not is_sort and name.removeprefix("the ") not in targets[army.name]:
                with reader.checking(*path):
                    spelling_of("enemy group or troops", name, targets[army.name])
