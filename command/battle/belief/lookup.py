"""Finds groups, enemies and riders as an officer would: among those that he knows of."""

import re
from collections.abc import Mapping

from command.base.compass import Point, distance
from command.base.errors import InputError, suggest
from command.battle.belief.reports import REPORTED
from command.battle.state.battle_state import BattleState
from command.knowledge.view import Sighting
from command.orders.names import find_troops, fold

_CATCHING_UP = 40  # metres from the commander at which a messenger still counts as at hand


def names_in_use(state: BattleState) -> frozenset[str]:
    """Folded, for the parser: each of them beats a keyword."""

    def names() -> frozenset[str]:
        troops = [*state.rules.troops, *(troop.plural for troop in state.rules.troops.values())]
        groups = (group.name for group in state.staff.groups.values())
        return frozenset(map(fold, (*groups, *troops, *state.behaviours)))

    return state.cached(("names", len(state.staff.groups)), names)


def groups_in_the_field(state: BattleState, side: int) -> dict[str, int]:
    """The groups that the commander believes he has, by folded name."""
    known = state.staff.sides[side].groups
    return {fold(report.name): group for group, report in known.items() if report.morale != "gone"}


def find_group(state: BattleState, side: int, name: str) -> int:
    known = groups_in_the_field(state, side)
    if fold(name) in known:
        return known[fold(name)]
    if (bare := fold(name).removeprefix("the ")) in known:
        return known[bare]
    if (number := listed_group(state, side, name)) is not None:
        if state.staff.sides[side].groups[number].awaited:
            raise InputError(f"'{name}' has not come yet", remedy="Wait until it has.")
        raise InputError(f"nobody is left in '{name}'", remedy=suggest("", known))
    raise InputError(f"there is no group called '{name}'", remedy=suggest(name, known))


def find_for_plan(state: BattleState, side: int, name: str, at_council: bool) -> int:
    """A plan may name a group that is still to come, and one made beforehand any group at all."""
    for spelling in (name, name.removeprefix("the ")):
        if (number := listed_group(state, side, spelling)) is not None:
            if at_council or state.staff.sides[side].groups[number].awaited:
                return number
            break
    return find_group(state, side, name)


def listed_group(state: BattleState, side: int, name: str) -> int | None:
    """The side's group of that name, whether or not anyone is left in it."""
    return next((each.id for each in state.groups_of(side) if fold(each.name) == fold(name)), None)


def find_enemy(
    state: BattleState, known: Mapping[int, Sighting], name: str, viewpoint: Point
) -> tuple[int, Sighting]:
    """The known enemy group of that name; or else the nearest of that side, or of those troops."""
    try:
        troops = find_troops(re.sub(rf"^{REPORTED} (.*?)( \d+)?$", r"\1", name), state.rules)
    except InputError:
        troops = None
    by_side = [side.name for side in state.sides if side.is_named_as_one]
    found = (
        [pair for pair in known.items() if fold(pair[1].name) == fold(name)]
        or [pair for pair in known.items() if pair[1].side == fold(name) in by_side]
        or [pair for pair in known.items() if pair[1].troops == troops]
    )
    if not found and name.startswith("the "):
        return find_enemy(state, known, name.removeprefix("the ").removeprefix("enemy "), viewpoint)
    if not found:
        remedy = suggest(name, dict.fromkeys(fold(enemy.name) for enemy in known.values()))
        raise InputError(f"no enemy called '{name}' is known", remedy=remedy or "Find them first.")
    return min(found, key=lambda pair: distance(pair[1].at, viewpoint))


def messengers_at_hand(state: BattleState, side: int) -> list[int]:
    """The rows of those who could be sent now, nearest first."""
    away, commander = {ride.row for ride in state.staff.rides}, state.place(state.commander(side))
    idle = [row for row in state.staff.sides[side].messengers if row not in away]
    near = [(distance(state.place(row), commander), row) for row in idle if state.is_on_field(row)]
    return [row for metres, row in sorted(near) if metres <= _CATCHING_UP]
