"""The ground as an officer believes it to be, which is what he plans a route on.

That is his commander's map, on which unseen land is grass, mended wherever he has looked himself.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Scouting
from command.sim.staff import mark_in_sight
from command.sim.state.surface import derive_surface
from command.sim.state.world import World
from command.terrain.ground import Tile
from command.terrain.paths import Costs

SQUARE = 16  # metres on a side of the pieces in which he learns the ground


@dataclass
class KnownMap:
    w: World  # with only the ground in it, unless it is the true one
    costs: dict[object, Costs] = field(default_factory=dict)  # by kind of traveller


@dataclass
class _Errors:
    """The tiles that a commander's map has wrong."""

    breaches: int  # when they were listed
    tiles: NDArray[np.int32]  # as flat indexes
    believed: NDArray[np.uint8]
    squares: NDArray[np.int32]  # of each tile
    last: tuple[bytes, KnownMap] | None = None  # the last map drawn, by its wrong squares

    def __post_init__(self) -> None:
        self.distinct = np.unique(self.squares)


def scouting_of_group(state: BattleState, group: int) -> Scouting:
    return state.staff.scouting.setdefault(group, Scouting(state.side_of(group)))


def scouting_of_rider(state: BattleState, row: int) -> Scouting:
    return state.staff.scouting.setdefault(-1 - row, Scouting(state.column("men", "side")[row]))


def true_map(state: BattleState) -> KnownMap:
    breaches = int(state.w.now["breaches"])
    if state.caches.get(KnownMap, (-1,))[0] != breaches:
        state.caches[KnownMap] = breaches, KnownMap(state.w)
    known: KnownMap = state.caches[KnownMap][1]
    return known


def study_ground(state: BattleState, scout: Scouting, eye: Point, near: int) -> KnownMap:
    """Has an officer look round, and returns his map. He knows all that is within `near` metres."""
    if state.sides[scout.side].knows_ground or not state.w.now["rugged"]:
        return true_map(state)
    errors = _errors(state, scout.side)
    wrong = np.setdiff1d(errors.distinct, scout.learned, assume_unique=True)
    seen = _in_sight(state, wrong, eye, near)
    scout.learned += wrong[seen].tolist()
    if seen.all():
        return true_map(state)
    wrong = wrong[~seen]
    if errors.last is None or errors.last[0] != wrong.tobytes():
        errors.last = None  # or two would be held at once
        errors.last = wrong.tobytes(), _drawn(state.w, errors, np.isin(errors.squares, wrong))
    return errors.last[1]


def knows_any(
    state: BattleState, scout: Scouting, eye: Point, near: int, tiles: NDArray[np.int64]
) -> bool:
    """Whether any of some tiles, as rows of x and y, is on an officer's map or before his eyes."""
    (xs, ys), w = tiles.T, state.w
    squares = np.unique(_squares(w, xs, ys))
    return bool(
        (w.known_tile[scout.side, ys, xs] == w.tile[ys, xs]).any()
        or np.isin(squares, scout.learned).any()
        or _in_sight(state, squares, eye, near).any()
    )


def _squares(w: World, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    return np.asarray(ys // SQUARE * w.tile.shape[1] + xs // SQUARE)


def _in_sight(state: BattleState, squares: np.ndarray, eye: Point, near: int) -> NDArray[np.bool_]:
    rows, columns = np.divmod(squares.astype(np.int64), state.setup.ground.width)
    seen, middle = np.zeros(len(squares), np.bool_), SQUARE // 2
    mark_in_sight(
        state.w, *eye, near + SQUARE, columns * SQUARE + middle, rows * SQUARE + middle, seen
    )
    return seen


def _errors(state: BattleState, side: int) -> _Errors:
    """The commander's survey drops them from the cache when it changes his map."""
    w, errors = state.w, state.caches.get(("map errors", side))
    if errors is None or errors.breaches != w.now["breaches"]:
        believed = np.maximum(w.known_tile[side], np.uint8(Tile.GRASS)).ravel()
        tiles = np.flatnonzero(believed != w.tile.ravel()).astype(np.int32)
        ys, xs = np.divmod(tiles, w.tile.shape[1])
        errors = _Errors(int(w.now["breaches"]), tiles, believed[tiles], _squares(w, xs, ys))
        state.caches["map errors", side] = errors
    return errors


def _drawn(truth: World, errors: _Errors, kept: NDArray[np.bool_]) -> KnownMap:
    w = World()
    for name in ("now", "ground", "elevation"):
        setattr(w, name, truth.arrays[name])
    for name in ("tile", "height", "room", "clearance"):
        setattr(w, name, truth.arrays[name].copy())
    w.tile.ravel()[errors.tiles[kept]] = errors.believed[kept]
    derive_surface(w)
    w.height = truth.height  # no route depends on it
    return KnownMap(w)
