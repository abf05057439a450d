"""Fits a picture to xterm's 256 colours, which have almost no dark greens, browns or blues.

The nearest colour to grass is a grey. So open ground is woven instead: a shade character in one
colour over a background of another, which the eye mixes.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.int32]

_STEPS = (0, 95, 135, 175, 215, 255)
_CUBE = [(red, green, blue) for red in _STEPS for green in _STEPS for blue in _STEPS]
COLOURS = np.array([*_CUBE, *((8 + 10 * step,) * 3 for step in range(24))], np.float32)
_FIRST = 16  # the colours before it are the user's own, and could be anything
# To lightness and two axes of hue. A wrong hue looks worse than a wrong shade, so counts more.
_SEEN = np.array([[0.3, 0.59, 0.11], [0.8, -0.8, 0], [0.3, 0.3, -0.6]], np.float32).T
_GROUND_LIGHT = 128  # no channel of a colour that is woven is brighter
_FAINT = 48  # a glyph this near to its background is only texture, and gives way to the weave
_GRAININESS = 0.035  # how much it counts against a weave that its two colours differ
_GREYISH = 20  # between a colour's strongest channel and its weakest
_TEXTURES = [ord(char) for char in ".,'\"·"]
_SHADES = {" ": 0, "░": 0.25, "▒": 0.5}


class _Nearest:
    """The best of some candidates for each colour, worked out as colours are first met."""

    def __init__(self, candidates: NDArray[np.float32], handicaps: NDArray | float = 0) -> None:
        self._seen = candidates @ _SEEN
        self._base = (self._seen**2).sum(axis=1) + handicaps
        self._known = np.full(1 << 18, -1, np.int32)

    def __call__(self, rgb: Codes) -> Codes:
        keys = rgb[..., 0] >> 2 << 12 | rgb[..., 1] >> 2 << 6 | rgb[..., 2] >> 2
        if len(new := np.unique(keys[self._known[keys] < 0])):
            wanted = np.stack([new >> 12, new >> 6 & 63, new & 63], axis=1).astype(np.float32)
            costs = self._base - 2 * ((wanted * 4 + 2) @ _SEEN) @ self._seen.T
            self._known[new] = costs.argmin(axis=1)
        return self._known[keys]


@cache
def _flat() -> _Nearest:
    return _Nearest(COLOURS)


@cache
def _weaves() -> tuple[_Nearest, Codes]:
    """Returns the finder of the nearest two-colour mix, and each mix's glyph, ink and ground."""
    dark = np.flatnonzero(COLOURS.max(axis=1) <= 135)
    weaves = [
        (ord(shade), front, back, share)
        for shade, share in _SHADES.items()
        for back in dark
        for front in (dark if share else [back])
    ]
    table = np.array(weaves, np.float32)
    cells, share = table[:, :3].astype(np.int32), table[:, 3:]
    front, back = COLOURS[cells[:, 1]], COLOURS[cells[:, 2]]
    grain = (((front - back) @ _SEEN) ** 2) @ np.array([2, 0.4, 0.4], np.float32)
    return _Nearest(back + (front - back) * share, grain * _GRAININESS), cells


def to_256(ch: Codes, fg: Codes, bg: Codes, shades: bool) -> tuple[Codes, Codes, Codes]:
    """Characters, and the palette's numbers for their colours."""
    front, back = _flat()(_vivid(fg, 1.25)), _flat()(_vivid(bg, 2.4))
    lost = (front == back) & (brightest(np.abs(fg - bg)) > _FAINT // 2)
    front[lost] = _flat()(np.minimum(255, fg[lost] * 3 // 2))
    if shades:
        most, least = brightest(bg), -brightest(-bg)
        faint = (brightest(np.abs(fg - bg)) < _FAINT) & np.isin(ch, _TEXTURES)
        bare = (ch == ord(" ")) & ~_is_paper(bg) | faint
        woven = bare & (most < _GROUND_LIGHT) & (most - least > 12)
        nearest, cells = _weaves()
        ch = ch.copy()
        ch[woven], front[woven], back[woven] = cells[nearest(bg[woven])].T
    return ch, front + _FIRST, back + _FIRST


def _vivid(rgb: Codes, times: float) -> Codes:
    """Saturates dull colours, or the nearest to them would be grey. Greys stay so."""
    most, least = brightest(rgb), -brightest(-rgb)
    spread = np.maximum(most - least, 1)
    gain = np.where(spread > _GREYISH, np.minimum(times, np.maximum(1, 170 / spread)), 1)
    pivot = ((most * 3 + least) // 4)[..., None]
    return np.clip(pivot + (rgb - pivot) * gain[..., None], 0, 255).astype(np.int32)


def brightest(rgb: Codes) -> Codes:
    return np.maximum(np.maximum(rgb[..., 0], rgb[..., 1]), rgb[..., 2])


def _is_paper(bg: Codes) -> NDArray[np.bool_]:
    """Returns which cells lie in a run of one flat colour: panels, which must not be woven."""
    packed = bg[..., 0] << 16 | bg[..., 1] << 8 | bg[..., 2]
    same = packed[:, 1:] == packed[:, :-1]
    runs = same[:, 2:] & same[:, 1:-1] & same[:, :-2]
    paper = np.zeros(packed.shape, bool)
    for offset in range(4):
        paper[:, offset : offset + runs.shape[1]] |= runs
    return paper
