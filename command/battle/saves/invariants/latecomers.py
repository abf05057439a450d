"""A group that is still to come can be put on the grid as it is."""

import numpy as np

from command.base.require import require, require_range
from command.battle.latecomers import tiles_awaited
from command.battle.state.battle_state import BattleState
from command.sim.state.codes import STOWED


def check_latecomers(state: BattleState) -> None:
    for group in (each for each in state.staff.groups.values() if each.awaited):
        side, men = state.side_of(group.id), state.w.men[state.listed_in(group.id)]
        require(len(men) == group.start > 0, "a late group is miscounted")
        require((men["state"] == STOWED).all(), "a late group is here already")
        require(((men["side"] == side) & (men["group"] == group.id)).all(), "a late man is astray")
        tiles = tiles_awaited(state, group)
        require_range(tiles[:, 0], 0, state.setup.ground.width, "a late man's place")
        require_range(tiles[:, 1], 0, state.setup.ground.height, "a late man's place")
        require(len(np.unique(tiles, axis=0)) == len(tiles), "two late men share a tile")
