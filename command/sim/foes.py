"""A man's own eyes: the nearest enemy within a few tiles of him."""

import numpy as np

from command.base.geometry import angle, bearing
from command.base.jit import inline, routine
from command.sim.codes import CELL_BITS, FOR_SCAN, NOBODY, ROUTING
from command.sim.grid import (
    gap_between,
    inside,
    is_enemy,
    occupant_at,
    row_of,
    side_of,
    way_is_clear,
)
from command.sim.records import Record
from command.sim.world import World, roll

_NOTICE = 3  # tiles


def _surroundings(size: int) -> list[tuple[int, int]]:
    def remoteness(tile: tuple[int, int]) -> tuple[int, int]:
        across, down = (max(0, -axis, axis - size + 1) for axis in tile)
        return max(across, down), across + down

    line = range(-_NOTICE, size + _NOTICE)
    return sorted(((x, y) for y in line for x in line), key=remoteness)[size * size :]


# Offsets round a body of each size, nearest first; _STARTS[size] is where that size's begin.
_OFFSETS = np.array([tile for size in (1, 2, 3) for tile in _surroundings(size)], np.int8)
_STARTS = np.cumsum([0, 0] + [len(_surroundings(size)) for size in (1, 2, 3)])


@inline
def enemy_is_near(w: World, man: Record) -> bool:
    others = ((1 << NOBODY) - 1) & ~(1 << man.side)
    return w.near[man.y >> CELL_BITS, man.x >> CELL_BITS] & others != 0


@inline
def towards(man: Record, other: Record) -> int:
    """The direction from the middle of one body to the middle of another."""
    grown = other.size - man.size
    return bearing(2 * (other.x - man.x) + grown, 2 * (other.y - man.y) + grown)


@inline
def exposure(man: Record, attacker: Record) -> int:
    """0 or 1 for an attacker in front of a man, 2 at his side, 3 or 4 behind him."""
    return angle(man.facing, towards(man, attacker))


@inline
def any_enemy_within(w: World, man: Record, tiles: int) -> bool:
    """False only if there is none. It has no branches, since it mostly finds nobody."""
    left, top, wide = man.x - tiles, man.y - tiles, 2 * tiles + 1
    if man.size > 1 or not (inside(w, left, top) and inside(w, left + wide, top + wide)):
        return True
    found, side = False, man.side
    for down in range(wide):
        for across in range(wide):
            occupant = w.body[top + down, left + across]
            found |= (occupant != 0) & (side_of(occupant) != side)
    return found


@routine
def find_foe(w: World, row: int) -> int:
    """He keeps to the man that he is fighting. A coin mirrors his search, to settle ties."""
    man = w.men[row]
    if man.foe >= 0 and w.men[man.foe].state <= ROUTING and gap_between(man, w.men[man.foe]) == 1:
        return man.foe
    if not any_enemy_within(w, man, _NOTICE):
        return -1
    coin = roll(w, man.luck, FOR_SCAN)
    flip_x, flip_y, swap = -(coin & 1), -((coin >> 1) & 1), (coin >> 2) & 1
    # With a mask of -1, (offset ^ mask) + size is the offset mirrored across the body.
    base_x, base_y = man.x + (man.size & flip_x), man.y + (man.size & flip_y)
    side = man.side
    for turn in range(_STARTS[man.size], _STARTS[man.size + 1]):
        x, y = (
            base_x + (_OFFSETS[turn, swap] ^ flip_x),
            base_y + (_OFFSETS[turn, 1 - swap] ^ flip_y),
        )
        occupant = occupant_at(w, x, y)
        if is_enemy(occupant, side) and way_is_clear(w, man.x, man.y, x, y, 1):
            return row_of(occupant)
    return -1
