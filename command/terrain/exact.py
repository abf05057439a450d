"""Arithmetic on fields that gives the same bits on every processor and in every numpy.

Numpy's 32-bit exponentials differ in their last bit by processor, and its sums by version.
Here the first are worked out in 64 bits and then rounded, and the second have a fixed order.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.terrain.grids import Field

_LANES, _LEAF = 8, 128


def precisely(function: Callable[..., Any], *fields: Any) -> Field:
    """A function such as `np.exp` of each value, in the precision that the fields have."""
    return function(*fields, dtype=np.float64).astype(np.result_type(*fields))


def mean(field: Field) -> np.floating[Any]:
    return field.dtype.type(float(_sums(field.reshape(1, -1))[0]) / field.size)


def deviation(field: Field) -> float:
    return float(np.sqrt(mean(np.square(field - mean(field)))))


def _sums(rows: NDArray[Any]) -> NDArray[Any]:
    """Each row's sum, by halves and then in eight lanes. Another order would change old maps."""
    count = rows.shape[1]
    if count > _LEAF:
        half = count // 2 // _LANES * _LANES
        if 2 * half != count:
            return _sums(rows[:, :half]) + _sums(rows[:, half:])
        halves = _sums(rows.reshape(-1, half))
        return halves[::2] + halves[1::2]
    even = count - count % _LANES
    sums = np.zeros((len(rows), _LANES), rows.dtype)
    for start in range(0, even, _LANES):
        sums += rows[:, start : start + _LANES]
    while sums.shape[1] > 1:
        sums = sums[:, ::2] + sums[:, 1::2]
    return np.cumsum(np.hstack([sums, rows[:, even:]]), axis=1)[:, -1]
