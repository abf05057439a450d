"""Bodies agree with the grid, with their mounts and with their parts in the battle."""

import numpy as np

from command.base.require import require, require_range
from command.battle.state.battle_state import BattleState
from command.sim.state import codes


def check_bodies(state: BattleState) -> None:
    _check_grid(state)
    _check_roles(state)
    _check_mounts(state)
    blocks = np.sort(state.w.blocks, order="first")
    require((blocks["first"] < blocks["second"]).all(), "a block of rows is empty")
    require(np.array_equal(blocks["first"][1:], blocks["second"][:-1]), "two blocks share rows")


def _check_grid(state: BattleState) -> None:
    w, ground = state.w, state.setup.ground
    rows = np.flatnonzero(state.states <= codes.ROUTING)
    sizes, sides, tiles = w.men["size"][rows], w.men["side"][rows], 0
    require_range(state.xs[rows] + sizes, 0, ground.width + 1, "a body's far side")
    require_range(state.ys[rows] + sizes, 0, ground.height + 1, "a body's far side")
    for offset in range(9):
        down, across = divmod(offset, 3)
        covers = sizes > max(down, across)
        ys, xs = state.ys[rows[covers]] + down, state.xs[rows[covers]] + across
        expected = (rows[covers] + 1 << 3) | sides[covers]
        require(np.array_equal(w.body[ys, xs], expected), "two bodies share a tile")
        require(w.ground["open"][w.tile[ys, xs]].all(), "somebody stands in a wall")
        tiles += len(xs)
    require(np.count_nonzero(w.body) == tiles, "the grid holds somebody who is not there")


def _check_roles(state: BattleState) -> None:
    men, roles, on_field = state.w.men, state.w.men["role"], state.states <= codes.ROUTING
    beasts, soldiers = roles == codes.BEAST, on_field & (roles == codes.SOLDIER)
    require((state.w.pace[~on_field] <= 0).all(), "somebody moves who is not on the field")
    require((men["side"][beasts & on_field] == codes.NOBODY).all(), "a loose mount has a side")
    require_range(men["side"][~beasts], 0, state.side_count, "somebody's side")
    for groups in (men["group"][soldiers], state.w.listed_group[soldiers]):
        require_range(groups, 0, codes.FAR, "a soldier's group")
        require(
            np.array_equal(groups % state.side_count, men["side"][soldiers]),
            "a man has changed sides",
        )
    require(
        (state.w.listed_group[roles != codes.SOLDIER] < 0).all(),
        "a roll has one who is no soldier",
    )
    require(soldiers[men["cluster"] >= 0].all(), "a cluster holds one who is no soldier, or gone")
    commanders = men[state.w.sides["commander"]]
    fit = np.isin(commanders["role"], (codes.COMMANDER, codes.SOLDIER))  # a lieutenant succeeds him
    require(fit.all(), "a commander is somebody else")
    require(
        np.array_equal(commanders["side"], np.arange(state.side_count)),
        "a commander has changed sides",
    )


def _check_mounts(state: BattleState) -> None:
    men, mounts, sizes = state.w.men, state.w.men["mount"], state.w.men["size"]
    beasts = men["role"] == codes.BEAST
    require_range(state.w.kits["breed"][beasts], 0, len(state.w.mounts), "a mount's breed")
    require_range(sizes[beasts], 2, 4, "a mount's size")
    paired = np.flatnonzero(mounts >= 0)
    partners = mounts[paired]
    require(np.array_equal(mounts[partners], paired), "a rider and his mount disagree")
    require((beasts[paired] != beasts[partners]).all(), "like rides like")
    require(np.array_equal(sizes[paired], sizes[partners]), "a rider is not his mount's size")
    require((state.states[paired[beasts[paired]]] == codes.STOWED).all(), "a ridden mount is loose")
    afoot = (
        ~beasts & (mounts < 0) & ((state.states <= codes.ROUTING) | (state.states == codes.STOWED))
    )
    require((sizes[afoot] == 1).all(), "a man on foot is too large")
