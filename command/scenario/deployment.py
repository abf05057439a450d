"""Where each group and commander stands at the start, and whether there is room for them."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from command.base.compass import STEP_X, STEP_Y, Point
from command.base.errors import InputError
from command.orders.order import Formation
from command.orders.shapes import formation_offsets
from command.rules.rules import Rules
from command.scenario.setup import GroupSetup
from command.scenario.veterans import body_sizes
from command.terrain.ground import Ground, Tile
from command.terrain.needs import Box

LINE_WIDTHS_TO_DEPTH = 5
COMMANDER_GAP = 3  # metres behind the rear rank: well within a shout
_SEARCH_RADIUS = 64


def body_size(troops: str, rules: Rules) -> int:
    mount = rules.troops[troops].mount
    return 1 if mount == "none" else int(rules.mounts[mount].size)


def group_sizes(group: GroupSetup, rules: Rules) -> NDArray[np.int64]:
    """Each body's width in tiles."""
    if group.veterans:
        return body_sizes(group.veterans.people, rules)
    return np.full(group.count, body_size(group.troops, rules))


def group_tiles(group: GroupSetup, rules: Rules) -> NDArray[np.int64]:
    """The top left tile of each body, as (x, y) rows.

    Bodies of one size form up together: the most numerous at the group's place, the rest behind.
    """
    sizes, tiles = group_sizes(group, rules), np.zeros((group.count, 2), np.int64)
    counts, placed = np.bincount(sizes), np.zeros(group.count, bool)
    axis = 0 if STEP_X[group.facing] else 1
    forward = (STEP_X, STEP_Y)[axis][group.facing]
    for size in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist():
        count = int(counts[size])
        depth = usual_depth(group.formation, count) if placed.any() else group.depth
        offsets = formation_offsets(group.formation, count, depth, group.facing, size)
        if placed.any():
            rear = (tiles[placed, axis] * forward).min() - sizes.max() - 1
            offsets[:, axis] += forward * (rear - (offsets[:, axis] * forward).max())
        tiles[sizes == size] = offsets
        placed |= sizes == size
    return tiles + np.array(group.at)


def middle_man(group: GroupSetup, rules: Rules) -> int:
    """The index of the man nearest to a group's place, who is its lieutenant if it names one."""
    return int(np.abs(group_tiles(group, rules) - group.at).sum(axis=1).argmin())


def group_box(group: GroupSetup, rules: Rules) -> Box:
    tiles = group_tiles(group, rules)
    left, top = tiles.min(axis=0)
    right, bottom = (tiles + group_sizes(group, rules)[:, None]).max(axis=0) - 1
    return int(left), int(top), int(right), int(bottom)


def usual_depth(formation: Formation, count: int) -> int:
    short_side = max(1, round(math.sqrt(count / LINE_WIDTHS_TO_DEPTH)))
    return -(-count // short_side) if formation == "column" else short_side


def middle_of(places: Sequence[tuple[Point, int]]) -> Point:
    """The centre of some places, each weighted by its head count."""
    total = sum(count for _, count in places)
    x, y = (sum(at[axis] * count for at, count in places) // total for axis in (0, 1))
    return x, y


def first_on_field(groups: Sequence[GroupSetup]) -> Sequence[GroupSetup]:
    """Those of an army's groups that are there at the start; or all of them, if none is."""
    return [group for group in groups if group.arrives is None] or groups


def post_behind(groups: Sequence[GroupSetup], rules: Rules, within: Box) -> Point:
    """The commander's usual place: just behind the most central group, kept within a box."""
    groups = first_on_field(groups)
    middle = middle_of([(group.at, group.count) for group in groups])
    central = min(groups, key=lambda group: math.dist(group.at, middle))
    facing = Counter(group.facing for group in groups).most_common(1)[0][0]
    back_x, back_y = -STEP_X[facing], -STEP_Y[facing]
    behind = (group_tiles(central, rules) - central.at) @ (back_x, back_y)
    steps = int(behind.max()) // (back_x**2 + back_y**2)
    steps += body_size(central.troops, rules) + COMMANDER_GAP
    x, y = central.at[0] + back_x * steps, central.at[1] + back_y * steps
    return min(max(x, within[0]), within[2]), min(max(y, within[1]), within[3])


def check_on_map(place: Point, ground: Ground) -> None:
    if not (0 <= place[0] < ground.width and 0 <= place[1] < ground.height):
        raise InputError(f"{place[0]},{place[1]} is off the map", remedy=_extent(ground))


def _extent(ground: Ground) -> str:
    return f"Keep x from 0 to {ground.width - 1} and y from 0 to {ground.height - 1}."


class Field:
    """The ground as it fills up. Whoever does not fit raises InputError, and is never moved."""

    def __init__(self, ground: Ground, rules: Rules) -> None:
        self._ground = ground
        self._rules = rules
        self._passable = ground.passable()
        self._taken = np.zeros(ground.tiles.shape, np.int16)  # an index into _owners
        self._owners: list[tuple[str, str]] = [("", "nobody")]  # side, description
        self._sizes: dict[int, int] = {}  # of each group's largest body

    def place_group(self, side: str, group: GroupSetup) -> None:
        sizes = group_sizes(group, self._rules)[:, None]
        corners, size = group_tiles(group, self._rules).astype(np.int32), int(sizes.max())
        (left, top), (right, bottom) = corners.min(axis=0), (corners + sizes).max(axis=0) - 1
        spans = f"It covers {left},{top} to {right},{bottom}."
        if min(left, top) < 0 or right >= self._ground.width or bottom >= self._ground.height:
            cause = f"'{group.name}' falls off the map"
            raise InputError(cause, remedy=f"{spans} {_extent(self._ground)}")
        down, across = np.divmod(np.arange(size * size, dtype=np.int32), size)
        covered = np.maximum(down, across) < sizes
        xs, ys = (corners[:, :1] + across)[covered], (corners[:, 1:] + down)[covered]
        remedy = f"{spans} Move it, or change its depth."
        if not (passable := self._passable[ys, xs]).all():
            first = passable.argmin()
            cause = f"'{group.name}' stands {self._in_obstacle(xs[first], ys[first])}"
            raise InputError(cause, remedy=remedy)
        if group.arrives is not None:  # it will find free ground when it comes
            return
        if (owners := self._taken[ys, xs]).any():
            first = (owners > 0).argmax()
            other = self._owners[owners[first]][1]
            cause = f"'{group.name}' overlaps {other} at {xs[first]},{ys[first]}"
            raise InputError(cause, remedy=remedy)
        self._taken[ys, xs] = len(self._owners)
        self._sizes[len(self._owners)] = size
        self._owners.append((side, f"{side}'s '{group.name}'"))

    def place_commander(self, side: str, place: Point) -> None:
        """Stands a commander, perhaps among his own men. Call after every group is placed."""
        check_on_map(place, self._ground)
        x, y = place
        if not self._passable[y, x]:
            raise InputError(f"the commander stands {self._in_obstacle(x, y)}", remedy="Move him.")
        owner_side, owner = self._owners[self._taken[y, x]]
        if self._taken[y, x] and owner_side != side:
            raise InputError(f"the commander overlaps {owner} at {x},{y}", remedy="Move him.")
        if self._taken[y, x] and not self._has_room(self._sizes.get(int(self._taken[y, x]), 1)):
            cause = f"the commander takes a man's place in {owner}, who has nowhere else to stand"
            raise InputError(cause, remedy="Move him, or make the map larger.")
        self._taken[y, x] = len(self._owners)
        self._owners.append((side, f"{side}'s commander"))

    def _has_room(self, size: int) -> bool:
        free = self.free()
        for _ in range(size - 1):
            free = free[1:, 1:] & free[1:, :-1] & free[:-1, 1:] & free[:-1, :-1]
        return bool(free.any())

    def free(self) -> NDArray[np.bool_]:
        """The empty, passable tiles."""
        return self._passable & (self._taken == 0)

    def free_tile_near(self, place: Point) -> Point:
        """The nearest empty, passable tile; or else the place itself."""
        x, y = place
        left, top = max(0, x - _SEARCH_RADIUS), max(0, y - _SEARCH_RADIUS)
        window = np.s_[top : y + _SEARCH_RADIUS, left : x + _SEARCH_RADIUS]
        ys, xs = np.nonzero(self._passable[window] & (self._taken[window] == 0))
        if not len(xs):
            return place
        nearest = ((xs + left - x) ** 2 + (ys + top - y) ** 2).argmin()
        return int(xs[nearest]) + left, int(ys[nearest]) + top

    def _in_obstacle(self, x: int, y: int) -> str:
        return f"on impassable ground ({Tile(self._ground.tiles[y, x]).name.lower()}) at {x},{y}"
