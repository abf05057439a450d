"""Turns a march or a ride aside, when ground that was unknown comes into sight and bars its way."""

import numpy as np

from command.base.compass import Point
from command.battle.movement.known_map import knows_any, study_ground
from command.battle.movement.routes import (
    Traveller,
    find_riders_route,
    find_route,
    is_at_end_of_stage,
    is_cut_off,
)
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.staff_state import Scouting
from command.sim.staff import aim_rider, list_surprises
from command.sim.state.codes import STRIDE


def go_round_surprises(state: BattleState) -> None:
    """Nobody has to be told: the men see the same ground as their lieutenant."""
    for key, scout in state.staff.scouting.items():
        if scout.plan is None:
            continue
        if key < 0:
            _turn_rider(state, scout, -1 - key)
        else:
            _turn_group(state, scout, state.staff.groups[key])


def _is_barred(state: BattleState, scout: Scouting, at: Point, near: int, straight: bool) -> bool:
    tiles = np.zeros((sum(state.w.tile.shape), 2), np.int64)
    count = list_surprises(state.w, scout.plan or 0, *at, straight, tiles)
    return count > 0 and knows_any(state, scout, at, near, tiles[:count])


def _turn_rider(state: BattleState, scout: Scouting, row: int) -> None:
    w, here = state.w, state.place(row)
    plan = w.move_plans[scout.plan]
    if not state.is_on_field(row) or plan["follow"] >= 0:
        scout.plan = None
    elif is_at_end_of_stage(state, int(plan["field"]), here, scout.bound_for) or _is_barred(
        state, scout, here, state.rules.progress.scout_m, bool(plan["field"] < 0)
    ):
        known = study_ground(state, scout, here, state.rules.progress.scout_m)
        field, goal = find_riders_route(state, known, here, scout.bound_for)
        aim_rider(w, row, *goal, field)


def _turn_group(state: BattleState, scout: Scouting, group: Group) -> None:
    number, plan = group.move_plan, state.w.move_plans[group.move_plan]
    if scout.plan != number or not plan["moving"]:
        scout.plan = None
        return
    here, spread = (int(plan["tile_x"]), int(plan["tile_y"])), int(plan["frontage"])
    near = spread // 2 + state.rules.progress.scout_m
    if not _is_barred(state, scout, here, near, bool(plan["field"] < 0 or plan["direct"])):
        return
    before, who = state.goal_of(number), Traveller(int(plan["size"]), bool(plan["ladders"]))
    known = study_ground(state, scout, here, near)
    plan["field"], goal = find_route(state, known, here, scout.bound_for, who, spread)
    plan["goal_x"], plan["goal_y"], plan["direct"] = *goal, False
    plan["way_x"], plan["way_y"], plan["x"], plan["y"] = *here, here[0] * STRIDE, here[1] * STRIDE
    task = None if group.intent_task is None else state.staff.tasks[group.intent_task]
    if task is not None and task.goal == before:
        task.goal = group.intent_at = goal
        task.shortfall = shortfall(state, group, scout.bound_for)


def shortfall(state: BattleState, group: Group, wanted: Point) -> str | None:
    """Why a group's present movement will not get to a place, if it will not."""
    frontage, (x, y) = int(state.w.move_plans["frontage"][group.move_plan]), state.on_map(wanted)
    cut_off = is_cut_off(state, group.move_plan, wanted, frontage)
    return f"{group.name} can find no way to {x},{y}" if cut_off else None
