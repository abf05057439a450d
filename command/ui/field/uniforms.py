"""The letters and colours by which sides, troops and fear are told apart."""

import colorsys
from collections.abc import Collection, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from command.rules.rules import Rules
from command.ui.field.layer import Floats
from command.ui.toolkit import theme
from command.ui.toolkit.text import codes

Figures = NDArray[np.void]

_PALE = np.array([232, 226, 196], np.float32)
FEAR = np.array([0, 0.55, 0.9], np.float32)  # by state: how far the colours have drained
MOUNT_COLOURS = {2: (158, 112, 66), 3: (150, 150, 158)}
# How each of a side's groups differs from its livery: degrees of hue, lightness and saturation.
_SHADES = (
    (0, 0.02, 1),
    (-30, -0.05, 1.1),
    (22, 0.13, 0.9),
    (-12, 0.1, 0.5),
    (12, -0.1, 1),
    (-20, 0.06, 1.2),
)
_LIT = 0.3  # of the way to white, for a group that is picked


@lru_cache(maxsize=8)
def _shades(livery: theme.Livery) -> list[theme.Livery]:
    def shaded(colour: theme.Colour, turn: float, lighter: float, richer: float) -> theme.Colour:
        hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
        parts = colorsys.hls_to_rgb(hue + turn / 360, light + lighter, min(1, saturation * richer))
        red, green, blue = (round(255 * min(max(part, 0), 1)) for part in parts)
        return red, green, blue

    return [
        theme.Livery(
            shaded(livery.ink, 1.3 * turn, lighter / 3 - 0.04, richer),
            shaded(livery.cloth, turn, lighter, richer),
        )
        for turn, lighter, richer in _SHADES
    ]


class Uniforms:
    """What each side's men look like: the viewer's in lower case, everyone else's in capitals."""

    def __init__(self, rules: Rules, sides: Sequence[str], own: int) -> None:
        self.own = own
        self._sides = sides
        self._palette, self._worn = dict(theme.LIVERIES), theme.liveries(sides, own)
        self._marks = {n: theme.style_of(side).glyph for n, side in enumerate(sides) if n != own}
        self.letters = {name: troop.glyph for name, troop in rules.troops.items()}
        # The extra row, at index -1, is for loose mounts.
        rows = range(len(sides) + 1)
        self.glyphs = np.array(
            [codes("".join(self.letter(name, side) for name in self.letters)) for side in rows]
        )
        specks = ("•" if side == own else self._marks[side] or "×" for side in rows[:-1])
        self.specks = codes("".join(specks) + "n")  # by side, for a few men seen from afar

    @property
    def liveries(self) -> list[theme.Livery]:
        if self._palette != theme.LIVERIES:
            self._palette, self._worn = dict(theme.LIVERIES), theme.liveries(self._sides, self.own)
        return self._worn

    @property
    def ink(self) -> Floats:
        return np.array([*(worn.ink for worn in self.liveries), MOUNT_COLOURS[2]], np.float32)

    @property
    def cloth(self) -> Floats:
        return np.array([*(worn.cloth for worn in self.liveries), (90, 64, 40)], np.float32)

    @property
    def shades(self) -> list[theme.Livery]:
        return _shades(self.liveries[self.own])

    def shade(self, index: int) -> theme.Livery:
        """The colours of one of the viewer's own groups."""
        return self.shades[index % len(_SHADES)]

    def letter(self, troops: str, side: int) -> str:
        glyph = self._marks.get(side) or self.letters.get(troops, "?")
        return (glyph.lower() if side == self.own else glyph.upper())[0]


def figure_colours(
    men: Figures, uniforms: Uniforms, chosen: Collection[int]
) -> tuple[Floats, Floats]:
    ink, cloth = uniforms.ink[men["side"]], uniforms.cloth[men["side"]]
    own = np.flatnonzero((men["side"] == uniforms.own) & (men["group"] >= 0))
    shades = np.array(uniforms.shades, np.float32).take(men["group"][own] % len(_SHADES), 0)
    ink[own], cloth[own] = shades[:, 0], shades[:, 1]
    ink += (_PALE - ink) * FEAR.take(men["state"], mode="clip")[:, None] * 0.6
    if chosen:
        picked = np.isin(men["group"], list(chosen))
        ink[picked] = theme.WHITE
        cloth[picked] += (255 - cloth[picked]) * _LIT
    return ink, cloth


def owners(men: Figures, uniforms: Uniforms) -> NDArray[np.int16]:
    """For `Layer.whose`."""
    own = (men["side"] == uniforms.own) & (men["group"] >= 0)
    return np.where(own, men["group"] + 1, -1 - men["side"]).astype(np.int16)
