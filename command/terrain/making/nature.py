"""Hills, woods, bogs and mountains."""

import numpy as np

from command.terrain.exact import mean, precisely
from command.terrain.grids import Field, softened
from command.terrain.ground import Tile
from command.terrain.making.land import Land, eased, level_for
from command.terrain.making.shapes import Curve, spaced, stroke

_OPEN = (Tile.GRASS,)


def raise_hills(land: Land, share: float, size: float = 130) -> None:
    """Ridges and knolls above level bottoms, the highest about `share` of the rule's height."""
    ridges = 1 - np.sqrt(land.noise(size * 1.5, 1) ** 2 + 0.06)
    relief = land.noise(size, 1) + 1.5 * ridges + 0.12 * land.noise(size / 3, 2)
    relief += 1.2 * land.middle(0.3) - 4 * (land.ys / land.height - 0.5) ** 2  # worth fighting for
    relief = _softplus(3 * (relief - level_for(relief, 0.55)))
    top = land.plan.hill_high * share * land.scale * land.between(0.8, 1)
    land.heights += softened(relief, 2) * (top / float(relief.max()))


def _softplus(field: Field) -> Field:
    """Near 0 where the field is below 0, and near the field where it is above."""
    return np.maximum(field, 0) + precisely(np.log1p, precisely(np.exp, -np.abs(field)))


def plant_woods(land: Land, share: float, size: float = 70, liking: Field | float = 0) -> None:
    """Woods with frayed edges on `share` of the land, most of all where `liking` is high."""
    if share > 0:
        cover = land.noise(size, 4) + liking
        land.paint(land.above(cover, level_for(cover, share), 0.22), Tile.FOREST, _OPEN)


def scatter_trees(land: Land, hectare: float) -> None:
    """Lone trees, about this many to a hectare, in loose drifts."""
    odds = precisely(np.exp, 1.2 * land.noise(60, 1))
    rows, columns = np.nonzero(land.random.random(odds.shape) < odds * hectare / 1250)
    trunks = np.zeros(land.tiles.shape, bool)
    ys, xs = (at * 4 + land.random.integers(0, 3, len(at)) for at in (rows, columns))
    for dy, dx in ((0, 0), (0, 1), (1, 0), (1, 1)):
        trunks[np.minimum(ys + dy, land.height - 1), np.minimum(xs + dx, land.width - 1)] = True
    land.paint(trunks, Tile.FOREST, _OPEN)


def steepness(land: Land) -> Field:
    """The slope of each cell, where the map's mean is 1."""
    slopes = precisely(np.hypot, *np.gradient(land.heights))
    return slopes / max(float(mean(slopes)), 1e-6)


def relative_height(land: Land) -> Field:
    """The height of each cell, from 0 at the lowest to 1 at the highest."""
    return (land.heights - land.heights.min()) / max(float(np.ptp(land.heights)), 1e-6)


def bare_rocks(land: Land, share: float, liking: Field) -> None:
    stone = land.noise(16, 2) + liking
    land.paint(land.above(stone, level_for(stone, share)), Tile.ROCK, (Tile.GRASS, Tile.FOREST))


def soak_hollows(land: Land, share: float) -> None:
    damp = 0.6 * land.noise(45, 3) - 9 * relative_height(land)
    land.paint(land.above(damp, level_for(damp, share), 0.15), Tile.MUD, _OPEN)


def flood(land: Land) -> Field:
    """A belt of mud, shallows and pools round dry islands. Returns how wet each cell is."""
    wet = land.noise(34, 3) + 0.5 * land.noise(110, 1) + 2.6 * land.middle(0.2)
    share = land.plan.marsh_share
    shore = level_for(wet, share)
    land.heights *= eased((shore - softened(wet, 4)) / 4 + 0.1)
    if share > 0:
        land.paint(land.above(wet, shore, 0.35), Tile.MUD)
        pools = np.minimum(wet - shore, 1.2) + 0.7 * land.noise(17, 2)
        pools = np.minimum(pools, 3 * (wet - shore))
        land.paint(land.above(pools, level_for(pools, share * 0.45), 0.1), Tile.FORD)
        land.paint(land.above(pools, level_for(pools, share * 0.27)), Tile.WATER)
        tussocks = land.noise(9, 1) - 0.5 * (wet - shore)
        land.paint(land.above(tussocks, 0.5, 0.4), Tile.GRASS, (Tile.MUD,))
    return wet - shore


def raise_mountains(land: Land) -> Field:
    """An unbroken range from north to south. Returns each cell's depth in it: 0 at its foot."""
    rows = land.ys.size
    spine = land.width * (0.5 + 0.06 * land.wander(rows, 110 * land.scale))[:, None]
    half = min(land.width * 0.13, 160) * (1 + 0.3 * land.wander(rows, 60 * land.scale))[:, None]
    across = (np.abs(land.xs - spine) / half).astype(np.float32)
    spurs = land.noise(48, 4)
    depth = 1 - across + 0.24 * np.maximum(spurs, -2.2)
    land.paint(land.above(depth, 0, 0.03), Tile.ROCK)
    land.heights += land.plan.hill_high * land.scale * 0.6 * eased(softened(depth, 6) / 2 + 0.8)
    peaks = 1 - 0.3 * np.abs(land.noise(50, 3))
    land.crags = land.plan.crag_high * land.scale * peaks * np.clip(0.35 + 0.6 * depth, 0.1, 1)
    return depth


def cut_defile(land: Land, y: float, width: float) -> Curve:
    """A winding way through the rock, narrowest in the middle. Returns its line, west to east."""
    slant = land.between(-0.15, 0.15) * min(land.height, land.width, 500)
    line = spaced(np.array([[0, y - slant], [land.width, y + slant]]), 4)
    line[:, 1] += 26 * land.scale * land.wander(len(line), 45 * land.scale)
    line[:, 1] = np.clip(line[:, 1], 6, land.height - 7)
    mouths = np.minimum((np.abs(line[:, 0] / land.width - 0.5) / 0.14) ** 2, 2)
    widths = width * (1 + 0.7 * mouths + 0.3 * land.wander(len(line), 9))
    land.paint(stroke(line, np.clip(widths, 8, land.height)), Tile.GRASS, (Tile.ROCK,))
    return line
