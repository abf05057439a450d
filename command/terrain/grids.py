"""Whole-array operations on grids that are indexed [y, x]."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mask = NDArray[np.bool_]
Field = NDArray[np.floating[Any]]

_SMOOTH = Image.Resampling.BILINEAR
_BAND = 512  # rows at a time, to bound the memory that a huge map takes
_SETTLING_PASSES = 6  # let a gap's own rim outweigh the far values that a coarser grid brings in


def grown(grid: NDArray[Any], radius: int = 1) -> NDArray[Any]:
    """The greatest value within `radius` tiles on each axis: a mask grows by that much."""
    result = grid.copy()
    for view in (result, result.T):
        reached = 0
        while reached < radius:
            step = min(reached + 1, radius - reached)
            before = view.copy(order="K")
            np.maximum(view[step:], before[:-step], out=view[step:])
            np.maximum(view[:-step], before[step:], out=view[:-step])
            reached += step
    return result


def enlarged(grid: NDArray[Any], times: int) -> NDArray[Any]:
    """Each cell as a square of cells."""
    return grid.repeat(times, axis=1).repeat(times, axis=0)


def stretched(field: NDArray[Any], cell: int, width: int, height: int) -> Field:
    """A field of `cell`-wide squares, read smoothly at every tile of a width × height grid."""
    image = Image.fromarray(np.ascontiguousarray(field, np.float32))
    # Across and then down. Asked for both at once, some Pillows choose the order, and round apart.
    image = image.resize((width, image.height), _SMOOTH, (0, 0, width / cell, image.height))
    result = np.empty((height, width), np.float32)
    for top in range(0, height, _BAND):
        band = result[top : top + _BAND]
        box = (0, top / cell, width, (top + len(band)) / cell)
        band[:] = np.asarray(image.resize((width, len(band)), _SMOOTH, box))
    return result


def softened(field: NDArray[Any], passes: int = 1) -> Field:
    """Blurred by 1-2-1 along each axis, `passes` times."""
    result = field.astype(np.float32)
    for _ in range(passes):
        for view in (result, result.T):
            pairs = view[1:] + view[:-1]
            view[0] *= 2
            view[-1] *= 2
            view[1:-1] = 0
            view[1:] += pairs
            view[:-1] += pairs
            view /= 4
    return result


def filled(values: NDArray[Any], known: Mask) -> Field:
    """The values, with each unknown one taken from the known ones nearest to it."""
    result = np.where(known, values, 0).astype(np.float32)
    if known.all() or not known.any():
        return result
    counts = _quad_sums(known.view(np.uint8))
    coarse_known = counts > 0
    coarse = filled(_quad_sums(result) / np.maximum(counts, 1), coarse_known)
    for _ in range(_SETTLING_PASSES):
        np.copyto(coarse, softened(coarse), where=~coarse_known)
    np.copyto(result, stretched(coarse, 2, known.shape[1], known.shape[0]), where=~known)
    return result


def _quad_sums(grid: NDArray[Any]) -> NDArray[Any]:
    sums = grid[::2, ::2].copy()
    for part in (grid[::2, 1::2], grid[1::2, ::2], grid[1::2, 1::2]):
        sums[: part.shape[0], : part.shape[1]] += part
    return sums


def spanning(mask: Mask, ends: Mask) -> Mask:
    """The mask's tiles whose unbroken run, across or down, meets `ends` on both sides."""
    result = np.zeros(mask.shape, bool)
    for out, runs, stops in ((result, mask, ends), (result.T, mask.T, ends.T)):
        for top in range(0, len(runs), _BAND):
            rows = slice(top, top + _BAND)
            if runs[rows].any():
                out[rows] |= _spanning_rows(runs[rows], stops[rows])
    return result


def _spanning_rows(mask: Mask, ends: Mask) -> Mask:
    border = ((0, 0), (1, 1))
    inside, stops = np.pad(mask, border).ravel(), np.pad(ends, border).ravel()
    changes = np.flatnonzero(inside[1:] != inside[:-1])
    before, after = changes[::2], changes[1::2] + 1
    inside[inside.copy()] = np.repeat(stops[before] & stops[after], after - before - 1)
    return inside.reshape(len(mask), -1)[:, 1:-1]
