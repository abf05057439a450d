"""Reads the ground: room to stand, cover, heights, crossings and gates."""

import numpy as np

from command.base.compass import Point, ahead, distance
from command.terrain.ground import IMPASSABLE, Ground, Tile

MARGIN = 12  # metres that officers keep from the edge of the field


def on_field(ground: Ground, point: Point, margin: int = 0) -> Point:
    margin = min(margin, ground.width // 4, ground.height // 4)
    x = max(margin, min(ground.width - 1 - margin, point[0]))
    return x, max(margin, min(ground.height - 1 - margin, point[1]))


def tile_at(ground: Ground, point: Point) -> int:
    x, y = on_field(ground, point)
    return int(ground.tiles[y, x])


def height_at(ground: Ground, point: Point) -> float:
    x, y = on_field(ground, point)
    return int(ground.elevation[y, x]) / 10


def standing_room(ground: Ground, point: Point) -> Point:
    """The place, or one near it, that is on the field and not known to be impassable."""
    point = on_field(ground, point, MARGIN)
    if tile_at(ground, point) not in IMPASSABLE:
        return point
    for metres in (4, 8, 16, 32, 64):
        for direction in range(8):
            near = on_field(ground, ahead(point, direction, metres), MARGIN)
            if tile_at(ground, near) not in IMPASSABLE:
                return near
    return point


def places_of(ground: Ground, kinds: tuple[Tile, ...], near: Point, reach: int) -> list[Point]:
    """Every other tile of some kinds within a square, nearest first."""
    left, top = max(0, near[0] - reach), max(0, near[1] - reach)
    window = ground.tiles[top : near[1] + reach : 2, left : near[0] + reach : 2]
    wanted = np.zeros(256, np.bool_)
    wanted[list(kinds)] = True
    ys, xs = np.nonzero(wanted[window])
    xs, ys = xs * 2 + left, ys * 2 + top
    order = np.argsort((xs - near[0]) ** 2 + (ys - near[1]) ** 2, kind="stable")[:400]
    return list(zip(xs[order].tolist(), ys[order].tolist(), strict=True))


def nearest_cover(ground: Ground, near: Point, reach: int) -> Point | None:
    """The nearest place with forest all round it."""
    step = 8
    left, top = max(0, near[0] - reach), max(0, near[1] - reach)
    wood = ground.tiles[top : near[1] + reach : step, left : near[0] + reach : step] == Tile.FOREST
    deep = wood[1:-1, 1:-1] & wood[:-2, 1:-1] & wood[2:, 1:-1] & wood[1:-1, :-2] & wood[1:-1, 2:]
    ys, xs = np.nonzero(deep)
    if not len(xs):
        return None
    xs, ys = left + (xs + 1) * step, top + (ys + 1) * step
    best = np.argmin((xs - near[0]) ** 2 + (ys - near[1]) ** 2)
    return int(xs[best]), int(ys[best])


def tiles_between(ground: Ground, start: Point, end: Point) -> list[tuple[Point, int]]:
    """Each metre of the straight way between two places, with its tile."""
    start, end = on_field(ground, start), on_field(ground, end)
    shares = np.linspace(0, 1, int(distance(start, end)) + 2)
    xs = (start[0] + (end[0] - start[0]) * shares).round().astype(np.intp)
    ys = (start[1] + (end[1] - start[1]) * shares).round().astype(np.intp)
    places = zip(xs.tolist(), ys.tolist(), strict=True)
    return list(zip(places, ground.tiles[ys, xs].tolist(), strict=True))
