"""Colours soldiers by a number, such as morale, in place of their side's colours."""

from collections.abc import Sequence

import numpy as np

from command.ui.field.layer import Floats, Layer
from command.ui.toolkit import theme
from command.ui.toolkit.text import codes
from command.ui.toolkit.theme import Colour


def ramp(colours: Sequence[Colour], shares: np.ndarray) -> Floats:
    stops = np.linspace(0, 1, len(colours))
    channels = [np.interp(shares, stops, channel) for channel in zip(*colours, strict=True)]
    return np.stack(channels, axis=-1).astype(np.float32)


def paint_heatmap(
    layer: Layer,
    places: tuple[np.ndarray, np.ndarray],
    rows: np.ndarray,
    shares: np.ndarray,
    colours: Sequence[Colour],
    glyphs: str,
) -> None:
    """Shows each cell's mean of `shares` as a colour and a glyph. A space keeps the letter."""
    lens = layer.lens
    columns, lines = lens.cells(places[0][rows], places[1][rows])
    inside = lens.within(columns, lines)
    cells = (lines * lens.area.width + columns)[inside]
    counts = np.bincount(cells)
    filled = np.flatnonzero(counts)
    means = np.bincount(cells, shares[inside])[filled] / counts[filled]
    lines, columns = np.divmod(filled, lens.area.width)
    colour = ramp(colours, means)
    glyph = codes(glyphs)[np.minimum(means * len(glyphs), len(glyphs) - 1).astype(np.intp)]
    solid = 0.35 + 0.6 * np.minimum(1, counts[filled] / lens.tiles_in_cell[lines, columns]) ** 0.5
    for offset in range(2 if lens.scale < 1 else 1):  # up close a man fills two cells
        where = lines, np.minimum(columns + offset, lens.area.width - 1)
        staff = np.isin(layer.ch[where], codes("@&"))
        layer.tint(where, colour * 0.62, solid * ~staff)
        layer.fg[where] = np.where(staff[:, None], layer.fg[where], (colour + theme.WHITE) / 2)
        if offset == 0:
            layer.ch[where] = np.where(staff | (glyph == ord(" ")), layer.ch[where], glyph)
