"""A stored setup keeps to a scenario's limits. It is checked before anything is allocated."""

from collections.abc import Iterable

from command.base.compass import Point
from command.base.errors import InputError
from command.base.require import require, require_range
from command.general.behaviour.library import load_behaviours
from command.orders.names import check_name, fold
from command.rules.rules import Rules
from command.scenario.expectation_language.evaluation import parse_claim
from command.scenario.files import tables as limits
from command.scenario.setup import MOST_GROUPS, MOST_SIDES, GroupSetup, Objective, Setup
from command.scenario.veterans import SLOTS, item_names
from command.terrain.glyphs import check_size
from command.terrain.ground import Ground, Tile

_AFTER_ALL = limits.MOST_SECONDS + 1


def check_setup(setup: Setup) -> None:
    _check_ground(setup.ground)
    _check_armies(setup)
    require_range(setup.duration, 0, _AFTER_ALL, "the duration")
    require_range(setup.weather.wind or 0, 0, 8, "the wind")
    require(len(setup.objectives) <= limits.MOST_OBJECTIVES, "there are too many objectives")
    require(len(setup.expectations) <= limits.MOST_EXPECTATIONS, "there are too many expectations")
    for objective in setup.objectives:
        _check_objective(setup, objective)
    names = {fold(side.name) for side in setup.sides}
    require({fold(order.side) for order in setup.script} <= names, "an order is for no side")
    cues = [group.arrives for side in setup.sides for group in side.groups]
    cues += [cue for order in setup.script for cue in (order.at, order.when, order.after)]
    times = [cue or 0 for cue in cues if not isinstance(cue, str)]
    times += [time or 0 for expect in setup.expectations for time in (expect.at, expect.by)]
    require_range(times, 0, _AFTER_ALL, "a time")
    load_behaviours(setup.behaviours)
    for claim in (*cues, *(expect.that for expect in setup.expectations)):
        if isinstance(claim, str):
            parse_claim(claim)


def check_places(ground: Ground, places: Iterable[Point | None]) -> None:
    width, height = ground.width, ground.height
    on_map = (0 <= x < width and 0 <= y < height for x, y in filter(None, places))
    require(all(on_map), "a place is off the map")


def check_names(names: Iterable[str]) -> None:
    try:
        for name in names:
            check_name(name)
    except InputError as error:
        raise ValueError(error.cause) from error


def _check_ground(ground: Ground) -> None:
    tiles = ground.tiles
    require(tiles.ndim == 2 and tiles.size and tiles.shape == ground.elevation.shape, "the map")
    check_size(ground.width, ground.height)
    require_range(tiles, 0, len(Tile), "a kind of ground")


def _check_armies(setup: Setup) -> None:
    require(1 <= len(setup.sides) <= MOST_SIDES, "there are too many sides, or none")
    check_names(side.name for side in setup.sides)
    require(len({fold(side.name) for side in setup.sides}) == len(setup.sides), "twin sides")
    require_range([side.level for side in setup.sides], 1, 6, "a general's level")
    require_range([len(side.groups) for side in setup.sides], 1, MOST_GROUPS + 1, "the groups")
    groups = [group for side in setup.sides for group in side.groups]
    require(all(group.count > 0 for group in groups), "a group is empty")
    require(sum(group.count for group in groups) <= limits.MOST_SOLDIERS, "too many soldiers")
    check_places(setup.ground, (side.commander for side in setup.sides))
    check_names(group.name for group in groups)
    for group in groups:
        _check_group(group, setup.rules)


def _check_group(group: GroupSetup, rules: Rules) -> None:
    require(group.troops in rules.troops, "a group is of unknown troops")
    require_range(group.facing, 0, 8, "a group's facing")
    require_range(group.at, -(1 << 15), 1 << 15, "a group's place")
    if group.veterans:
        people = group.veterans.people
        require(len(people) == group.count, "a group's people are miscounted")
        for slot in range(SLOTS):
            require_range(people["item"][:, slot], 0, len(item_names(rules, slot)), "gear")


def _check_objective(setup: Setup, objective: Objective) -> None:
    require(objective.side in [side.name for side in setup.sides], "an objective is for no side")
    is_placed = objective.kind in ("take", "hold", "break_out", "escort")
    require(objective.at is not None or not is_placed, "an objective has no place")
    check_places(setup.ground, [objective.at])
    require_range(objective.radius, 0, 1 << 15, "an objective's radius")
    require_range(objective.seconds or 0, 0, _AFTER_ALL, "an objective's time")
    require(0 <= objective.share <= 1, "an objective's share is out of range")
