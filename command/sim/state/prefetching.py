"""Fetches from memory what a phase is about to read. Nothing here changes the battle.

A large battle does not fit the processor's caches, and its phases hop about too much for the
processor to guess. Each stage fetches what can be found from what the stage before it fetched.
"""

from command.base.geometry import STEP_X, STEP_Y, bearing, clamp
from command.base.jit import inline
from command.base.lanes import prefetch
from command.sim.state.codes import CELL_BITS, FIGHTING
from command.sim.state.grid import occupant_at, row_of
from command.sim.state.world import World

_CACHED = 25_000  # so few men stay near enough at hand from one decision to the next
_ABREAST = 24  # clusters


@inline
def for_decision(w: World, turn: int) -> None:
    if len(w.men) < _CACHED:
        return
    last = w.now.deciders - 1
    prefetch(w.men, (w.deciders[min(turn + 24, last)],))
    row = w.deciders[min(turn + 10, last)]
    man = w.men[row]
    for y in range(man.y - 1, man.y + 2):
        prefetch(w.body, (y, man.x))
    prefetch(w.clusters, (man.cluster,))
    if man.in_file != FIGHTING or man.foe >= 0:  # one who is deep in his file will need no more
        prefetch(w.clearance, (man.y, man.x))
        prefetch(w.tile, (man.y, man.x))
        prefetch(w.men, (man.foe,))
        prefetch(w.gear, (row, 0))
        prefetch(w.fighters, (row,))


@inline
def for_steps(w: World, soon: int, later: int, latest: int) -> None:
    prefetch(w.men, (latest,))
    prefetch(w.pace, (latest,))
    prefetch(w.progress, (latest,))
    prefetch(w.waiting, (latest,))
    man = w.men[later]
    for y in range(man.y - 1, man.y + 2):
        prefetch(w.body, (y, man.x))
        prefetch(w.room, (y, man.x))
    y = man.y + clamp(man.aim_y - man.y, -1, 1)
    prefetch(w.height, (man.y, man.x))
    prefetch(w.height, (y, man.x))
    prefetch(w.tile, (y, man.x))
    prefetch(w.crowd, (y >> CELL_BITS, man.x >> CELL_BITS, 0))
    prefetch(w.clusters, (man.cluster,))
    man = w.men[soon]
    heading = bearing(man.aim_x - man.x, man.aim_y - man.y)
    other = row_of(occupant_at(w, man.x + STEP_X[heading], man.y + STEP_Y[heading]))
    prefetch(w.men, (other,))
    prefetch(w.pace, (other,))


@inline
def for_looking(w: World, turn: int) -> None:
    last = w.now.due - 1
    index = w.due[min(turn + 2, last)]
    prefetch(w.clusters, (index,))
    prefetch(w.lookouts, (index, 0))
    index = w.due[min(turn + 1, last)]
    for direction in range(8):
        prefetch(w.cues, (index, direction))
        prefetch(w.men, (w.lookouts[index, direction],))


@inline
def for_members(w: World, turn: int, with_kits: bool) -> None:
    """Walks several due clusters' lists abreast: each alone would wait on memory at every man."""
    if turn % _ABREAST:
        return
    rows, walking = w.stack, 0
    for later in range(turn, min(w.now.due, turn + _ABREAST)):
        cluster = w.clusters[w.due[later]]
        rows[walking] = cluster.first
        walking += (cluster.first >= 0) & (not (with_kits and cluster.content))
    while walking:
        kept = 0
        for place in range(walking):
            row = rows[place]
            if with_kits:
                prefetch(w.fighters, (row,))
                prefetch(w.kits, (row,))
                prefetch(w.kits, (row + 1,))  # which starts where his ends
            rows[kept] = following = w.men[row].next
            prefetch(w.men, (following,))
            kept += following >= 0
        walking = kept
