"""The game's colours. Terrain is quiet; people are loud.

The palette can change in play, so read a colour when drawing and keep none in a constant.
"""

from collections.abc import Sequence
from typing import NamedTuple

from command.knowledge.view import RAIDERS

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
SKY: Colour = (134, 196, 255)
VIOLET: Colour = (204, 160, 255)


class Livery(NamedTuple):
    """A side's two colours."""

    ink: Colour  # a man's letter
    cloth: Colour  # the ground of a packed formation


class SideStyle(NamedTuple):
    colour: str  # a key of LIVERIES, worn unless another side is named after it
    glyph: str = ""  # shown to other sides in place of each troop's letter


_STYLES = {RAIDERS: SideStyle("purple", "%")}


def style_of(side: str) -> SideStyle:
    return _STYLES.get(side, SideStyle(side))


class Palette(NamedTuple):
    good: Colour
    warn: Colour
    bad: Colour
    blood: Colour
    clash: Colour  # the glow of a fight
    liveries: dict[str, Livery]


_USUAL = Palette(
    good=(130, 208, 122),
    warn=(255, 176, 64),
    bad=(255, 98, 86),
    blood=(112, 12, 14),
    clash=(255, 170, 70),
    liveries={
        "blue": Livery((176, 218, 255), (36, 88, 186)),
        "red": Livery((255, 190, 160), (186, 52, 34)),
        "yellow": Livery((255, 240, 160), (158, 122, 16)),
        "purple": Livery((236, 196, 255), (122, 58, 172)),
    },
)
# These differ in lightness or along blue to yellow, which nearly every eye can tell.
_COLOUR_BLIND = Palette(
    good=(96, 200, 255),
    warn=(255, 232, 120),
    bad=(255, 112, 24),
    blood=(74, 8, 70),
    clash=(255, 255, 255),
    liveries={
        "blue": Livery((196, 228, 255), (20, 96, 224)),
        "red": Livery((255, 238, 170), (206, 118, 0)),
        "yellow": Livery((255, 255, 255), (146, 150, 154)),
        "purple": Livery((255, 200, 240), (104, 16, 104)),
    },
)

GOOD: Colour
WARN: Colour
BAD: Colour
BLOOD: Colour
CLASH: Colour
LIVERIES: dict[str, Livery] = {}
MORALE: dict[str, Colour] = {}
SOUNDS: dict[str, Colour] = {}  # the most pressing first
EVENTS: dict[str, Colour] = {}


def use_palette(colour_blind: bool) -> None:
    global GOOD, WARN, BAD, BLOOD, CLASH
    GOOD, WARN, BAD, BLOOD, CLASH, worn = _COLOUR_BLIND if colour_blind else _USUAL
    LIVERIES.update(worn)
    MORALE.update(steady=GOOD, wavering=WARN, routing=BAD, gone=DIM)
    SOUNDS.update(horn=VIOLET, order=GOLD, panic=BAD, answer=GOOD, news=TEXT)
    EVENTS.update(order=GOLD, answer=GOOD, sighting=SKY, contact=WARN, report=TEXT, rout=BAD)
    EVENTS.update(rumour=VIOLET, horn=VIOLET, danger=BAD, note=TEXT)


use_palette(colour_blind=False)


def liveries(sides: Sequence[str], own: int) -> list[Livery]:
    """Returns each side's colours: that of its style if it has one, else a spare, `own`'s first."""
    sides = [side if (usual := style_of(side).colour) in sides else usual for side in sides]
    spare = [livery for name, livery in LIVERIES.items() if name not in sides]
    worn = {}
    for index in sorted(range(len(sides)), key=lambda index: index != own):
        worn[index] = LIVERIES.get(sides[index]) or (spare or [LIVERIES["purple"]]).pop(0)
    return [worn[index] for index in range(len(sides))]


def mix(start: Colour, end: Colour, share: float) -> Colour:
    (red, green, blue), (to_red, to_green, to_blue) = start, end
    return (
        round(red + (to_red - red) * share),
        round(green + (to_green - green) * share),
        round(blue + (to_blue - blue) * share),
    )
