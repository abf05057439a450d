"""Fetches from memory what a phase is about to read. Nothing here changes the battle.

A large battle does not fit the processor's caches, and its phases hop about too much for the
processor to guess. Each stage fetches what can be found from what the stage before it fetched.
"""

from command.base.geometry import STEP_X, STEP_Y, bearing, clamp
from command.base.jit import inline
from command.base.lanes import prefetch
from command.sim.state.codes import CELL_BITS, DECIDE_TICKS, FIGHTING, NOTICE
from command.sim.state.grid import occupant_at, row_of
from command.sim.state.world import World

_CACHED = 25_000  # so few men stay near enough at hand from one decision to the next


@inline
def for_decision(w: World, row: int) -> None:
    """For the men whose turns follow this one's, which are in every fifth row."""
    prefetch(w.men, (row + 20 * DECIDE_TICKS,))
    if len(w.men) < _CACHED:
        return
    later = min(len(w.men) - 1, row + 8 * DECIDE_TICKS)
    man = w.men[later]
    prefetch(w.body, (man.y, man.x))
    if man.in_file != FIGHTING or man.rank < NOTICE:  # one who is deep in his file needs no more
        prefetch(w.clusters, (man.cluster,))
        prefetch(w.clearance, (man.y, man.x))
        prefetch(w.tile, (man.y, man.x))
        prefetch(w.men, (man.foe,))
        prefetch(w.gear, (later, 0))
        prefetch(w.fighters, (later,))


@inline
def for_steps(w: World, soon: int, later: int, latest: int) -> None:
    prefetch(w.men, (latest,))
    if len(w.men) < _CACHED:
        return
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
