"""Rivers, grown upstream over the influence blur.

From its mouth a river is drawn towards high, wet ground. It keeps clear of hills while it is
still near the mouth, and other rivers and its own course push it away.
"""

import math

import numpy as np

from command.terrain.exact import mean
from command.terrain.grids import Field
from command.terrain.ground import Ground, Tile
from command.terrain.influence import FULL, Grid, ground_decay, spread
from command.terrain.making.land import CELL, Land, eased, level_for
from command.terrain.making.nature import relative_height
from command.terrain.making.shapes import Curve, normals, rounded, spaced, stroke

_TURNS = (0.0, -0.15, 0.15, -0.3, 0.3, -0.5, 0.5)  # radians that a course may turn in one cell
_WIDEST_BEND = 1.2  # radians from its general direction, so that it always gains ground
_LOOK_AHEAD = 1.5  # cells
_OWN_REACH = 6  # cells round the head in which a growing river's own influence is renewed


class Watershed:
    """The influences that steer the rivers of one map."""

    def __init__(self, land: Land) -> None:
        self.land = land
        stride = min(4, max(2, max(land.width, land.height) // 192 + 1))
        self.cell = stride * CELL
        self.threshold = land.rules.influence.threshold
        cells = Ground(land.sampled(), (land.heights * 10).astype(np.int16))
        self.decay = ground_decay(cells, stride, land.rules)
        high = relative_height(land)[::stride, ::stride]
        springs = high + 0.2 * land.noise(120, 1)[::stride, ::stride]
        self.springs = self._influence_of_highest(springs, 0.04)
        self.hills = self._influence_of_highest(high, 0.15)
        self.courses = np.zeros(high.shape, np.int64)
        self.rivers = np.zeros(high.shape, np.int64)

    def _influence_of_highest(self, field: Field, share: float) -> Grid:
        return spread((field > level_for(field, share)) * FULL, self.decay, self.threshold)

    def grow(self, mouth: tuple[float, float], inland: float, length: float, lane: float) -> Curve:
        """A course that ends off the map or after `length` metres.

        `inland` is its general direction in radians from east towards south. It seldom strays
        more than `lane` metres to either side of that line.
        """
        steps = max(2, int(length / self.cell))
        whims = self.land.wander(steps, 210 * self.land.scale / self.cell)
        whims *= np.minimum(np.arange(steps) / 4, 1)  # it leaves its mouth straight
        points, heading = [mouth], inland
        for step in range(steps):
            near_mouth = max(0.0, 1 - step * self.cell / (200 * self.land.scale))
            scores = {}
            for turn in _TURNS:
                if abs(bend := heading + turn - inland) <= _WIDEST_BEND:
                    x, y = _moved(points[-1], heading + turn, self.cell * _LOOK_AHEAD)
                    aside = (y - mouth[1]) * math.cos(inland) - (x - mouth[0]) * math.sin(inland)
                    whim = math.cos(bend - 2 * whims[step]) - 0.6 * (aside / lane) ** 4
                    scores[heading + turn] = self._score(x, y, near_mouth) + whim
            heading = max(scores, key=scores.__getitem__)
            self._claim(*points[-1])
            points.append(_moved(points[-1], heading, self.cell))
            if step > 1 and not self._near_map(*points[-1]):
                break
        self.rivers = spread(self.courses, self.decay, self.threshold, _OWN_REACH, self.rivers)
        return rounded(spaced(np.array(points), 4), 5)

    def _score(self, x: float, y: float, near_mouth: float) -> float:
        at = self._cell_of(x, y)
        repulsion = near_mouth * self.hills[at] + self.rivers[at]
        return float(self.springs[at] - 2 * repulsion) / FULL

    def _claim(self, x: float, y: float) -> None:
        row, column = self._cell_of(x, y)
        self.courses[row, column] = FULL
        near = tuple(slice(max(0, at - _OWN_REACH), at + _OWN_REACH + 1) for at in (row, column))
        felt = spread(self.courses[near], self.decay[near], self.threshold, 2, self.rivers[near])
        self.rivers[near] = np.maximum(self.rivers[near], felt)

    def _cell_of(self, x: float, y: float) -> tuple[int, int]:
        rows, columns = self.decay.shape
        row, column = int(y // self.cell), int(x // self.cell)
        return min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)

    def _near_map(self, x: float, y: float) -> bool:
        margin = self.cell
        return -margin < x < self.land.width + margin and -margin < y < self.land.height + margin


def _moved(start: tuple[float, float], heading: float, metres: float) -> tuple[float, float]:
    return start[0] + metres * math.cos(heading), start[1] + metres * math.sin(heading)


def course_across(shed: Watershed, share: float) -> Curve:
    """A course between the north and south edges, near this share of the width."""
    land = shed.land
    x = land.width * share
    southern_mouth = mean(land.heights[-1]) < mean(land.heights[0])
    mouth = (x, land.height + 4.0) if southern_mouth else (x, -4.0)
    inland = -math.pi / 2 if southern_mouth else math.pi / 2
    return shed.grow(mouth, inland, 4 * land.height, min(0.11 * land.width, 150))


def tributary(shed: Watershed, river: Curve, side: int) -> Curve:
    """A course that joins a river from the east (side 1) or the west (-1)."""
    land = shed.land
    index = int(len(river) * land.between(0.15, 0.8))
    x, y = river[index]
    dx, dy = normals(river)[index]
    dx, dy = (dx, dy) if dx * side > 0 else (-dx, -dy)
    inland = math.atan2(dy, dx + side)  # halfway between square to the river and due east or west
    return shed.grow((x, y), inland, land.between(130, 260) * land.scale, 40 * land.scale)


def dig_river(land: Land, course: Curve) -> float:
    """Deep water on a level valley floor. Returns the most that it is wide."""
    usual = min(land.plan.river_width_m * land.scale, land.width / 5)
    taper = np.linspace(1.15, 0.85, len(course))
    widths = np.maximum(4, usual * (taper + 0.3 * land.wander(len(course), 22)))
    land.heights *= eased(1.15 * (1 - land.nearness(course[::2], usual + 75 * land.scale)) - 0.1)
    banks = widths + 10 * land.scale * land.wander(len(course), 17)
    land.paint(stroke(course, np.maximum(banks, 1)), Tile.MUD, (Tile.GRASS,))
    land.paint(stroke(course, widths), Tile.WATER)
    return float(widths.max())


def dig_brook(land: Land, course: Curve) -> None:
    """A stream that can be forded anywhere, and dwindles upstream."""
    ripple = land.wander(len(course), 9) * np.minimum(np.arange(len(course)), 3)
    course = course + normals(course) * ripple[:, None]
    land.heights *= 1 - 0.4 * eased(land.nearness(course[::2], 40 * land.scale))
    widths = np.linspace(2 + 3 * land.scale, 2, len(course))
    land.paint(stroke(course, widths), Tile.FORD, (Tile.GRASS, Tile.FOREST, Tile.MUD))


def crossing(land: Land, course: Curve, share: float, span: float) -> Curve:
    """The west and east ends of a line over a river, at a share of its way down the map."""
    across = normals(course)
    # Straight reaches that run north and south make the shortest crossings.
    unfit = np.abs(course[:, 1] / land.height - share) + 0.08 * np.abs(across[:, 1])
    index = int(unfit.argmin())
    eastward = across[index] * math.copysign(span / 2 + 9, across[index, 0])
    return np.array([course[index] - eastward, course[index] + eastward])


def make_ford(land: Land, ends: Curve) -> None:
    width = min(max(9, land.plan.ford_width_m * land.scale * land.between(0.7, 1.3)), land.height)
    line = spaced(ends, 3)
    flare = 1 + 0.35 * np.linspace(-1, 1, len(line)) ** 2
    land.paint(stroke(line, width * flare), Tile.FORD, (Tile.WATER,))
