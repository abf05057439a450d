"""The true state of every group, as the rows of a battle's timeline."""

import numpy as np
from numpy.typing import NDArray

from command.base.jit import kernel
from command.sim.state.codes import DEAD, DISORDERED, ROUTING, SPENT, WHOLE
from command.sim.state.world import World

# From NERVE on, each is a mean over those on the field, in parts of its unit.
TICK, GROUP, STANDING, KILLED, RUNNING, NERVE, FATIGUE, COHESION, X, Y = range(10)
COLUMNS = 10
SHARE_PARTS, METRE_PARTS = 10_000, 100


@kernel
def take_census(w: World, sums: NDArray[np.int64], rows: NDArray[np.int32]) -> int:
    """Fills a row for each group that has or had men, and returns how many. `sums` starts at 0."""
    for row in range(len(w.men)):
        man = w.men[row]
        group = man.group
        if group < 0:
            continue
        sums[group, GROUP] += 1
        sums[group, KILLED] += man.state == DEAD
        if man.state <= ROUTING:
            sums[group, RUNNING if man.state == ROUTING else STANDING] += 1
            sums[group, NERVE] += min(man.nerve, WHOLE)
            sums[group, FATIGUE] += man.fatigue
            sums[group, COHESION] += DISORDERED - w.fighters[row].disorder
            sums[group, X] += man.x
            sums[group, Y] += man.y
    filled = 0
    for group in range(len(sums)):
        if sums[group, GROUP]:
            present = max(1, sums[group, STANDING] + sums[group, RUNNING])
            rows[filled, TICK], rows[filled, GROUP] = w.now.tick, group
            for column in range(STANDING, NERVE):
                rows[filled, column] = sums[group, column]
            rows[filled, NERVE] = sums[group, NERVE] * SHARE_PARTS // (present * WHOLE)
            rows[filled, FATIGUE] = sums[group, FATIGUE] * SHARE_PARTS // (present * SPENT)
            rows[filled, COHESION] = sums[group, COHESION] * SHARE_PARTS // (present * DISORDERED)
            rows[filled, X] = sums[group, X] * METRE_PARTS // present
            rows[filled, Y] = sums[group, Y] * METRE_PARTS // present
            filled += 1
    return filled
