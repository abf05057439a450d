"""What a battle asks of a generated field."""

from dataclasses import dataclass

from command.base.compass import Point

Box = tuple[int, int, int, int]  # left, top, right, bottom, all inclusive

WAY_WIDTH = 4  # metres: an elephant fits


@dataclass(frozen=True)
class Needs:
    """Ground that must be open. What lies off the map is ignored, for the scenario to report."""

    clear: tuple[Box, ...] = ()  # where troops will stand: every tile ends up passable
    linked: tuple[Point, ...] = ()  # joined by a way WAY_WIDTH wide; a gate counts as a way


def overlaps(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
