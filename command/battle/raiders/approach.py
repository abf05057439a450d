"""Where a band can appear: on wild ground, clear of everyone, and out of its target's sight."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.base.dice import draws
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.raider_lookup import bodies_near, places_of, pressure_of, raider_side
from command.sim.senses.spotting import any_sees
from command.sim.state import codes
from command.terrain.ground import Tile
from command.terrain.regions import Regions

_WILD = (Tile.GRASS, Tile.FOREST)
_LOTS = 400
_EDGE_LOTS = 120
_CLOUD_TRIES = 8
_CACHE_REACH = 30  # metres

Spots = NDArray[np.int64]  # top left corners, as (x, y) rows


class Approach:
    """The search for a square of ground, `side` metres across, for a raid on one army."""

    def __init__(self, state: BattleState, army: int, side: int) -> None:
        self._state, self._army, self._side = state, army, side
        self._room = (
            np.array(state.w.tile.shape[::-1]) - side + 1
        )  # corners that keep it on the map
        self._clear = pressure_of(state).metres(state.rules.raiders.clear_m)
        self._watchers = _watchers(state, army)
        name = state.setup.sides[army].name
        own = (p.at for p in places_of(state) if (p.kind, p.side) == ("baggage", name))
        self._prize = next(own, state.setup.sides[army].commander)

    def hidden(self) -> Point | None:
        """The unseen ground that is nearest to the army's baggage."""
        spots = self._nearest_first(self._lots(_LOTS, "hidden"), self._prize)
        return next(self._usable(spots, unseen=True), None)

    def beside(self, cache: Point) -> Point | None:
        """Unseen ground by a cache."""
        offsets = self._dice(_EDGE_LOTS, "cache") % (2 * _CACHE_REACH + 1) - _CACHE_REACH
        spots = self._nearest_first(offsets + cache - self._side // 2, cache)
        return next(self._usable(spots, unseen=True), None)

    def in_dust(self) -> Point | None:
        """For a field with no hiding place: its edge, behind the cloud that their ride raises."""
        rules = self._state.rules
        if self._state.w.now["wet"] or not (rules.raiders.ride_in and rules.dust.enabled):
            return None
        corners = islice(self._usable(self._edges()), _CLOUD_TRIES)
        return next((corner for corner in corners if self._hide_in_dust(corner)), None)

    def _hide_in_dust(self, corner: Point) -> bool:
        """Raises a cloud just deep enough to hide the square, or none if the deepest would not."""
        dust, patch = self._state.w.dust, 1 << codes.PATCH_BITS
        before = dust.copy()
        ys, xs = (np.indices(dust.shape) + 0.5) * patch - self._side / 2
        beyond = np.hypot(xs - corner[0], ys - corner[1]) - self._side / 2
        for depth in range(patch, self._state.rules.raiders.cloud_m + 1, patch):
            dust[beyond <= depth] = codes.THICK_DUST
            if not self._is_seen(*corner):
                dust[beyond <= depth + patch] = codes.THICK_DUST  # it starts to settle at once
                return True
        dust[...] = before
        return False

    def _edges(self) -> Spots:
        """Stretches of the map's edge: first those near the baggage, and far from any eyes."""
        spots = self._lots(_EDGE_LOTS, "edge")
        for edge, (axis, far) in enumerate(np.ndindex(2, 2)):
            spots[edge::4, axis] = far * (self._room[axis] - 1)
        eyes = self._state.places(self._watchers)
        from_eyes = np.linalg.norm(spots[:, None] - eyes, axis=2).min(axis=1, initial=1e6)
        from_prize = np.linalg.norm(spots - self._prize, axis=1)
        return spots[np.argsort(from_prize - from_eyes, kind="stable")]

    def _dice(self, count: int, purpose: str) -> Spots:
        state = self._state
        lots = draws(2 * count, state.setup.seed, "raid", purpose, self._army, state.tick)
        return lots.reshape(-1, 2).astype(np.int64)

    def _lots(self, count: int, purpose: str) -> Spots:
        return self._dice(count, purpose) % np.maximum(1, self._room)

    def _nearest_first(self, spots: Spots, to: Point) -> Spots:
        return spots[np.argsort(((spots + self._side // 2 - to) ** 2).sum(axis=1), kind="stable")]

    def _usable(self, spots: Spots, unseen: bool = False) -> Iterator[Point]:
        state, side = self._state, self._side
        spots = spots[((spots >= 0) & (spots < self._room)).all(axis=1)]
        for place in places_of(state):
            if place.kind != "cache":
                apart = np.linalg.norm(spots + side // 2 - place.at, axis=1)
                spots = spots[apart > self._clear + place.radius]
        wild, regions = _wild_ground(state)
        for x, y in spots.tolist():
            square = np.s_[y : y + side, x : x + side]
            if not wild[square].all() or state.w.body[square].any():
                continue
            if regions.at(x, y) != regions.at(*self._prize) or (unseen and self._is_seen(x, y)):
                continue
            near = bodies_near(state, (x + side // 2, y + side // 2), self._clear + side)
            if (state.w.men["side"][near] >= raider_side(state)).all():
                yield x, y

    def _is_seen(self, left: int, top: int) -> bool:
        line = sorted({*range(0, self._side, 2), self._side - 1})
        tiles = ((left + across, top + down) for across in line for down in line)
        return any(any_sees(self._state.w, self._watchers, x, y) for x, y in tiles)


def _watchers(state: BattleState, army: int) -> Rows:
    """Those who look round for an army: its clusters' lookouts, its officers and its riders."""
    w, own_staff = state.w, state.staff.sides[army]
    clusters = w.clusters[: w.now["clusters"]]
    lookouts = w.lookouts[np.flatnonzero((clusters["side"] == army) & (clusters["count"] > 0))]
    staff = [state.commander(army), *own_staff.messengers, *own_staff.gallopers]
    staff += [group.leader for group in state.groups_of(army) if group.leader >= 0]
    rows = np.concatenate([staff, np.unique(lookouts)]).astype(np.int64)
    return rows[state.states[rows] <= codes.ROUTING]


def _wild_ground(state: BattleState) -> tuple[NDArray[np.bool_], Regions]:
    if "wild" not in state.caches:
        ground = state.setup.ground
        state.caches["wild"] = np.isin(ground.tiles, _WILD), Regions(ground.passable())
    found: tuple[NDArray[np.bool_], Regions] = state.caches["wild"]
    return found
