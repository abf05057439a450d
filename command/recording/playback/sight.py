"""Works out at playback what a commander could see, with the simulation's own rays."""

import numpy as np
from numpy.typing import NDArray

from command.recording.storage.frame import Frame
from command.rules.rules import Rules
from command.sim.senses.field_of_view import paint_view
from command.sim.state import codes
from command.sim.state.allocate import Extent, allocate
from command.sim.state.grid import EVERYONE
from command.sim.state.surface import derive_surface


class Eyes:
    """Works out sight lines, in an empty World that is given a frame's ground, crowds and dust."""

    def __init__(self, size: tuple[int, int], rules: Rules, sight: int) -> None:
        self._w = w = allocate(Extent(*size, sides=1, bodies=1, blocks=1, groups=1), rules)
        w.now["width"], w.now["height"], w.now["sight"], w.now["rugged"] = *size, sight, True
        self._tiles: np.ndarray | None = None

    def seen_by(self, frame: Frame, row: int) -> NDArray[np.bool_]:
        w = self._w
        if self._tiles is not frame["tile"]:
            self._tiles = frame["tile"]
            w.tile[...], w.elevation[...] = frame.grid("tile"), frame.grid("elevation")
            derive_surface(w)
        rows, columns = w.crowd.shape[:2]
        xs, ys = (frame[axis][frame.present] >> codes.CELL_BITS for axis in "xy")
        sizes = frame["size"][frame.present]
        crowd = np.bincount(ys * columns + xs, sizes, rows * columns)
        w.crowd[..., EVERYONE] = np.minimum(crowd, 127).reshape(rows, columns)
        w.dust[...] = frame.grid("dust").astype(np.int32) * codes.THICK_DUST // 255
        w.men["x"], w.men["y"] = frame.place(row)
        w.seen.fill(False)
        paint_view(w, 0, 1)
        return w.seen.astype(np.bool_)
