"""When a commander last saw each square of the ground.

It is kept as text, a character to a square, which saves and hashes far faster than a list would.
"""

import numpy as np
from numpy.typing import NDArray

from command.battle.state.battle_state import BattleState
from command.knowledge.view import SQUARE

_NEVER = ord("0")  # each later character is one more step of time
_STEP = 5  # seconds


def squares(state: BattleState) -> tuple[int, int]:
    """How many rows and columns of them there are."""
    height, width = state.w.seen.shape
    return -(-height // SQUARE), -(-width // SQUARE)


def _codes(state: BattleState, side: int) -> NDArray[np.int32]:
    if text := state.staff.sides[side].last_seen:
        return np.frombuffer(text.encode("utf-32-le"), np.int32).reshape(squares(state))
    return np.full(squares(state), _NEVER, np.int32)


def date_the_view(state: BattleState, side: int) -> None:
    """Dates each square that has a tile in `w.seen`."""
    codes = _codes(state, side).copy()
    seen, whole = state.w.seen, len(state.w.seen) // SQUARE * SQUARE
    strips = seen[:whole].reshape(-1, SQUARE, seen.shape[1]).any(axis=1)
    strips = np.vstack([strips, seen[whole:].any(axis=0)])
    rows, xs = np.divmod(np.flatnonzero(strips), seen.shape[1])
    codes[rows, xs // SQUARE] = _NEVER + 1 + int(state.time // _STEP)
    state.staff.sides[side].last_seen = codes.tobytes().decode("utf-32-le")


def times_seen(state: BattleState, side: int) -> NDArray[np.int32]:
    """Game seconds for each square, and less than 0 if he has not seen it in this battle."""
    return (_codes(state, side) - _NEVER - 1) * _STEP
