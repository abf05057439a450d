import copy

import numpy as np
import pytest

from command.base.bundle import Bundle, BundleType
from command.base.jit import kernel

CLOCK = np.dtype([("tick", "i4"), ("total", "i8")], align=True)


class Box(Bundle):
    _numba_type_ = BundleType({"now": (CLOCK, 0), "cube": (np.dtype(np.int16), 3)})


@kernel
def add_up(box):
    box.now.tick += 1
    box.now.total = 0
    for z in range(box.cube.shape[0]):
        for y in range(box.cube.shape[1]):
            for x in range(box.cube.shape[2]):
                box.now.total += box.cube[z, y, x] * (z + 10 * y + 100 * x)
    box.cube[0, 0, 0] = -1


def filled(*shape):
    box = Box()
    box.now = np.zeros((), CLOCK)
    box.cube = np.arange(np.prod(shape), dtype=np.int16).reshape(shape)
    return box


def weighted(cube):
    z, y, x = np.indices(cube.shape)
    return (cube * (z + 10 * y + 100 * x)).sum()


def test_a_kernel_reads_and_writes_the_very_arrays_that_python_holds():
    box, other = filled(2, 3, 4), filled(1, 1, 1)
    add_up(box)
    assert (box.now["tick"], box.now["total"], box.cube[0, 0, 0]) == (1, weighted(box.cube), -1)
    assert (other.now["tick"], other.cube[0, 0, 0]) == (0, 0)


def test_a_kernel_follows_a_member_that_is_replaced():
    box = filled(2, 3, 4)
    add_up(box)
    box.cube = np.ones((5, 2, 7), np.int16)
    add_up(box)
    assert (box.now["tick"], box.now["total"]) == (2, weighted(box.cube))


@pytest.mark.parametrize(
    "wrong",
    [np.zeros((2, 2, 2), np.int32), np.zeros((2, 2), np.int16), np.zeros((2, 3, 4), np.int16).T],
    ids=["type", "dimensions", "layout"],
)
def test_an_array_that_a_kernel_would_misread_is_refused(wrong):
    box = filled(2, 3, 4)
    with pytest.raises(TypeError, match="cube"):
        box.cube = wrong
    assert box.cube.shape == (2, 3, 4)


@pytest.mark.parametrize("copier", [copy.copy, copy.deepcopy])
def test_a_bundle_cannot_be_copied(copier):
    with pytest.raises(TypeError):
        copier(filled(1, 1, 1))
