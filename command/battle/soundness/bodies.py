"""Bodies agree with the grid, with their mounts and with their parts in the battle."""

import numpy as np

from command.base.require import require, require_range
from command.battle.theatre import Theatre
from command.sim.state import codes


def check_bodies(t: Theatre) -> None:
    _check_grid(t)
    _check_roles(t)
    _check_mounts(t)
    blocks = np.sort(t.w.blocks, order="first")
    require((blocks["first"] < blocks["second"]).all(), "a block of rows is empty")
    require(np.array_equal(blocks["first"][1:], blocks["second"][:-1]), "two blocks share rows")


def _check_grid(t: Theatre) -> None:
    w, ground = t.w, t.setup.ground
    rows = np.flatnonzero(t.states <= codes.ROUTING)
    sizes, sides, tiles = w.men["size"][rows], w.men["side"][rows], 0
    require_range(t.xs[rows] + sizes, 0, ground.width + 1, "a body's far side")
    require_range(t.ys[rows] + sizes, 0, ground.height + 1, "a body's far side")
    for offset in range(9):
        down, across = divmod(offset, 3)
        covers = sizes > max(down, across)
        ys, xs = t.ys[rows[covers]] + down, t.xs[rows[covers]] + across
        expected = (rows[covers] + 1 << 3) | sides[covers]
        require(np.array_equal(w.body[ys, xs], expected), "two bodies share a tile")
        require(w.ground["open"][w.tile[ys, xs]].all(), "somebody stands in a wall")
        tiles += len(xs)
    require(np.count_nonzero(w.body) == tiles, "the grid holds somebody who is not there")


def _check_roles(t: Theatre) -> None:
    men, roles, on_field = t.w.men, t.w.men["role"], t.states <= codes.ROUTING
    beasts, soldiers = roles == codes.BEAST, on_field & (roles == codes.SOLDIER)
    require((t.w.pace[~on_field] <= 0).all(), "somebody moves who is not on the field")
    require((men["side"][beasts & on_field] == codes.NOBODY).all(), "a loose mount has a side")
    require_range(men["side"][~beasts], 0, t.sides, "somebody's side")
    for groups in (men["group"][soldiers], t.w.kits["listed_group"][soldiers]):
        require_range(groups, 0, codes.FAR, "a soldier's group")
        require(np.array_equal(groups % t.sides, men["side"][soldiers]), "a man has changed sides")
    require(
        (t.w.kits["listed_group"][roles != codes.SOLDIER] < 0).all(),
        "a roll has one who is no soldier",
    )
    require(soldiers[men["cluster"] >= 0].all(), "a cluster holds one who is no soldier, or gone")
    commanders = men[t.w.sides["commander"]]
    fit = np.isin(commanders["role"], (codes.COMMANDER, codes.SOLDIER))  # a lieutenant succeeds him
    require(fit.all(), "a commander is somebody else")
    require(np.array_equal(commanders["side"], np.arange(t.sides)), "a commander has changed sides")


def _check_mounts(t: Theatre) -> None:
    men, mounts, sizes = t.w.men, t.w.men["mount"], t.w.men["size"]
    beasts = men["role"] == codes.BEAST
    require_range(t.w.kits["breed"][beasts], 0, len(t.w.mounts), "a mount's breed")
    require_range(sizes[beasts], 2, 4, "a mount's size")
    paired = np.flatnonzero(mounts >= 0)
    partners = mounts[paired]
    require(np.array_equal(mounts[partners], paired), "a rider and his mount disagree")
    require((beasts[paired] != beasts[partners]).all(), "like rides like")
    require(np.array_equal(sizes[paired], sizes[partners]), "a rider is not his mount's size")
    require((t.states[paired[beasts[paired]]] == codes.STOWED).all(), "a ridden mount is loose")
    afoot = ~beasts & (mounts < 0) & ((t.states <= codes.ROUTING) | (t.states == codes.STOWED))
    require((sizes[afoot] == 1).all(), "a man on foot is too large")
