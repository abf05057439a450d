"""A commander's View as arrays of a fixed shape, with every value from 0 to 1."""

import math
from collections.abc import Iterable

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from command.base.compass import Point
from command.knowledge.view import GroupReport, Sighting, View
from command.rules.rules import Rules
from command.terrain.ground import IMPASSABLE, Ground, Tile

Observation = dict[str, NDArray[np.float32]]

COMMANDER = ("x", "y", "alive", "time", "voice", "horn", "messengers", "aim", "aim_x", "aim_y")
GROUP = (
    *("present", "x", "y", "width", "height", "count", "age", "seen", "east", "south"),
    *("mounted", "shoots", "stops_horse", "armour", "wavering", "routing", "moving", "fighting"),
)
OWN = (*GROUP, "fatigue", "unanswered")
LAYERS = ("known", "blocked", "wooded", "soft", "height", "own", "enemy")

_SAMPLES = 4  # tiles read along each side of a cell
_HALF_AGE = 30  # seconds at which a report's age reads 0.5
_HALF_HEIGHT = 200  # decimetres above the lowest known ground, likewise
_FAR, _MANY_RIDERS = 500, 10  # metres and messengers that read 1
_SOFT = (Tile.MUD, Tile.FORD, Tile.DITCH, Tile.RUBBLE)
_TILE_LAYERS = np.array(
    [(t != Tile.UNKNOWN, t in IMPASSABLE, t == Tile.FOREST, t in _SOFT) for t in Tile], np.float32
)
_FACINGS: dict[int | None, tuple[float, float]] = {None: (0.5, 0.5)} | {
    n: (0.5 + math.sin(n * math.pi / 4) / 2, 0.5 - math.cos(n * math.pi / 4) / 2) for n in range(8)
}


class Observer:
    """Makes one side's observations. `groups` is the rows of a table, `cells` the map's side."""

    def __init__(self, rules: Rules, groups: int, cells: int) -> None:
        self._groups, self._cells = groups, cells
        self._shapes = {
            "commander": (len(COMMANDER),),
            "own": (groups, len(OWN)),
            "enemy": (groups, len(GROUP)),
            "map": (len(LAYERS), cells, cells),
        }
        self.space = spaces.Dict(
            {name: spaces.Box(0, 1, shape, np.float32) for name, shape in self._shapes.items()}
        )
        self._kinds = {name: _kind(name, rules) for name in rules.troops}
        self._drawn: tuple[Ground, np.ndarray] | None = None

    def observe(self, view: View) -> Observation:
        seen = {name: np.zeros(shape, np.float32) for name, shape in self._shapes.items()}
        army = max(1, sum(group.start for group in view.groups))
        seen["commander"][:] = _commander(view)
        seen["map"][:-2] = self._land(view.ground)
        latest = {name: order for order in view.orders for name in order.groups}
        for row, own in enumerate(view.groups[: self._groups]):
            if own.morale != "gone":
                order = latest.get(own.name)
                unanswered = order is not None and own.name not in order.answered
                seen["own"][row] = (*self._group(view, own, army), own.fatigue / 100, unanswered)
        for row, enemy in enumerate(view.enemies[: self._groups]):
            seen["enemy"][row] = self._group(view, enemy, army)
        self._spread(seen["map"][-2], view, view.groups, army)
        self._spread(seen["map"][-1], view, view.enemies, army)
        for array in seen.values():
            array.clip(0, 1, out=array)
        return seen

    def _spread(
        self, layer: np.ndarray, view: View, groups: Iterable[GroupReport | Sighting], army: int
    ) -> None:
        for group in groups:
            x, y = (int(min(max(v, 0), 0.999) * self._cells) for v in _shares(view, group.at))
            layer[y, x] += group.count / army

    def _group(self, view: View, group: GroupReport | Sighting, army: int) -> tuple[float, ...]:
        left, top, right, bottom = group.bounds
        return (
            1,
            *_shares(view, group.at),
            *_shares(view, (right - left, bottom - top)),
            _squashed(group.count, army),
            _squashed(view.time - group.time, _HALF_AGE),
            group.source == "seen",
            *_FACINGS[group.facing],
            *self._kinds.get(group.troops, (0, 0, 0, 0)),
            group.morale == "wavering",
            group.morale == "routing",
            group.activity in ("marching", "charging", "withdrawing"),
            group.activity in ("fighting", "shooting"),
        )

    def _land(self, ground: Ground) -> np.ndarray:
        """A View hands out the same Ground until more of it is seen."""
        if self._drawn is None or self._drawn[0] is not ground:
            cells, count = self._cells, self._cells * _SAMPLES
            ys, xs = ((np.arange(1, 2 * count, 2) * n) // (2 * count) for n in ground.tiles.shape)
            tiles, heights = (a.take(ys, 0).take(xs, 1) for a in (ground.tiles, ground.elevation))
            layers = np.empty((len(LAYERS) - 2, count, count), np.float32)
            layers[:-1] = _TILE_LAYERS.T.take(tiles, 1)
            known = tiles != Tile.UNKNOWN.value
            above = (heights - np.float32(heights[known].min() if known.any() else 0)) * known
            layers[-1] = above / (above + _HALF_HEIGHT)
            means = np.repeat(np.eye(cells, dtype=np.float32), _SAMPLES, 1) / _SAMPLES
            self._drawn = ground, means @ layers @ means.T
        return self._drawn[1]


def _commander(view: View) -> tuple[float, ...]:
    aim = next((aim.at for aim in view.aims if aim.at), None)
    return (
        *_shares(view, view.at),
        view.alive,
        view.time / view.duration,
        view.voice / _FAR,
        view.horn / _FAR,
        view.messengers / _MANY_RIDERS,
        aim is not None,
        *_shares(view, aim or (0, 0)),
    )


def _kind(name: str, rules: Rules) -> tuple[float, ...]:
    troops = rules.troops[name]
    weapon, armour = rules.weapons[troops.weapon], rules.armours.get(troops.armour)
    mounted = troops.mount in rules.mounts
    return mounted, weapon.range_m > 0, weapon.brace_chance, armour.stop_chance if armour else 0


def _shares(view: View, point: Point) -> tuple[float, float]:
    height, width = view.ground.tiles.shape
    return point[0] / width, point[1] / height


def _squashed(value: float, half: float) -> float:
    return value / (value + half)
