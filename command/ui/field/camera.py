"""Which part of the field is on screen, and how large."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.knowledge.view import Box
from command.ui.toolkit.text import Rect

TALL = 2  # a cell is this many times as tall as it is wide
CLOSEST = 0.5  # metres to a column: a tile is two columns by one row, which is square
_RUNGS = (CLOSEST, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)
_MARGIN = 8  # metres round a part of the field that is framed

Indices = NDArray[np.intp]


def zoom_ladder(field: tuple[int, int], columns: int, rows: int) -> list[float]:
    """Metres to a column, closest first. The last rung just shows the whole field."""
    fit = max(field[0] / columns, field[1] / (rows * TALL))
    if fit <= 1:
        return [CLOSEST] if fit <= CLOSEST else [CLOSEST, 1]
    widest = math.ceil(fit * 16) / 16  # sixteenths are exact as floats, so cell edges are too
    return [rung for rung in _RUNGS if rung <= 1 or rung * 1.2 < widest] + [widest]


@dataclass(frozen=True)
class Lens:
    """A grid of cells laid on the field. Cell (0, 0) is the top left of `area`."""

    field: tuple[int, int]
    scale: float
    first: Point  # cells between the field's corner and this grid's
    area: Rect  # where on screen the field itself lies

    @property
    def shape(self) -> tuple[int, int]:
        return self.area.height, self.area.width

    @property
    def grid(self) -> Rect:
        return Rect(0, 0, self.area.width, self.area.height)

    @cached_property
    def xs(self) -> tuple[Indices, Indices]:
        """The first and last tile under each column."""
        return _spans(self.first[0], self.area.width, self.scale, self.field[0])

    @cached_property
    def ys(self) -> tuple[Indices, Indices]:
        return _spans(self.first[1], self.area.height, self.scale * TALL, self.field[1])

    @cached_property
    def tiles_in_cell(self) -> NDArray[np.float32]:
        widths, heights = self.xs[1] - self.xs[0] + 1, self.ys[1] - self.ys[0] + 1
        return np.outer(heights, widths).astype(np.float32)

    def cell(self, at: tuple[float, float]) -> Point:
        column, row = math.floor(at[0] / self.scale), math.floor(at[1] / (self.scale * TALL))
        return column - self.first[0], row - self.first[1]

    def cells(self, xs: NDArray, ys: NDArray) -> tuple[Indices, Indices]:
        columns = np.floor(xs / self.scale).astype(np.intp) - self.first[0]
        return columns, np.floor(ys / (self.scale * TALL)).astype(np.intp) - self.first[1]

    def within(self, columns: Indices, rows: Indices) -> NDArray[np.bool_]:
        height, width = self.shape
        return (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)

    def on_screen(self, at: Point) -> Point:
        column, row = self.cell(at)
        return self.area.x + column, self.area.y + row

    def tiles_under(self, screen: Point) -> Box:
        """Left, top, right and bottom, for the field's nearest cell to a place on screen."""
        column = min(max(screen[0] - self.area.x, 0), self.area.width - 1)
        row = min(max(screen[1] - self.area.y, 0), self.area.height - 1)
        left, right, top, bottom = *(e[column] for e in self.xs), *(e[row] for e in self.ys)
        return int(left), int(top), int(right), int(bottom)

    def tile_under(self, screen: Point) -> Point:
        left, top, right, bottom = self.tiles_under(screen)
        return (left + right) // 2, (top + bottom) // 2


def _spans(first: int, count: int, metres: float, limit: int) -> tuple[Indices, Indices]:
    edges = np.arange(first, first + count + 1) * metres
    if metres < 1:
        tiles = edges[:-1].astype(np.intp)
        return tiles, tiles
    starts = np.ceil(edges).astype(np.intp)
    return np.minimum(starts[:-1], limit - 1), np.minimum(starts[1:], limit) - 1


class Camera:
    """The position and zoom of a viewport. It starts widest, and keeps within the field."""

    def __init__(self, field: tuple[int, int], viewport: Rect) -> None:
        self.field = field
        self.viewport = viewport
        self.ladder = zoom_ladder(field, viewport.width, viewport.height)
        self.rung = len(self.ladder) - 1
        self.moved = False  # by the player, so that it is no longer kept on the action
        self._lens: Lens | None = None
        self.look_at((field[0] / 2, field[1] / 2))

    @property
    def scale(self) -> float:
        return self.ladder[self.rung]

    @property
    def widest(self) -> bool:
        return self.rung == len(self.ladder) - 1

    @property
    def lens(self) -> Lens:
        port = self.viewport
        left, x, width = _place(self.centre[0], self.field[0], self.scale, port.width)
        top, y, height = _place(self.centre[1], self.field[1], self.scale * TALL, port.height)
        area = Rect(port.x + x, port.y + y, width, height)
        lens = Lens(self.field, self.scale, (left, top), area)
        if self._lens is None or lens != self._lens:  # keep what the old one has worked out
            self._lens = lens
        return self._lens

    def resize(self, viewport: Rect) -> None:
        if viewport == self.viewport:
            return
        scale = math.inf if self.widest else self.scale
        self.viewport = viewport
        self.ladder = zoom_ladder(self.field, viewport.width, viewport.height)
        self.rung = max(index for index, rung in enumerate(self.ladder) if rung <= scale)
        self.look_at(self.centre)

    def look_at(self, at: tuple[float, float]) -> None:
        half_x = min(self.field[0], self.viewport.width * self.scale) / 2
        half_y = min(self.field[1], self.viewport.height * self.scale * TALL) / 2
        self.centre: tuple[float, float] = (
            min(max(at[0], half_x), self.field[0] - half_x),
            min(max(at[1], half_y), self.field[1] - half_y),
        )

    def on_field(self, at: Point) -> Point:
        """Returns the nearest tile that is on the field."""
        return min(max(at[0], 0), self.field[0] - 1), min(max(at[1], 0), self.field[1] - 1)

    def step_from(self, at: Point, cells: Point) -> Point:
        """Returns the tile some cells from another, and pans to keep it in view."""
        across, down = max(1, round(self.scale)), round(self.scale * TALL)
        there = self.on_field((at[0] + cells[0] * across, at[1] + cells[1] * down))
        self.reveal(there)
        return there

    def pan(self, columns: int, rows: int) -> None:
        before = self.centre
        self._slide(columns, rows)
        self.moved |= self.centre != before

    def _slide(self, columns: int, rows: int) -> None:
        x, y = self.centre
        self.look_at((x + columns * self.scale, y + rows * self.scale * TALL))

    def zoom(self, rungs: int, about: Point | None = None) -> None:
        """Zooms out by rungs, or in if negative. The tile `about` keeps its place on screen."""
        before = self.scale
        self.rung = min(max(self.rung + rungs, 0), len(self.ladder) - 1)
        self.moved |= self.scale != before
        x, y = about or self.centre
        ratio = self.scale / before
        self.look_at((x + (self.centre[0] - x) * ratio, y + (self.centre[1] - y) * ratio))

    def reveal(self, at: Point) -> None:
        """Pans as little as will keep a tile clear of the viewport's edges."""
        x, y = self.lens.on_screen(at)
        inner = self.viewport.inset(3, 2)
        self._slide(
            x - min(max(x, inner.x), inner.right - 1), y - min(max(y, inner.y), inner.bottom - 1)
        )


def frame_box(camera: Camera, box: Box) -> None:
    """Zooms to just show a part of the field, adding a rung if none fits it well."""
    left, top, right, bottom = box
    port = camera.viewport
    camera.ladder = zoom_ladder(camera.field, port.width, port.height)
    across, down = right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN
    fit = max(across / port.width, down / (port.height * TALL))
    scale = min(camera.ladder[-1], math.ceil(fit * 4) / 4 if fit > 1 else math.ceil(fit * 2) / 2)
    if not any(scale <= rung <= 1.1 * scale for rung in camera.ladder):
        camera.ladder = sorted([*camera.ladder, scale])
    camera.rung = next(index for index, rung in enumerate(camera.ladder) if rung >= scale)
    camera.look_at(((left + right) / 2, (top + bottom) / 2))


def _place(centre: float, length: int, metres: float, room: int) -> tuple[int, int, int]:
    """Along one axis: the first cell shown, the margin before it, and how many are shown."""
    cells = math.ceil(length / metres) if metres < 1 else math.floor((length - 1) / metres) + 1
    if cells <= room:
        return 0, (room - cells) // 2, cells
    return min(max(math.ceil(centre / metres - room / 2 - 1e-6), 0), cells - room), 0, room
