import numba
import numpy as np
import pytest

from command.base.bundle import blank_arrays
from command.base.geometry import bearing, bearings, span, spans
from command.base.lanes import LANES, below_end, bits, extend, load, smallest, store


@numba.njit
def count_differences(xs, ys, out):
    differences = 0
    for first in range(0, len(xs), LANES):
        dx, dy = load(xs, (first,)), load(ys, (first,))
        store(out, (0,), spans(dx, dy))
        store(out, (LANES,), bearings(dx, dy))
        for lane in range(LANES):
            x, y = xs[first + lane], ys[first + lane]
            differences += out[lane] != span(x, y) or out[LANES + lane] != bearing(x, y)
    return differences


@numba.njit
def list_over(values, limit, listed):
    count, least = 0, 1 << 30
    for first in range(0, len(values), LANES):
        lanes = load(values, (first,))
        count = extend(listed, count, first, bits(lanes > limit) & below_end(first, len(values)))
        least = min(least, smallest(lanes))
    return count, least


def test_eight_vectors_at_once_have_the_same_lengths_and_bearings_as_one_at_a_time():
    near = np.mgrid[-32:32, -32:32].reshape(2, -1)
    far = np.random.default_rng(1).integers(-24_000, 24_000, (2, 4096))
    xs, ys = np.concatenate([near, far], axis=1).astype(np.int32)
    assert count_differences(xs, ys, np.zeros(2 * LANES, np.int32)) == 0


@pytest.mark.parametrize("length", [1, 7, 8, 9, 100])
def test_sifting_lists_what_numpy_lists_and_nothing_beyond_the_end(length):
    arrays = blank_arrays({"values": ([length], np.int32), "listed": ([length + 1], np.int32)})
    values, listed = arrays["values"], arrays["listed"]
    values[:] = np.random.default_rng(length).integers(-50, 0, length)
    count, least = list_over(values, -20, listed)
    assert listed[:count].tolist() == np.flatnonzero(values > -20).tolist()
    assert least == values.min()


def test_blank_arrays_start_on_cache_lines_and_leave_room_after_them():
    first, second = blank_arrays({"a": ([3, 5], np.int8), "b": ([16], np.int32)}).values()
    assert first.ctypes.data % 64 == second.ctypes.data % 64 == 0
    assert second.ctypes.data - first.ctypes.data >= first.nbytes + 4 * LANES
