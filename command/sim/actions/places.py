"""A man's place in the ranks, which is kept as an offset from his move plan's anchor."""

import numpy as np

from command.base.geometry import share_of
from command.base.jit import inline, routine
from command.sim.state.codes import DRESSING, FREE, FULL_TURN, ROUTING, SOLDIER, UNIT
from command.sim.state.grid import on_field
from command.sim.state.records import Record, writes
from command.sim.state.world import World

_ANGLES = 4096
_SINES = np.rint(UNIT * np.sin(np.arange(_ANGLES) * 2 * np.pi / _ANGLES)).astype(np.int16)


@inline
def place_of(w: World, man: Record) -> tuple[int, int]:
    """The tile where he should be standing now."""
    plan = w.move_plans[man.move_plan]
    x, y = (man.place_x + 0, man.place_y + 0) if plan.turn == 0 else _turned(man, plan)
    return on_field(w, plan.tile_x + x, plan.tile_y + y, man.size)


@routine
def _turned(man: Record, plan: Record) -> tuple[int, int]:
    """Where his place is in a frame that has not finished turning."""
    turn = share_of(plan.turn, _ANGLES, FULL_TURN)
    sine, cosine = _SINES[turn & (_ANGLES - 1)], _SINES[(turn + _ANGLES // 4) & (_ANGLES - 1)]
    x, y = man.place_x - plan.pivot_x, man.place_y - plan.pivot_y
    return (
        plan.pivot_x + share_of(x * cosine - y * sine, 1, UNIT),
        plan.pivot_y + share_of(x * sine + y * cosine, 1, UNIT),
    )


@writes("place_x place_y")
@inline
def adopt_place(w: World, man: Record, x: int, y: int) -> None:
    """Makes a tile his place, instead of the one that he was given."""
    plan = w.move_plans[man.move_plan]
    man.place_x, man.place_y = x - plan.tile_x, y - plan.tile_y


@writes("place_x place_y shift_x shift_y")
@inline
def shift_place(man: Record, kit: Record, dx: int, dy: int) -> None:
    """Moves his place for a while, and notes how far so that it can be undone."""
    man.place_x, man.place_y = man.place_x + dx, man.place_y + dy
    kit.shift_x, kit.shift_y = kit.shift_x + dx, kit.shift_y + dy


@inline
def shares_ranks(man: Record, other: Record) -> bool:
    return (
        other.move_plan == man.move_plan
        and other.group == man.group
        and other.size == man.size
        and other.state < ROUTING
        and other.role == SOLDIER
    )


@inline
def swap_places(w: World, row: int, other_row: int) -> None:
    man, other, kit, other_kit = w.men[row], w.men[other_row], w.kits[row], w.kits[other_row]
    man.place_x, other.place_x = other.place_x, man.place_x
    man.place_y, other.place_y = other.place_y, man.place_y
    kit.shift_x, other_kit.shift_x = other_kit.shift_x, kit.shift_x
    kit.shift_y, other_kit.shift_y = other_kit.shift_y, kit.shift_y


@writes("place_x place_y shift_x shift_y ordered_facing aim_x aim_y style stuck pace")
@inline
def trade_places(w: World, row: int, other_row: int) -> bool:
    """Swaps two men's places if they would have to pass each other. Returns whether it did.

    Each trade lowers the sum of squared distances to places, so trading always comes to an end.
    """
    man, other = w.men[row], w.men[other_row]
    if other.style > DRESSING or other.in_file != FREE or not shares_ranks(man, other):
        return False
    (x, y), (other_x, other_y) = place_of(w, man), place_of(w, other)
    if (other_x - x) * (other.x - man.x) + (other_y - y) * (other.y - man.y) >= 0:
        return False
    swap_places(w, row, other_row)
    man.ordered_facing, other.ordered_facing = other.ordered_facing, man.ordered_facing
    man.aim_x, man.aim_y, other.aim_x, other.aim_y = other_x, other_y, x, y
    other.style, man.stuck = DRESSING, 0
    w.pace[other_row] = max(w.pace[other_row], w.pace[row])
    return True
