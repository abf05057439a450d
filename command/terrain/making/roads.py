"""Roads that go round hills, woods and water where they can, and bridge what they must."""

import numpy as np
import tcod.path
from numpy.typing import ArrayLike

from command.terrain.exact import precisely
from command.terrain.ground import Tile
from command.terrain.making.land import CELL, Land
from command.terrain.making.shapes import Curve, normals, rounded, spaced, stroke

ROAD_WIDTH = 5
BRIDGE_WIDTH = 8  # so that 4 m of it lie square to the grid, whichever way it runs

_SOFT = (Tile.GRASS, Tile.FOREST, Tile.MUD, Tile.CROPS, Tile.DITCH)
_DISLIKE = {Tile.FOREST: 8, Tile.MUD: 10, Tile.FORD: 25, Tile.WATER: 120, Tile.ROCK: 200}
_MOST_STEPS = 256  # along a side of the grid on which a route is sought


def find_route(land: Land, *stops: ArrayLike) -> Curve:
    """An easy line through these places."""
    stride = max(2, -(-max(land.heights.shape) // _MOST_STEPS))
    dislike = np.zeros(len(Tile))
    dislike[list(_DISLIKE)] = list(_DISLIKE.values())
    slopes = precisely(np.hypot, *np.gradient(land.heights)) / CELL
    whims = precisely(np.exp, 0.8 * land.noise(45, 1))
    costs = 10 + dislike[land.sampled()] + 150 * slopes + 5 * whims
    costs += 60 * (land.ys / land.height - 0.5) ** 2  # a road along the edge serves no battle
    grid = costs[::stride, ::stride].astype(np.int32)
    step = stride * CELL
    places = np.array(stops, float)
    cells = np.clip(places[:, ::-1] // step, 0, np.array(grid.shape) - 1).astype(int).tolist()
    points = [places[:1]]
    for start, end, place in zip(cells, cells[1:], places[1:], strict=False):
        finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=grid, cardinal=5, diagonal=7))
        finder.add_root(tuple(start))
        points += [finder.path_to(tuple(end))[1:-1, ::-1] * step + CELL / 2, place[None]]
    line = spaced(rounded(np.concatenate(points), 5), 5)
    sway = land.wander(len(line), 24) * np.sin(np.linspace(0, np.pi, len(line))) ** 2
    return rounded(line + normals(line) * sway[:, None] * 4 * land.scale, 2)


def route_over(land: Land, start: ArrayLike, crossing: Curve, end: ArrayLike) -> Curve:
    """An easy line that runs straight between the two ends of a crossing."""
    halves = find_route(land, start, crossing[0]), find_route(land, crossing[1], end)
    return rounded(spaced(np.concatenate(halves), 5), 8)


def lay_road(land: Land, line: Curve, width: float = ROAD_WIDTH) -> None:
    deck = stroke(line, BRIDGE_WIDTH)
    land.paint(deck, Tile.BRIDGE, (Tile.WATER, Tile.FORD))
    land.paint(deck, Tile.GRASS, (Tile.ROCK, Tile.CROPS))
    land.paint(stroke(line, width), Tile.ROAD, _SOFT)


def lay_track(land: Land, line: Curve) -> None:
    """A narrow road that has no bridges."""
    land.paint(stroke(line, 6), Tile.GRASS, (Tile.CROPS,))
    land.paint(stroke(line, 3), Tile.ROAD, _SOFT)


def edge(land: Land, side: str, least: float = 0.3, most: float = 0.7) -> tuple[float, float]:
    """A place just off one side of the map, between two shares of that side's length."""
    share = land.between(least, most)
    x = {"west": -4, "east": land.width + 4}.get(side, share * land.width)
    y = {"north": -4, "south": land.height + 4}.get(side, share * land.height)
    return x, y


def highway(land: Land) -> Curve:
    """The line of a road from the west edge to the east."""
    return find_route(land, edge(land, "west"), edge(land, "east"))


def side_lane(land: Land, road: Curve, side: str) -> Curve:
    """The line of a lane from the middle part of a road to the north or south edge."""
    fork = road[int(len(road) * land.between(0.3, 0.7))]
    share = fork[0] / land.width
    return find_route(land, fork, edge(land, side, share - 0.2, share + 0.2))
