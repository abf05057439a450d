"""The places in each formation, as distinct tiles round its centre."""

import math

import numpy as np
from numpy.typing import NDArray

from command.base.compass import STEP_X, STEP_Y
from command.orders.order import Formation

Offsets = NDArray[np.int64]  # one (dx, dy) row a man


def formation_offsets(
    formation: Formation, count: int, depth: int, facing: int, size: int = 1, slant: int = 0
) -> Offsets:
    """Top left tiles for `count` bodies that are `size` tiles on a side.

    `depth` is the ranks of a line, column or loose order, and the thickness of a box's walls.
    `slant` turns the shape clockwise from its facing, by that many degrees up to 45.
    """
    depth = max(1, min(depth, count))
    if formation == "box":
        cells = _box(count, depth)
    elif formation == "wedge":
        cells = _wedge(count, facing)
    else:
        cells = _block(count, depth, facing)
    spacing = size * 2 if formation == "loose" else size
    return (_sheared_round(cells, slant) if slant else cells) * spacing


def _sheared_round(cells: Offsets, degrees: int) -> Offsets:
    """Rotates by three shears, each of which slides whole rows, so no two cells come together."""
    across, down = -math.tan(math.radians(degrees) / 2), math.sin(math.radians(degrees))
    turned = cells.copy()
    for axis, shear in ((0, across), (1, down), (0, across)):
        turned[:, axis] += np.rint(turned[:, 1 - axis] * shear).astype(np.int64)
    return turned


def forward_and_right(offsets: Offsets, facing: int) -> tuple[Offsets, Offsets]:
    """How far each offset lies ahead and to the right; a diagonal facing scales both by √2."""
    fx, fy = STEP_X[facing], STEP_Y[facing]
    dx, dy = offsets[:, 0], offsets[:, 1]
    return dx * fx + dy * fy, dy * fx - dx * fy


def _square(half: int) -> Offsets:
    ys, xs = np.mgrid[-half : half + 1, -half : half + 1]
    return np.column_stack([xs.ravel(), ys.ravel()])


def _block(count: int, depth: int, facing: int) -> Offsets:
    """Full ranks from the front; a short last rank stands in the middle."""
    files = -(-count // depth)
    ranks = -(-count // files)
    rank, file = np.divmod(np.arange(count), files)
    file[rank == ranks - 1] += (files * ranks - count) // 2
    fx, fy = STEP_X[facing], STEP_Y[facing]
    if facing % 2 == 0:
        back, right = rank - ranks // 2, file - files // 2
        cells = np.column_stack([-back * fx - right * fy, -back * fy + right * fx])
        spans = np.array([ranks, files] if fx else [files, ranks])
        # The same tiles whichever way the block faces, so that mirrored armies match.
        return cells - cells.min(axis=0) - spans // 2
    # On the diagonal, tiles lie in rows that are √2 apart along and 1/√2 apart across.
    row = max(1, round(files / math.sqrt(2)))
    back, along = np.divmod(np.arange(count), row)
    ahead = (back[-1] + 1) // 2 - back
    right = 2 * (along - row // 2) + ahead % 2
    return np.column_stack([(ahead * fx - right * fy) // 2, (ahead * fy + right * fx) // 2])


def _wedge(count: int, facing: int) -> Offsets:
    cells = _square(math.isqrt(count * (1 + facing % 2)) + 2)
    ahead, right = forward_and_right(cells, facing)
    inside = np.abs(right) <= -ahead
    order = np.lexsort((np.abs(right[inside]), -ahead[inside]))
    chosen = cells[inside][order[:count]]
    return chosen - (2 * chosen.sum(axis=0) + count) // (2 * count)


def _box(count: int, thickness: int) -> Offsets:
    """Whole rings from the outside in. The innermost may be short, and is then spread evenly."""
    thickness = max(1, min(thickness, math.isqrt(count // 40)))
    half = 1
    while sum(8 * max(0, half - ring) for ring in range(thickness)) < count:
        half += 1
    rings, left = [], count
    for radius in range(half, 0, -1):
        run = np.arange(-radius, radius)
        edge = np.full(len(run), radius)
        xs = np.concatenate([run, edge, -run, -edge])
        ys = np.concatenate([-edge, run, edge, -run])
        taken = min(left, len(xs))
        rings.append(np.column_stack([xs, ys])[np.arange(taken) * len(xs) // max(1, taken)])
        left -= taken
    return np.concatenate(rings)
