"""When a commander last saw each square of the ground.

It is kept as text, a character to a square, which saves and hashes far faster than a list would.
"""

import numpy as np
from numpy.typing import NDArray

from command.battle.state.battle_state import BattleState
from command.sim.senses.field_of_view import paint_view, remember_ground
from command.sim.senses.vision import LONG_STRIDE

_NEVER = ord("0")  # each later character is one more step of time
_STEP = 5  # seconds


def squares(state: BattleState) -> tuple[int, int]:
    """How many rows and columns of them there are."""
    rows, columns = state.w.noise.shape  # a square is a patch
    return rows, columns


def _codes(state: BattleState, side: int) -> NDArray[np.int32]:
    if text := state.staff.sides[side].last_seen:
        return np.frombuffer(text.encode("utf-32-le"), np.int32).reshape(squares(state))
    return np.full(squares(state), _NEVER, np.int32)


def survey_ground(state: BattleState, side: int) -> bool:
    """Has him study the ground that he can see, and dates it. Returns whether his map changed."""
    codes = _codes(state, side).copy()
    paint_view(state.w, state.commander(side), LONG_STRIDE)
    changed = remember_ground(state.w, side, codes, _NEVER + 1 + int(state.time // _STEP))
    state.staff.sides[side].last_seen = codes.tobytes().decode("utf-32-le")
    return changed


def times_seen(state: BattleState, side: int) -> NDArray[np.int32]:
    """Game seconds for each square, and less than 0 if he has not seen it in this battle."""
    return (_codes(state, side) - _NEVER - 1) * _STEP
