"""Distances and directions between groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from command.base.compass import STEP_X, STEP_Y, Point, direction_of, distance
from command.general.estimates.unit import Unit
from command.knowledge.view import Box

CONTACT = 12  # metres between groups that are fighting each other, allowing for rough reports


@dataclass(frozen=True)
class Frame:
    """Measures the field from a place, ahead and to the right of someone facing a compass point."""

    origin: Point
    facing: int

    @property
    def _forward(self) -> tuple[float, float]:
        length = math.sqrt(2) if self.facing % 2 else 1
        return STEP_X[self.facing] / length, STEP_Y[self.facing] / length

    def place(self, ahead: float, right: float) -> Point:
        (x, y), (fx, fy) = self.origin, self._forward
        return x + round(ahead * fx - right * fy), y + round(ahead * fy + right * fx)

    def ahead(self, point: Point) -> float:
        fx, fy = self._forward
        return (point[0] - self.origin[0]) * fx + (point[1] - self.origin[1]) * fy

    def right(self, point: Point) -> float:
        fx, fy = self._forward
        return (point[1] - self.origin[1]) * fx - (point[0] - self.origin[0]) * fy

    def half_width(self, box: Box) -> float:
        fx, fy = self._forward
        return max((box[2] - box[0]) * abs(fy), (box[3] - box[1]) * abs(fx)) / 2


def bearing(start: Point, end: Point) -> int:
    return direction_of(end[0] - start[0], end[1] - start[1])


def towards(start: Point, end: Point, metres: float) -> Point:
    """The point `metres` along the way from `start` to `end`. Negative goes away from `end`."""
    share = metres / max(distance(start, end), 1)
    dx, dy = (end[0] - start[0]) * share, (end[1] - start[1]) * share
    return start[0] + round(dx), start[1] + round(dy)


def gap(a: Box, b: Box) -> float:
    """Metres of open ground between two boxes."""
    return math.hypot(max(a[0] - b[2], b[0] - a[2], 0), max(a[1] - b[3], b[1] - a[3], 0))


def gap_to(box: Box, point: Point) -> float:
    return gap(box, (*point, *point))


def crosses(box: Box, start: Point, end: Point, margin: float = 0) -> bool:
    """Whether the straight way between two places passes within `margin` of a box."""
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        low, high = box[axis] - margin - start[axis], box[axis + 2] + margin - start[axis]
        if run := end[axis] - start[axis]:
            near, far = sorted((low / run, high / run))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low <= 0 <= high:
            return False
    return enters <= leaves


def nearest(others: Sequence[Unit], unit: Unit) -> Unit:
    return min(others, key=lambda other: gap(other.bounds, unit.bounds))


def centre(units: Sequence[Unit]) -> Point:
    men = sum(max(1, unit.count) for unit in units)
    x = sum(unit.at[0] * max(1, unit.count) for unit in units)
    y = sum(unit.at[1] * max(1, unit.count) for unit in units)
    return round(x / men), round(y / men)


def side_struck(box: Box, facing: int | None, source: Point) -> Literal["front", "flank", "rear"]:
    """Which side of a body of men someone coming from `source` would strike."""
    if facing is None:
        return "front"
    frame = Frame(((box[0] + box[2]) // 2, (box[1] + box[3]) // 2), facing)
    ahead, beyond = frame.ahead(source), abs(frame.right(source)) - frame.half_width(box)
    if beyond > abs(ahead):
        return "flank"
    return "front" if ahead >= 0 else "rear"


def flank_point(enemy: Unit, start: Point, clearance: float) -> Point:
    """A place off the enemy's nearer flank, a little to his rear."""
    frame = Frame(enemy.at, bearing(enemy.at, start) if enemy.facing is None else enemy.facing)
    reach = frame.half_width(enemy.bounds) + clearance
    return frame.place(-10, math.copysign(reach, frame.right(start)))


def same_way(one: int, other: int) -> bool:
    """Whether two directions are within an eighth of a turn."""
    return (one - other) % 8 in (0, 1, 7)
