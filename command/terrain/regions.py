"""Which tiles of a mask are joined to which, found from its runs without visiting every tile."""

import numpy as np

from command.terrain.grids import Mask


class Regions:
    """The parts of a mask that are connected across and down."""

    def __init__(self, mask: Mask) -> None:
        self._mask = mask
        self._width = width = mask.shape[1]
        begins = mask.copy()
        begins[:, 1:] &= ~mask[:, :-1]
        self._starts = np.flatnonzero(begins)
        # Two runs in neighbouring rows first touch where one of them begins.
        touches = np.flatnonzero(mask[:-1] & mask[1:] & (begins[:-1] | begins[1:]))
        upper = np.searchsorted(self._starts, touches, "right") - 1
        lower = np.searchsorted(self._starts, touches + width, "right") - 1
        roots = np.arange(len(self._starts))
        while not np.array_equal(above := roots[upper], below := roots[lower]):
            np.minimum.at(roots, np.maximum(above, below), np.minimum(above, below))
            while not np.array_equal(roots, jumped := roots[roots]):
                roots = jumped
        self._roots = roots

    def at(self, x: int, y: int) -> int:
        """A number shared by all the tiles of one region. The tile must be in the mask."""
        return int(self._roots[np.searchsorted(self._starts, y * self._width + x, "right") - 1])

    def labels(self) -> np.ndarray:
        """`at` for every tile, with -1 for those that are not in the mask."""
        labels, tiles = np.full(self._mask.shape, -1), np.flatnonzero(self._mask)
        labels.flat[tiles] = self._roots[np.searchsorted(self._starts, tiles, "right") - 1]
        return labels
