"""What a commander can read from a group besides its numbers: its standard, and its bearing."""

import numpy as np
from numpy.typing import NDArray

from command.base.geometry import bearing, span
from command.base.jit import inline, kernel, routine
from command.sim.senses.vision import farthest_sight, sight_reaches
from command.sim.state.codes import FAR, ROUTING, WAVERING
from command.sim.state.membership import list_members, lookout
from command.sim.state.records import Record
from command.sim.state.world import World

Table = NDArray[np.int64]

# The columns of a table of standards, which has a row for each group.
X, Y, IN_SIGHT, MEN, STANDING, STEADY, FIGHTERS, FRONT_X, FRONT_Y, SUM_X, SUM_Y, NEAREST = range(12)
STANDARD_COLUMNS = 12
# And those of a table of bearings. Each is a sum over the men in sight who have not run.
SEEN, NERVE, DISORDER, STRIKING, RESTING, FLANKED, FLANK_X, FLANK_Y = range(8)
BEARING_COLUMNS = 8

_SAMPLE = 4  # men of a cluster who stand for the rest
_STRIDE = 2  # metres between the points at which a ray is tried
_BLIND = 1 << 16


@kernel
def place_standards(w: World, table: Table) -> None:
    """Places each group's standard in the midst of its ranks."""
    table[:] = 0
    table[:, NEAREST] = FAR
    for index in range(w.now.clusters):
        cluster = w.clusters[index]
        if cluster.group >= 0 and cluster.count > 0:
            standing = max(0, cluster.count - cluster.routing)
            _add(table, cluster.group, cluster.x, cluster.y, cluster.count, standing)
            table[cluster.group, STEADY] += max(0, standing - cluster.wavering)
        for place in range(list_members(w, index) if cluster.fighters or cluster.group < 0 else 0):
            man = w.men[w.members[place]]
            if cluster.group < 0:
                _add(table, man.group, man.x, man.y, 1, int(man.state < ROUTING))
                table[man.group, STEADY] += man.state < WAVERING
            _add_front(w, table, man)
    for index in range(w.now.clusters):
        cluster = w.clusters[index]
        if cluster.group >= 0 and cluster.count > 0:
            standing = max(0, cluster.count - cluster.routing)
            _try_place(table, cluster.group, cluster.x, cluster.y, standing)
        for place in range(list_members(w, index) if cluster.group < 0 else 0):
            man = w.men[w.members[place]]
            _try_place(table, man.group, man.x, man.y, int(man.state < ROUTING))


@kernel
def sight_standards(w: World, watcher: int, high: int, table: Table) -> None:
    """Says of each standard that has been placed whether the watcher sees it."""
    eye = w.men[watcher]
    for group in range(len(table)):
        if table[group, MEN]:
            table[group, IN_SIGHT] = _sees_pole(w, eye, table[group, X], table[group, Y], high)


@inline
def _weight(men: int, standing: int) -> int:
    """Those who run count for next to nothing in where a group is, until nobody else is left."""
    return men + 100 * standing


@inline
def _add(table: Table, group: int, x: int, y: int, men: int, standing: int) -> None:
    table[group, MEN] += men
    table[group, STANDING] += standing
    table[group, SUM_X] += x * _weight(men, standing)
    table[group, SUM_Y] += y * _weight(men, standing)


@inline
def _add_front(w: World, table: Table, man: Record) -> None:
    """Cutting down men who run is no fight, and gains no ground."""
    if man.foe >= 0 and man.state < ROUTING and w.men[man.foe].state < ROUTING:
        table[man.group, FIGHTERS] += 1
        table[man.group, FRONT_X] += man.x
        table[man.group, FRONT_Y] += man.y


@inline
def _try_place(table: Table, group: int, x: int, y: int, standing: int) -> None:
    if standing == 0 and table[group, STANDING] > 0:
        return
    weight = _weight(table[group, MEN], table[group, STANDING])
    metres = span(x - table[group, SUM_X] // weight, y - table[group, SUM_Y] // weight)
    # Ties go by place and not by row, which men far away can change.
    best = table[group, NEAREST], table[group, X], table[group, Y]
    if (metres, x + 0, y + 0) < best:
        table[group, NEAREST], table[group, X], table[group, Y] = metres, x, y


@routine
def _sees_pole(w: World, eye: Record, x: int, y: int, high: int) -> bool:
    """Whether the top of a pole shows. Hills, walls and trees hide it; men and dust do not."""
    dx, dy = x - eye.x, y - eye.y
    metres = span(dx, dy)
    if metres > farthest_sight(w, eye.x, eye.y):
        return False
    start = w.height[eye.y, eye.x] + w.rules.sight.rider_high
    rise, cover = w.height[y, x] + high - start, 0
    for done in range(2 * _STRIDE, metres, _STRIDE):
        here_x, here_y = eye.x + dx * done // metres, eye.y + dy * done // metres
        line, surface = start + rise * done // metres, w.height[here_y, here_x]
        growth = w.ground[w.tile[here_y, here_x]]
        if growth.veil and surface + growth.veil_high > line:
            cover += _STRIDE * _BLIND // growth.veil
        if surface > line or cover >= _BLIND:
            return False
    return True


@kernel
def read_bearings(w: World, watcher: int, table: Table) -> None:
    """Sums how each group is bearing up, over those of its clusters that the watcher sees."""
    table[:] = 0
    eye = w.men[watcher]
    reach = farthest_sight(w, eye.x, eye.y)
    for index in range(w.now.clusters):
        cluster = w.clusters[index]
        dx, dy = eye.x - cluster.x, eye.y - cluster.y
        if cluster.count == 0 or span(dx, dy) > reach:
            continue
        nearest = w.men[lookout(w, index, bearing(dx, dy))]
        if sight_reaches(w, eye.x, eye.y, nearest.x, nearest.y, True):
            _read_cluster(w, index, table)


@inline
def _read_cluster(w: World, index: int, table: Table) -> None:
    cluster = w.clusters[index]
    busy = cluster.engaged > 0 or cluster.fighters > 0 or cluster.group < 0
    read = list_members(w, index) if busy else min(cluster.count, _SAMPLE)
    row = cluster.first
    for turn in range(read):
        man, fighter = w.men[row], w.fighters[row]
        if man.state < ROUTING:
            weight, sums = (cluster.count + turn) // read, table[man.group]
            sums[SEEN] += weight
            sums[NERVE] += weight * man.nerve
            sums[DISORDER] += weight * fighter.disorder
            sums[STRIKING] += man.foe >= 0 and fighter.bout >= 0
            sums[RESTING] += fighter.bout < 0
            sums[FLANKED] += weight * cluster.dread
            sums[FLANK_X] += weight * cluster.dread * man.x
            sums[FLANK_Y] += weight * cluster.dread * man.y
        row = w.next_member[row]
