"""The influence blur: how strongly each cell of a coarse grid feels a set of sources.

Sources hold their strength. Every other cell becomes its decay rate times the mean of its two
strongest neighbours, of eight. All of it is in integers, and rates are in thousandths.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.rules.rules import Rules
from command.rules.units import WHOLE
from command.terrain.grids import Mask
from command.terrain.ground import Ground, Tile

FULL = 1000  # the source strength for which the rules' threshold is meant
MOST_PASSES = 500  # only a decay rate very near 1 is still growing by then

Grid = NDArray[np.int64]

_NEIGHBOURS = [(dy, dx) for dy in range(3) for dx in range(3) if (dy, dx) != (1, 1)]


def blur(values: NDArray[Any], sources: NDArray[Any], decay: NDArray[Any], threshold: int) -> Grid:
    """One pass, read from `values` and written to a new grid. A source is a cell above zero."""
    height, width = values.shape
    padded = np.zeros((height + 2, width + 2), np.int64)
    padded[1:-1, 1:-1] = values
    first, second = np.zeros((2, height, width), np.int64)
    for dy, dx in _NEIGHBOURS:
        neighbour = padded[dy : dy + height, dx : dx + width]
        np.maximum(second, np.minimum(first, neighbour), out=second)
        np.maximum(first, neighbour, out=first)
    result = (first + second) * decay // (2 * WHOLE)
    result[result < threshold] = 0
    np.copyto(result, sources, where=sources > 0)
    return result


def spread(
    sources: NDArray[Any],
    decay: NDArray[Any],
    threshold: int,
    passes: int = MOST_PASSES,
    start: NDArray[Any] | None = None,
) -> Grid:
    """Blurs until nothing changes, or `passes` times. `start` carries on from an earlier result."""
    values = np.where(sources > 0, sources, 0 if start is None else start).astype(np.int64)
    for _ in range(passes):
        before, values = values, blur(values, sources, decay, threshold)
        if np.array_equal(before, values):
            break
    return values


def decay_rates(hills: Mask, barriers: Mask, roads: Mask, rules: Rules) -> Grid:
    """The rate of each cell, from masks of hills, of mountain or water, and of roads."""
    table = rules.influence
    rates = np.full(hills.shape, round(table.open_share * WHOLE), np.int64)
    rates[hills] = round(table.hills_share * WHOLE)
    rates[barriers] = round(table.barrier_share * WHOLE)
    rates[roads] = WHOLE - (WHOLE - rates[roads]) * round(table.road_share * WHOLE) // WHOLE
    return rates


def ground_decay(ground: Ground, cell: int, rules: Rules) -> Grid:
    """A battlefield's rates in squares of `cell` metres: tile x, y is [y // cell, x // cell]."""
    area = _cell_sums(np.ones(ground.tiles.shape, bool), cell)
    raised = ground.elevation >= int(ground.elevation.min()) + rules.influence.hill_high * 10
    paved = (ground.tiles == Tile.ROAD) | (ground.tiles == Tile.BRIDGE)
    return decay_rates(
        hills=_cell_sums(raised, cell) * 2 > area,
        barriers=_cell_sums(~ground.passable(), cell) * 3 > area,
        roads=_cell_sums(paved, cell) >= cell,
        rules=rules,
    )


def _cell_sums(mask: Mask, cell: int) -> NDArray[np.int32]:
    height, width = mask.shape
    padded = np.pad(mask, ((0, -height % cell), (0, -width % cell)))
    rows = padded.reshape(-1, cell, padded.shape[1]).sum(axis=1, dtype=np.int32)
    return rows.reshape(len(rows), -1, cell).sum(axis=2, dtype=np.int32)
