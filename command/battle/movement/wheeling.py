"""Turns a formation as a body, so that each man keeps his neighbours."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.orders.shapes import Offsets
from command.sim.state.codes import FULL_TURN, STRIDE

_LONG = 2  # a shape has a direction if it is this many times as long as it is deep
_ALIKE = 1.5  # shapes whose lengths differ by more are not the same shape
_LEAST_DEGREES = 15


@dataclass(frozen=True)
class Turn:
    degrees: int = 0  # clockwise
    pivot: Point = (0, 0)  # from the formation's middle, once it has turned

    def of(self, offsets: NDArray[np.int64]) -> Offsets:
        """Where the turn takes offsets from the formation's middle."""
        if not self.degrees:
            return offsets
        return np.rint(rotated(offsets - self.pivot, self.degrees) + self.pivot).astype(np.int64)

    def plan_fields(self, places: Offsets, pace: int) -> dict[str, int]:
        """For a move plan whose outermost man is to go round at that pace."""
        if not self.degrees:
            return {}
        radius = max(1.0, float(np.hypot(*(places - self.pivot).T).max())) * STRIDE
        return {
            "turn": -self.degrees * FULL_TURN // 360,
            "turn_rate": round(FULL_TURN * pace / (math.tau * radius)),
            "pivot_x": self.pivot[0],
            "pivot_y": self.pivot[1],
        }


def rotated(vectors: np.ndarray, degrees: float) -> NDArray[np.float64]:
    """Clockwise on the map, whose y runs south."""
    sine, cosine = (round(f(math.radians(degrees)), 9) for f in (math.sin, math.cos))
    return np.asarray(vectors @ np.array([[cosine, sine], [-sine, cosine]]))


def turn_on_the_way(standing: Offsets, places: Offsets, clockwise: bool) -> Turn:
    """The turn about its middle that lays a line of men on a like line of places, if both are."""
    (now, length), (then, wanted) = _long_axis(standing), _long_axis(places)
    if not (length and wanted and 1 / _ALIKE < length / wanted < _ALIKE):
        return Turn()
    degrees = (then - now + 90) % 180 - 90
    if abs(degrees) > 90 - _LEAST_DEGREES and (degrees > 0) != clockwise:
        degrees += 180 if clockwise else -180
    return Turn(degrees) if abs(degrees) >= _LEAST_DEGREES else Turn()


def about_the_end(standing: Offsets, bearing: int, degrees: int) -> tuple[Point, Turn]:
    """A wheel about the inner end of the front rank, and where it leaves the middle."""
    middle = standing.mean(axis=0)
    right, back = rotated(standing - middle, -bearing).T
    # Percentiles, so that a straggler is not taken for the corner.
    corner = np.percentile(right, 99 if degrees > 0 else 1), np.percentile(back, 1)
    before, after = (rotated(np.array(corner), bearing + turn) for turn in (0, degrees))
    x, y = np.rint(middle + before - after).astype(int).tolist()
    pivot_x, pivot_y = np.rint(after).astype(int).tolist()
    return (x, y), Turn(degrees, (pivot_x, pivot_y))


def _long_axis(points: Offsets) -> tuple[int, float]:
    """Its direction in degrees, and the spread along it, or 0 for a shape that is not long."""
    x, y = points[:, 0] - points[:, 0].mean(), points[:, 1] - points[:, 1].mean()
    xx, yy, xy = float(x @ x), float(y @ y), float(x @ y)
    mean, half = (xx + yy) / 2, math.hypot((xx - yy) / 2, xy)
    long = half > 0 and mean + half > _LONG**2 * (mean - half)
    degrees = round(math.degrees(math.atan2(2 * xy, xx - yy)) / 2)
    return degrees, math.sqrt((mean + half) / len(points)) * long
