"""The land under the map: heights, woods and rivers. It is made again from the seed to be drawn."""

from dataclasses import dataclass

import numpy as np

from command.campaign.worldmap.world import COLUMNS, ROWS
from command.rules.rules import Rules
from command.terrain.grids import Field, Mask
from command.terrain.making.land import CELL, Land, level_for
from command.terrain.making.rivers import Watershed, course_across
from command.terrain.making.shapes import Curve, spaced

FINE = 4  # samples of the land along one cell of the borders' grid
HILLS, MOUNTAINS = 0.72, 0.93  # on the scale of `heights`
WOODS = 0.55
_RIVERS = (0.24, 0.52, 0.77)  # where each crosses the map, as a share of its width


@dataclass(frozen=True)
class Country:
    heights: Field  # the share of the land that lies lower
    trees: Field
    rivers: list[Curve]  # in cells

    def ground_at(self, x: float, y: float) -> str:
        at = int(y * FINE), int(x * FINE)
        if min(np.hypot(*(river - (x, y)).T).min() for river in self.rivers) < 1.3:
            return "river"
        if self.heights[at] > HILLS:
            return "pass" if self.heights[at] > (HILLS + MOUNTAINS) / 2 else "hills"
        return "forest" if self.trees[at] > WOODS else "fields"

    def higher_than(self, level: float) -> Mask:
        return self.heights[FINE // 2 :: FINE, FINE // 2 :: FINE] > level


def make_country(seed: int, rules: Rules) -> Country:
    # The battlefields' own makers do the work, on a field that stands for the whole country.
    land = Land(COLUMNS * FINE * CELL, ROWS * FINE * CELL, [seed % 2**64, *b"country"], rules)
    rim = 5 * (land.ys / land.height - 0.5) ** 2 + 0.6 * land.xs / land.width
    relief = land.noise(85) + rim
    land.heights = 8 * np.maximum(0, relief - level_for(relief, 0.5))
    shed = Watershed(land)
    courses = [course_across(shed, share + land.between(-0.05, 0.05)) for share in _RIVERS]
    for course in courses:
        relief -= 2.2 * land.nearness(spaced(course, 12), 45) ** 2
    heights = relief.ravel().argsort(kind="stable").argsort().reshape(relief.shape) / relief.size
    return Country(heights, land.noise(60), [course / (FINE * CELL) for course in courses])


def crossed_by(curves: list[Curve]) -> Mask:
    """The cells of the borders' grid through which any of these lines run."""
    mask = np.zeros((ROWS, COLUMNS), bool)
    for curve in curves:
        xs, ys = np.floor(spaced(curve, 0.5)).astype(int).T
        within = (xs >= 0) & (xs < COLUMNS) & (ys >= 0) & (ys < ROWS)
        mask[ys[within], xs[within]] = True
    return mask
