"""What the commander believes and intends, laid over what he sees."""

from collections.abc import Collection

import numpy as np

from command.base.compass import Point, ahead
from command.general.estimates.control import OURS, THEIRS, ControlMap
from command.knowledge.view import GroupReport, View
from command.orders.names import fold
from command.terrain.influence import FULL
from command.ui.field.layer import Floats, Layer, circle, grain, line
from command.ui.field.reports import bounds_of, known_groups, place_of, side_of
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh
from command.ui.toolkit.theme import Colour

HEADINGS = "↑↗→↘↓↙←↖"
_FADE_SECONDS = 90


def paint_last_known(
    layer: Layer, seen: Floats, view: View, uniforms: Uniforms, chosen: Collection[int]
) -> None:
    """Shades where groups out of sight were last known to be. Old news is fainter."""
    hidden = (seen < 0.6) & ~layer.taken
    noise = grain(layer.lens, 4)
    for report in known_groups(view):
        left, top, right, bottom = bounds_of(view, report)
        (x0, y0), (x1, y1) = layer.lens.cell((left, top)), layer.lens.cell((right + 0.9, bottom))
        box = slice(max(0, y0), max(0, y1 + 1)), slice(max(0, x0), max(0, x1 + 1))
        # A scattered group is drawn as thinly as it must stand.
        density = report.count / max(1, (right - left + 1) * (bottom - top + 1))
        if density < 0.25 and is_fresh(view.time - report.time):
            continue  # the men in sight say more than a guess at the stragglers would
        rows, columns = np.nonzero(hidden[box] & (noise[box] < 0.1 + 3 * density))
        where = rows + box[0].start, columns + box[1].start
        side = side_of(view, report)
        own = view.groups.index(report) if isinstance(report, GroupReport) else None
        livery = uniforms.liveries[side] if own is None else uniforms.shade(own)
        strength = max(0.45, 1 - (view.time - report.time) / _FADE_SECONDS)
        layer.tint(where, livery.cloth, (0.28 + 0.25 * (own in chosen)) * strength)
        letter = ord(uniforms.letter(report.troops, side))
        layer.ch[where] = np.where(noise[where] < 0.04 + 0.4 * (1 - strength), ord("?"), letter)
        layer.fg[where] = theme.mix(theme.BLACK, theme.mix(*livery, 0.5), 0.25 + 0.4 * strength)
        layer.taken[where], layer.whose[where] = True, -1 - side if own is None else own + 1
        layer.ranks[where] = is_fresh(view.time - report.time)


def paint_control(layer: Layer, control: ControlMap, own: Colour, enemy: Colour) -> None:
    """Tints the ground by who holds it, and dots the front between them."""
    height, width = control.owner.shape
    rows = np.minimum(layer.lens.ys[0] // control.cell, height - 1)
    where = np.ix_(rows, np.minimum(layer.lens.xs[0] // control.cell, width - 1))
    owner, share = control.owner[where], np.minimum(1, control.strength[where] / FULL) ** 0.4
    for holder, colour in ((OURS, own), (THEIRS, enemy)):
        held = (owner == holder) & ~layer.taken
        layer.tint(held, colour, 0.06 + 0.22 * share[held])
    rows, columns = np.nonzero(control.front[where])
    layer.mark(columns, rows, ":", theme.TEXT, 0)


def paint_voice(layer: Layer, view: View) -> None:
    if view.alive:
        layer.mark(*circle(layer.lens, view.at, view.voice), "·", theme.GOLD, 0.16)


def paint_aims(layer: Layer, view: View) -> None:
    for aim in view.aims:
        if aim.at is not None:
            layer.mark(*circle(layer.lens, aim.at, aim.radius), "°", theme.GOOD, 0.12)
            paint_spot(layer, aim.at, "♦", theme.GOOD)


def paint_beacon(layer: Layer, at: Point) -> None:
    columns, rows = line(layer.lens, at, at)
    for across, glyph in ((-1, "►"), (1, "◄"), (0, "♦")):
        layer.mark(columns + across, rows, glyph, theme.GOOD, 0.3)


def paint_intentions(layer: Layer, view: View, chosen: Collection[int]) -> None:
    """A dotted path to where each group was last sent, and to where the commander is riding."""
    planned = {plan.order for plan in view.plans}  # those are drawn in full
    engaged = {standard.group for standard in view.standards if standard.engaged}
    for index, group in enumerate(view.groups):
        for order in reversed(view.orders):
            if order.to is None or fold(group.name) not in map(fold, order.groups):
                continue
            if order.state in ("shouted", "sent", "answered") and group.morale != "gone":
                if order.number in planned or (group.name in engaged and index not in chosen):
                    break
                colour = theme.WHITE if index in chosen else theme.SKY
                paint_path(layer, place_of(view, group), order.to, colour, "○")
            break
    if view.going_to is not None:
        paint_path(layer, view.at, view.going_to, theme.GOLD, "○")


def paint_path(layer: Layer, start: Point, end: Point, colour: Colour, tip: str) -> None:
    columns, rows = line(layer.lens, end, start)
    layer.mark(columns[::2], rows[::2], "·", colour, 0)
    paint_spot(layer, end, tip, colour)


def paint_spot(layer: Layer, at: Point, glyph: str, colour: Colour) -> None:
    layer.mark(*line(layer.lens, at, at), glyph, colour, 0.25)


def paint_front(layer: Layer, left: Point, right: Point, facing: int) -> None:
    """A line being laid out, with arrows the way it will face."""
    layer.mark(*line(layer.lens, left, right), "■", theme.WHITE, 0.3)
    step = layer.lens.scale * 3
    columns, rows = line(layer.lens, ahead(left, facing, step), ahead(right, facing, step))
    layer.mark(columns[::2], rows[::2], HEADINGS[facing], theme.GOLD, 0)
