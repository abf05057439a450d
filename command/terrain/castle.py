"""Where a generated castle's parts lie. That depends on the map's size, never on its seed."""

from dataclasses import dataclass

from command.base.compass import Point
from command.terrain.needs import WAY_WIDTH, Box

RAMPART_DEPTH = 3


@dataclass(frozen=True)
class CastlePlan:
    centre: Point
    half: int  # metres from the centre to each wall
    walls: Box  # the curtain wall is this box's outermost tiles; towers stand out from it
    gate: Box
    west_ramparts: tuple[Box, Box]  # north and south of the gate
    yard: Box  # the part of the courtyard that is always open
    keep: Box  # open inside, with a doorway to the west, when it is 13 m wide or more


def castle_plan(width: int, height: int) -> CastlePlan:
    x, y = width * 7 // 10, height // 2
    half = max(12, min(width, height) // 6)
    left, top, right, bottom = x - half, y - half, x + half, y + half
    gate_top, gate_bottom = y - WAY_WIDTH // 2, y + WAY_WIDTH // 2 - 1
    walk = left + RAMPART_DEPTH
    keep_x, keep_half = x + half * 3 // 5 - 1, min(half // 5, 24)
    return CastlePlan(
        centre=(x, y),
        half=half,
        walls=(left, top, right, bottom),
        gate=(left, gate_top, left, gate_bottom),
        west_ramparts=(
            (left + 1, top + 1, walk, gate_top - 1),
            (left + 1, gate_bottom + 1, walk, bottom - 1),
        ),
        yard=(walk + 1, y - half * 2 // 3, x + half // 4 - 1, y + half * 2 // 3),
        keep=(keep_x - keep_half, y - keep_half, keep_x + keep_half, y + keep_half),
    )
