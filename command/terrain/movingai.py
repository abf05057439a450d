"""Reads the Moving AI benchmark format: a four-line header, then one glyph a tile."""

import re
from collections.abc import Sequence

import numpy as np

from command.base.errors import InputError
from command.terrain.glyphs import Drawing, check_size, drawing_of

# Their trees cannot be walked through, and their published path lengths rely on that.
_OURS = {".": ".", "G": ".", "@": "#", "O": "#", "T": "A", "S": ";", "W": "~"}
_HEADER_LINES = 4


def is_moving_ai(first_row: str) -> bool:
    return first_row.casefold().split()[:1] == ["type"]


def read_moving_ai(lines: Sequence[str], first_line: int) -> Drawing:
    width, height = _read_header(lines, first_line)
    check_size(width, height)
    rows = lines[_HEADER_LINES:]
    if len(rows) != height:
        cause = f"the header promises {height} rows, and there are {len(rows)}"
        raise InputError(cause, remedy="Correct the height, or restore the missing rows.")
    theirs = drawing_of(rows, first_line + _HEADER_LINES, _OURS)
    if theirs.shape[1] != width:
        cause = f"the header promises {width} columns, and there are {theirs.shape[1]}"
        raise InputError(cause, remedy="Correct the width.")
    codes = np.zeros(256, np.uint8)
    codes[[ord(glyph) for glyph in _OURS]] = [ord(glyph) for glyph in _OURS.values()]
    return codes[theirs]


def _read_header(lines: Sequence[str], first_line: int) -> tuple[int, int]:
    header = [" ".join(line[:80].casefold().split()) for line in lines[:_HEADER_LINES]]
    header += [""] * (_HEADER_LINES - len(header))
    sizes: dict[str, int] = {}
    for index, line in enumerate(header):
        size = re.fullmatch(r"(height|width) ([1-9][0-9]*)", line)
        if index in (1, 2) and size and size[1] not in sizes:
            sizes[size[1]] = int(size[2])
        elif (index, line) not in ((0, "type octile"), (3, "map")):
            remedy = "Begin with four lines: 'type octile', 'height N', 'width N' and 'map'."
            raise InputError("this is not a Moving AI header", f"line {first_line + index}", remedy)
    return sizes["width"], sizes["height"]
