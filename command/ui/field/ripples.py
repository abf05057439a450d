"""Shouts and horns, as rings that spread over the field."""

from collections.abc import Sequence

import numpy as np

from command.knowledge.view import Ripple
from command.ui.field.camera import TALL
from command.ui.field.layer import Layer
from command.ui.toolkit import theme

_LOUDNESS = {"horn": 0.6, "order": 0.55, "panic": 0.4, "answer": 0.25, "news": 0.2}
_MOST_RIPPLES = 12
_PATCH_METRES = 40


def paint_ripples(layer: Layer, ripples: Sequence[Ripple], later: float = 0) -> None:
    """Draws each sound as a ring, slowed to take a second so that the eye can follow it."""
    if not (shown := _thinned(ripples)):
        return
    lens = layer.lens
    xs = (np.arange(lens.area.width, dtype=np.float32) + lens.first[0] + 0.5) * lens.scale
    ys = (np.arange(lens.area.height, dtype=np.float32) + lens.first[1] + 0.5) * lens.scale * TALL
    glow, source = np.zeros(lens.shape, np.float32), np.zeros(lens.shape, np.uint8)
    thickness = 1.6 * lens.scale
    for number, ripple in enumerate(shown):
        spread = min(1.0, 0.15 + ripple.age + later)
        radius, x, y = ripple.carries * spread, ripple.at[0] + 0.5, ripple.at[1] + 0.5
        left, top = lens.cell((x - radius - thickness, y - radius - thickness))
        right, bottom = lens.cell((x + radius + thickness, y + radius + thickness))
        box = slice(max(0, top), max(0, bottom + 1)), slice(max(0, left), max(0, right + 1))
        if not (patch := glow[box]).size:
            continue
        metres = np.sqrt((ys[box[0], None] - y) ** 2 + (xs[box[1]] - x) ** 2)
        loudness = _LOUDNESS[ripple.kind] * (1.25 - spread)
        ring = loudness - np.abs(metres - radius) * (loudness / thickness)
        source[box][ring > patch] = number
        np.maximum(patch, ring, out=patch)  # if rings added up, a crowd would be a glare
    lit = np.nonzero((glow > 0) & (layer.ch != ord("@")))  # he must always be easy to find
    colours = np.array([theme.SOUNDS[ripple.kind] for ripple in shown], np.float32)
    colours, shares = colours.take(source[lit], 0), glow[lit]
    layer.tint(lit, colours, shares)
    layer.tint(lit, colours, shares, ink=True)


def _thinned(ripples: Sequence[Ripple]) -> list[Ripple]:
    """Keeps the oldest of each kind in each patch of ground, so that a ring plays to its end."""
    firsts: dict[tuple[str, int, int], Ripple] = {}
    for ripple in ripples:
        patch = ripple.kind, ripple.at[0] // _PATCH_METRES, ripple.at[1] // _PATCH_METRES
        if ripple.age > firsts.setdefault(patch, ripple).age:
            firsts[patch] = ripple
    loudest = sorted(firsts.values(), key=lambda ripple: (-_LOUDNESS[ripple.kind], -ripple.age))
    return loudest[:_MOST_RIPPLES]
