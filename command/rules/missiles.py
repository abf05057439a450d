"""Tells a weapon that is shot from afar from one that is thrown on the way into a fight."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.rules.rules import Rules


def is_shot(weapon: Any, rules: Rules) -> bool:
    """Whether those who carry it are archers, who keep their distance."""
    return bool(weapon.range_m > rules.march.rush_m)


def is_thrown(weapon: Any, rules: Rules) -> bool:
    """Whether they loose it as they close, and then fight with their side arms."""
    return bool(0 < weapon.range_m <= rules.march.rush_m)


def shot_weapons(rules: Rules) -> NDArray[np.bool_]:
    """`is_shot` for each weapon, by its index in the catalogue."""
    return np.array([is_shot(weapon, rules) for weapon in rules.weapons.values()])


def thrown_weapons(rules: Rules) -> NDArray[np.bool_]:
    """`is_thrown` for each weapon, by its index in the catalogue."""
    return np.array([is_thrown(weapon, rules) for weapon in rules.weapons.values()])
