"""The eight directions, numbered clockwise from north. x runs east and y runs south."""

import math

Point = tuple[int, int]

NAMES = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
STEP_X = (0, 1, 1, 1, 0, -1, -1, -1)
STEP_Y = (-1, -1, 0, 1, 1, 1, 0, -1)


def direction_of(dx: float, dy: float) -> int:
    """The compass point nearest to a vector."""
    across, down = abs(dx), abs(dy)
    if down * 29 < across * 12:  # 12/29 is the tangent of 22.5°
        return 2 if dx > 0 else 6
    if across * 29 < down * 12:
        return 4 if dy > 0 else 0
    if dx > 0:
        return 3 if dy > 0 else 1
    return 5 if dy > 0 else 7


def ahead(start: Point, direction: int, metres: float) -> Point:
    """The tile that lies a distance from another, in a compass direction."""
    along = metres / math.sqrt(2) if direction % 2 else metres
    return start[0] + round(STEP_X[direction] * along), start[1] + round(STEP_Y[direction] * along)


def distance(a: Point, b: Point) -> float:
    return math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2)
