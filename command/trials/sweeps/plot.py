"""A sweep as a picture: win rates, losses and durations, with a band for each variant."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from command.trials.sweeps.figures import Figures, summarise
from command.trials.sweeps.sweep import Sweep
from command.ui.toolkit import font, theme
from command.ui.toolkit.theme import Colour

MOST_BANDS = 200
_LINE, _GAP, _PANEL = 26, 56, 300  # pixels
_LONGEST_LABEL = 44
_MOST_DOTS = 400
_KEY = "Bars: rate and 95% interval.  Boxes: median and middle 80%.  Dots: battles."


@dataclass(frozen=True)
class _Axis:
    title: str
    left: int
    ticks: list[int]
    unit: str = ""

    def x(self, value: float) -> int:
        return self.left + round(_PANEL * value / self.ticks[-1])


def plot_png(sweep: Sweep) -> bytes:
    summary = summarise(sweep)
    bands = summary["variants"]
    fought = [band for band in bands if band["battles"]]
    names = [*sweep.sides, "draw", *(str(change) for v in sweep.variants for change in v.changes)]
    margin = _GAP + font.CELL_WIDTH * min(max(map(len, names)), _LONGEST_LABEL)
    margin += font.CELL_WIDTH * min(max(map(len, [*sweep.sides, "draw"])), _LONGEST_LABEL) + 16
    killed = [side["killed"]["max"] for band in fought for side in band["sides"].values()]
    seconds = [band["seconds"]["max"] for band in fought]
    axes = (
        _Axis("Wins", margin, [0, 25, 50, 75, 100], "%"),
        _Axis("Killed", margin + _PANEL + _GAP, _ticks(max(killed, default=0))),
        _Axis("Seconds", margin + 2 * (_PANEL + _GAP), _ticks(max(seconds, default=0))),
    )
    height = _LINE * max(len(sweep.sides) + 1, len(sweep.variants[0].changes)) + _LINE // 2
    top = 3 * _LINE
    bottom = top + height * len(bands)
    sheet = _Sheet(axes[-1].left + _PANEL + _GAP, bottom + 3 * _LINE)
    seeds = f"seeds {sweep.seeds[0]} to {sweep.seeds[-1]}"
    sheet.text(_GAP // 2, _LINE, f"{summary['name'][:80]}: {seeds}", theme.WHITE)
    sheet.text(_GAP // 2, bottom + 2 * _LINE, _KEY, theme.DIM)
    for y in range(top, bottom, 2 * height):
        sheet.pen.rectangle((0, y, sheet.image.width, y + height), theme.BAR)
    for axis in axes:
        sheet.axis(axis, top, bottom)
    colours = {
        side: theme.mix(livery.cloth, livery.ink, 0.35)
        for variant in sweep.variants
        for side, livery in zip(variant.sides, theme.liveries(variant.sides, 0), strict=True)
    }
    for index, band in enumerate(bands):
        y = top + index * height + _LINE * 3 // 4
        for line, change in enumerate(sweep.variants[index].changes):
            sheet.text(_GAP // 2, y + line * _LINE, _clipped(str(change)), theme.TEXT)
        if outcomes := [row.outcome for row in sweep.rows(index) if row.outcome]:
            _draw_band(sheet, axes, y, band, outcomes, colours, sweep.variants[index].armies)
    picture = io.BytesIO()
    sheet.image.save(picture, "PNG")
    return picture.getvalue()


def _draw_band(
    sheet: "_Sheet",
    axes: Sequence[_Axis],
    y: int,
    band: Figures,
    outcomes: list[Figures],
    colours: dict[str, Colour],
    armies: int,
) -> None:
    wins, killed, seconds = axes
    durations = [outcome["seconds"] for outcome in outcomes]
    middle = y + len(band["sides"]) * _LINE // 2
    sheet.box(seconds, middle, band["seconds"], durations, theme.GOLD)
    for index, (side, figures) in enumerate(band["sides"].items()):
        sheet.bar(wins, y, side, figures["wins"] if index < armies else None, colours[side])
        dead = [outcome["sides"][side]["killed"] for outcome in outcomes]
        sheet.box(killed, y, figures["killed"], dead, colours[side])
        y += _LINE
    if armies > 1:
        sheet.bar(wins, y, "draw", band["draws"], theme.DIM)


def _ticks(most: float) -> list[int]:
    """Round numbers from 0 to `most` or a little more."""
    most = max(most, 1)
    power = 10 ** max(0, math.floor(math.log10(most / 5)))
    step = next(power * times for times in (1, 2, 5, 10) if 5 * power * times >= most)
    return [step * index for index in range(math.ceil(most / step) + 1)]


def _clipped(label: str) -> str:
    """A long label cut down to its end, which is what tells variants apart."""
    return label if len(label) <= _LONGEST_LABEL else f"...{label[3 - _LONGEST_LABEL :]}"


class _Sheet:
    """The picture being drawn. Each `y` is the middle of a line."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGB", (width, height), theme.PANEL)
        self.pen = ImageDraw.Draw(self.image)

    def text(self, x: int, y: int, text: str, colour: Colour, anchor: float = 0) -> None:
        glyphs = font.bitmaps()
        bits = np.hstack([glyphs.get(ord(char), glyphs[ord("?")]) for char in text])
        corner = (x - round(anchor * bits.shape[1]), y - font.CELL_HEIGHT // 2)
        self.image.paste(colour, corner, Image.fromarray(bits * 255))

    def axis(self, axis: _Axis, top: int, bottom: int) -> None:
        self.text(axis.left, top - _LINE // 2, axis.title, theme.WHITE)
        for tick in axis.ticks:
            self.pen.line((axis.x(tick), top, axis.x(tick), bottom), theme.RULE)
            self.text(axis.x(tick), bottom + _LINE // 2, f"{tick:,}{axis.unit}", theme.DIM, 0.5)

    def bar(self, axis: _Axis, y: int, name: str, rate: Figures | None, colour: Colour) -> None:
        self.text(axis.left - 8, y, _clipped(name), colour, 1)
        if rate is None:  # raiders cannot win
            return
        self.pen.rectangle((axis.left, y - 8, axis.x(100 * rate["rate"]), y + 8), colour)
        low, high = (axis.x(100 * end) for end in rate["interval"])
        self.pen.line((low, y, high, y), theme.WHITE)
        for end in (low, high):
            self.pen.line((end, y - 4, end, y + 4), theme.WHITE)

    def box(
        self, axis: _Axis, y: int, spread: Figures, values: list[float], colour: Colour
    ) -> None:
        least, low, median, high, most = (
            axis.x(spread[key]) for key in ("min", "p10", "median", "p90", "max")
        )
        shade = theme.mix(theme.PANEL, colour, 0.3)
        self.pen.line((least, y, most, y), shade)
        self.pen.rectangle((low, y - 9, high, y + 9), shade)
        for index, value in enumerate(values[:_MOST_DOTS]):
            x, row = axis.x(value), y - 7 + index * 5 % 14  # staggered, so that fewer coincide
            self.pen.rectangle((x - 1, row - 1, x + 1, row + 1), colour)
        self.pen.line((median, y - 10, median, y + 10), theme.WHITE, 2)
