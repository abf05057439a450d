"""Gates open for their owners: the one army that begins inside the walls that they close.

A gate opens when one of its owners comes up to it, bound for the other side. It shuts when the
last has passed, unless someone is standing in it. So a garrison that sallies may lose its gate.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.battle.state.battle_state import BattleState
from command.scenario.setup import Setup
from command.sim.state.codes import HOLD, SOLDIER, YIELD
from command.sim.state.surface import OPEN_COUNTRY, derive_part
from command.terrain.ground import Tile
from command.terrain.regions import Regions

Indexes = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Gate:
    xs: Indexes
    ys: Indexes
    owner: int
    inside: NDArray[np.bool_]  # the tiles that the walls enclose


def has_any(setup: Setup) -> bool:
    return Tile.GATE in setup.ground.tiles


def owned_gates(state: BattleState) -> list[Gate]:
    return state.cached(Gate, lambda: _find(state.setup) if has_any(state.setup) else [])


def owns_gates(state: BattleState, side: int) -> bool:
    return any(gate.owner == side for gate in owned_gates(state))


def work_gates(state: BattleState) -> None:
    w = state.w
    for gate in owned_gates(state):
        tiles = w.tile[gate.ys, gate.xs]
        if _is_wanted(state, gate):
            was, now = Tile.GATE, Tile.ROAD
        elif not w.body[gate.ys, gate.xs][tiles == Tile.ROAD].any():
            was, now = Tile.ROAD, Tile.GATE
        else:
            continue
        if (swung := tiles == was).any():
            w.tile[gate.ys[swung], gate.xs[swung]] = now
            derive_part(w, *_box_round(gate, OPEN_COUNTRY + 1))
            w.now["breaches"] += 1


def _box_round(gate: Gate, metres: int) -> tuple[int, int, int, int]:
    left, top = (max(0, int(axis.min()) - metres) for axis in (gate.xs, gate.ys))
    return left, top, int(gate.xs.max()) + metres, int(gate.ys.max()) + metres


def _is_wanted(state: BattleState, gate: Gate) -> bool:
    left, top, right, bottom = _box_round(gate, state.rules.siege.gate_call_m)
    occupants = state.w.body[top : bottom + 1, left : right + 1]
    men = state.w.men[(occupants[occupants != 0] >> 3) - 1]
    men = men[men["side"] == gate.owner]
    plans = state.w.move_plans[men["move_plan"]]
    bound = np.where(
        men["role"] == SOLDIER, ~np.isin(plans["stance"], (HOLD, YIELD)), plans["follow"] < 0
    )
    crosses = gate.inside[men["y"], men["x"]] != gate.inside[plans["goal_y"], plans["goal_x"]]
    return bool((bound & crosses).any())


def _find(setup: Setup) -> list[Gate]:
    """A breach does not count as a way through, or one gap would leave the gates with no owner."""
    tiles = setup.ground.tiles
    walled = np.isin(tiles, (Tile.WALL, Tile.GATE, Tile.RUBBLE, Tile.LADDER, Tile.BUILDING))
    regions, leaves = Regions(~walled).labels(), Regions(tiles == Tile.GATE).labels()
    open_country = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    inside = ~np.isin(regions, open_country) & ~walled
    holders: dict[int, set[int]] = {}
    for side, army in enumerate(setup.sides):
        for x, y in (army.commander, *(group.at for group in army.groups)):
            if 0 <= x < tiles.shape[1] and 0 <= y < len(tiles) and inside[y, x]:
                holders.setdefault(int(regions[y, x]), set()).add(side)
    gates = []
    for leaf in np.unique(leaves[leaves >= 0]):
        ys, xs = np.nonzero(leaves == leaf)
        near = regions[max(0, ys.min() - 1) : ys.max() + 2, max(0, xs.min() - 1) : xs.max() + 2]
        owners = set().union(*(holders.get(int(each), set()) for each in np.unique(near)))
        if len(owners) == 1:
            gates.append(Gate(xs, ys, owners.pop(), inside))
    return gates
