"""Opens what stands in a battle's way, and leaves the rest of the land as it was.

Water becomes a ford, rock a bay or a defile, and a house goes whole. A castle's wall is breached
only where troops are to stand in it, or where there is no other way.
"""

from itertools import pairwise

import numpy as np
import tcod.path
from numpy.typing import NDArray

from command.base.compass import Point
from command.terrain.grids import Mask, stretched
from command.terrain.ground import IMPASSABLE, Tile
from command.terrain.making.land import Land, among
from command.terrain.making.shapes import Patch, block, stroke
from command.terrain.needs import WAY_WIDTH, Box, Needs, overlaps
from command.terrain.regions import Regions

_BARRIERS = IMPASSABLE - {Tile.GATE}
_EFFORT = {Tile.WATER: 2, Tile.ROCK: 2, Tile.BUILDING: 4, Tile.WALL: 4}  # to open one tile
_BREACH_EFFORT = 2000
_WIDEST_VERGE = 14  # metres of water or rock that go with a cleared box, to hide its corners


def repair(land: Land, needs: Needs) -> None:
    for left, top, right, bottom in needs.clear:
        box = max(left, 0), max(top, 0), min(right, land.width - 1), min(bottom, land.height - 1)
        if box[0] <= box[2] and box[1] <= box[3]:
            _clear(land, box)
    places = [(x, y) for x, y in needs.linked if 0 <= x < land.width and 0 <= y < land.height]
    if places:
        _link(land, [_make_room(land, place) for place in places])


def _clear(land: Land, box: Box) -> None:
    tiles, _ = land.under(block(box))
    if among(tiles, (Tile.WATER, Tile.ROCK)).any():
        _wear_away(land, _with_verge(land, box))
    if among(tiles, IMPASSABLE).any():
        _demolish(land, box)
        land.paint(block(box), Tile.RUBBLE, (Tile.GATE,))


def _with_verge(land: Land, box: Box) -> Patch:
    verge = min(_WIDEST_VERGE, 4 + min(box[2] - box[0], box[3] - box[1]) // 3)
    patch = block(box, verge)
    rows, columns = patch.mask.shape
    dy, dx = (
        np.maximum(np.abs(np.arange(size) - (size - 1) / 2) - (size - 1) / 2 + verge, 0)
        for size in (rows, columns)
    )
    swell = land.random.uniform(0, verge, (rows // verge + 1, columns // verge + 1))
    within = np.hypot(dy[:, None], dx) <= stretched(swell, verge, columns, rows)
    return Patch(patch.left, patch.top, within)


def _wear_away(land: Land, patch: Patch) -> None:
    land.paint(patch, Tile.FORD, (Tile.WATER,))
    land.paint(patch, Tile.GRASS, (Tile.ROCK,))


def _demolish(land: Land, box: Box) -> None:
    """Removes the walls in a box, and all of each building that touches it."""
    land.paint(block(box), Tile.RUBBLE, (Tile.WALL,))
    doomed = [box]
    while doomed:
        gone = doomed.pop()
        land.paint(block(gone), Tile.GRASS, (Tile.BUILDING,))
        doomed += [other for other in land.buildings if overlaps(gone, other)]
        land.buildings = [other for other in land.buildings if not overlaps(gone, other)]


# A way is walked by a square body WAY_WIDTH on a side. A "stance" is its top left tile.


def _make_room(land: Land, place: Point) -> Point:
    """The stance that covers a place and is easiest to open, now open."""
    reach = WAY_WIDTH - 1
    left, top = max(0, place[0] - reach), max(0, place[1] - reach)
    efforts = _efforts(land, (left, top, place[0] + reach, place[1] + reach))
    row, column = divmod(int(efforts.argmin()), efforts.shape[1])
    stance = left + column, top + row
    if efforts[row, column]:
        _open(land, [stance])
    return stance


def _link(land: Land, stances: list[Point]) -> None:
    regions = Regions(_free_stances(land))
    for index, stance in enumerate(stances):
        if regions.at(*stance) != regions.at(*stances[0]):
            nearest = min(stances[:index], key=lambda to: np.hypot(*np.subtract(to, stance)))
            _open(land, _blocked_on_way(land, stance, nearest))
            regions = Regions(_free_stances(land))


def _free_stances(land: Land) -> Mask:
    return ~_over_body(among(land.tiles, _BARRIERS))


def _over_body(grid: NDArray[np.generic]) -> NDArray:
    """For each stance, the sum of the tiles under it. For booleans that is whether any is true."""
    rows, columns = (size - WAY_WIDTH + 1 for size in grid.shape)
    down = np.add.reduce([grid[at : at + rows] for at in range(WAY_WIDTH)], dtype=grid.dtype)
    return np.add.reduce([down[:, at : at + columns] for at in range(WAY_WIDTH)], dtype=grid.dtype)


def _efforts(land: Land, box: Box) -> NDArray[np.int16]:
    """The work of opening each stance that lies wholly in a box."""
    tiles, _ = land.under(block(box))
    table = np.zeros(len(Tile), np.int16)
    table[list(_EFFORT)] = list(_EFFORT.values())
    efforts = table[tiles]
    if land.stronghold:
        left, top, right, bottom = np.subtract(land.stronghold, box[:2] * 2)
        castle = np.s_[max(0, top) : max(0, bottom + 1), max(0, left) : max(0, right + 1)]
        efforts[castle][tiles[castle] == Tile.WALL] = _BREACH_EFFORT
    return _over_body(efforts)


def _blocked_on_way(land: Land, start: Point, end: Point) -> list[Point]:
    """The stances to open on the easiest way between two others."""
    efforts = _efforts(land, (0, 0, land.width - 1, land.height - 1))
    graph = tcod.path.SimpleGraph(cost=efforts + 1, cardinal=2, diagonal=3, greed=2)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start[::-1])
    way = []
    for (y, x), (next_y, next_x) in pairwise(finder.path_to(end[::-1]).tolist()):
        # A diagonal step is made as two straight ones, round the easier corner.
        way += [min((y, next_x), (next_y, x), key=efforts.__getitem__), (next_y, next_x)]
    return [(x, y) for y, x in way if efforts[y, x]]


def _open(land: Land, stances: list[Point]) -> None:
    widths = 2 * WAY_WIDTH + 2 + 2 * land.wander(len(stances), 30)
    for (x, y), width in zip(stances, widths, strict=True):
        body = x, y, x + WAY_WIDTH - 1, y + WAY_WIDTH - 1
        _wear_away(land, stroke(np.array([[x, y]]) + (WAY_WIDTH - 1) / 2, width))
        if among(land.under(block(body))[0], _BARRIERS).any():
            _wear_away(land, block(body))
            _demolish(land, body)
