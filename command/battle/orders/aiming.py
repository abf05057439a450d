"""Where a lieutenant points a charge, from what he sees and hears."""

import math
from typing import Any

import numpy as np

from command.base.compass import Point, ahead, direction_of, distance
from command.battle.belief.reports import centre
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.terrain.ground import Tile

_BARRIERS = (Tile.WALL, Tile.GATE, Tile.WATER)  # and not merely a house or a rock
_CORNERS = 0.3

Course = tuple[float, float]  # a vector of length 1


def gap(one: Any, other: Any) -> float:
    """Metres between the boxes round two groups."""
    across = max(0, one.left - other.right, other.left - one.right)
    return math.hypot(across, max(0, one.top - other.bottom, other.top - one.bottom))


def standing_enemies(state: BattleState, group: Group, seen: Tallies) -> Tallies:
    side = state.side_of(group.id)
    return {n: e for n, e in seen.items() if state.side_of(n) != side and 2 * e.routing < e.count}


def course_between(start: Point, end: Point) -> Course:
    metres = max(1.0, distance(start, end))
    return (end[0] - start[0]) / metres, (end[1] - start[1]) / metres


def _half_width(tally: Any, course: Course) -> float:
    """Across a course. On a slant the corners of the box stick out, so less of it counts."""
    across, down = abs(course[1]), abs(course[0])
    box = (tally.right - tally.left) * across + (tally.bottom - tally.top) * down
    return float(box * (1 - _CORNERS * across * down) / 2)


def lies_ahead(own: Any, enemy: Any, course: Course) -> bool:
    """Whether a group that keeps to a course will meet an enemy with a good part of its front."""
    (x, y), (to_x, to_y) = centre(own), centre(enemy)
    ahead = (to_x - x) * course[0] + (to_y - y) * course[1]
    aside = abs((to_y - y) * course[0] - (to_x - x) * course[1])
    return ahead > 0 and aside <= max(_half_width(own, course), _half_width(enemy, course)) + 2


def choose_enemy(state: BattleState, own: Any, enemies: list[Any], course: Course) -> Any:
    """The nearest; but men do not turn from an enemy ahead for one who is only a little nearer."""
    rules = state.rules.assault

    def remoteness(enemy: Any) -> float:
        metres = gap(own, enemy)
        if lies_ahead(own, enemy, course):
            return metres
        return float(metres * rules.aside_times + rules.aside_m)

    return min(enemies, key=remoteness)


def point_of_attack(own: Any, enemy: Any) -> Point:
    """The nearest part of an enemy that is wide enough for the group, or else his middle."""
    (x, y), (middle_x, middle_y) = centre(own), centre(enemy)
    course = course_between((0, 0), (enemy.facing_x, enemy.facing_y))
    room = max(0.0, _half_width(enemy, course) - _half_width(own, course))
    aside = min(room, max(-room, (y - middle_y) * course[0] - (x - middle_x) * course[1]))
    return round(middle_x - aside * course[1]), round(middle_y + aside * course[0])


def is_walled_off(state: BattleState, here: Point, there: Point) -> bool:
    if not state.w.now["rugged"]:
        return False
    xs, ys = np.linspace(here, there, round(2 * distance(here, there)) + 2).round().astype(int).T
    return bool(np.isin(state.w.tile[ys, xs], _BARRIERS).any())


def enemy_heard_of(state: BattleState, group: Group) -> Point | None:
    """Where the men round the lieutenant think that the nearest standing enemy is."""
    index = state.w.men["cluster"][group.leader]
    if index < 0 or (direction := state.w.clusters["nearest"][index]) < 0:
        return None
    cue = state.w.cues[index, direction]
    return None if cue["routing"] or cue["count"] <= 1 else (int(cue["x"]), int(cue["y"]))


def is_barred(state: BattleState, group: Group, seen: Tallies, goal: Point) -> bool:
    """Whether an enemy is close across the group's front, so that it cannot slant off to a goal."""
    own = seen.get(group.id)
    if own is None:
        return False
    here, front = centre(own), course_between((0, 0), ahead((0, 0), group.facing, 100))
    if (goal[0] - here[0]) * front[0] + (goal[1] - here[1]) * front[1] <= 0:
        return False
    near = [
        e
        for e in standing_enemies(state, group, seen).values()
        if gap(own, e) <= state.rules.conduct.seek_m
    ]
    return any(
        lies_ahead(own, enemy, front) and not is_walled_off(state, here, centre(enemy))
        for enemy in near
    ) or _faces_enemy(state, group)


def _faces_enemy(state: BattleState, group: Group) -> bool:
    """In dust or a crowd he may see little, but the men round him know what is ahead."""
    heard, here = enemy_heard_of(state, group), state.place(group.leader)
    if heard is None or distance(here, heard) > state.rules.conduct.seek_m:
        return False
    way = direction_of(heard[0] - here[0], heard[1] - here[1])
    return way == group.facing and not is_walled_off(state, here, heard)


def opening_aim(state: BattleState, group: Group, seen: Tallies, course: Course) -> Point | None:
    """For a charge that names no place: where to go, or None for straight ahead."""
    own, enemies = seen.get(group.id), standing_enemies(state, group, seen)
    if own is None or own.fighting or not enemies:
        return None
    enemy = choose_enemy(state, own, list(enemies.values()), course)
    aim = point_of_attack(own, enemy)
    aim = state.on_map(aim)
    straight = lies_ahead(own, enemy, course) and not is_walled_off(state, centre(own), aim)
    return None if straight else aim
