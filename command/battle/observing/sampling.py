"""Copies what a recording keeps of each body and cluster, in one pass."""

import numpy as np

from command.base.jit import inline, kernel
from command.sim.state.codes import (
    DEAD,
    FALLEN,
    IDEAS,
    LIVES,
    NOBODY,
    SIGHTING,
    SURROUNDED,
    TURN_TICKS,
)
from command.sim.state.world import World

BODY_TRACKS = tuple("x y pose state nerve cluster group side size role troop mount harm".split())  # noqa: SIM905
_X, _Y, _POSE, _STATE, _NERVE, _CLUSTER, _GROUP = range(7)
_SIDE, _SIZE, _ROLE, _TROOP, _MOUNT, _HARM = range(7, 13)
FIRST_SELDOM = _SIDE
_LATELY = 5 * TURN_TICKS


@kernel
def sample(w: World, bodies: np.ndarray, ideas: np.ndarray, afresh: bool) -> int:
    """`bodies` holds the last sample. Returns a bit for each of the last six tracks that changed.

    Those seldom do, and are read only of a man whose state or size has, unless `afresh`.
    """
    changed = 0
    for row in range(bodies.shape[1]):
        man = w.men[row]
        bodies[_X, row], bodies[_Y, row] = man.x, man.y
        bodies[_POSE, row] = (man.facing & 7) + 8 * (man.foe >= 0)
        bodies[_NERVE, row] = min(15, max(0, man.nerve) >> 6)
        bodies[_CLUSTER, row] = man.cluster
        bodies[_GROUP, row] = (
            np.uint32(man.group) // np.uint32(w.now.sides) if man.group >= 0 else -1
        )
        if afresh or bodies[_STATE, row] != man.state or bodies[_SIZE, row] != man.size:
            bodies[_STATE, row], beast = man.state, man.mount if man.mount >= 0 else row
            changed |= _put(bodies, _SIDE, row, -1 if man.side == NOBODY else man.side)
            changed |= _put(bodies, _SIZE, row, man.size) | _put(bodies, _ROLE, row, man.role)
            changed |= _put(bodies, _TROOP, row, w.kits[row].troop)
            changed |= _put(bodies, _MOUNT, row, w.kits[beast].breed)
            changed |= _put(bodies, _HARM, row, w.kits[row].harm * (man.state == DEAD))
    for seat in range(w.now.turn_order):
        index = w.turn_order[seat].cluster
        held = (w.clusters[index].nearest >= 0) << SIGHTING
        for idea in range(SURROUNDED, IDEAS):
            if idea != FALLEN:  # that one is held for as long as it is believed
                held |= (w.now.tick - w.cries[index, idea].heard <= _LATELY) << idea
        born = w.cries[index, FALLEN].born
        if born > w.cries[index, LIVES].born and w.now.tick - born <= w.rules.rumour.belief:
            held |= 1 << FALLEN
        ideas[index] = held
    return changed


@inline
def _put(bodies: np.ndarray, track: int, row: int, value: int) -> int:
    changed = (bodies[track, row] != value) << track
    bodies[track, row] = value
    return changed
