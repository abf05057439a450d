"""The unscii font, as bitmaps and as a tcod tileset."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tcod.tileset import Tileset

CELL_WIDTH, CELL_HEIGHT = 8, 16  # a terminal's shape, so that both back ends show one picture


@cache
def bitmaps() -> dict[int, NDArray[np.uint8]]:
    """Ones and zeros, [y, x], by code point."""
    glyphs = {}
    for line in Path(__file__).with_name("unscii-16.hex").read_text("ascii").splitlines():
        if not line.startswith("#"):
            code, rows = line.split(":")
            bits = np.unpackbits(np.frombuffer(bytes.fromhex(rows), np.uint8))
            glyphs[int(code, 16)] = bits.reshape(CELL_HEIGHT, CELL_WIDTH)
    return glyphs


def tileset(scale: int = 1) -> Tileset:
    tiles = Tileset(CELL_WIDTH * scale, CELL_HEIGHT * scale)
    tile = np.full((*tiles.tile_shape, 4), 255, np.uint8)
    for code, bits in bitmaps().items():
        tile[..., 3] = bits.repeat(scale, 0).repeat(scale, 1) * 255
        tiles[code] = tile
    return tiles
