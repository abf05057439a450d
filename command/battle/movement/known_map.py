"""The ground as an officer believes it to be, which is what he plans a route on.

That is his commander's map, on which unseen land is grass, mended wherever he has looked himself.
"""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from command.base.bundle import blank_arrays
from command.base.compass import Point
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Scouting
from command.sim.staff import mark_in_sight
from command.sim.state.redrawing import SQUARE, mark_errors, redraw
from command.sim.state.surface import OPEN_COUNTRY, derive_part
from command.sim.state.world import World
from command.terrain.paths import Costs

Window = tuple[slice, slice]  # of rows and columns
_EFFECT = OPEN_COUNTRY // SQUARE + 1  # squares round a changed one in which the surface may change


@dataclass
class KnownMap:
    w: World  # with only the ground in it, unless it is the true one
    side: int  # of the officer
    # By kind of traveller: his costs, and the parts of them that are out of date.
    costs: dict[object, tuple[Costs, list[Window]]] = field(default_factory=dict)


@dataclass
class _Errors:
    """The squares that a commander's map has wrong."""

    breaches: int  # when they were listed
    squares: NDArray[np.intp]
    drawn: bytes | None = None  # those of them that were last drawn wrong


def scouting_of_group(state: BattleState, group: int) -> Scouting:
    return state.staff.scouting.setdefault(group, Scouting(state.side_of(group)))


def scouting_of_rider(state: BattleState, row: int) -> Scouting:
    return state.staff.scouting.setdefault(-1 - row, Scouting(state.column("men", "side")[row]))


def true_map(state: BattleState, side: int) -> KnownMap:
    breaches = int(state.w.now["breaches"])
    if state.caches.get(KnownMap, (-1,))[0] != breaches:
        state.caches[KnownMap] = breaches, {}
    return KnownMap(state.w, side, state.caches[KnownMap][1])


def study_ground(state: BattleState, scout: Scouting, eye: Point, near: int) -> KnownMap:
    """Has an officer look round, and returns his map, which holds until another of his side does.

    He knows all that is within `near` metres.
    """
    if state.sides[scout.side].knows_ground or not state.w.now["rugged"]:
        return true_map(state, scout.side)
    errors = _errors(state, scout.side)
    wrong = np.setdiff1d(errors.squares, scout.learned, assume_unique=True)
    seen = _in_sight(state, wrong, eye, near)
    scout.learned += wrong[seen].tolist()
    if seen.all():
        return true_map(state, scout.side)
    wrong = wrong[~seen]
    known = state.cached(
        (KnownMap, scout.side), lambda: KnownMap(_copy_of_ground(state.w), scout.side)
    )
    if errors.drawn != wrong.tobytes():
        errors.drawn = wrong.tobytes()
        _draw(state.w, scout.side, known, wrong)
    return known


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
        mark_errors(w, side, wrong := _no_squares(w))
        rows, columns = np.nonzero(wrong)
        errors = _Errors(int(w.now["breaches"]), rows * w.tile.shape[1] + columns)
        state.caches["map errors", side] = errors
    return errors


def _no_squares(w: World) -> NDArray[np.bool_]:
    return np.zeros([-(-length // SQUARE) for length in w.tile.shape], np.bool_)


def _copy_of_ground(truth: World) -> World:
    w, own = World(), ("tile", "height", "room", "clearance")
    arrays = blank_arrays({name: (truth.tile.shape, truth.arrays[name].dtype) for name in own})
    for name in ("now", "ground", "elevation"):
        setattr(w, name, truth.arrays[name])
    for name, array in arrays.items():
        array[...] = truth.arrays[name]
        setattr(w, name, array)
    return w


def _draw(truth: World, side: int, known: KnownMap, wrong: NDArray[np.intp]) -> None:
    misled, changed = _no_squares(truth), _no_squares(truth)
    misled[np.divmod(wrong, truth.tile.shape[1])] = True
    redraw(truth, side, known.w, misled, changed)
    rows = np.flatnonzero(changed.any(axis=1))
    for band in (
        np.split(rows, np.flatnonzero(np.diff(rows) > 2 * _EFFECT) + 1) if len(rows) else ()
    ):
        columns = np.flatnonzero(changed[band].any(axis=0))
        (top, bottom), (left, right) = (
            (max(0, int(run[0]) - _EFFECT) * SQUARE, (int(run[-1]) + 1 + _EFFECT) * SQUARE)
            for run in (band, columns)
        )
        derive_part(known.w, left, top, right - 1, bottom - 1)
        for _, stale in known.costs.values():
            stale.append(np.s_[top:bottom, left:right])
