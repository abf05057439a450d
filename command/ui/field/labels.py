"""Words on the field: the names of groups, and what is being shouted."""

from collections.abc import Collection, Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from tcod.console import Console

from command.base.compass import STEP_X, STEP_Y, Point, direction_of
from command.base.words import capital
from command.knowledge.view import Ripple, View
from command.ui.field.camera import TALL
from command.ui.field.layer import Layer
from command.ui.field.marks import HEADINGS
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, group_key, headcount, is_fresh
from command.ui.toolkit.text import Hotspots, Rect, clip, put
from command.ui.toolkit.theme import Colour

_SPEECH_SECONDS = 2.0  # of wall time, so that it can be read at any speed
_STALE_SPEECH_SECONDS = 12  # of game time
_MOST_SPEECHES = 4
_CELLS_A_SPEECH = 700
_ROOMY_CELLS = 1500  # on a smaller field, labels say less
_SECOND_LINE = bytes([False, True, True, True])  # open ground, and then more than stragglers
_REACH = 12  # columns from the middle of a group to its label
_FORBIDDEN = 1000  # the cost of covering a label; a cell with people in it costs 2


@lru_cache(maxsize=1024)
def _spots_beside(length: int, facing: int, reach: int) -> np.ndarray:
    """Returns the offsets from a group's middle at which its label may begin, none in front."""
    rear = -STEP_Y[facing]
    rows = (0, rear, 2 * rear) if rear else (0, -1, 1)
    west = [(-length - gap, down) for down in rows for gap in range(1, reach + 1)]
    east = [(1 + gap, down) for down in rows for gap in range(1, reach + 1)]
    downs = [rear * step for step in range(5)] if rear else [0, 1, -1, 2, -2, 3, -3]
    flanks = west if STEP_X[facing] > 0 else east if STEP_X[facing] < 0 else west + east
    return np.array(flanks + [(-(length // 2), down) for down in downs])


class Labeller:
    """Places labels clear of each other and, where it can, of people."""

    def __init__(self, console: Console, layer: Layer) -> None:
        self._console, self._lens = console, layer.lens
        self._taken, self._cost = layer.taken, layer.taken * 2
        self.cells = layer.ch.size
        self.roomy = self.cells >= _ROOMY_CELLS

    def reserve(self, at: Point) -> None:
        column, row = self._lens.cell(at)
        self._cost[Rect(column - 1, row, 3, 1).slices] = _FORBIDDEN

    def place(
        self, text: str, near: Point, spots: ArrayLike, fg: Colour, bg: Colour
    ) -> Rect | None:
        """Writes at whichever of the left ends hides least and strays least; the first on a tie."""
        rows, columns = self._lens.shape
        if len(text) > columns:
            return None
        xs, ys = np.minimum(np.maximum(spots, 0), (columns - len(text), rows - 1)).T
        padded = np.minimum(np.maximum(xs[:, None] + np.arange(-1, len(text) + 1), 0), columns - 1)
        hidden = self._cost.take(ys[:, None] * columns + padded).sum(axis=1)
        strays = np.maximum(np.maximum(xs - near[0], near[0] - xs - len(text) + 1), 0)
        costs = hidden + strays + 2 * np.abs(ys - near[1])
        best = int(costs.argmin())
        if costs[best] >= _FORBIDDEN:
            return None
        area = Rect(int(xs[best]), int(ys[best]), len(text), 1)
        self._cost[area.slices] = _FORBIDDEN
        x, y = self._lens.area.x + area.x, self._lens.area.y + area.y
        put(self._console, x, y, text, fg, bg)
        return Rect(x, y, len(text), 1)

    def beside(
        self, at: Point, facing: int | None, text: str, fg: Colour, bg: Colour, patchy: bool = False
    ) -> Rect | None:
        """Labels a group, behind it for choice, if its middle is on screen or nearly.

        A `patchy` group is seen only in part, so a gap in it does not end it.
        """
        x, y = self._lens.cell(at)
        if not self._lens.grid.inset(-8, -4).holds((x, y)):
            return None
        reach = _REACH if patchy else self._reach(x, y, facing or 0)
        spots = _spots_beside(len(text), facing or 0, reach)
        return self.place(text, (x, y), spots + (x, y), fg, bg)

    def _reach(self, x: int, y: int, facing: int) -> int:
        """Returns how far back a label may go: 0 if it would seem to name a second line behind."""
        rows, columns = self._taken.shape
        from_afar = self._lens.scale > 1  # close to, there are gaps between the men of one group
        if not (from_afar and STEP_X[facing] and 0 <= x < columns and 0 <= y < rows):
            return _REACH
        behind = self._taken[y, x :: -STEP_X[facing]][:_REACH].tobytes()
        return 0 if _SECOND_LINE in behind.lstrip(b"\0") else _REACH

    def at_edge(self, at: Point, text: str, fg: Colour, bg: Colour) -> Rect | None:
        """Points the way to something that is off the screen."""
        (x, y), (rows, columns) = self._lens.cell(at), self._lens.shape
        near = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
        if near == (x, y):
            return None
        arrow = HEADINGS[direction_of(x - near[0], (y - near[1]) * TALL)]
        text = f"{text} {arrow}" if x > near[0] else f"{arrow} {text}"
        spots = [(near[0] - len(text) // 2, near[1] + down) for down in (0, 1, -1, 2, -2)]
        return self.place(text, near, spots, fg, bg)

    def tag(self, at: Point, text: str, fg: Colour, bg: Colour, on_it: bool = False) -> Rect | None:
        """Writes close beside a place, or `on_it`."""
        x, y = self._lens.cell(at)
        if not self._lens.grid.holds((x, y)):
            return None
        starts = (x - len(text) // 2,) * on_it + (x + 2, x - len(text) - 1, x)
        spots = [(start, y + down) for down in (0, -1, 1) for start in starts]
        return self.place(text, (x, y), spots, fg, bg)

    def over(self, at: Point, text: str, fg: Colour) -> None:
        x, y = self._lens.cell(at)
        if self._lens.grid.holds((x, y)):
            starts = x - len(text) // 2, x - len(text) - 2, x + 3
            spots = [(start, y + down) for start in starts for down in (-1, 1, -2, 2)]
            self.place(text, (x, y), spots, fg, theme.BLACK)


def label_groups(
    labeller: Labeller, view: View, uniforms: Uniforms, chosen: Collection[int], spots: Hotspots
) -> None:
    roomy = labeller.roomy
    for index, group in enumerate(view.groups):
        if group.morale == "gone":
            continue
        age, glimpse = view.time - group.time, _partly_seen_at(view, index)
        name = f"{group_key(index)} {clip(capital(group.name), 14)}"
        news = "" if is_fresh(age) or glimpse else f", {ago(age)}" if roomy else "?"
        ink = uniforms.liveries[uniforms.own].ink
        colours = ink if group.morale == "steady" else theme.MORALE[group.morale], theme.PANEL
        colours = (theme.BLACK, theme.WHITE) if index in chosen else colours
        at = glimpse or group.at
        area = labeller.beside(at, group.facing, name + news, *colours)
        if area := area or labeller.at_edge(at, name, theme.mix(*colours, 0.3), colours[1]):
            spots.add(area, f"group {index}")


def label_enemies(labeller: Labeller, view: View, uniforms: Uniforms) -> None:
    for enemy in (each for each in view.enemies if each.morale != "gone"):
        age = view.time - enemy.time
        news = headcount(enemy.count, False) if is_fresh(age) else ago(age)
        ink = uniforms.liveries[view.sides.index(enemy.side)].ink
        fg = ink if is_fresh(age) else theme.mix(ink, theme.PANEL, 0.35)
        if is_fresh(age) and enemy.morale in ("wavering", "routing"):
            news = enemy.morale
        name = clip(enemy.name, 14)
        text = f"{name}, {news}" if labeller.roomy else name + "?" * (not is_fresh(age))
        # On the far side from him, even if they have turned to run.
        facing = direction_of(view.at[0] - enemy.at[0], view.at[1] - enemy.at[1])
        labeller.beside(enemy.at, facing, text, fg, theme.PANEL, patchy=True)


def _partly_seen_at(view: View, index: int) -> Point | None:
    """Where part of a group is in sight, when too little of it is for a fresh report."""
    assert view.picture is not None
    group, figures = view.groups[index], view.picture.figures
    if is_fresh(view.time - group.time):
        return None
    men = np.flatnonzero(figures["group"] == index)
    men = men[figures["state"][men] < 2]
    if len(men) <= group.count // 20:
        return None
    return int(figures["x"][men].sum()) // len(men), int(figures["y"][men].sum()) // len(men)


class Speech:
    """The words of recent shouts. Each saying shows once, however many are repeating it."""

    def __init__(self) -> None:
        self._heard: dict[str, tuple[Ripple, float, float]] = {}

    def listen(self, ripples: Iterable[Ripple], clock: float, time: float = 0) -> None:
        """`clock` is the wall's, and `time` the battle's."""
        self._heard = {
            words: (ripple, read, stale)
            for words, (ripple, read, stale) in self._heard.items()
            if clock < read and time < stale
        }
        fresh = [each for each in ripples if each.words and each.words not in self._heard]
        for ripple in sorted(fresh, key=lambda ripple: ripple.age):
            if ripple.words not in self._heard:
                ends = clock + _SPEECH_SECONDS, time + _STALE_SPEECH_SECONDS
                self._heard[ripple.words] = ripple, *ends

    def draw(self, labeller: Labeller) -> None:
        ripples = [entry[0] for entry in self._heard.values()]
        ripples.sort(key=lambda ripple: list(theme.SOUNDS).index(ripple.kind))
        for ripple in ripples[: min(_MOST_SPEECHES, 1 + labeller.cells // _CELLS_A_SPEECH)]:
            words = clip(capital(ripple.words), 40)
            text = f"♪ {words} ♪" if ripple.kind == "horn" else f'"{words}"'
            labeller.over(ripple.at, text, theme.SOUNDS[ripple.kind])
