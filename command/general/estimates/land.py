"""Reads the ground: room to stand, cover, heights, crossings and gates."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, ahead, distance
from command.general.estimates.geometry import Frame
from command.terrain.ground import IMPASSABLE, Ground, Tile

_LANES = 9  # across a line, in which the ground ahead of it is read
MARGIN = 12  # metres that officers keep from the edge of the field


@dataclass(frozen=True)
class Barrier:
    way: Point  # the gate, bridge or ford through it
    walled: bool  # the way through is a gate that still stands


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
    """The tiles of some kinds within a square, nearest first."""
    left, top = max(0, near[0] - reach), max(0, near[1] - reach)
    window = ground.tiles[top : near[1] + reach, left : near[0] + reach]
    ys, xs = np.nonzero(_is_any(window, kinds))
    xs, ys = xs + left, ys + top
    order = np.argsort((xs - near[0]) ** 2 + (ys - near[1]) ** 2, kind="stable")[:3000]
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


def _line(ground: Ground, start: Point, end: Point) -> tuple[np.ndarray, np.ndarray]:
    """The columns and rows of the tiles on the straight way, two to a metre."""
    start, end = on_field(ground, start), on_field(ground, end)
    shares = _shares(int(distance(start, end)) * 2 + 2)
    xs = (start[0] + (end[0] - start[0]) * shares).round().astype(np.intp)
    return xs, (start[1] + (end[1] - start[1]) * shares).round().astype(np.intp)


@lru_cache(maxsize=512)
def _shares(count: int) -> NDArray[np.float64]:
    return np.linspace(0, 1, count)


def is_barred(ground: Ground, start: Point, end: Point) -> bool:
    """Whether deep water or a gated wall lies on the straight way."""
    xs, ys = _line(ground, start, end)
    return Tile.WATER in ground.tiles[ys, xs] or barrier_between(ground, start, end) is not None


def line_run(ground: Ground, frame: Frame, metres: float, half_width: float, bog: int) -> float:
    """How much of a march straight ahead most of a line could make over open ground."""
    lanes = (half_width * (2 * n / (_LANES - 1) - 1) for n in range(_LANES))
    runs = [_run(ground, frame.place(0, x), frame.place(metres, x), bog) for x in lanes]
    return min(metres, sorted(runs)[_LANES // 3])


def _run(ground: Ground, start: Point, end: Point, bog: int) -> float:
    """Metres along the straight way, before water or rock, or `bog` metres of bad footing."""
    xs, ys = _line(ground, start, end)
    tiles = ground.tiles[ys, xs]
    boggy = np.cumsum(_is_any(tiles, (Tile.MUD, Tile.FORD))) > 2 * bog
    stops = np.flatnonzero(boggy | _is_any(tiles, (Tile.WATER, Tile.ROCK, Tile.BRIDGE)))
    return float(stops[0] / 2) if len(stops) else 1e6


def barrier_between(ground: Ground, start: Point, end: Point) -> Barrier | None:
    """The first water or wall on the straight way, with the nearest known way through it."""
    xs, ys = _line(ground, start, end)
    tiles = ground.tiles[ys, xs]
    if len(hits := np.flatnonzero(_is_any(tiles, (Tile.WALL, Tile.GATE, Tile.LADDER)))):
        at = int(xs[hits[0]]), int(ys[hits[0]])
        # With no gate near, it is a field wall, which troops go round.
        if gates := places_of(ground, (Tile.GATE, Tile.RUBBLE), at, 130):
            return Barrier(_patch_middle(gates), walled=tile_at(ground, gates[0]) == Tile.GATE)
    for hit in np.flatnonzero(_is_any(tiles, (Tile.WATER, Tile.FORD, Tile.BRIDGE)))[:60:6]:
        at = int(xs[hit]), int(ys[hit])
        if _is_by_deep_water(ground, at):
            way = crossing_near(ground, at, 130)
            return Barrier(way, walled=False) if way else None
    return None


def crossing_near(ground: Ground, near: Point, reach: int, not_within: int = 0) -> Point | None:
    """The nearest bridge or ford over deep water. A brook, which is all ford, is neither."""
    places = places_of(ground, (Tile.FORD, Tile.BRIDGE), near, reach)
    places = [place for place in places if distance(place, near) >= not_within]
    for index in range(0, len(places), 12):
        if _is_by_deep_water(ground, places[index]):
            way = _patch_middle(places[index:])
            if _has_water_on_both_sides(ground, way):
                return way
    return None


def _has_water_on_both_sides(ground: Ground, place: Point) -> bool:
    """Whether a crossing has deep water on opposite sides, unlike the mouth of a brook."""

    def ends_in_water(direction: int) -> bool:
        tiles = (tile_at(ground, ahead(place, direction, metres)) for metres in range(2, 60, 2))
        beyond = (tile for tile in tiles if tile not in (Tile.FORD, Tile.BRIDGE))
        return next(beyond, None) in (Tile.WATER, Tile.UNKNOWN)

    wet = [ends_in_water(direction) for direction in range(8)]
    return any(wet[way] and wet[(way + turn) % 8] for way in range(8) for turn in (3, 4))


def _is_by_deep_water(ground: Ground, place: Point) -> bool:
    x, y = place
    return Tile.WATER in ground.tiles[max(0, y - 10) : y + 10, max(0, x - 10) : x + 10]


def _patch_middle(places: list[Point]) -> Point:
    """The middle of the first place and those about it."""
    mouth = [place for place in places if distance(place, places[0]) < 14]
    return sum(x for x, _ in mouth) // len(mouth), sum(y for _, y in mouth) // len(mouth)


def _is_any(tiles: NDArray[np.uint8], kinds: tuple[Tile, ...]) -> NDArray[np.bool_]:
    return _table_of(kinds)[tiles]


@cache
def _table_of(kinds: tuple[Tile, ...]) -> NDArray[np.bool_]:
    return np.isin(np.arange(256), kinds)
