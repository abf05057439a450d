"""Horses and elephants at their full size, for the closest zooms."""

from collections.abc import Collection, Sequence

import numpy as np

from command.knowledge.view import Role
from command.ui.field.camera import CLOSEST
from command.ui.field.layer import Layer
from command.ui.field.uniforms import MOUNT_COLOURS, Figures, Uniforms, figure_colours, owners
from command.ui.toolkit import theme

_COATS = np.array([1.05, 0.68, 0.88], np.float32)

# Facing east, by the mount's size and the zoom. R is the rider.
_SPRITES = {
    (2, CLOSEST): (" R▟▀", "▛▀▛ "),
    (3, CLOSEST): (" ▄R▄▄▖", "▐████▜", "▐▌ █ ▐"),
    (2, 1): ("R▀",),
    (3, 1): ("▟R▜",),
}
_MIRROR = str.maketrans("▗▖▟▙▜▛▐▌▝▘", "▖▗▙▟▛▜▌▐▘▝")


def paint_mounts(
    layer: Layer, mounts: Figures, uniforms: Uniforms, chosen: Collection[int]
) -> None:
    westward = mounts["facing"] > 4
    for size in np.unique(mounts["size"]).tolist():
        for mirrored in (False, True):
            herd = mounts[(mounts["size"] == size) & (westward == mirrored)]
            if len(herd):
                sprite = sprite_of(size, layer.lens.scale, mirrored)
                _stamp(layer, herd, sprite, MOUNT_COLOURS[min(size, 3)], uniforms, chosen)


def sprite_of(size: int, scale: float, mirrored: bool) -> Sequence[str]:
    width, height = round(size / scale), max(1, round(size / scale / 2))
    slab = ("R".center(width, "▄"), *["█" * width] * (height - 1))
    rows = _SPRITES.get((size, scale), slab)
    return [row[::-1].translate(_MIRROR) for row in rows] if mirrored else rows


def _stamp(
    layer: Layer,
    herd: Figures,
    sprite: Sequence[str],
    hide: theme.Colour,
    uniforms: Uniforms,
    chosen: Collection[int],
) -> None:
    left, top = layer.lens.cells(herd["x"], herd["y"])
    ink, cloth = figure_colours(herd, uniforms, chosen)
    # Neighbours in a rank differ in shade, so that each reads as an animal of its own.
    file = np.where(herd["facing"] % 4 == 0, herd["x"], herd["y"]) // herd["size"]
    coat = np.array(hide, np.float32) * _COATS[file % len(_COATS), None] + cloth * 0.15
    ridden = herd["role"] != Role.BEAST
    whose = owners(herd, uniforms)
    riders = np.where(ridden, uniforms.glyphs[herd["side"], herd["troop"]], ord("▄"))
    for down, row in enumerate(sprite):
        for across, char in enumerate(row):
            inside = layer.lens.within(left + across, top + down) & (char != " ")
            where = top[inside] + down, left[inside] + across
            layer.ch[where], layer.fg[where], layer.taken[where] = ord(char), coat[inside], True
            layer.ranks[where], layer.whose[where] = ridden[inside], whose[inside]
            layer.vital[where] = herd["fighting"][inside]
            if char == "R":
                layer.ch[where] = riders[inside]
                layer.fg[where] = np.where(ridden[:, None], ink, coat)[inside]
                layer.tint(where, cloth[inside], ridden[inside])
