"""The whole field in a corner, with a frame round the part that is on screen."""

import numpy as np
from tcod.console import Console

from command.knowledge.view import Box, View
from command.ui.field.camera import Camera, Lens
from command.ui.field.layer import sample
from command.ui.field.raiders import mark_minimap
from command.ui.field.reports import known_groups, place_of, side_of
from command.ui.field.terrain import BACKGROUNDS
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, codes, put


def draw_minimap(
    console: Console, area: Rect, view: View, uniforms: Uniforms, shown: Camera
) -> Lens:
    """Draws the minimap. Returns its lens, by which a click on it finds its place."""
    assert view.picture is not None
    lens = Camera(shown.field, area).lens
    ch, fg, bg = (part[lens.area.slices] for part in (console.ch, console.fg, console.bg))
    light = np.where(sample(view.picture.visible, lens), 1.1, 0.6)[..., None]
    bg[...] = BACKGROUNDS[sample(view.ground.tiles, lens)] * light
    xs, ys = shown.lens.xs, shown.lens.ys
    left, top = lens.cell((int(xs[0][0]), int(ys[0][0])))
    right, bottom = lens.cell((int(xs[1][-1]), int(ys[1][-1])))
    if not shown.widest:
        _frame(ch, fg, (left, top, right, bottom))

    for report in known_groups(view):
        cell = Rect(*lens.cell(place_of(view, report)), 1, 1).slices
        ch[cell], fg[cell] = ord("?"), uniforms.liveries[side_of(view, report)].ink
    stride = 1 + len(view.picture.figures) // 3000
    figures = view.picture.figures[::stride]
    columns, rows = lens.cells(figures["x"], figures["y"])
    cells, most = rows * lens.area.width + columns, np.zeros(lens.shape)
    for side in range(len(view.sides)):
        men = np.bincount(cells[figures["side"] == side], minlength=most.size).reshape(lens.shape)
        held = men > most
        most[held] = men[held]
        solid = np.minimum(1, 1.5 * np.sqrt(men * stride / lens.tiles_in_cell))[held, None]
        bg[held] = bg[held] + (uniforms.cloth[side] - bg[held]) * solid
        ch[held], fg[held] = uniforms.specks[side], uniforms.ink[side] * (0.5 + 0.4 * solid)
    if not shown.widest:  # men may hide the frame, so what is on screen is paler too
        patch = bg[top : bottom + 1, left : right + 1]
        patch += (255 - patch) // 11
    mark_minimap(console, lens, view)
    put(console, *lens.on_screen(view.at), "@", theme.BLACK, theme.GOLD)
    return lens


def _frame(ch: np.ndarray, fg: np.ndarray, box: Box) -> None:
    left, top, right, bottom = box
    outline = np.zeros_like(ch)
    outline[[top, bottom], left:right] = ord("─")
    outline[top:bottom, [left, right]] = ord("│")
    outline[[top, top, bottom, bottom], [left, right, left, right]] = codes("┌┐└┘")
    ch[outline > 0], fg[outline > 0] = outline[outline > 0], theme.TEXT
