"""Counter-based random numbers: a roll is a hash of what it is for, so there is no stream."""

import hashlib

import numpy as np

from command.base.jit import inline

_ODD_A = np.uint64(0x9E3779B97F4A7C15)
_ODD_B = np.uint64(0xD6E8FEB86659FD93)
_HALF = np.uint64(32)
_KEEP = np.uint64(33)


@inline
def scramble(first: int, second: int) -> int:
    """31 well-mixed bits from two numbers."""
    bits = (np.uint64(first) + np.uint64(second) * _ODD_A) * _ODD_B
    bits = (bits ^ (bits >> _HALF)) * _ODD_B
    bits = (bits ^ (bits >> _HALF)) * _ODD_A
    return np.int64(bits >> _KEEP)  # type: ignore[return-value]


def draw(*parts: int | str) -> int:
    """31 well-mixed bits from any numbers and words, for code that is not compiled."""
    digest = hashlib.blake2b(repr(parts).encode(), digest_size=4).digest()
    return int.from_bytes(digest) >> 1


def draws(count: int, *parts: int | str) -> np.ndarray:
    """Like `draw`, for each of a run of things."""
    bits = (np.arange(count, dtype=np.uint64) * _ODD_A + np.uint64(draw(*parts))) * _ODD_B
    bits = (bits ^ (bits >> _HALF)) * _ODD_B
    return ((bits ^ (bits >> _HALF)) * _ODD_A >> _KEEP).astype(np.int32)
