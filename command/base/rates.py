"""How far a rate that was counted over some battles can be trusted."""

import math

CONFIDENCE = 0.95
_Z = 1.96


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval for `count / total`. It stays honest near 0 and 1, and for few battles."""
    rate, spread = count / total, _Z**2 / total
    middle = rate + spread / 2
    half = math.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    return max(0.0, (middle - half) / (1 + spread)), min(1.0, (middle + half) / (1 + spread))
