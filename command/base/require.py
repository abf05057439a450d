"""Checks on what a stored file holds. Its reader reports the ValueError as damage."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(what)


def require_range(values: ArrayLike, least: float, beyond: float, what: str) -> None:
    """Raises ValueError unless `least <= value < beyond` for every value."""
    array = np.asarray(values)
    if array.size and not (least <= array.min() and array.max() < beyond):
        raise ValueError(f"{what} is out of range")


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, int | float | str]]:
    """Each number and text within plain data, with the name of the field that it is under.

    A record that is held in several places is gone through once.
    """
    waiting, met = [(name, value)], set()
    while waiting:
        name, value = pair = waiting.pop()
        if isinstance(value, (int, float, str)):
            yield pair
        elif isinstance(value, (list, tuple, dict)):
            items = value.items() if isinstance(value, dict) else value
            waiting += [(name, item) for item in items]
        elif value is not None and id(value) not in met and is_dataclass(value):
            met.add(id(value))
            waiting += vars(value).items()
