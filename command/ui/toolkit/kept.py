"""A part of the screen that is drawn again only when what it shows has changed."""

from collections.abc import Callable

import numpy as np
from tcod.console import Console

from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect


class Kept:
    def __init__(self) -> None:
        self._key: object = None
        self._cells = np.zeros(0)
        self._spots = Hotspots()

    def draw(
        self,
        console: Console,
        area: Rect,
        spots: Hotspots,
        shows: object,
        paint: Callable[[Hotspots], object],
    ) -> None:
        """`paint` must fill the area. `shows` must differ whenever its picture would."""
        key = area, theme.GOOD, shows  # one colour stands for the palette
        cells = console.rgba.view(f"V{console.rgba.itemsize}")[area.slices]
        if key == self._key:
            cells[...] = self._cells
        else:
            self._spots.clear()
            paint(self._spots)
            self._key, self._cells = key, cells.copy()
        for spot in self._spots:
            spots.add(*spot)
