"""What each character of a drawn map means, and the ground that a grid of them makes."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from command.base.errors import InputError
from command.terrain.grids import (
    Field,
    Mask,
    enlarged,
    filled,
    grown,
    softened,
    spanning,
    stretched,
)
from command.terrain.ground import Ground, Tile

LARGEST_SIDE = 24_000  # the kernels hold places in 16 bits
LARGEST_SQUARE = 8192  # no map has more tiles than one of this side
HEIGHT_STEP = 20  # decimetres for each step of a digit
_TERRACE_CELLS = 8  # the widest step that is smoothed right out

GLYPHS: dict[str, Tile] = {
    ".": Tile.GRASS,
    "T": Tile.FOREST,
    "#": Tile.WALL,
    "~": Tile.WATER,
    ",": Tile.MUD,  # a ford in or beside water
    ";": Tile.MUD,  # even beside water
    "=": Tile.ROAD,  # a bridge over water
    "+": Tile.GATE,
    "B": Tile.BUILDING,
    "_": Tile.RAMPART,
    "v": Tile.DITCH,
    "A": Tile.ROCK,
    '"': Tile.CROPS,
    "H": Tile.LADDER,
    "%": Tile.RUBBLE,
    "C": Tile.CART,
} | dict.fromkeys("0123456789", Tile.GRASS)

Drawing = NDArray[np.uint8]  # the ASCII code of each glyph, indexed [y, x]


def check_size(width: int, height: int, scale: int = 1) -> None:
    width, height = width * scale, height * scale
    if max(width, height) > LARGEST_SIDE:
        limit = f"no side may pass {LARGEST_SIDE:,} m"
    elif width * height > LARGEST_SQUARE**2:
        limit = f"its area may not pass {LARGEST_SQUARE:,} × {LARGEST_SQUARE:,} m"
    else:
        return
    smaller = "a smaller map or scale" if scale > 1 else "a smaller map"
    cause = f"the map is {width:,} × {height:,} m, and {limit}"
    raise InputError(cause, remedy=f"Use {smaller}.")


def drawing_of(rows: Sequence[str], first_line: int, known: Mapping[str, object]) -> Drawing:
    """Equal rows of known glyphs as an array. Errors count rows as an editor counts lines."""
    allowed = "".join(known)
    drop_known = str.maketrans("", "", allowed)
    for number, row in enumerate(rows, first_line):
        if strange := row.translate(drop_known):
            raise unknown_glyph(strange[0], number, row.index(strange[0]) + 1, allowed)
    lengths = np.array([len(row) for row in rows])
    sizes, counts = np.unique(lengths[lengths > 0], return_counts=True)
    commonest = sizes[counts == counts.max()]
    width = int(lengths[0] if lengths[0] in commonest else commonest[-1])
    for number, row in enumerate(rows, first_line):
        if len(row) != width:
            cause = f"the map is ragged: this row has {len(row)} glyphs where others have {width}"
            place = f"row {number}, column {min(len(row), width) + 1}"
            raise InputError(cause, place, "Make every row the same length.")
    return np.frombuffer("".join(rows).encode("ascii"), np.uint8).reshape(len(rows), width)


def unknown_glyph(glyph: str, row: int, column: int, allowed: str) -> InputError:
    place = f"row {row}, column {column}"
    if glyph == "\t":
        remedy = "Replace it with one glyph for each tile, such as '.' for grass."
        return InputError("a tab has no fixed width, so a map cannot hold one", place, remedy)
    if glyph == " ":
        return InputError("unknown glyph ' ' (a space)", place, "Write '.' for grass.")
    return InputError(f"unknown glyph '{glyph}'", place, f"Use one of: {' '.join(allowed)}")


def ground_of(drawing: Drawing, scale: int = 1) -> Ground:
    """The ground of a drawing in which each glyph is `scale` metres on a side."""
    check_size(drawing.shape[1], drawing.shape[0], scale)
    kinds = np.zeros(256, np.uint8)
    kinds[[ord(glyph) for glyph in GLYPHS]] = list(GLYPHS.values())
    tiles = kinds[drawing]
    water = tiles == Tile.WATER
    if water.any():
        tiles[(drawing == ord(",")) & _wet(tiles == Tile.MUD, water)] = Tile.FORD
        tiles[spanning(tiles == Tile.ROAD, water)] = Tile.BRIDGE
    return Ground(enlarged(tiles, scale), _elevation(drawing, tiles == Tile.GRASS, scale))


def _wet(soft: Mask, water: Mask) -> Mask:
    return soft & (grown(water) | spanning(soft, water))


def _elevation(drawing: Drawing, grass: Mask, scale: int) -> NDArray[np.int16]:
    height, width = drawing.shape[0] * scale, drawing.shape[1] * scale
    levels = np.zeros(256, np.uint8)
    levels[ord("0") : ord("9") + 1] = np.arange(10) * HEIGHT_STEP
    drawn = levels[drawing]
    if not drawn.any():
        return np.zeros((height, width), np.int16)
    heights = filled(drawn, grass)
    if scale > 1:
        heights = stretched(_unterraced(heights), scale, width, height)
    return np.rint(heights, out=heights).astype(np.int16)


def _unterraced(heights: Field) -> Field:
    """Even slopes in place of steps. No cell moves over half a step, and hilltops do not sink."""
    hilltop = (grown(heights, _TERRACE_CELLS) < heights + 1) & (-grown(-heights) > heights - 1)
    least = np.where(hilltop, heights, heights - HEIGHT_STEP / 2)
    most = heights + HEIGHT_STEP / 2
    for _ in range(2 * _TERRACE_CELLS):
        heights = np.clip(softened(heights), least, most)
    return heights


def draw(ground: Ground) -> Drawing:
    """The glyphs of a ground. Only grass shows its height, to the nearest step."""
    codes = np.full(len(Tile), ord("."), np.uint8)
    for glyph, kind in reversed(GLYPHS.items()):
        codes[kind] = ord(glyph)
    codes[[Tile.FORD, Tile.BRIDGE]] = ord(","), ord("=")
    tiles = ground.tiles
    drawing = codes[tiles]
    mud = tiles == Tile.MUD
    drawing[mud & _wet(mud | (tiles == Tile.FORD), tiles == Tile.WATER)] = ord(";")
    steps = np.clip((ground.elevation + HEIGHT_STEP // 2) // HEIGHT_STEP, 0, 9)
    raised = (tiles == Tile.GRASS) & (steps > 0)
    drawing[raised] = steps[raised] + ord("0")
    return drawing
