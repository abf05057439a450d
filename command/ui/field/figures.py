"""People and arrows: one by one up close, and summed into formations from afar."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from command.base.compass import STEP_X, STEP_Y
from command.knowledge.view import Role
from command.ui.field.camera import Indices
from command.ui.field.layer import Layer, grain
from command.ui.field.marks import HEADINGS
from command.ui.field.mounts import paint_mounts, sprite_of
from command.ui.field.uniforms import FEAR, Figures, Uniforms, figure_colours, owners
from command.ui.toolkit import theme
from command.ui.toolkit.text import codes

LULL, RAGGED = "÷", "¸"

_WEAPONS = codes("'/-\\,/-\\")  # by facing
_SWINGS = codes("/\\|-*×")
_ARROWS = codes(HEADINGS)
_STEP_X, _STEP_Y = np.array(STEP_X), np.array(STEP_Y)
_CLASH = np.array([255, 226, 150], np.float32)
_SHAFT = np.array([226, 216, 180], np.float32)
_ESCORT_METRES = 10

_Cells = tuple[Indices, Indices]  # columns and rows


def paint_figures(
    layer: Layer, figures: Figures, uniforms: Uniforms, chosen: Collection[int], beat: int
) -> None:
    lens = layer.lens
    columns, rows = lens.cells(figures["x"], figures["y"])
    near = lens.within(columns, rows)
    large = figures["size"] > 1
    if lens.scale <= 1:
        margin = (columns > -8) & (columns < lens.area.width) & (rows > -4)
        mounts = figures.take(np.flatnonzero(large & margin & (rows < lens.area.height)))
        paint_mounts(layer, mounts, uniforms, chosen)
        near &= ~large
    else:
        near &= figures["role"] != Role.MESSENGER
    index = np.flatnonzero(near)
    paint = _paint_men if lens.scale < 1 else _paint_masses
    paint(layer, figures.take(index), (columns[index], rows[index]), uniforms, chosen, beat)
    _paint_commanders(layer, figures.take(np.flatnonzero(figures["role"] > 0)), uniforms)


def _paint_men(
    layer: Layer, men: Figures, at: _Cells, uniforms: Uniforms, chosen: Collection[int], beat: int
) -> None:
    """Draws each man in two cells: his letter, and his weapon on the side that he faces."""
    columns, rows = at
    ink, cloth = figure_colours(men, uniforms, chosen)
    fear = FEAR.take(men["state"], mode="clip")
    westward = men["facing"] > 4
    swing = _SWINGS[(grain(layer.lens, beat)[rows, columns] * len(_SWINGS)).astype(np.intp)]
    striking = men["fighting"] & ~men["resting"]
    weapon = np.where(striking, swing, _WEAPONS[men["facing"] % 8])
    weapon[men["disordered"] & ~striking] = ord(RAGGED)
    weapon[men["resting"]] = ord(LULL)
    weapon[men["state"] == 2] = ord("!")
    steel = np.where(striking[:, None], _CLASH, (ink + cloth) * 0.42)
    letter = uniforms.glyphs[men["side"], men["troop"]]
    letter[men["leader"]] = ord("¶")
    for offset, glyph, fg in ((~westward, weapon, steel), (westward, letter, ink)):
        where = rows, np.minimum(columns + offset, layer.lens.area.width - 1)
        layer.ch[where], layer.fg[where], layer.taken[where] = glyph, fg, True
        layer.tint(where, cloth, 0.55 * (1 - fear))
        layer.ranks[where], layer.whose[where] = men["state"] < 2, owners(men, uniforms)
        layer.vital[where] = men["fighting"] | men["resting"]


def _paint_masses(
    layer: Layer, men: Figures, at: _Cells, uniforms: Uniforms, chosen: Collection[int], beat: int
) -> None:
    """Draws each cell as the side with most men in it, more solid the closer they stand."""
    size, sides = layer.ch.size, len(uniforms.ink)
    cells = at[1] * layer.lens.area.width + at[0]
    side = men["side"].astype(np.intp) % sides
    bulk = men["size"].astype(np.float32) ** 2
    counts = np.bincount(side * size + cells, bulk, sides * size).reshape(sides, size)
    total = counts.sum(axis=0)
    filled = np.flatnonzero(total)
    leading = np.zeros(size, np.intp)
    leading[filled] = counts[:, filled].argmax(axis=0)
    speaker = np.zeros(size, np.intp)  # one man of the leading side stands for the cell
    majority = np.flatnonzero(side == leading[cells])
    speaker[cells[majority]] = majority
    shown = men.take(speaker[filled])

    where = np.divmod(filled, layer.lens.area.width)
    density = np.minimum(1, total[filled] / layer.lens.tiles_in_cell[where]).astype(np.float32)
    ink, cloth = figure_colours(shown, uniforms, chosen)
    fear = FEAR.take(shown["state"], mode="clip")
    # The front rank is lit and the ranks behind it are shaded, which shows the way men face.
    held = np.full(np.add(layer.lens.shape, 2), -1)
    held[where[0] + 1, where[1] + 1] = leading[filled]
    facing = shown["facing"] % 8
    in_front = held[where[0] + 1 + _STEP_Y[facing], where[1] + 1 + _STEP_X[facing]]
    covered = in_front == leading[filled]
    rank = np.where(covered | (fear > 0.6), 0.8, 1.15).astype(np.float32)[:, None]
    # Men who have lost their order have no front rank, and their cloth is in rags.
    ragged, noise = shown["disordered"] & (fear < 0.6), grain(layer.lens, 6)[where]
    rank[ragged] = 0.9
    solid = (0.12 + 0.8 * density**0.6) * (1 - 0.75 * fear) * (1 - 0.6 * ragged * (noise < 0.4))
    layer.tint(where, cloth * rank, solid)
    glyph = uniforms.glyphs[shown["side"], shown["troop"]]
    glyph[ragged & (noise < 0.25)] = ord(RAGGED)
    few = (density < 0.13) | (shown["side"] < 0)
    layer.ch[where] = np.where(few, uniforms.specks[shown["side"]], glyph)
    presence = np.minimum(1, 0.4 + density**0.5) * (0.82 + 0.18 * grain(layer.lens)[where])
    layer.fg[where] = cloth + (ink - cloth) * presence[:, None]
    layer.taken[where], layer.whose[where] = True, owners(shown, uniforms)
    layer.ranks[where] = ~few & (fear < 0.6)
    _paint_blows(layer, cells, men, beat)


def _paint_blows(layer: Layer, cells: Indices, men: Figures, beat: int) -> None:
    """Sparks where men are striking, and a dull seam where they have drawn apart to rest."""
    resting = np.bincount(cells[men["resting"]], minlength=layer.ch.size)
    striking = np.bincount(cells[men["fighting"] & ~men["resting"]], minlength=layer.ch.size)
    lull, burst = (
        np.divmod(np.flatnonzero(found), layer.lens.area.width)
        for found in (resting > striking, (striking > 0) & (resting <= striking))
    )
    layer.tint(lull, theme.BLACK, 0.45)
    layer.ch[lull], layer.fg[lull] = ord(LULL), theme.TEXT
    flicker = grain(layer.lens, beat)[burst]
    layer.tint(burst, theme.CLASH, 0.12 + 0.4 * flicker**2)
    layer.fg[burst] = _CLASH
    layer.ch[tuple(axis[flicker > 0.55] for axis in burst)] = ord("*")
    layer.vital[lull] = layer.vital[burst] = True


def _paint_commanders(layer: Layer, staff: Figures, uniforms: Uniforms) -> None:
    """Draws commanders and messengers, at every zoom, with commanders on top."""
    if layer.lens.scale > 1:  # from afar, the riders who wait on him would only hide him
        for chief in staff[staff["role"] == Role.COMMANDER]:
            apart = np.maximum(np.abs(staff["x"] - chief["x"]), np.abs(staff["y"] - chief["y"]))
            staff = staff[(apart > _ESCORT_METRES) | (staff["role"] != Role.MESSENGER)]
    for role, glyph in ((Role.MESSENGER, "&"), (Role.COMMANDER, "@")):
        for figure in staff[staff["role"] == role]:
            column, row = layer.lens.cell((int(figure["x"]), int(figure["y"])))
            if figure["size"] > 1 and layer.lens.scale <= 1:
                sprite = sprite_of(int(figure["size"]), layer.lens.scale, figure["facing"] > 4)
                column += sprite[0].index("R")
            if not layer.lens.grid.holds((column, row)):
                continue
            side = int(figure["side"])
            colours = (theme.GOLD if side == uniforms.own else theme.WHITE), uniforms.cloth[side]
            if role == Role.COMMANDER and side == uniforms.own:
                colours = theme.BLACK, np.array(theme.GOLD)
            layer.stamp(column, row, glyph, *colours)


def paint_arrows(layer: Layer, arrows: NDArray[np.void]) -> None:
    columns, rows = layer.lens.cells(arrows["x"], arrows["y"])
    inside = layer.lens.within(columns, rows)
    # From afar a volley would hide the men that it falls on.
    inside[inside] = ~layer.taken[rows[inside], columns[inside]] | (layer.lens.scale < 1)
    where = rows[inside], columns[inside]
    shapes = _ARROWS if layer.lens.scale <= 1 else codes("'/-\\'/-\\")
    layer.ch[where] = shapes[arrows["heading"][inside] % 8]
    # A lone arrow is faint from afar, and a volley bright.
    shafts = np.zeros(layer.lens.shape, np.float32)
    np.add.at(shafts, where, 1)
    light = np.minimum(1, 0.3 + shafts[where] * 0.7 / layer.lens.scale)[:, None]
    layer.fg[where] = layer.bg[where] + (_SHAFT - layer.bg[where]) * light
