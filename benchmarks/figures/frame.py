"""Lays a battle out in metres ahead and to the right of the map's middle, turned to any facing.

Blue faces ahead, and red faces blue. Run n has facing n % 8, so odd runs are diagonal.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from benchmarks.figures.staging import Men, Table, group, places, set_up, side
from command import Battle
from command.base.compass import NAMES, STEP_X, STEP_Y, Point
from command.terrain.ground import Ground, Tile

FACINGS = len(NAMES)
AHEAD, RIGHT, BACK, LEFT = 0, 2, 4, 6  # eighths of a turn from the frame's facing
MOUNTED = ("horseman", "knight", "horse_archer")
_HORSE_M = 2
_COMMANDERS_OUT = 0.3  # of the map's side: this far back, and this far to the left

Spots = NDArray[np.float64]  # one (ahead, right) row a man, in metres


@dataclass(frozen=True)
class Frame:
    facing: int
    size: int  # of the square map

    @classmethod
    def of(cls, battle: Battle) -> "Frame":
        return cls(battle.setup.seed % FACINGS, battle.setup.ground.width)

    @property
    def _axes(self) -> NDArray[np.float64]:
        x, y = STEP_X[self.facing], STEP_Y[self.facing]
        return np.array([(x, y), (-y, x)]) / np.hypot(x, y)

    def tile(self, ahead: float, right: float) -> Point:
        x, y = np.rint((ahead, right) @ self._axes).astype(int) + self.size // 2
        return int(x), int(y)

    def spots(self, men: Men) -> Spots:
        return (places(men) - self.size // 2) @ self._axes.T

    def grid(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """How far ahead, and how far to the right, each tile lies. Both are indexed [y, x]."""
        ys, xs = np.indices((self.size, self.size)) - self.size // 2
        ahead, right = (xs * x + ys * y for x, y in self._axes)
        return ahead, right


@dataclass(frozen=True)
class Body:
    """A group, placed by the middle of its front rank."""

    name: str
    count: int
    depth: int  # in ranks
    ahead: float
    right: float = 0
    order: str | None = "charge"  # what a blast of the horn means to it; with None it just holds
    waits: bool = False  # for `send`, where the others act at once
    troops: str = "spearman"
    turn: int | None = None  # which way it faces, if not as its side does


def engage(
    seed: int,
    blue: Sequence[Body],
    red: Sequence[Body],
    size: int = 200,
    rules: Table | None = None,
    duration: int = 600,
    terrain: Callable[[Battle], Battle] | None = None,
) -> Battle:
    """A battle whose bodies have all been started at once, but for those that wait.

    It is on a plain, unless `terrain` changes that. The commanders stand far out behind one flank.
    """
    frame, out = Frame(seed % FACINGS, size), _COMMANDERS_OUT * size
    sides = [
        side(name, frame.tile(ahead, -out), *(_group(frame, body, turn) for body in bodies))
        for name, bodies, ahead, turn in (("blue", blue, -out, AHEAD), ("red", red, out, BACK))
    ]
    ground = {"width": size, "height": size}
    setup = set_up({"duration": duration, "rules": rules or {}, "map": ground, "side": sides}, seed)
    briefed = []
    for army, bodies in zip(setup.sides, (blue, red), strict=True):
        groups = (
            replace(each, plan=(f"on horn {body.order}",) if body.order else ())
            for each, body in zip(army.groups, bodies, strict=True)
        )
        briefed.append(replace(army, groups=tuple(groups)))
    battle = Battle(replace(setup, sides=tuple(briefed)))
    battle = terrain(battle) if terrain else battle
    for name, bodies in (("blue", blue), ("red", red)):
        if ready := [body.name for body in bodies if body.order and not body.waits]:
            battle.order(name, f"{', '.join(ready)}: blast")
    return battle


def _group(frame: Frame, body: Body, usual_turn: int) -> Table:
    turn = usual_turn if body.turn is None else body.turn
    half = body.depth * (_HORSE_M if body.troops in MOUNTED else 1) / 2
    angle = turn * 2 * np.pi / FACINGS
    at = frame.tile(body.ahead - half * np.cos(angle), body.right - half * np.sin(angle))
    facing = NAMES[(frame.facing + turn) % FACINGS]
    return group(body.name, body.troops, body.count, at, facing, body.depth)


def send(battle: Battle, name: str) -> None:
    """Sounds the horn for a blue body that waits."""
    if not battle.over:
        battle.order("blue", f"{name}: blast")


def on_a_slope(battle: Battle, gradient: float) -> Battle:
    """A battle that has not begun, on ground that falls evenly ahead."""
    ahead, _ = Frame.of(battle).grid()
    decimetres = np.rint(10 * gradient * (ahead.max() - ahead)).astype(np.int16)
    return Battle(replace(battle.setup, ground=Ground(battle.setup.ground.tiles, decimetres)))


def in_a_pass(battle: Battle, width: float, start: float, end: float) -> Battle:
    """A battle that has not begun, with rock across the map but for a gap that is centred on blue.

    The rock lies from `start` to `end` metres ahead.
    """
    frame, men, plain = Frame.of(battle), battle.soldiers(), battle.setup.ground
    across = frame.spots(men[(men["side"] == 0) & (men["group"] >= 0)])[:, 1]
    ahead, right = frame.grid()
    beside = np.abs(right - (across.min() + across.max()) / 2) > width / 2
    tiles = plain.tiles.copy()
    tiles[beside & (ahead >= start) & (ahead <= end)] = Tile.ROCK
    return Battle(replace(battle.setup, ground=Ground(tiles, plain.elevation)))
