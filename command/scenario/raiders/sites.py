"""Finds the places that raiders are after, where a scenario or the campaign has not named them."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, ahead, distance
from command.base.dice import draws
from command.knowledge.view import PlaceKind
from command.rules.rules import Rules
from command.scenario.deployment import middle_of
from command.scenario.setup import PlaceSetup, SideSetup
from command.terrain.ground import Ground, Tile
from command.terrain.regions import Regions

_CELL = 16  # metres: buildings in neighbouring cells are one settlement
_SMALLEST_HOUSE = 12  # square metres in a cell; less is a tent or a well
_MOST_SETTLEMENTS = 4
_SPOTS_TRIED = 24
_MARGIN = 6  # metres from the map's edge


class Surveyor:
    """Sites places on ground that the armies can reach, and keeps them in `places`."""

    def __init__(
        self,
        ground: Ground,
        sides: Sequence[SideSetup],
        rules: Rules,
        seed: int,
        lengths: float = 1,
    ) -> None:
        self._ground, self._sides, self._table = ground, sides, rules.places
        self._seed, self._lengths = seed, lengths
        self._passable = ground.passable()
        self._regions = Regions(self._passable)
        self.places: list[PlaceSetup] = []

    def add(
        self, kind: PlaceKind, at: Point, side: str | None = None, name: str = "", radius: int = 0
    ) -> None:
        large = kind in ("village", "camp")
        usual = self._table.village_radius_m if large else self._table.radius_m
        stem = name or (f"{side} {kind}" if side and kind != "cache" else kind)
        taken = {place.name for place in self.places}
        names = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 2)))
        name = next(name for name in names if name not in taken)
        self.places.append(PlaceSetup(name, kind, at, radius or usual, side))

    def add_baggage(self) -> None:
        """Puts baggage behind each army that has none yet."""
        for side in self._sides:
            if not any((p.kind, p.side) == ("baggage", side.name) for p in self.places):
                facing = Counter(group.facing for group in side.groups).most_common(1)[0][0]
                metres = self._table.baggage_behind_m * self._lengths
                middle = middle_of([(group.at, group.count) for group in side.groups])
                at = ahead(middle, (facing + 4) % 8, metres)
                self.add("baggage", self.open_near(at, side), side.name)

    def add_settlements(self) -> None:
        """Adds the villages and hamlets that the map shows, or one hamlet if it shows none."""
        found = sorted(self._settlements(), reverse=True)[:_MOST_SETTLEMENTS]
        for roofs, at in found:
            if all(distance(at, place.at) > 2 * place.radius for place in self.places):
                large = roofs >= self._table.village_roofs * self._lengths
                self.add("village" if large else "hamlet", self.open_near(at, self._sides[0]))
        if not found:
            self.add("hamlet", self._remote_spot("hamlet", self._sides[0]))

    def add_cache(self, side: SideSetup, name: str = "") -> None:
        self.add("cache", self._remote_spot("cache", side), side.name, name)

    def open_near(self, at: Point, side: SideSetup) -> Point:
        """The nearest tile to which that army could walk, looking ever more coarsely."""
        width, height = self._ground.width, self._ground.height
        x = max(min(at[0], width - 1 - _MARGIN), min(_MARGIN, width - 1))
        y = max(min(at[1], height - 1 - _MARGIN), min(_MARGIN, height - 1))
        home, step = self._regions.at(*side.commander), 1
        offsets = sorted(np.ndindex(9, 9), key=lambda offset: distance(offset, (4, 4)))
        while step < max(width, height):
            for across, down in offsets:
                to_x, to_y = x + (across - 4) * step, y + (down - 4) * step
                on_map = 0 <= to_x < width and 0 <= to_y < height
                if on_map and self._passable[to_y, to_x] and self._regions.at(to_x, to_y) == home:
                    return to_x, to_y
            step *= 2
        return side.commander

    def _remote_spot(self, purpose: str, side: SideSetup) -> Point:
        """Of a few random spots, the farthest from the armies and the other places."""
        shares = draws(2 * _SPOTS_TRIED, self._seed, "site", purpose).reshape(-1, 2) % 1000 / 1000
        spots = (0.12 + 0.76 * shares) * (self._ground.width, self._ground.height)
        others = [group.at for each in self._sides for group in each.groups]
        others += [place.at for place in self.places]
        x, y = spots[np.linalg.norm(spots[:, None] - others, axis=2).min(axis=1).argmax()]
        return self.open_near((int(x), int(y)), side)

    def _settlements(self) -> list[tuple[int, Point]]:
        """The square metres of roof in each, and its middle."""
        roofs = _by_cell(self._ground.tiles == Tile.BUILDING)
        built = roofs >= _SMALLEST_HOUSE
        if not built.any():
            return []
        grown = np.pad(built, ((0, 1), (0, 1)))
        regions = Regions(grown | np.roll(grown, 1, 0) | np.roll(grown, 1, 1))
        cells: dict[int, list[tuple[Point, int]]] = defaultdict(list)
        for y, x in np.argwhere(built).tolist():
            middle = x * _CELL + _CELL // 2, y * _CELL + _CELL // 2
            cells[regions.at(x, y)].append((middle, int(roofs[y, x])))
        return [(sum(area for _, area in each), middle_of(each)) for each in cells.values()]


def _by_cell(mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    padded = np.pad(mask, [(0, -length % _CELL) for length in mask.shape])
    return padded.reshape(len(padded) // _CELL, _CELL, -1, _CELL).sum(axis=(1, 3))
