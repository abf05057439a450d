"""Finds the way for a group or a rider, and keeps the pool of path fields."""

from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from command.base.compass import Point, distance
from command.battle.movement.gates import owns_gates
from command.battle.movement.known_map import KnownMap
from command.battle.state.battle_state import BattleState
from command.general.estimates.geometry import towards
from command.sim.state.allocate import grow
from command.sim.state.codes import PAGE, ROUTING, WHOLE
from command.sim.state.path_fields import blank_field, costs_at, store_field
from command.sim.state.world import World
from command.terrain.ground import Tile
from command.terrain.paths import (
    CHEAPEST,
    DEAREST,
    STRAIGHT,
    UNREACHED,
    Costs,
    Field,
    fill_field,
    hoped_cost,
    nearest_reached,
)

_SPARE_FIELDS = 8  # for men who have not yet heard their group's newest order
_SPARE_TILES = 1 << 24  # in all of those, which on a vast map allows fewer
_STAGES = 4  # a ride that is no longer than so many is planned whole
_MARGIN = 30  # metres that a field covers beyond what its users seem to need
_WALL_COSTS = np.array([0, 80, 50, 30, 18, 10, 5, 0], np.int16)  # added to a step, by its clearance


@dataclass(frozen=True)
class Traveller:
    size: int = 1
    ladders: bool = False
    breaks_gates: bool = True
    owns_gates: bool = False


RIDER = Traveller(breaks_gates=False)


def is_open_country(w: World, corners: np.ndarray, size: int) -> bool:
    """Whether the rectangle round some tiles has no obstacle, so that no field is needed."""
    if not w.now["rugged"]:
        return True
    (left, top), (right, bottom) = np.maximum(corners.min(axis=0), 0), corners.max(axis=0) + size
    return bool(w.clearance[top:bottom, left:right].all())


def find_route(
    state: BattleState, known: KnownMap, start: Point, goal: Point, who: Traveller, spread: int
) -> tuple[int, Point]:
    """A field for men within `spread` of the start, and the nearest goal that they can reach."""
    who = replace(who, owns_gates=owns_gates(state, known.side))
    costs, index = _costs(state, known, who), _free_field(state)
    goal, slack = _nearest_open(costs, goal, start), 2 * spread + _MARGIN
    field, corner = _search(costs, goal, start, slack)
    if field[start[1] - corner[1], start[0] - corner[0]] == UNREACHED:
        fill_field(field, costs, start, (-1, -1), 0)
        goal = nearest_reached(field, goal)
        field, corner = _search(costs, goal, start, slack)
    store_field(state.w, index, field, corner)
    return index, goal


def find_riders_route(
    state: BattleState, known: KnownMap, start: Point, goal: Point
) -> tuple[int, Point]:
    """As `find_route`. But on a long ride, the field leads only to the end of the next stage."""
    stage = _stage(state)
    if is_long_ride(state, start, goal):
        field, end = find_route(state, known, start, towards(start, goal, stage), RIDER, 0)
        if distance(end, goal) <= distance(start, goal) - stage / 2:
            return field, goal
    return find_route(state, known, start, goal, RIDER, 0)


def is_long_ride(state: BattleState, start: Point, goal: Point) -> bool:
    return bool(distance(start, goal) > _STAGES * _stage(state))


def is_at_end_of_stage(state: BattleState, field: int, here: Point, goal: Point) -> bool:
    """Whether a rider has nearly run his field out, with his goal still far off."""
    if field < 0 or distance(here, goal) < 2 * _stage(state):
        return False
    return bool(costs_at(state.w, field, *here) < _MARGIN * STRAIGHT)


def _stage(state: BattleState) -> int:
    return max(2 * _MARGIN, int(state.rules.progress.stage_m))


def _search(costs: Costs, goal: Point, start: Point, slack: int) -> tuple[Field, Point]:
    """A field in whole pages, and its top left tile. One that misses the start covers the map."""
    # Most ways are nearly straight, and hoping so spares a search of all the land round about.
    hoped = hoped_cost(goal, start, slack)
    spare = [(hoped // CHEAPEST - abs(a - b)) // 2 + 2 for a, b in zip(goal, start, strict=True)]
    left, top = (max(0, min(goal[n], start[n]) - spare[n]) // PAGE * PAGE for n in (0, 1))
    right, bottom = (max(goal[n], start[n]) + spare[n] + 1 for n in (0, 1))
    near = np.ascontiguousarray(costs[top:bottom, left:right])
    ends = ((x - left, y - top) for x, y in (goal, start))
    if fill_field(field := blank_field(near.shape), near, next(ends), next(ends), slack, hoped):
        return field, (left, top)
    fill_field(field := blank_field(costs.shape), costs, goal, start, slack)
    return field, (0, 0)


def _nearest_open(costs: Costs, goal: Point, start: Point) -> Point:
    """The goal, or the nearest tile that can be stood on; among equals, nearest the start."""
    radius = 0
    while radius < 2 * max(costs.shape):
        left, top = max(0, goal[0] - radius), max(0, goal[1] - radius)
        window = costs[top : goal[1] + radius + 1, left : goal[0] + radius + 1]
        ys, xs = np.nonzero((window > 0) & (window < 20 * STRAIGHT))
        if len(xs):
            xs, ys = xs + left, ys + top
            from_start = (xs - start[0]) ** 2 + (ys - start[1]) ** 2
            best = np.lexsort((from_start, (xs - goal[0]) ** 2 + (ys - goal[1]) ** 2))[0]
            return int(xs[best]), int(ys[best])
        radius = 2 * radius + 4
    return start


def _costs(state: BattleState, known: KnownMap, who: Traveller) -> Costs:
    if who not in known.costs:
        known.costs[who] = np.empty(known.w.tile.shape, np.int16), [np.s_[0:, 0:]]
    costs, stale = known.costs[who]
    while stale:
        rows, columns = stale.pop()
        # A large body's costs depend on the tiles just beyond.
        wider = tuple(
            slice(each.start, each.stop and each.stop + who.size) for each in (rows, columns)
        )
        # Paths keep a little off walls, or a crowd would file along one and use a single lane.
        part = _tile_costs(state, who)[known.w.tile[wider]]
        part += _WALL_COSTS[np.minimum(known.w.clearance[wider], len(_WALL_COSTS) - 1)]
        height, width = costs[rows, columns].shape
        costs[rows, columns] = _footprint_costs(part, who.size)[:height, :width]
    return costs


def _tile_costs(state: BattleState, who: Traveller) -> Costs:
    kinds, siege = state.w.ground, state.rules.siege
    going = kinds["mount_pace_times" if who.size > 1 else "pace_times"]
    costs = np.clip(STRAIGHT * WHOLE // np.maximum(going, 20), CHEAPEST, 19 * STRAIGHT)
    costs *= kinds["open"]
    costs[Tile.GATE] = min(DEAREST, STRAIGHT * siege.gate_detour_m) * who.breaks_gates
    if who.owns_gates:
        costs[Tile.GATE] = costs[Tile.ROAD]
    costs[Tile.WALL] = min(DEAREST, STRAIGHT * siege.wall_detour_m) * who.ladders
    return costs.astype(np.int16)


def _footprint_costs(costs: Costs, size: int) -> Costs:
    """A large body pays for the worst tile under it."""
    if size == 1:
        return costs
    height, width = costs.shape
    padded = np.pad(costs, ((0, size - 1), (0, size - 1)))
    under = [padded[y : y + height, x : x + width] for y in range(size) for x in range(size)]
    return reduce(np.maximum, under) * (reduce(np.minimum, under) > 0)


def _free_field(state: BattleState) -> int:
    """One that nobody is following, a new one, or the one that the fewest are."""
    w = state.w
    move_plans = w.move_plans[: w.now["move_plans"]]
    if len(unnamed := np.setdiff1d(np.arange(len(w.fields)), move_plans["field"])):
        return int(unnamed[0])
    followed = move_plans["field"][w.men["move_plan"][state.states <= ROUTING]]
    users = np.bincount(followed[followed >= 0], minlength=len(w.fields))
    newest = move_plans["field"][[group.move_plan for group in state.staff.groups.values()]]
    users[newest[newest >= 0]] += len(w.men)
    spare = min(_SPARE_FIELDS, _SPARE_TILES // w.tile.size)
    most = len(state.staff.groups) + len(state.staff.rides) + len(state.armies) + spare
    if users.all() and len(users) < most:
        grow(w, "fields", len(users) + 1)
        return len(users)
    index = int(users.argmin())
    move_plans["field"][move_plans["field"] == index] = -1
    return index


def is_cut_off(state: BattleState, plan: int, wanted: Point, frontage: int = 0) -> bool:
    """Whether a move plan stops short of a place by more than a nudge off a house or an edge."""
    (x, y), record, ground = state.on_map(wanted), state.w.move_plans[plan], state.setup.ground
    if record["field"] < 0:
        return False  # the way is open
    if (
        state.w.room[y, x] >= max(1, record["size"])
        and costs_at(state.w, record["field"], x, y) == UNREACHED
    ):
        return True
    # A body of men cannot have its middle on the edge of the field.
    overhang = max(0, frontage - min(x, y, ground.width - 1 - x, ground.height - 1 - y))
    return bool(distance((x, y), state.goal_of(plan)) > state.rules.progress.nudge_m + overhang)
