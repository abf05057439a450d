"""Who stands where. A tile of `w.body` holds 0, or its occupant's row and side."""

import numpy as np

from command.base.geometry import STEP_X, STEP_Y, clamp, share_of
from command.base.jit import inline, routine
from command.sim.state.codes import CELL_BITS, NOBODY, NOTICE
from command.sim.state.records import Record
from command.sim.state.world import World

EVERYONE = 7  # the last column of `w.crowd`


@inline
def row_of(occupant: int) -> int:
    """The row of a tile's occupant, or -1 if it is empty."""
    return (occupant >> 3) - 1


@inline
def side_of(occupant: int) -> int:
    return occupant & 7


@inline
def is_enemy(occupant: int, side: int) -> bool:
    return occupant != 0 and side_of(occupant) != side and side_of(occupant) != NOBODY


@inline
def inside(w: World, x: int, y: int) -> bool:
    rows, columns = w.body.shape
    return (np.uintp(x) < np.uintp(columns)) & (np.uintp(y) < np.uintp(rows))  # type: ignore[return-value]


@inline
def on_field(w: World, x: int, y: int, size: int) -> tuple[int, int]:
    """The nearest tile at which a body is wholly inside the map."""
    return clamp(x, 0, w.now.width - size), clamp(y, 0, w.now.height - size)


@inline
def is_well_inside(w: World, man: Record) -> bool:
    """Whether he is on foot, and all the tiles that he could notice anyone on are on the field."""
    across, down = w.body.shape[1] - NOTICE, w.body.shape[0] - NOTICE
    return (man.size == 1) & (min(man.x, man.y) >= NOTICE) & (man.x < across) & (man.y < down)


@inline
def is_in_the_open(w: World, man: Record, tiles: int) -> bool:
    """Whether neither an obstacle nor the edge of the field is that near to his top left tile."""
    within = inside(w, man.x - tiles, man.y - tiles) & inside(w, man.x + tiles, man.y + tiles)
    return within & (w.clearance[man.y, man.x] > tiles)


@inline
def occupant_at(w: World, x: int, y: int) -> int:
    return w.body[y, x] if inside(w, x, y) else 0


@inline
def neighbour(w: World, man: Record, direction: int) -> int:
    return occupant_along(w, man, direction & 7, 1)


@inline
def occupant_along(w: World, man: Record, way: int, steps: int) -> int:
    return occupant_at(w, man.x + steps * STEP_X[way], man.y + steps * STEP_Y[way])


@inline
def has_room(w: World, x: int, y: int, size: int) -> bool:
    """Whether the ground, bodies aside, takes a body with its top left corner here."""
    return inside(w, x, y) and w.room[y, x] >= size


@inline
def blocker_at(w: World, row: int, x: int, y: int, size: int) -> int:
    """The first other body under a footprint that is on the field, or -1."""
    if size == 1:
        other = row_of(w.body[y, x])
        return -1 if other == row else other
    for tile_y in range(y, y + size):
        for tile_x in range(x, x + size):
            other = row_of(w.body[tile_y, tile_x])
            if other >= 0 and other != row:
                return other
    return -1


@inline
def is_free(w: World, row: int, x: int, y: int, size: int) -> bool:
    return has_room(w, x, y, size) and blocker_at(w, row, x, y, size) < 0


@inline
def _stamp(w: World, man: Record, occupant: int, change: int) -> None:
    w.body[man.y, man.x] = occupant
    if man.size > 1:
        for y in range(man.y, man.y + man.size):
            for x in range(man.x, man.x + man.size):
                w.body[y, x] = occupant
    w.crowd[man.y >> CELL_BITS, man.x >> CELL_BITS, man.side] += change
    w.crowd[man.y >> CELL_BITS, man.x >> CELL_BITS, EVERYONE] += change * man.size


@inline
def lift(w: World, row: int) -> None:
    """Takes a body off the grid."""
    _stamp(w, w.men[row], 0, -1)


@inline
def put(w: World, row: int) -> None:
    """Puts a body on the grid, at its own x and y."""
    man = w.men[row]
    _stamp(w, man, ((row + 1) << 3) | man.side, 1)


@inline
def set_down(w: World, row: int, x: int, y: int) -> None:
    """Puts a lifted body on a new tile. Its cluster's sum moves by the same delta."""
    man = w.men[row]
    if man.cluster >= 0:
        cluster = w.clusters[man.cluster]
        cluster.sum_x += x - man.x
        cluster.sum_y += y - man.y
        stretch(cluster, x, y)
    man.x, man.y = x, y
    put(w, row)


@inline
def stretch(cluster: Record, x: int, y: int) -> None:
    cluster.left, cluster.right = min(cluster.left, x), max(cluster.right, x)
    cluster.top, cluster.bottom = min(cluster.top, y), max(cluster.bottom, y)


@inline
def gap_between(a: Record, b: Record) -> int:
    """Tiles from one body's edge to another's; 1 when they touch."""
    across = max(b.x - a.x - a.size, a.x - b.x - b.size)
    down = max(b.y - a.y - a.size, a.y - b.y - b.size)
    return max(across, down) + 1


@inline
def way_is_clear(w: World, x: int, y: int, to_x: int, to_y: int, size: int) -> bool:
    """Whether a body could go straight between two tiles of the field, other bodies aside."""
    if w.clearance[y, x] >= max(abs(to_x - x), abs(to_y - y)) + size or not w.now.rugged:
        return True
    return _trace(w, x, y, to_x - x, to_y - y, size)


@routine
def _trace(w: World, x: int, y: int, dx: int, dy: int, size: int) -> bool:
    length = max(abs(dx), abs(dy))
    done, last_x, last_y = 0, x, y
    while done < length:
        stride = max(1, w.clearance[last_y, last_x] - size)
        done = min(length, done + stride)
        here_x, here_y = x + share_of(dx, done, length), y + share_of(dy, done, length)
        corners = min(w.room[last_y, here_x], w.room[here_y, last_x])
        if w.room[here_y, here_x] < size or (stride == 1 and corners < size):
            return False
        last_x, last_y = here_x, here_y
    return True


@inline
def going_at(w: World, x: int, y: int, size: int) -> int:
    """The share of its pace that a body keeps on a tile's ground."""
    ground = w.ground[w.tile[y, x]]
    return ground.mount_pace_times if size > 1 else ground.pace_times
