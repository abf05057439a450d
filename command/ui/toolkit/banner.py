"""Large words, made from the font's own pixels with half blocks."""

import numpy as np
from tcod.console import Console

from command.ui.toolkit import font, theme
from command.ui.toolkit.text import Rect, codes
from command.ui.toolkit.theme import Colour

BANNER_ROWS = 6
_CAPITALS = slice(2, 2 + 2 * BANNER_ROWS)  # the rows of a glyph that capitals fill


def draw_banner(console: Console, y: int, word: str, top: Colour, bottom: Colour) -> None:
    pixels = np.hstack([font.bitmaps()[ord(letter)][_CAPITALS] for letter in word])
    blocks = codes(" ▀▄█")[pixels[::2] + 2 * pixels[1::2]]
    area = Rect((console.width - blocks.shape[1]) // 2, y, blocks.shape[1], BANNER_ROWS)
    console.ch[area.slices] = blocks
    for row in range(BANNER_ROWS):
        console.fg[y + row, area.x : area.right] = theme.mix(top, bottom, row / (BANNER_ROWS - 1))
