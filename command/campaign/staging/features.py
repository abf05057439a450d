"""Adds to generated ground what a type of battle is sure to have, and what raiders come for."""

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.dice import draws
from command.campaign.staging.battle_types import Feature
from command.scenario.setup import PlaceSetup
from command.terrain.castle import RAMPART_DEPTH, castle_plan
from command.terrain.ground import IMPASSABLE, Ground, Tile

Mask = NDArray[np.bool_]

_HILL_SLOPE = 0.1  # height for radius
_TENT_GAP, _TENT_SIDE = 10, 2
_DITCH_WIDTH, _DITCH_ARC = 5, 0.3  # metres; and its share of a full turn, which faces west
_SOFT = (Tile.GRASS, Tile.CROPS)
# What stands in a ring at each kind of place: the tile, how many, and the size of one.
_RINGS = {"hamlet": (Tile.BUILDING, 6, (5, 4)), "baggage": (Tile.CART, 8, (3, 2))}


def with_feature(ground: Ground, feature: Feature, at: Point, free: Mask, seed: int) -> Ground:
    """`free` is where nobody stands."""
    if feature.kind in ("postern", "breach"):
        return _with_opening(ground, feature, at)
    tiles, elevation, (x, y) = ground.tiles.copy(), ground.elevation, at
    radius = feature.radius * len(tiles)
    ys, xs = np.ogrid[: ground.height, : ground.width]
    phases = draws(2, seed, feature.kind, x, y) % 628 / 100
    angle = np.arctan2(ys - y, xs - x)
    lobes = 1 + 0.12 * np.sin(2 * angle + phases[0]) + 0.08 * np.sin(5 * angle + phases[1])
    metres = np.hypot((xs - x) * feature.narrow, ys - y)
    out, soft = metres / (radius * lobes), np.isin(tiles, _SOFT)  # 0 at the middle, 1 at the edge
    if feature.kind == "hill":
        dome = (1 + np.cos(np.pi * np.minimum(out, 1))) / 2
        summit = elevation.mean() + 10 * _HILL_SLOPE * radius
        summit = max(summit, elevation[out < 1].max())
        elevation = (elevation + (summit - elevation) * dome).round().astype(np.int16)
        tiles[(out < 0.6) & np.isin(tiles, (Tile.FOREST, Tile.MUD, Tile.ROCK))] = Tile.GRASS
    elif feature.kind == "ditch":
        dug = (np.abs(metres - radius) < _DITCH_WIDTH / 2) & (
            np.abs(angle) > np.pi * (1 - _DITCH_ARC)
        )
        tiles[dug & ~np.isin(tiles, list(IMPASSABLE))] = Tile.DITCH
    elif feature.kind == "camp":
        pitch = (xs % _TENT_GAP < _TENT_SIDE) & (ys % _TENT_GAP < _TENT_SIDE)
        tiles[(out < 1) & soft] = Tile.GRASS
        tiles[(out > 0.3) & (out < 1) & soft & pitch & free] = Tile.BUILDING
    else:
        tiles[(out < 1) & soft] = Tile.FOREST if feature.kind == "wood" else Tile.MUD
    return Ground(tiles, elevation)


def _with_opening(ground: Ground, feature: Feature, at: Point) -> Ground:
    """A small gate, or a gap, in a castle's north or south wall, with a way over the ditch."""
    tiles, plan = ground.tiles.copy(), castle_plan(ground.width, ground.height)
    wall, out = (plan.walls[1], -1) if at[1] < plan.centre[1] else (plan.walls[3], 1)
    half = max(2, round(feature.radius * len(tiles)))
    # The nearest stretch of plain wall, with no tower on it.
    plain = (tiles[wall] == Tile.WALL) & (tiles[wall + out] != Tile.RAMPART)
    spots = np.flatnonzero(np.convolve(plain, np.ones(2 * half + 1), "same") == 2 * half + 1)
    if len(spots) == 0:
        return ground
    x = int(spots[np.abs(spots - at[0]).argmin()])
    first, last = sorted((wall + out * plan.half // 3, wall - out * (RAMPART_DEPTH + 16)))
    way = tiles[max(0, first) : last + 1, x - half : x + half]
    built = np.isin(way, (Tile.DITCH, Tile.RAMPART, Tile.BUILDING))
    way[built] = Tile.ROAD if feature.kind == "postern" else Tile.RUBBLE
    tiles[wall, x - half : x + half] = Tile.GATE if feature.kind == "postern" else Tile.RUBBLE
    return Ground(tiles, ground.elevation)


def with_place(ground: Ground, place: PlaceSetup, free: Mask, seed: int) -> Ground:
    """Houses round a hamlet that has none, and carts round baggage, with room to fight between."""
    (x, y), reach = place.at, place.radius
    near = ground.tiles[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
    if place.kind not in _RINGS or (place.kind == "hamlet" and Tile.BUILDING in near):
        return ground
    (tile, count, size), tiles = _RINGS[place.kind], ground.tiles.copy()
    for number, lot in enumerate(draws(count, seed, place.name).tolist()):
        turn = 2 * np.pi * (number + lot % 40 / 100) / count
        width, height = size if abs(np.sin(turn)) > 0.7 else size[::-1]
        left = x + round(0.8 * reach * np.cos(turn)) - width // 2
        top = y + round(0.8 * reach * np.sin(turn)) - height // 2
        plot = np.s_[max(0, top - 2) : top + height + 2, max(0, left - 2) : left + width + 2]
        is_whole = tiles[plot].shape == (height + 4, width + 4)
        if is_whole and free[plot].all() and np.isin(tiles[plot], (*_SOFT, Tile.FOREST)).all():
            tiles[top : top + height, left : left + width] = tile
    return Ground(tiles, ground.elevation)
