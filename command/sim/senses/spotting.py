"""Whether a spot of ground is watched."""

import numpy as np

from command.base.jit import kernel
from command.sim.senses.vision import sight_reaches
from command.sim.state.codes import ROUTING
from command.sim.state.world import World


@kernel
def any_sees(w: World, rows: np.ndarray, x: int, y: int) -> bool:
    """Whether any of some people, from the saddle, could see a man on a tile."""
    for row in rows:
        eye = w.men[row]
        if eye.state <= ROUTING and sight_reaches(w, eye.x, eye.y, x, y, True):
            return True
    return False
