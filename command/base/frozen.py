"""Quick ways to make frozen dataclasses, for those that are made thousands of times a battle.

A frozen class's own constructor sets each field through a slow side door. These fill them all at
once, and so suit only classes with no `__post_init__`, slots or cached properties.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

Maker = TypeVar("Maker", bound=Callable[..., Any])
Frozen = TypeVar("Frozen")


def maker(frozen: Maker) -> Maker:
    """A quick constructor for the class, which takes keywords only."""

    def make(**fields: Any) -> Any:
        made: Any = object.__new__(cast(type, frozen))
        made.__dict__.update(fields)
        return made

    return cast(Maker, make)


def amended(frozen: Frozen, **changes: Any) -> Frozen:
    """A quick `dataclasses.replace`."""
    made = object.__new__(type(frozen))
    made.__dict__.update(frozen.__dict__, **changes)
    return made
