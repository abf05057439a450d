"""Where an enemy who cannot be seen may still be."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from command.base.compass import Point
from command.knowledge.view import Box
from command.terrain.ground import IMPASSABLE, Ground, Tile

_MOST_CELLS = 24  # along the longer side; a larger field gets larger cells


class SearchMap:
    """The field in cells, each as likely to hide men as it is wooded or unseen."""

    def __init__(self, ground: Ground, tuning: Any, searched: Iterable[Point]) -> None:
        cell = max(tuning.cell_m, max(ground.width, ground.height) // _MOST_CELLS, 1)
        across, down = (max(1, round(length / cell)) for length in (ground.width, ground.height))
        xs = (2 * np.arange(across) + 1) * ground.width // (2 * across)
        ys = (2 * np.arange(down) + 1) * ground.height // (2 * down)
        self._xs, self._ys = np.tile(xs, down), np.repeat(ys, across)
        tiles = ground.tiles[self._ys, self._xs]
        blind = (tiles == Tile.FOREST) | (tiles == Tile.UNKNOWN)
        self._places = list(zip(self._xs.tolist(), self._ys.tolist(), strict=True))
        self._seen_from = np.where(blind, tuning.cover_sight_m, tuning.open_sight_m)
        self._odds = np.where(blind, 1.0, tuning.open_share) * ~np.isin(tiles, list(IMPASSABLE))
        done = set(searched)
        self._odds[[place in done for place in self._places]] = 0
        self._tuning = tuning

    def look_from(self, box: Box) -> list[Point]:
        """Strikes off the cells that men in a box can see into, and returns them."""
        seen = np.flatnonzero((self._metres_from(box) <= self._seen_from) & (self._odds > 0))
        self._odds[seen] = 0
        return [self._places[index] for index in seen.tolist()]

    def claim(self, place: Point) -> None:
        """Leaves the ground round a place to the group that is going there."""
        near = self._metres_from((*place, *place)) <= self._tuning.open_sight_m
        self._odds[near] *= self._tuning.open_share

    def is_left(self, place: Point) -> bool:
        """Whether the cell nearest to a place is still to be searched."""
        return bool(self._odds[np.argmin(self._metres_from((*place, *place)))] > 0)

    def best(self, start: Point, home: Point) -> Point | None:
        """The likeliest cell for the march to it. An enemy is likelier far from our own camp."""
        slack = max(self._tuning.setting_off_m, 1)
        remote, march = (self._metres_from((*at, *at)) + slack for at in (home, start))
        values = self._odds * remote / march
        return self._places[int(np.argmax(values))] if values.any() else None

    def _metres_from(self, box: Box) -> np.ndarray:
        across = np.maximum(np.maximum(box[0] - self._xs, self._xs - box[2]), 0)
        down = np.maximum(np.maximum(box[1] - self._ys, self._ys - box[3]), 0)
        return np.sqrt(across * across + down * down)
