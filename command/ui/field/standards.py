"""Each group's standard, on the field and in the panel, and the marks of how its fight is going."""

from collections.abc import Collection

import numpy as np

from command.base.compass import Point
from command.knowledge.view import View
from command.ui.field.labels import Words
from command.ui.field.layer import Layer
from command.ui.field.plight import Plight, plights
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import group_key, is_fresh
from command.ui.toolkit.text import Hotspots, Rect

PENNANTS = {"steady": "►", "wavering": "≈", "routing": "▼"}
FLANKED = "!"
_ARROW_CELLS = 4  # of a front, to each arrow
# Cells round a group's middle at which its standard may stand, nearest first.
_NEARBY = sorted(
    ((across, down) for across in range(-5, 6) for down in range(-2, 3)),
    key=lambda cell: (cell[0] + 0.4) ** 2 + (2 * cell[1]) ** 2,
)


def standard_of(
    index: int, uniforms: Uniforms, picked: bool, plight: Plight | None = None
) -> list[Words]:
    """Its digit on its own shade, and a pennant that shows its spirit."""
    cloth = theme.WHITE if picked else uniforms.shade(index).ink
    if plight is None or not plight.spirit.grave:
        pennant = Words(PENNANTS["steady"], cloth)
    else:
        glyph = PENNANTS["routing" if plight.morale == "routing" else "wavering"]
        pennant = Words(glyph, theme.BLACK, plight.spirit.colour)
    if plight and not is_fresh(plight.age):
        cloth = cloth if picked else theme.mix(cloth, theme.PANEL, 0.35)
        pennant = pennant if plight.spirit.grave else Words("?", cloth)
    return [Words(group_key(index), theme.BLACK, cloth), pennant]


def plant(layer: Layer, at: Point, index: int, standard: list[Words], spots: Hotspots) -> None:
    """Draws a standard as near to a place as it can stand without hiding a blow, or a commander."""
    (column, row), grid = layer.lens.cell(at), layer.lens.grid
    for across, down in _NEARBY if grid.holds((column, row)) else ():
        x, y = column + across, row + down
        if not (0 <= x < grid.width - 1 and 0 <= y < grid.height):
            continue
        if layer.vital[y, x] or layer.vital[y, x + 1]:
            continue
        for offset, (glyph, fg, bg) in enumerate(standard):
            layer.stamp(x + offset, y, glyph, fg, bg)
            layer.whose[y, x + offset] = index + 1
        spots.add(Rect(layer.lens.area.x + x, layer.lens.area.y + y, 2, 1), f"group {index}")
        return


def paint_standards(
    layer: Layer, view: View, uniforms: Uniforms, chosen: Collection[int], spots: Hotspots
) -> None:
    for index, plight in plights(view).own.items():
        plant(layer, plight.at, index, standard_of(index, uniforms, index in chosen, plight), spots)


def paint_fortunes(layer: Layer, view: View) -> None:
    """Arrows along each front that is moving, and a mark where a flank is being struck."""
    assert view.picture is not None
    (own, enemies), figures = plights(view), view.picture.figures
    width = layer.lens.area.width
    moving = {n: each for n, each in own.items() if each.standard and each.standard.gaining}
    fighters = figures.take(np.flatnonzero(figures["fighting"])) if moving else figures
    for index, plight in moving.items():
        men = fighters[fighters["group"] == index]
        columns, rows = layer.lens.cells(men["x"], men["y"])
        cells = np.unique((rows * width + columns)[layer.lens.within(columns, rows)])
        cells = cells[layer.ch.take(cells) != ord("@")]
        where = np.divmod(cells[len(cells) // 2 % _ARROW_CELLS :: _ARROW_CELLS], width)
        gaining = plight.standard and plight.standard.gaining > 0
        layer.ch[where], layer.fg[where] = ord(plight.push), theme.BLACK
        layer.bg[where] = theme.GOOD if gaining else theme.BAD
    for plight in (*own.values(), *enemies):
        if plight.signs and plight.signs.flanked_at and plight.morale != "routing":
            column, row = layer.lens.cell(plight.signs.flanked_at)
            if layer.lens.grid.holds((column, row)) and layer.ch[row, column] != ord("@"):
                layer.stamp(column, row, FLANKED, theme.BLACK, theme.WARN)
