"""Measures of a fight, from positions alone. Blue faces ahead, and red faces back."""

import numpy as np
from numpy.typing import NDArray

from benchmarks.figures.frame import FACINGS, Spots
from benchmarks.figures.staging import DEAD, ROUTING, Men

_LANE_M = 2
_OUT_OF_FILE_M, _OUT_OF_RANK_M = 1.05, 3.05
_PRESSED_M = 2.05
_ON_THE_FLANK_M = 5


def nearest(men: Spots, others: Spots) -> NDArray[np.float64]:
    """How far each man is from the nearest of the others; infinite if there are none."""
    ahead, right = (men[:, None, axis] - others[None, :, axis] for axis in (0, 1))
    return np.sqrt((ahead**2 + right**2).min(axis=1, initial=np.inf))


def gap(men: Spots, others: Spots) -> float:
    return float(nearest(men, others).min(initial=np.inf))


def line_of_contact(blue: Spots, red: Spots) -> float | None:
    """How far ahead the fronts meet: midway between them, in the median lane that holds both."""
    blue_lanes, red_lanes = (np.floor(men[:, 1] / _LANE_M + 0.25) for men in (blue, red))
    middles = [
        (blue[blue_lanes == lane, 0].max() + red[red_lanes == lane, 0].min()) / 2
        for lane in np.intersect1d(blue_lanes, red_lanes)
    ]
    return float(np.median(middles)) if middles else None


def share_in_files(before: Spots, after: Spots) -> float:
    """The men who have moved as the body has, to within 1 m sideways and 3 m ahead or behind."""
    moved = after - before
    astray = np.abs(moved - np.median(moved, axis=0))
    return float((astray <= (_OUT_OF_RANK_M, _OUT_OF_FILE_M)).all(axis=1).mean())


def share_pressed(second: Spots, first: Spots) -> float:
    """The men of the second line who are within 2 m of a man of the first."""
    return float((nearest(second, first) <= _PRESSED_M).sum() / max(1, len(second)))


def count_wheeled(wing: Spots, turns: NDArray[np.integer], red: Spots, front: float) -> int:
    """The men of a wing who are past the front, close to the enemy, and facing in towards him.

    `turns` is each man's facing, in eighths of a turn from ahead.
    """
    inwards = np.sin(turns * 2 * np.pi / FACINGS) * np.sign(red[:, 1].mean() - wing[:, 1]) > 0.5
    close = nearest(wing, red) <= _ON_THE_FLANK_M
    return int((inwards & close & (wing[:, 0] > front + 1)).sum())


def share_broken(men: Men) -> float:
    """Of the living: those who are running, have left the field or have surrendered."""
    living = men["state"][men["state"] != DEAD]
    return float((living >= ROUTING).mean()) if len(living) else 1.0
