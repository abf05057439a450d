"""Refuses steps and plans that make no sense in this battle, as far as the commander knows."""

from command.base.errors import InputError, suggest
from command.battle.belief import lookup
from command.battle.belief.plans_in_hand import plans_in_hand
from command.battle.state.battle_state import BattleState
from command.general.behaviour.library import AUTO
from command.orders import order as orders
from command.orders.checks import MOST_REACTIONS
from command.orders.conditions import KINDS
from command.orders.names import find_troops, fold
from command.scenario.deployment import check_on_map


def check_step(state: BattleState, side: int, step: orders.Action) -> None:
    if place := orders.place_in(step):
        check_on_map(place, state.setup.ground)
    behaviours = dict.fromkeys([AUTO, *state.behaviours])
    if isinstance(step, orders.ActAs) and step.behaviour not in behaviours:
        cause = f"there is no behaviour called '{step.behaviour}'"
        raise InputError(cause, remedy=suggest(step.behaviour, behaviours))


def check_plan(
    state: BattleState, side: int, groups: list[int], plan: orders.Action, at_council: bool
) -> None:
    """At the council, any enemy may be named: it is for the lieutenant to find him."""
    steps = orders.steps_of(plan)
    made = [step.name for step in steps if isinstance(step, orders.Split)]
    for name, is_enemy in orders.names_in(plan):
        if is_enemy and not at_council:
            _check_enemy(state, side, name)
        elif not is_enemy and name not in made:
            lookup.find_for_plan(state, side, name, at_council)
    for step in steps:
        check_step(state, side, step)
    if orders.stands_beside(plan):
        for group in groups:
            _check_room(state, side, group, plan)


def _check_enemy(state: BattleState, side: int, name: str) -> None:
    """He may name a kind of troops that nobody has seen yet."""
    try:
        if name not in KINDS:
            find_troops(name.removeprefix("the "), state.rules)
    except InputError:
        lookup.find_enemy(state, state.staff.sides[side].enemies, name, (0, 0))


def _check_room(state: BattleState, side: int, group: int, plan: orders.Action) -> None:
    standing = plans_in_hand(state, side).reactions[group]
    if sum(not orders.same_horn(old, plan) for old in standing) >= MOST_REACTIONS:
        name = fold(state.staff.groups[group].name)
        cause = (
            f"{name} has {MOST_REACTIONS} standing reactions, which is all that it can keep in mind"
        )
        raise InputError(cause, remedy=f"Clear them with '{name}: cancel plan'.")
