"""A patchwork of crops, pasture, plough and orchards, between hedges and ditches."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw

from command.terrain.grids import Field
from command.terrain.ground import Tile
from command.terrain.making.land import CELL, Land

Corners = tuple[complex, complex, complex, complex]  # x + yj, in order round a parcel

_ORCHARD = 255  # stands for a parcel until its trees are planted
_USES = (Tile.CROPS, Tile.GRASS, Tile.MUD, Tile.FOREST, _ORCHARD)
_USE_ODDS = np.cumsum((0.42, 0.43, 0.06, 0.04, 0.05))
_GATEWAY = 8  # metres left open in each hedge
_HEADLAND = 2  # metres of grass round each crop


def lay_fields(land: Land, farmed: Field, size: float = 1) -> None:
    """Parcels on the grass, wherever `farmed` is above zero at their middles."""
    sketch = Image.new("L", (land.width, land.height), int(Tile.GRASS))
    pen = ImageDraw.Draw(sketch)
    side = max(12, land.plan.parcel_m * land.scale * size)
    parcels = [
        parcel
        for parcel in _divide(land, _covering_square(land), side)
        if _wanted(land, parcel, farmed)
    ]
    for parcel in parcels:
        use = _USES[int(np.searchsorted(_USE_ODDS[:-1], land.random.random()))]
        pen.polygon(_pairs(*parcel), int(use))
        pen.line(_pairs(*parcel, parcel[0]), int(Tile.GRASS), 2 * _HEADLAND)
    for parcel in parcels:
        # Its neighbours draw the other two sides.
        _draw_boundary(land, pen, parcel[0], parcel[1])
        _draw_boundary(land, pen, parcel[0], parcel[3])
    tiles = np.array(sketch)
    trees = (np.arange(land.height) % 5 < 2)[:, None] & (np.arange(land.width) % 5 < 2)
    orchards = tiles == _ORCHARD
    tiles[orchards] = Tile.GRASS
    tiles[orchards & trees] = Tile.FOREST
    np.copyto(land.tiles, tiles, where=land.tiles == int(Tile.GRASS))


def _covering_square(land: Land) -> Corners:
    """A tilted square that covers the map."""
    centre = complex(land.width, land.height) / 2
    tilt = land.between(-0.4, 0.4)
    arm = complex(math.cos(tilt), math.sin(tilt)) * abs(centre) * (-1 - 1j)
    return centre + arm, centre + arm * 1j, centre - arm, centre - arm * 1j


def _divide(land: Land, corners: Corners, side: float) -> Iterator[Corners]:
    a, b, c, d = corners
    across, down = abs(b - a + c - d) / 2, abs(d - a + c - b) / 2
    longest, middle = max(across, down), sum(corners) / 4
    if not (-longest < middle.real < land.width + longest):
        return
    if not (-longest < middle.imag < land.height + longest):
        return
    if longest < side * land.between(0.9, 1.7):
        yield corners
        return
    first = land.between(0.35, 0.65)
    second = first + land.between(-0.07, 0.07)
    if across > down:
        p, q = a + (b - a) * first, d + (c - d) * second
        halves = (a, p, q, d), (p, b, c, q)
    else:
        p, q = a + (d - a) * first, b + (c - b) * second
        halves = (a, b, q, p), (p, q, c, d)
    for half in halves:
        yield from _divide(land, half, side)


def _wanted(land: Land, parcel: Corners, farmed: Field) -> bool:
    middle = sum(parcel) / 4 / CELL
    row = min(max(int(middle.imag), 0), farmed.shape[0] - 1)
    column = min(max(int(middle.real), 0), farmed.shape[1] - 1)
    return bool(farmed[row, column] > 0)


def _draw_boundary(land: Land, pen: ImageDraw.ImageDraw, start: complex, end: complex) -> None:
    """A hedge, a ditch or nothing along one side, with a gateway in it."""
    hedged = land.chance(land.plan.hedge_chance)
    if not hedged and land.chance(0.75):
        return
    tile = int(Tile.FOREST if hedged else Tile.DITCH)
    gate = start + (end - start) * land.between(0.2, 0.8)
    half_gap = (end - start) / max(abs(end - start), 1) * _GATEWAY * land.scale / 2
    pen.line(_pairs(start, gate - half_gap), tile, 2)
    pen.line(_pairs(gate + half_gap, end), tile, 2)
    for _ in range(int(abs(end - start) * land.between(0, 0.06)) if hedged else 0):
        tree = start + (end - start) * land.random.random()
        crown = (1 + 1j) * land.between(1.5, 3)
        pen.ellipse(_pairs(tree - crown, tree + crown), tile)


def _pairs(*points: complex) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]
