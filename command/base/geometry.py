"""Whole-number geometry for compiled code."""

import numpy as np

from command.base import compass
from command.base.jit import inline
from command.base.lanes import Lanes, least, most

STEP_X = np.array(compass.STEP_X)
STEP_Y = np.array(compass.STEP_Y)

# By whether a vector runs along x, along y, westwards and northwards: one bit each.
_BEARINGS = np.array(
    [
        compass.direction_of(along_x * east, along_y * south) if along_x or along_y else 0
        for south in (1, -1)
        for east in (1, -1)
        for along_y in (0, 1)
        for along_x in (0, 1)
    ],
    np.int8,
)
# The same table, four bits an entry.
_SOUTHERN, _NORTHERN = (
    sum(int(way) << 4 * entry for entry, way in enumerate(half)) for half in _BEARINGS.reshape(2, 8)
)


@inline
def bearing(dx: int, dy: int) -> int:
    """compass.direction_of, without branches for the processor to guess wrong."""
    across, down = abs(dx), abs(dy)
    along = (across * 29 >= down * 12) + 2 * (down * 29 >= across * 12)
    return _BEARINGS[np.uintp(along + 4 * (dx <= 0) + 8 * (dy <= 0))] + 0


@inline
def span(dx: int, dy: int) -> int:
    """The length of a vector, to within 3%."""
    long, short = max(abs(dx), abs(dy)), min(abs(dx), abs(dy))
    return max(long, (long * 29 + short * 16 + 16) >> 5)


@inline
def spans(dx: Lanes, dy: Lanes) -> Lanes:
    """`span` of eight vectors."""
    across, down = most(dx, 0 - dx), most(dy, 0 - dy)
    long, short = most(across, down), least(across, down)
    return most(long, (long * 29 + short * 16 + 16) >> 5)


@inline
def bearings(dx: Lanes, dy: Lanes) -> Lanes:
    """`bearing` of eight vectors."""
    across, down = most(dx, 0 - dx), most(dy, 0 - dy)
    along = ((across * 29 >= down * 12) & 4) + ((down * 29 >= across * 12) & 8)
    shift = along + ((dx <= 0) & 16)
    return (((_SOUTHERN >> shift) & (dy > 0)) | ((_NORTHERN >> shift) & (dy <= 0))) & 7


@inline
def angle(a: int, b: int) -> int:
    """Eighths of a turn between two directions, 0 to 4."""
    turn = (a - b) & 7
    return min(turn, 8 - turn)


@inline
def clamp(value: int, least: int, most: int) -> int:
    return max(least, min(value, most))


@inline
def share_of(value: int, numerator: int, denominator: int) -> int:
    """value × numerator ÷ denominator, rounded so that no compass direction is favoured."""
    size = (abs(value) * numerator * 2 + denominator) // (denominator * 2)
    return size if value >= 0 else -size
