"""The game's colours. Terrain is quiet; people are loud."""

from collections.abc import Sequence
from typing import NamedTuple

Colour = tuple[int, int, int]

BLACK: Colour = (8, 9, 12)
PANEL: Colour = (17, 19, 25)
BAR: Colour = (28, 31, 40)
CHOSEN: Colour = (46, 58, 88)
RULE: Colour = (66, 70, 86)
DIM: Colour = (128, 132, 146)
TEXT: Colour = (202, 202, 196)
WHITE: Colour = (250, 248, 238)
GOLD: Colour = (255, 208, 92)
GOOD: Colour = (130, 208, 122)
WARN: Colour = (255, 176, 64)
BAD: Colour = (255, 98, 86)
SKY: Colour = (134, 196, 255)
VIOLET: Colour = (204, 160, 255)

MORALE = {"steady": GOOD, "wavering": WARN, "routing": BAD, "gone": DIM}
# The most pressing first.
SOUNDS = {"horn": VIOLET, "order": GOLD, "panic": BAD, "answer": GOOD, "news": TEXT}
EVENTS = {
    "order": GOLD,
    "answer": GOOD,
    "sighting": SKY,
    "contact": WARN,
    "report": TEXT,
    "rout": BAD,
    "rumour": VIOLET,
    "horn": VIOLET,
    "danger": BAD,
    "note": TEXT,
}


class Livery(NamedTuple):
    ink: Colour  # a man's letter
    cloth: Colour  # the ground of a packed formation


LIVERIES = {
    "blue": Livery((176, 218, 255), (36, 88, 186)),
    "red": Livery((255, 190, 160), (186, 52, 34)),
    "yellow": Livery((255, 240, 160), (158, 122, 16)),
    "purple": Livery((236, 196, 255), (122, 58, 172)),
}


def liveries(sides: Sequence[str], own: int) -> list[Livery]:
    """A side that is named after a colour wears it. Otherwise the viewer's side is blue."""
    spare = [livery for name, livery in LIVERIES.items() if name not in sides]
    worn = {}
    for index in sorted(range(len(sides)), key=lambda index: index != own):
        worn[index] = LIVERIES.get(sides[index]) or spare.pop(0)
    return [worn[index] for index in range(len(sides))]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
