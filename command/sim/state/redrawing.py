"""Keeps a map of the ground as someone believes it to be, by redrawing only what differs."""

import numpy as np

from command.base.jit import kernel
from command.base.lanes import LANES, below_end, bits, load, most
from command.sim.state.world import World
from command.terrain.ground import Tile

SQUARE = 16  # metres on a side of the pieces in which an officer learns the ground
_GRASS = int(Tile.GRASS)


@kernel
def mark_errors(w: World, side: int, wrong: np.ndarray) -> None:
    """Marks the squares that a commander's map has wrong. He takes unseen land for grass."""
    for y in range(w.now.height):
        for x in range(0, w.now.width, LANES):
            differ = most(load(w.known_tile, (side, y, x)), _GRASS) != load(w.tile, (y, x))
            wrong[y // SQUARE, x // SQUARE] |= bits(differ) & below_end(x, w.now.width) != 0


@kernel
def redraw(w: World, side: int, drawn: World, misled: np.ndarray, changed: np.ndarray) -> None:
    """Draws the `misled` squares from his map and the rest from life, marking those that change."""
    for y in range(w.now.height):
        for first in range(0, w.now.width, LANES):
            believed = misled[y // SQUARE, first // SQUARE]
            wanted = load(w.tile, (y, first))
            if believed:
                wanted = most(load(w.known_tile, (side, y, first)), _GRASS)
            if bits(wanted != load(drawn.tile, (y, first))) & below_end(first, w.now.width):
                changed[y // SQUARE, first // SQUARE] = True
                for x in range(first, min(first + LANES, w.now.width)):
                    known = max(w.known_tile[side, y, x], _GRASS)
                    drawn.tile[y, x] = known if believed else w.tile[y, x]
