"""Finds which of many groups are near a place, without a Python loop over them all."""

from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from command.general.estimates.geometry import gap
from command.knowledge.view import Box

_FEW = 16  # groups, up to which a plain loop is quicker than arrays


class _Placed(Protocol):
    @property
    def bounds(self) -> Box: ...


Placed = TypeVar("Placed", bound=_Placed)


class Nearby(Generic[Placed]):
    """Some groups as they stand now. Answers keep the order in which the groups were given."""

    def __init__(self, units: Sequence[Placed]) -> None:
        self.units = units
        self._boxes = np.array([unit.bounds for unit in units]).T if len(units) > _FEW else None

    def within(self, box: Box, metres: float) -> list[Placed]:
        """Those that are less than so far from a box."""
        if self._boxes is None:
            return [unit for unit in self.units if gap(unit.bounds, box) < metres]
        return [self.units[i] for i in np.flatnonzero(self._gaps(box) < metres).tolist()]

    def nearest(self, box: Box, most: int) -> list[Placed]:
        """Up to `most` of them, leaving out the farthest."""
        if len(self.units) <= most:
            return list(self.units)
        chosen = np.argsort(self._gaps(box), kind="stable")[:most]
        return [self.units[i] for i in sorted(chosen.tolist())]

    def least_gap(self, box: Box) -> float:
        if self._boxes is None:
            return min((gap(unit.bounds, box) for unit in self.units), default=1e6)
        return float(self._gaps(box).min())

    def _gaps(self, box: Box) -> NDArray[np.float64]:
        if self._boxes is None:
            return np.array([gap(unit.bounds, box) for unit in self.units])
        left, top, right, bottom = self._boxes
        across = np.maximum(np.maximum(left - box[2], box[0] - right), 0)
        down = np.maximum(np.maximum(top - box[3], box[1] - bottom), 0)
        return np.sqrt(across * across + down * down)
