"""Finds the nearest enemy within a few tiles of a man."""

import numpy as np

from command.base.geometry import angle, bearing
from command.base.jit import inline, routine
from command.base.lanes import LANES, bits, least, load, smallest
from command.sim.state.codes import CELL_BITS, NOBODY, NOTICE
from command.sim.state.grid import (
    is_enemy,
    is_in_the_open,
    neighbour,
    occupant_at,
    row_of,
    side_of,
    way_is_clear,
)
from command.sim.state.records import Record
from command.sim.state.rolls import FOR_SCAN, roll
from command.sim.state.world import World


def _surroundings(size: int) -> list[tuple[int, int]]:
    def remoteness(tile: tuple[int, int]) -> tuple[int, int]:
        across, down = (max(0, -axis, axis - size + 1) for axis in tile)
        return max(across, down), across + down

    line = range(-NOTICE, size + NOTICE)
    return sorted(((x, y) for y in line for x in line), key=remoteness)[size * size :]


# Offsets round a body of each size, nearest first; _STARTS[size] is where that size's begin.
_OFFSETS = np.array([tile for size in (1, 2, 3) for tile in _surroundings(size)], np.int8)
_STARTS = np.cumsum([0, 0] + [len(_surroundings(size)) for size in (1, 2, 3)])
_NEVER = (1 << 15) - 1


def _turns(coin: int) -> np.ndarray:
    """For each tile round a man on foot: when his search comes to it, and its row and column."""
    turns = np.full((2 * NOTICE + 1, LANES), _NEVER, np.int16)
    for turn, offset in enumerate(_surroundings(1)):
        across, down = offset[::-1] if coin & 4 else offset
        x, y = NOTICE + (-across if coin & 1 else across), NOTICE + (-down if coin & 2 else down)
        turns[y, x] = (turn << 6) + (y << 3) + x
    return turns


_TURNS = np.array([_turns(coin) for coin in range(8)])


@inline
def enemy_is_near(w: World, man: Record) -> bool:
    """A cheap test of whether there may be an enemy for `find_foe` to find."""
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
def any_stranger_within(w: World, man: Record, tiles: int) -> bool:
    """Whether anyone not of his side is that near to a man who is well inside the field."""
    found = 0
    for y in range(man.y - tiles, man.y + tiles + 1):
        occupants = load(w.body, (y, man.x - tiles))
        found |= bits((occupants != 0) & (side_of(occupants) != man.side))
    return found & ((2 << 2 * tiles) - 1) != 0


@inline
def find_foe(w: World, row: int) -> int:
    """The row of an enemy who touches his front, or else the nearest, or -1."""
    man = w.men[row]
    coin = roll(w, man.dice_id, FOR_SCAN) & 7
    if man.size == 1 and w.clearance[man.y, man.x] > 1:
        for turn in (0, 1, 7) if coin & 1 else (0, 7, 1):
            occupant = neighbour(w, man, man.front + turn)
            if is_enemy(occupant, man.side):
                return row_of(occupant)
    if man.size == 1 and is_in_the_open(w, man, NOTICE):
        return _search_in_the_open(w, man, coin)
    if man.size == 2 and is_in_the_open(w, man, NOTICE + 1) and not _has_enemy_round(w, man):
        return -1
    return _search(w, man, coin)


@inline
def _has_enemy_round(w: World, rider: Record) -> bool:
    """For a body two tiles wide, whose surroundings are just as wide as the lanes."""
    found = 0
    for y in range(rider.y - NOTICE, rider.y + NOTICE + 2):
        occupants = load(w.body, (y, rider.x - NOTICE))
        sides = side_of(occupants)
        found |= bits((occupants != 0) & (sides != rider.side) & (sides != NOBODY))
    return found != 0


@inline
def _search_in_the_open(w: World, man: Record, coin: int) -> int:
    """`_search`, a row of tiles at a time, for a man on foot with no obstacle near him."""
    first = load(_TURNS, (coin, 0, 0)) | _NEVER
    for down in range(2 * NOTICE + 1):
        occupants = load(w.body, (man.y - NOTICE + down, man.x - NOTICE))
        sides = side_of(occupants)
        harmless = (occupants == 0) | (sides == man.side) | (sides == NOBODY)
        first = least(first, load(_TURNS, (coin, down, 0)) | (harmless & _NEVER))
    turn = smallest(first)
    if turn == _NEVER:
        return -1
    return row_of(w.body[man.y - NOTICE + (turn >> 3 & 7), man.x - NOTICE + (turn & 7)])


@routine
def _search(w: World, man: Record, coin: int) -> int:
    flip_x, flip_y, swap = -(coin & 1), -((coin >> 1) & 1), (coin >> 2) & 1
    # With a mask of -1, (offset ^ mask) + size is the offset mirrored across the body.
    base_x, base_y = man.x + (man.size & flip_x), man.y + (man.size & flip_y)
    side = man.side
    for turn in range(_STARTS[man.size], _STARTS[man.size + 1]):
        x = base_x + (_OFFSETS[turn, swap] ^ flip_x)
        y = base_y + (_OFFSETS[turn, 1 - swap] ^ flip_y)
        occupant = occupant_at(w, x, y)
        if is_enemy(occupant, side) and way_is_clear(w, man.x, man.y, x, y, 1):
            return row_of(occupant)
    return -1


@inline
def is_hostile(man: Record, other: Record) -> bool:
    return other.side != man.side and other.side != NOBODY


@inline
def is_wedged_in(w: World, man: Record, way: int) -> bool:
    """Whether he has gone as far in among the enemy as he will without the files beside him."""
    left, right = neighbour(w, man, way + 5), neighbour(w, man, way + 3)
    return man.size == 1 and (is_enemy(left, man.side) or is_enemy(right, man.side))
