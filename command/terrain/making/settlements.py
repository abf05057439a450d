"""Houses along streets: farms, hamlets and villages."""

import numpy as np

from command.terrain.ground import Tile
from command.terrain.making.land import Land
from command.terrain.making.shapes import Curve, block, disc, normals, spaced
from command.terrain.needs import Box

_BUILDABLE = (Tile.GRASS, Tile.CROPS, Tile.FOREST, Tile.DITCH)
_GROWTH = (Tile.CROPS, Tile.FOREST, Tile.DITCH)


def line_street(land: Land, street: Curve, centre: Curve, reach: float) -> None:
    """Houses on both sides of a street, thinning out until `reach` metres from a centre."""
    street = spaced(street, 3)
    remoteness = np.hypot(*(street - centre).T) / reach
    across = normals(street)
    for index in np.flatnonzero(remoteness < 1):
        for side in (-1, 1):
            if land.chance(1.1 - remoteness[index] ** 1.5):
                _homestead(land, street[index], across[index] * side)


def _homestead(land: Land, door: Curve, outward: Curve) -> None:
    """A house that stands back from its street, perhaps with a garden behind it."""
    size = max(0.6, land.scale)
    sides = np.array([land.between(8, 14), land.between(5, 8)]) * size
    if (abs(outward[0]) > abs(outward[1])) != land.chance(0.25):
        sides = sides[::-1]
    depth = float(np.abs(outward) @ sides)
    middle = door + outward * (depth / 2 + land.between(5, 7))
    house = _box_at(middle, sides)
    if not land.holds_only(house, _BUILDABLE, margin=2):
        return
    land.paint(block(house, 3), Tile.GRASS, _GROWTH)
    land.build(house)
    plot = np.array([land.between(8, 13), land.between(8, 13)]) * size
    garden = _box_at(middle + outward * (depth / 2 + np.abs(outward) @ plot / 2 + 3), plot)
    if land.chance(0.6) and land.holds_only(garden, _BUILDABLE, margin=1):
        land.paint(block(garden, 1), Tile.FOREST if land.chance(0.6) else Tile.GRASS)
        land.paint(block(garden), Tile.CROPS)


def _box_at(middle: Curve, sides: Curve) -> Box:
    left, top = (round(value) for value in middle - sides / 2)
    return left, top, left + round(sides[0]) - 1, top + round(sides[1]) - 1


def farmstead(land: Land, road: Curve, least: float, most: float) -> None:
    """A few buildings between two shares of the way along a road."""
    place = road[int((len(road) - 1) * land.between(least, most))]
    reach = land.between(16, 30) * land.scale
    land.paint(disc(place[0], place[1], reach + 6), Tile.GRASS, (Tile.CROPS,))
    line_street(land, road, place, reach)


def market_place(land: Land, centre: Curve) -> None:
    """A paved square with a well, and a church in a walled yard where there is room beside it."""
    half = np.array([land.between(14, 20), land.between(11, 16)]) * land.scale
    land.paint(block(_box_at(centre, 2 * half)), Tile.ROAD, _BUILDABLE)
    if land.scale < 0.4:
        return
    land.build(_box_at(centre + half * 0.5, np.array([2, 2])))
    sides = np.array([40, 28]) * max(0.6, land.scale)
    first = land.between(0, 7)
    for distance in (1.1, 1.4, 1.8, 2.3):
        for angle in first + np.arange(20) * np.pi / 10:
            middle = centre + (half + sides / 2) * distance * [np.cos(angle), np.sin(angle)]
            if land.holds_only(_box_at(middle, sides), _BUILDABLE, margin=1):
                _church(land, middle, sides)
                return


def _church(land: Land, middle: Curve, sides: Curve) -> None:
    yard = left, top, right, bottom = _box_at(middle, sides)
    land.paint(block(yard), Tile.WALL)
    land.paint(block(yard, -1), Tile.GRASS)
    x, y = (round(value) for value in middle)
    land.paint(block((x - 3, top, x + 2, bottom)), Tile.ROAD)
    land.paint(block((left, y - 2, x, y + 2)), Tile.ROAD)
    land.build(_box_at(middle, sides * [0.55, 0.28]))
    land.build(_box_at(middle + sides * [0.1, 0], sides * [0.16, 0.52]))
    land.paint(disc(right - 4, bottom - 4, 2.5), Tile.FOREST, (Tile.GRASS,))


def pond(land: Land, centre: Curve, reach: float) -> None:
    """A pond with trodden banks, on the first open grass found within reach of a centre."""
    radius = land.between(5, 8) * max(0.5, land.scale)
    for _ in range(12):
        middle = centre + land.random.uniform(-reach, reach, 2)
        if land.holds_only(_box_at(middle, np.full(2, radius * 3)), (Tile.GRASS, Tile.CROPS)):
            lobes = middle + land.random.uniform(-radius / 2, radius / 2, (3, 2))
            for tile, bank in ((Tile.MUD, 2), (Tile.WATER, 0)):
                for x, y in lobes:
                    land.paint(disc(x, y, radius * 0.75 + bank), tile)
            return
