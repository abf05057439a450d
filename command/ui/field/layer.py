"""A picture of the field in the making, and ways of summing tiles up into cells."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from tcod.console import Console

from command.ui.field.camera import Indices, Lens
from command.ui.toolkit.theme import Colour

Floats = NDArray[np.float32]

_GRAIN = np.random.default_rng(0).random((61, 127), np.float32)


@dataclass
class Layer:
    lens: Lens
    ch: NDArray[np.int32]  # [row, column]
    fg: Floats  # [row, column, channel]
    bg: Floats
    taken: NDArray[np.bool_]  # cells that show people, whose letters marks must not hide
    ranks: NDArray[np.bool_] = field(init=False)  # those of them that show more than stragglers
    vital: NDArray[np.bool_] = field(init=False)  # blows, commanders, standards: never covered
    whose: NDArray[np.int16] = field(init=False)  # 1 + an own group's index, -1 - a side's, or 0

    def __post_init__(self) -> None:
        self.ranks, self.vital = np.zeros((2, *self.ch.shape), np.bool_)
        self.whose = np.zeros(self.ch.shape, np.int16)

    def copy(self) -> "Layer":
        """Of bare ground."""
        return Layer(self.lens, self.ch.copy(), self.fg.copy(), self.bg.copy(), self.taken.copy())

    def tint(self, where: Any, colour: ArrayLike, share: ArrayLike, ink: bool = False) -> None:
        """Moves the background of some cells, or their ink, towards a colour."""
        colours = self.fg if ink else self.bg
        old = colours[where]
        weight = np.asarray(share, np.float32)[..., None]
        colours[where] = old + (np.asarray(colour, np.float32) - old) * weight

    def mark(self, columns: Indices, rows: Indices, glyph: str, fg: Colour, glow: float) -> None:
        """Puts a glow on the cells, and a glyph on those of them that are free."""
        inside = self.lens.within(columns, rows)
        columns, rows = columns[inside], rows[inside]
        if glow:
            self.tint((rows, columns), fg, glow)
        free = ~self.taken[rows, columns]
        self.ch[rows[free], columns[free]] = ord(glyph)
        self.fg[rows[free], columns[free]] = fg

    def stamp(self, column: int, row: int, glyph: str, fg: ArrayLike, bg: ArrayLike) -> None:
        """Draws something that must stay in view."""
        self.ch[row, column], self.fg[row, column], self.bg[row, column] = ord(glyph), fg, bg
        self.taken[row, column] = self.vital[row, column] = True

    def show(self, console: Console) -> None:
        where = self.lens.area.slices
        console.ch[where] = self.ch
        for shown, colours in ((console.fg, self.fg), (console.bg, self.bg)):
            whole = colours.clip(0, 255).astype(np.uint8)
            for channel in range(3):  # far quicker than all at once, as the console's are apart
                shown[*where, channel] = whole[..., channel]


def grain(lens: Lens, shift: int = 0) -> Floats:
    """Noise from 0 to 1 that stays on the ground as the camera pans."""
    top = (lens.first[1] + shift * 17) % _GRAIN.shape[0]
    left = (lens.first[0] + shift * 29) % _GRAIN.shape[1]
    return _tiled_grain(*lens.shape)[top : top + lens.area.height, left : left + lens.area.width]


@lru_cache(maxsize=4)
def _tiled_grain(rows: int, columns: int) -> Floats:
    """With room for a view of that size to begin anywhere in the pattern."""
    return np.pad(_GRAIN, ((0, rows), (0, columns)), "wrap")


def sample(grid: NDArray, lens: Lens, across: float = 0.5, down: float = 0.5) -> NDArray:
    """One tile from each cell, at the given fractions of its width and height."""
    (left, right), (top, bottom) = lens.xs, lens.ys
    rows = top + ((bottom - top + 1) * down).astype(np.intp)
    return grid.take(rows, 0).take(left + ((right - left + 1) * across).astype(np.intp), 1)


def samples(grid: NDArray, lens: Lens) -> list[NDArray]:
    """A few tiles from each cell, spread so that their mean smooths an edge."""
    if lens.scale < 1:
        return [sample(grid, lens)]
    spread = ((0.6, 0.1), (0.1, 0.4), (0.9, 0.6), (0.4, 0.9))
    return [sample(grid, lens, across, down) for across, down in spread]


def mean(parts: list[Floats]) -> Floats:
    return sum(parts[1:], parts[0]) * np.float32(1 / len(parts))


def greatest(grid: NDArray, lens: Lens, rank: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """The highest `rank[tile]` in each cell."""
    (left, right), (top, bottom) = lens.xs, lens.ys
    seen = grid[top[0] : bottom[-1] + 1, left[0] : right[-1] + 1]
    # bytes.translate is several times as quick as numpy's look-up.
    table = rank.tobytes().ljust(256, b"\0")
    result = np.frombuffer(seen.tobytes().translate(table), np.uint8).reshape(seen.shape)
    for axis, (first, last) in enumerate((lens.ys, lens.xs)):
        steps = range(int((last - first).max()) + 1)
        parts = [result.take(np.minimum(first + step, last) - first[0], axis) for step in steps]
        result = np.maximum.reduce(parts)
    return result


def circle(lens: Lens, at: tuple[float, float], metres: float) -> tuple[Indices, Indices]:
    angles = np.linspace(0, 2 * np.pi, min(1200, 8 + int(7 * metres / lens.scale)))
    return lens.cells(at[0] + 0.5 + metres * np.cos(angles), at[1] + 0.5 + metres * np.sin(angles))


def line(
    lens: Lens, start: tuple[float, float], end: tuple[float, float]
) -> tuple[Indices, Indices]:
    (x0, y0), (x1, y1) = lens.cell(start), lens.cell(end)
    along = np.linspace(0, 1, max(abs(x1 - x0), abs(y1 - y0)) + 1)
    columns, rows = np.rint(x0 + (x1 - x0) * along), np.rint(y0 + (y1 - y0) * along)
    return columns.astype(np.intp), rows.astype(np.intp)
