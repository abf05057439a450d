"""Who stands where in the line: each group, if there is time, opposite troops that it can bear."""

import math
from collections.abc import Callable, Sequence
from itertools import combinations

from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame
from command.general.estimates.presumed import UNSEEN
from command.general.estimates.unit import Unit

_MOST_GROUPS = 8  # a longer line keeps its order: there are too many swaps to weigh


def in_order(
    s: Situation, units: Sequence[Unit], frame: Frame, left: float, width: Callable[[Unit], float]
) -> list[Unit]:
    """From left to right. Their present order, in which no two cross, unless another pays."""
    order = sorted(units, key=lambda unit: frame.right(unit.at) + s.frame.right(unit.at))
    rules = s.line_rules
    at_leisure = s.memory.phase != "engage" and s.line_gap > rules.reorder_m
    if not (s.knows("counters") and s.foes and at_leisure):
        return order
    if not 1 < len(order) <= _MOST_GROUPS or any(unit not in s.line for unit in order):
        return order
    widths = {unit: width(unit) for unit in order}
    foes = [foe for foe in s.whole_enemy if not foe.kind.range]
    spans = [(foe, frame.right(foe.at), frame.half_width(foe.bounds)) for foe in foes]

    def merit(line: list[Unit]) -> float:
        edge, total = left, 0.0
        for unit in line:
            end = edge + widths[unit]
            for foe, right, half in spans:
                shared = max(0.0, min(end, right + half) - max(edge, right - half))
                total += shared * _match(s, unit, foe)
            aside = abs((edge + end) / 2 - frame.right(unit.at))
            total -= rules.sidestep_share * aside * (1 + aside / s.line_gap)
            edge = end
        return total

    for _ in order:
        swaps = (_swapped(order, *pair) for pair in combinations(range(len(order)), 2))
        if (best := max([order, *swaps], key=merit)) is order:
            break
        order = best
    return order


def _match(s: Situation, unit: Unit, foe: Unit) -> float:
    """For a metre of front. A line breaks at its worst match, so to be outclassed counts most."""
    if foe.name.startswith(UNSEEN) and not foe.kind.mounted:
        return 0.0
    edge = s.forecaster.matchups.edge(unit.kind.name, foe.kind.name)
    return -min(math.sqrt(1 / max(edge * foe.kind.size, 1e-3)), s.line_rules.outclassed_times)


def _swapped(line: list[Unit], one: int, other: int) -> list[Unit]:
    line = line.copy()
    line[one], line[other] = line[other], line[one]
    return line
