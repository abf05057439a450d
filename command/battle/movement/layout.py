"""Lays out a plan: where a group's anchor goes, and each man's place from it.

This is the lieutenant's work, done once when an order arrives, from where he sees his men
standing. A man learns his own part only when the order reaches him.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import STEP_X, STEP_Y, Point, direction_of, distance
from command.battle.movement.known_map import scouting_of_group, study_ground, true_map
from command.battle.movement.routes import Traveller, find_route, is_open_country
from command.battle.movement.wheeling import Turn, turn_on_the_way
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.groups import Group
from command.battle.state.tasks import Task
from command.orders.order import Formation
from command.orders.shapes import Offsets, formation_offsets, forward_and_right
from command.scenario.deployment import usual_depth
from command.sim.senses.obey import KEEP
from command.sim.staff import is_clear, keep_in_hand
from command.sim.state import codes
from command.sim.state.allocate import append
from command.sim.state.path_fields import costs_at
from command.sim.state.world import World
from command.terrain.paths import STRAIGHT

_DETOUR = 4  # a place this many times farther by foot than by eye is cut off from the rest
_FEW = 0.25


@dataclass
class Movement:
    goal: Point | None  # None: where they stand
    facing: int
    formation: Formation
    pace: int
    stance: int = codes.MARCH
    fixed: bool = False  # the facing was ordered, and holds against a distant enemy
    slant: int = 0  # degrees clockwise of the facing, at which the ranks are drawn up
    wheel: Turn | None = None  # in place of a march to the goal
    relieves: bool = False


def men_in_hand(state: BattleState, group: Group, rows: Rows) -> Rows:
    """Those of the men whom the lieutenant can dress the ranks on."""
    standard = state.place(group.leader if state.is_on_field(group.leader) else rows[0])
    kept = np.empty_like(rows)
    return kept[: keep_in_hand(state.w, rows, *standard, state.rules.staff.muster_m, kept)]


def middle(state: BattleState, rows: Rows) -> Point:
    x, y = (2 * state.places(rows).sum(axis=0) + len(rows)) // (2 * len(rows))
    return int(x), int(y)


def brief(
    state: BattleState,
    task: Task,
    rows: Rows,
    plan: int = KEEP,
    places: Offsets | None = None,
    posts: int | NDArray[np.int64] = KEEP,
    holds_fire: int = KEEP,
) -> None:
    """Leaves each man's part where the order will find it."""
    parts = np.zeros(len(rows), state.w.briefs.dtype)
    parts["call"], parts["move_plan"], parts["ordered_facing"] = task.call, plan, posts
    parts["holds_fire"] = holds_fire
    if places is not None:
        parts["place_x"], parts["place_y"] = places.T
    slots = state.w.kits["next_brief"][rows]
    state.w.briefs[rows, slots] = parts
    state.w.kits["next_brief"][rows] = (slots + 1) % codes.BRIEFS
    state.w.men["briefed"][rows] = True
    clusters = state.w.men["cluster"][rows]
    state.w.clusters["unbriefed"][clusters[clusters >= 0]] = True
    task.briefed += len(rows)


def stand_fast(
    state: BattleState,
    task: Task,
    group: Group,
    rows: Rows,
    facing: int = KEEP,
    stance: int = codes.HOLD,
) -> None:
    """Each man stops where he hears it."""
    boxed = group.formation == "box" and facing == KEEP
    group.move_plan = append(
        state.w,
        "move_plans",
        stance=stance,
        field=-1,
        follow=-1,
        group=group.id,
        spreads=stance == codes.YIELD,
        keeps_front=boxed,
        fixed=facing != KEEP,
    )
    brief(state, task, rows, group.move_plan, posts=facing)


def lay_out(
    state: BattleState,
    task: Task,
    group: Group,
    rows: Rows,
    movement: Movement,
    holds_fire: int = KEEP,
) -> tuple[int, Point]:
    """Briefs the men for a movement. Returns its plan, and the goal that they can reach."""
    size, in_hand = _usual_size(state, rows), men_in_hand(state, group, rows)
    depth = _depth(state, group, movement.formation, len(rows))
    # Columns lie apart in memory, as those of `state.places` do, which makes sums down them quick.
    places = np.asfortranarray(
        formation_offsets(
            movement.formation, len(rows), depth, movement.facing, size, movement.slant
        )
    )
    standing = state.places(in_hand)
    start = state.on_map(_whole(standing.mean(axis=0) - places.mean(axis=0)))
    goal = _fit_on_map(state, movement.goal or start, places, size)
    leaves = _leaves_a_fight(state, in_hand, movement, start, goal)
    turn = movement.wheel or _turn_for(group, movement, standing, places, leaves)
    start = goal if movement.wheel else start
    field, ladders = -1, size == 1 and bool((state.w.kits["tool"][rows] == codes.LADDER).any())
    guide = _whole(standing[np.abs(standing - start).sum(axis=1).argmin()])
    known, scout = true_map(state, state.side_of(group.id)), scouting_of_group(state, group.id)
    # Ground that is open in truth is open on any map, so only rough ground has to be studied.
    corners, wanted = np.concatenate([standing, places + goal, places + start]), goal
    if not is_open_country(state.w, corners, size):
        spread = int(max(np.abs(standing - guide).max(), np.abs(places).max()))
        known = study_ground(state, scout, guide, spread + state.rules.progress.scout_m)
        straight = all(is_clear(known.w, *guide, *end, size) for end in (start, goal))
        if straight and (
            movement.stance == codes.CHARGE or is_open_country(known.w, places + goal, size)
        ):
            field = codes.LATER
        else:
            field, goal = find_route(state, known, guide, goal, Traveller(size, ladders), spread)
            start = start if _is_beside(state, field, start, guide) else guide
    places = _usable(state.w, known.w.room, field, places, goal, size)
    boxed = movement.formation == "box"
    places = _match(
        _afoot_behind(state, rows, turn.of(state.places(rows) - start), movement.facing, size),
        places,
        movement.facing,
        boxed,
    )
    ahead, right = forward_and_right(places, movement.facing)
    frontage = np.ptp(right) + size
    price = state.rules.morale.failed_attack if task.nerve_cost is None else task.nerve_cost
    price *= bool(leaves and (state.w.men["in_file"][rows] == codes.FIGHTING).any())
    own_charge = task.order < 0 and movement.stance == codes.CHARGE
    plan = append(
        state.w,
        "move_plans",
        stance=movement.stance,
        field=field,
        follow=-1,
        heading=-1,
        x=start[0] * codes.STRIDE,
        y=start[1] * codes.STRIDE,
        tile_x=start[0],
        tile_y=start[1],
        way_x=start[0],
        way_y=start[1],
        goal_x=goal[0],
        goal_y=goal[1],
        moving=start != goal or turn.degrees != 0,
        pace=movement.pace,
        price=price,
        count=len(rows),
        frontage=int(frontage),
        fixed=movement.fixed,
        group=group.id,
        front_rank=round(ahead.max() / math.sqrt(1 + movement.facing % 2)),
        range=_shooting_range(state, in_hand) if movement.stance == codes.CHARGE else 0,
        keeps_front=boxed or movement.stance == codes.WITHDRAW,
        leaves=leaves * state.w.rules["conduct"]["leave"],
        spreads=leaves or own_charge or task.parent is not None or movement.wheel is not None,
        relieves=movement.relieves,
        size=size,
        ladders=ladders,
        **turn.plan_fields(places, movement.pace),
    )
    scout.plan, scout.bound_for = None if known.w is state.w else plan, wanted
    posts = outward_posts(places) if boxed else movement.facing
    brief(state, task, rows, plan, places, posts, holds_fire)
    return plan, goal


def _leaves_a_fight(
    state: BattleState, rows: Rows, movement: Movement, start: Point, goal: Point
) -> bool:
    """A withdrawal does, and so does any march away from those whom the men are fighting."""
    if movement.stance == codes.WITHDRAW:
        return True
    fronts = state.w.men["front"][rows[state.w.men["in_file"][rows] == codes.FIGHTING]]
    if (
        len(fronts) == 0
        or movement.wheel
        or distance(start, goal) <= state.rules.conduct.interval_m
    ):
        return False
    way = direction_of(goal[0] - start[0], goal[1] - start[1])
    # A charge to one side is only more of the same fight.
    onwards = (6, 7, 0, 1, 2) if movement.stance == codes.CHARGE else (7, 0, 1)
    return bool(np.isin((fronts - way) % 8, onwards).mean() < _FEW)


def _turn_for(
    group: Group, movement: Movement, standing: Offsets, places: Offsets, leaves: bool
) -> Turn:
    if leaves or movement.formation != group.formation or movement.formation in ("box", "wedge"):
        return Turn()
    return turn_on_the_way(standing, places, (movement.facing - group.facing) % 8 < 4)


def _shooting_range(state: BattleState, rows: Rows) -> int:
    """Where a body of archers halts. 0 for other men, and for those who throw as they close."""
    ranges = (
        state.w.weapons["range"][state.w.gear["item"][rows, codes.WEAPON]]
        * state.w.men["bowman"][rows]
    )
    usual = int(np.sort(ranges)[(len(ranges) - 1) // 2])
    share = state.rules.missile.close_share * state.w.now["bow_times"] / codes.WHOLE
    return round(usual * share) if usual > state.rules.march.rush_m else 0


def find_wanted_routes(state: BattleState) -> None:
    """A path field is dear, so one that may not be needed waits until a man is held up."""
    state.w.now["wanted"] = False
    for index in np.flatnonzero(state.w.move_plans["wanted"]).tolist():
        plan, rows = state.w.move_plans[index], np.flatnonzero(state.w.men["move_plan"] == index)
        plan["wanted"] = False
        standing = state.places(rows[state.states[rows] < codes.ROUTING])
        if len(standing):
            here, goal = (
                _whole(plan[[f"{name}_x", f"{name}_y"]].item()) for name in ("tile", "goal")
            )
            spread = int(max(np.abs(standing - here).max(), plan["frontage"] // 2))
            who = Traveller(int(plan["size"]), bool(plan["ladders"]))
            scout = scouting_of_group(state, int(plan["group"]))
            known = study_ground(state, scout, here, spread + state.rules.progress.scout_m)
            plan["field"] = find_route(state, known, here, goal, who, spread)[0]
            plan["direct"] = True


def outward_posts(places: Offsets) -> NDArray[np.int64]:
    """The way that each man in a box faces."""
    across, down = np.abs(places).T
    sideways, upright = np.where(places[:, 0] > 0, 2, 6), np.where(places[:, 1] > 0, 4, 0)
    corner = np.where(places[:, 0] > 0, 1 + upright // 2, 7 - upright // 2)
    return np.where(across > down, sideways, np.where(down > across, upright, corner))


def to_the_edge(state: BattleState, start: Point, direction: int) -> Point:
    ground, steps = state.setup.ground, (STEP_X[direction], STEP_Y[direction])
    room = zip(steps, start, (ground.width, ground.height), strict=True)
    tiles = min(length - 1 - at if step > 0 else at for step, at, length in room if step)
    return start[0] + steps[0] * tiles, start[1] + steps[1] * tiles


def _whole(place: np.ndarray | Point) -> Point:
    return round(float(place[0])), round(float(place[1]))


def _usual_size(state: BattleState, rows: Rows) -> int:
    """A few men on captured horses do not make the whole group open its ranks."""
    sizes = np.sort(state.w.men["size"][rows])
    return int(sizes[len(sizes) * 4 // 5])


def _depth(state: BattleState, group: Group, formation: Formation, count: int) -> int:
    if formation == "box":
        return max(int(state.rules.staff.box_ranks), math.isqrt(count) // 8)
    return usual_depth("column", count) if formation == "column" else group.depth


def _fit_on_map(state: BattleState, goal: Point, places: Offsets, size: int) -> Point:
    limits = np.array([state.setup.ground.width, state.setup.ground.height])
    least, most = -places.min(axis=0), limits - size - places.max(axis=0)
    return state.on_map(_whole(np.where(least <= most, np.clip(goal, least, most), goal)))


def _is_beside(state: BattleState, field: int, place: Point, guide: Point) -> bool:
    """Whether a place is on the same side of any obstacle as a man who stands near it."""
    apart = abs(place[0] - guide[0]) + abs(place[1] - guide[1])
    difference = abs(int(costs_at(state.w, field, *place)) - int(costs_at(state.w, field, *guide)))
    return difference <= 2 * STRAIGHT * apart


def _is_usable(
    w: World, room: np.ndarray, field: int, places: Offsets, goal: Point, size: int
) -> NDArray[np.bool_]:
    tiles = places + goal
    on_map = np.asarray(((tiles >= 0) & (tiles < room.shape[::-1])).all(axis=1))
    xs, ys = np.where(on_map[:, None], tiles, 0).T
    usable = on_map & (room[ys, xs] >= size)
    if field >= 0:
        usable &= costs_at(w, field, xs, ys) <= _DETOUR * STRAIGHT * (
            np.abs(places).max(axis=1) + 3
        )
    return usable


def _usable(
    w: World, room: np.ndarray, field: int, places: Offsets, goal: Point, size: int
) -> Offsets:
    """The places, with any that are in a wall or over a river moved to free ground near by."""
    good = _is_usable(w, room, field, places, goal, size)
    if good.all():
        return places
    wanted, reach = int((~good).sum()), 8
    while True:
        line = np.arange(-reach, reach + 1) * size
        spare = np.stack(np.meshgrid(line, line), axis=-1).reshape(-1, 2)
        spare = spare[_is_usable(w, room, field, spare, goal, size)]
        spare = spare[~np.isin(spare @ (1, 1 << 16), places[good] @ (1, 1 << 16))]
        if len(spare) >= wanted or reach * size > max(room.shape):
            break
        reach *= 2
    nearest = spare[np.argsort((spare**2).sum(axis=1), kind="stable")[:wanted]]
    moved = places.copy(order="F")
    moved[np.flatnonzero(~good)[: len(nearest)]] = nearest
    return moved


def _afoot_behind(
    state: BattleState, rows: Rows, standing: Offsets, facing: int, size: int
) -> Offsets:
    """Men who have lost their mounts are reckoned to stand far back, so they get the rear ranks."""
    afoot = (state.w.men["size"][rows] < size)[:, None]
    return standing - afoot * (np.ptp(standing) + 1) * np.array([STEP_X[facing], STEP_Y[facing]])


def _match(standing: Offsets, places: Offsets, facing: int, boxed: bool) -> Offsets:
    """A place for each man, such that neighbours stay neighbours and few paths cross."""
    if boxed:
        men, spots = _round_the_centre(standing), _round_the_centre(places)
    else:
        ahead, right = forward_and_right(places, facing)
        spots = _in_order(right, ahead)
        ahead, across = forward_and_right(standing, facing)
        by_file = _in_order(across, ahead)
        men = by_file[_in_order(right[spots], ahead[by_file])]
    matched = np.empty_like(places)
    matched[men] = places[spots]
    return matched


def _in_order(first: NDArray[np.int64], then: NDArray[np.int64]) -> Rows:
    """Sorts by two keys, made narrow because numpy then sorts them in linear time."""
    keys = [key - key.min() for key in (then, first)]
    return np.lexsort([key.astype(np.min_scalar_type(key.max())) for key in keys])


def _round_the_centre(offsets: Offsets) -> Rows:
    dx, dy = offsets.T
    length = np.maximum(1, np.abs(dx) + np.abs(dy))
    slope = (dx << 16) // length  # falls as the angle grows, through each half turn
    return np.lexsort((length, np.where(dy >= 0, -slope, (1 << 18) + slope)))
