"""Puts the armies on the grid, and gathers them into their first clusters."""

import numpy as np

from command.base.jit import inline, kernel
from command.sim.state.codes import ROUTING, SOLDIER
from command.sim.state.grid import inside, put, row_of
from command.sim.state.membership import join_cluster, recentre, start_cluster
from command.sim.state.world import World


@kernel
def stand(w: World, rows: np.ndarray) -> None:
    """Puts these rows on the grid, if they are on the field."""
    for row in rows:
        if w.men[row].state <= ROUTING:
            put(w, row)


@kernel
def seed_clusters(w: World, shuffled: np.ndarray) -> None:
    """Starts a cluster from the fullest square round each man who has none, in the order given."""
    side = w.rules.cluster.seed
    for row in shuffled:
        man = w.men[row]
        if man.cluster >= 0:
            continue
        left, top = _fullest_square(w, row, side)
        index = start_cluster(w, row)
        if index < 0:
            return
        for y in range(top, top + side):
            for x in range(left, left + side):
                if _is_loner(w, x, y, man.side):
                    join_cluster(w, row_of(w.body[y, x]), index)
        recentre(w.clusters[index])


@inline
def _is_loner(w: World, x: int, y: int, side: int) -> bool:
    if not inside(w, x, y) or w.body[y, x] == 0:
        return False
    man = w.men[row_of(w.body[y, x])]
    here = man.x == x and man.y == y
    return here and man.side == side and man.role == SOLDIER and man.cluster < 0


@inline
def _fullest_square(w: World, row: int, side: int) -> tuple[int, int]:
    man = w.men[row]
    most, best_left, best_top = -1, 0, 0
    for top in range(man.y - side + 1, man.y + 1):
        count = 0
        for x in range(man.x - side + 1, man.x + side):
            for y in range(top, top + side):
                count += _is_loner(w, x, y, man.side)
                if x > man.x:
                    count -= _is_loner(w, x - side, y, man.side)
            # Among equals, the one nearest a corner that his dice_id picks: squares then pack well.
            across = x - man.x if man.dice_id & 1 else man.x + side - 1 - x
            down = man.y - top if man.dice_id & 2 else top + side - 1 - man.y
            score = count * 4 * side + across + down
            if x >= man.x and score > most:
                most, best_left, best_top = score, x - side + 1, top
    return best_left, best_top
