"""A rule's name ends in its unit. That gives its limits, and its integer form in the kernels."""

from dataclasses import dataclass
from functools import lru_cache

TICKS_PER_SECOND = 10
WHOLE = 1000  # chances, shares and factors reach the kernels in thousandths


@dataclass(frozen=True)
class Unit:
    suffix: str
    scale: int  # kernel value = round(table value × scale)
    least: float
    most: float


UNITS = (
    Unit("_s", TICKS_PER_SECOND, 0, 86_400),  # ticks
    Unit("_m", 1, 0, 5_000),  # tiles
    Unit("_high", 10, 0, 100),  # metres of height, as decimetres
    Unit("_mps", 1000 // TICKS_PER_SECOND, 0, 30),  # millimetres a tick
    Unit("_db", 2, 0, 150),  # half decibels
    Unit("_chance", WHOLE, 0, 1),
    Unit("_share", WHOLE, 0, 1),
    Unit("_times", WHOLE, 0, 30),
)
PLAIN = Unit("", 1, 0, 1_000_000)


@lru_cache(maxsize=2048)
def unit_of(key: str) -> Unit:
    return next((unit for unit in UNITS if key.endswith(unit.suffix)), PLAIN)


def kernel_name(key: str) -> str:
    """A key's name in the kernels: `delay_s` is `delay`, since it is no longer in seconds."""
    suffix = unit_of(key).suffix
    return key.removesuffix(suffix) if suffix in ("_s", "_m", "_mps", "_db") else key


def to_ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
