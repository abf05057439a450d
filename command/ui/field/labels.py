"""Finds room for words on the field, clear of each other and of the men."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from tcod.console import Console

from command.base.compass import STEP_X, STEP_Y, Point, direction_of
from command.ui.field.camera import TALL, Indices
from command.ui.field.layer import Layer
from command.ui.field.marks import HEADINGS
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put
from command.ui.toolkit.theme import Colour

LEADERS = "│╱─╲│╱─╲"  # by direction

_ROOMY_CELLS = 1500  # on a smaller field, labels say less
# What it costs to cover a cell. A label is never put where it would cost `_FORBIDDEN`.
_STRAGGLER, _RANKS, _FORBIDDEN = 3, 1000, 100_000
_CROSSING = 5  # for each cell of somebody else's men that a leader line passes under
_TOUCHING = 5  # for a label that runs on from the letters of men
_COVERED = 0.1  # of the field, that captions may take between them
_IN_FRONT, _UNMOVED = 7, 5  # against a label ahead of its group; for one that stays on its side
_FARTHEST = 32  # the most that a label may cost, before it says less or is dropped

# Rays from a group's middle, [direction, step], along which its label may lie.
_STEPS = np.arange(1, 25)
_RAY_X, _RAY_Y = np.outer(STEP_X, _STEPS), np.outer(STEP_Y, _STEPS)
_STRIDES = np.array([2.0, 2.4, 1.0, 2.4] * 2)[:, None]  # the length of a step, in columns
_AHEAD = np.array([np.roll([1, 0.5, 0, 0, 0, 0, 0, 0.5], way) for way in range(8)])[..., None]


class Words(NamedTuple):
    text: str
    fg: Colour
    bg: Colour = theme.PANEL


class _Spot(NamedTuple):
    """Where a caption was put."""

    anchor: Point  # the cell of what it names, from the corner of the whole field
    length: int
    way: int
    step: int
    start: int  # columns from the anchor


Caption = Sequence[Words]
Spots = dict[Hashable, _Spot]


@lru_cache(maxsize=128)
def _starts(length: int) -> Indices:
    """Where a label begins, from the point at which a ray meets it."""
    return _RAY_X + np.choose(np.sign(STEP_X) + 1, [1 - length, -(length // 2), 0])[:, None]


class Labeller:
    """Places labels. None ever covers men who are fighting."""

    def __init__(self, console: Console, layer: Layer, spots: Spots | None = None) -> None:
        """`spots` remembers where each caption was, so that it does not hop about."""
        self._console, self._lens, self._whose = console, layer.lens, layer.whose
        self._cost = layer.taken * _STRAGGLER + layer.ranks * _RANKS + layer.vital * _FORBIDDEN
        self._before = np.zeros(np.add(layer.lens.shape, (0, 1)), np.int64)  # sums along each row
        np.cumsum(self._cost, axis=1, out=self._before[:, 1:])
        self._touching = np.zeros(np.add(layer.lens.shape, (0, 2)), np.uint8)
        self._touching[:, 1:-1][layer.taken] = _TOUCHING
        self._spots = {} if spots is None else spots
        self.cells = layer.ch.size
        self._room = round(_COVERED * self.cells)
        self.roomy = self.cells >= _ROOMY_CELLS

    def reserve(self, at: Point) -> None:
        column, row = self._lens.cell(at)
        self._claim(Rect(column - 1, row, 3, 1))

    def _claim(self, area: Rect) -> None:
        self._cost[area.slices] = _FORBIDDEN
        rows = area.slices[0]
        np.cumsum(self._cost[rows], axis=1, out=self._before[rows, 1:])

    def _write(self, x: int, y: int, caption: Caption) -> Rect:
        left = right = self._lens.area.x + x
        for words in caption:
            right = put(self._console, right, self._lens.area.y + y, *words)
        self._claim(Rect(x - 1, y, right - left + 2, 1))
        return Rect(left, self._lens.area.y + y, right - left, 1)

    def place(
        self, text: str, near: Point, spots: ArrayLike, fg: Colour, bg: Colour, insist: bool = True
    ) -> Rect | None:
        """Writes at whichever of the left ends hides least and strays least; the first on a tie.

        If it `insist`s, it will cover ranks that are not fighting sooner than be left out.
        """
        rows, columns = self._lens.shape
        if len(text) > columns:
            return None
        xs, ys = np.minimum(np.maximum(spots, 0), (columns - len(text), rows - 1)).T
        strays = np.maximum(np.maximum(xs - near[0], near[0] - xs - len(text) + 1), 0)
        hidden = self._before[ys, xs + len(text)] - self._before[ys, xs]
        costs = hidden + strays + 2 * np.abs(ys - near[1])
        best = int(costs.argmin())
        if costs[best] >= (_FORBIDDEN if insist else _RANKS):
            return None
        return self._write(int(xs[best]), int(ys[best]), [Words(text, fg, bg)])

    def beside(
        self, at: Point, facing: int | None, text: str, fg: Colour, bg: Colour
    ) -> Rect | None:
        return self.caption(at, facing, [[Words(text, fg, bg)]])

    def caption(
        self,
        at: Point,
        facing: int | None,
        choices: Sequence[Caption],
        whose: int | None = None,
        key: Hashable = None,
    ) -> Rect | None:
        """Labels a body of men from open ground, behind it for choice, with a line back to it.

        It writes the first of `choices` that there is room for. `whose` is as in `Layer.whose`.
        """
        cell = self._lens.cell(at)
        if not self._lens.grid.holds(cell):
            return None
        lengths = [sum(len(words.text) for words in caption) for caption in choices]
        spot = last = self._spots.get(key) if key is not None else None
        if not (
            last
            and (last.anchor, last.length) == (self._anchor(cell), lengths[0])
            and self._is_clear(cell, last)
        ):
            spot = self._find(cell, facing, lengths, whose, last)
        if spot is None:
            return None
        self._spots[key], self._room = spot, self._room - spot.length
        caption, way = choices[lengths.index(spot.length)], spot.way
        xs, ys = cell[0] + _RAY_X[way], cell[1] + _RAY_Y[way]
        self._lead(xs[: spot.step], ys[: spot.step], LEADERS[way], caption[0])
        return self._write(cell[0] + spot.start, int(ys[spot.step]), caption)

    def _anchor(self, cell: Point) -> Point:
        return cell[0] + self._lens.first[0], cell[1] + self._lens.first[1]

    def _is_clear(self, cell: Point, spot: _Spot) -> bool:
        """Whether a caption can stay where it was."""
        start, end = cell[0] + spot.start, cell[0] + spot.start + spot.length
        x, y = cell[0] + _RAY_X[spot.way, spot.step], cell[1] + _RAY_Y[spot.way, spot.step]
        fits = self._lens.grid.holds((x, y)) and start >= 0 and end <= self._lens.area.width
        hidden = self._before[y, end] - self._before[y, start] if fits else _FORBIDDEN
        return bool(hidden <= 2 * _STRAGGLER) and spot.length <= self._room

    def _find(
        self,
        cell: Point,
        facing: int | None,
        lengths: list[int],
        whose: int | None,
        last: _Spot | None,
    ) -> _Spot | None:
        """The cheapest spot for the first of some lengths that has one."""
        (x, y), (rows, columns) = cell, self._lens.shape
        xs, ys = x + _RAY_X, y + _RAY_Y
        inside = (xs >= 0) & (xs < columns) & (ys >= 0) & (ys < rows)
        ys *= inside
        cells = ys * columns + xs * inside
        under, people = self._cost.take(cells), self._whose.take(cells)
        ours = people == (self._whose[y, x] if whose is None else whose)
        steps = np.where(ours & (people != 0), 0.25, 1) * _STRIDES
        steps += _CROSSING * (under >= _RANKS) * ~ours + _CROSSING * (under >= _FORBIDDEN)
        way_there = steps.cumsum(axis=1) - steps + _STRIDES + _FORBIDDEN * ~inside
        if facing is not None:
            way_there += _IN_FRONT * _AHEAD[facing]
        if last:
            way_there[last.way] -= _UNMOVED
        for length in lengths:
            if length > min(columns, self._room):
                continue
            starts = np.minimum(np.maximum(x + _starts(length), 0), columns - length)
            costs = way_there + self._before[ys, starts + length] - self._before[ys, starts]
            costs += self._touching[ys, starts] + self._touching[ys, starts + length + 1]
            way, step = divmod(int(costs.argmin()), len(_STEPS))
            if costs[way, step] <= _FARTHEST:
                return _Spot(self._anchor(cell), length, way, step, int(starts[way, step]) - x)
        return None

    def _lead(self, xs: Indices, ys: Indices, glyph: str, words: Words) -> None:
        free, area = self._cost[ys, xs] < _RANKS, self._lens.area
        where = ys[free] + area.y, xs[free] + area.x
        self._console.ch[where] = ord(glyph)
        self._console.fg[where] = theme.mix(max(words.fg, words.bg, key=sum), theme.PANEL, 0.3)

    def at_edge(self, at: Point, text: str, fg: Colour, bg: Colour) -> Rect | None:
        """Points the way to something that is off the screen."""
        (x, y), (rows, columns) = self._lens.cell(at), self._lens.shape
        near = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
        if near == (x, y):
            return None
        arrow = HEADINGS[direction_of(x - near[0], (y - near[1]) * TALL)]
        text = f"{text} {arrow}" if x > near[0] else f"{arrow} {text}"
        spots = [
            (near[0] - len(text) // 2 + across, near[1] + down)
            for down in (0, 1, -1, 2, -2)
            for across in (0, -len(text), len(text))
        ]
        return self.place(text, near, spots, fg, bg, insist=False)

    def tag(self, at: Point, text: str, fg: Colour, bg: Colour, on_it: bool = False) -> Rect | None:
        """Writes close beside a place, or `on_it`."""
        x, y = self._lens.cell(at)
        if not self._lens.grid.holds((x, y)):
            return None
        starts = (x - len(text) // 2,) * on_it + (x + 2, x - len(text) - 1, x)
        spots = [(start, y + down) for down in (0, -1, 1) for start in starts]
        return self.place(text, (x, y), spots, fg, bg)

    def over(self, at: Point, text: str, fg: Colour) -> Rect | None:
        """Writes near a place, on open ground or not at all."""
        return self.caption(at, 4, [[Words(text, fg, theme.BLACK)]])
