"""A battlefield's ground: what each one-metre tile is, and how high it lies."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray


class Tile(IntEnum):
    """A kind of ground; see tables/ground.toml. Saves hold these numbers: never renumber."""

    UNKNOWN = 0  # only in a View: ground that the commander has never seen
    GRASS = 1
    FOREST = 2
    WALL = 3
    WATER = 4
    MUD = 5
    FORD = 6
    ROAD = 7
    BRIDGE = 8
    GATE = 9
    BUILDING = 10
    RAMPART = 11  # the raised walk behind a wall, from which defenders see and shoot over it
    DITCH = 12
    ROCK = 13
    CROPS = 14
    LADDER = 15  # a wall with a ladder against it
    RUBBLE = 16  # a broken gate, or a breach
    CART = 17


IMPASSABLE = frozenset({Tile.WALL, Tile.WATER, Tile.GATE, Tile.BUILDING, Tile.ROCK, Tile.CART})


@dataclass(frozen=True, eq=False)
class Ground:
    """A map's tiles and heights. Both arrays are indexed [y, x]."""

    tiles: NDArray[np.uint8]
    elevation: NDArray[np.int16]  # decimetres; walls and ramparts rise above this by their rule

    @classmethod
    def plain(cls, width: int, height: int) -> "Ground":
        shape = (height, width)
        return cls(np.full(shape, Tile.GRASS, np.uint8), np.zeros(shape, np.int16))

    @property
    def width(self) -> int:
        return int(self.tiles.shape[1])

    @property
    def height(self) -> int:
        return int(self.tiles.shape[0])

    def passable(self) -> NDArray[np.bool_]:
        open_kinds = np.array([kind not in IMPASSABLE for kind in Tile])
        return open_kinds[self.tiles]

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Ground)
            and np.array_equal(self.tiles, other.tiles)
            and np.array_equal(self.elevation, other.elevation)
        )
