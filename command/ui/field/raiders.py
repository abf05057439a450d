"""The raiders' places and their warlord, on the field and on the minimap, as last known."""

from collections.abc import Sequence

import numpy as np
from tcod.console import Console

from command.knowledge.raiders import place_title
from command.knowledge.view import PlaceReport, View, WarlordReport
from command.terrain.ground import Tile
from command.ui.field.camera import Lens
from command.ui.field.labels import Labeller
from command.ui.field.layer import Layer, circle
from command.ui.field.marks import paint_spot
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, is_fresh
from command.ui.toolkit.text import clip, put
from command.ui.toolkit.theme import Colour

MARKER = "Ω"
_FLAMES = (("^", (255, 220, 90)), ("*", (255, 130, 30)), ("^", (230, 70, 20)))
_SMOKE, _SMOKE_METRES, _PUFFS = (120, 116, 112), 30, 6
_FLICKERS = 4  # in a second
_PLACES = {"hamlet": "▲", "village": "▲", "camp": "^", "baggage": "■", "cache": "$"}
_STATES = {"safe": "", "held": ", held by raiders", "burnt": ", burnt", "found": ", found"}


def active_warlord(view: View) -> WarlordReport | None:
    warlord = view.raiders and view.raiders.warlord
    return warlord if warlord and warlord.state == "at large" else None


def known_places(view: View) -> Sequence[PlaceReport]:
    return view.raiders.places if view.raiders else ()


def place_words(view: View, place: PlaceReport) -> str:
    return clip(place_title(place, view.side).removeprefix("the "), 24) + _STATES[place.state]


def paint_places(layer: Layer, view: View) -> None:
    for place in known_places(view):
        if place.state in ("burnt", "held"):
            _paint_fire(layer, view, place)
        layer.mark(*circle(layer.lens, place.at, place.radius), "·", _colour(place), 0.1)
        paint_spot(layer, place.at, _glyph(place), _colour(place))


def _paint_fire(layer: Layer, view: View, place: PlaceReport) -> None:
    """Flames on its roofs and carts, or on its ground if it has none, and smoke above them."""
    (x, y), reach, beat = place.at, place.radius + 4, int(view.time * _FLICKERS)
    left, top = max(0, x - reach), max(0, y - reach)
    near = view.ground.tiles[top : y + reach + 1, left : x + reach + 1]
    ys, xs = np.nonzero(np.isin(near, (Tile.BUILDING, Tile.CART)))
    if len(xs) == 0:
        ys, xs = np.indices(near.shape)[
            :, reach // 2 : -reach // 2 : 3, reach // 2 : -reach // 2 : 3
        ].reshape(2, -1)
    fierce = 1 if place.state == "burnt" else 3  # plunderers set light to only a part
    xs, ys = xs[::fierce] + left, ys[::fierce] + top
    for puff in range(_PUFFS):
        risen = (puff + beat / 8 % 1) * _SMOKE_METRES / _PUFFS
        columns, rows = layer.lens.cells(xs[puff % 3 :: 3] + risen / 2, ys[puff % 3 :: 3] - risen)
        layer.mark(columns, rows, "░", _SMOKE, 0.5 * (1 - puff / _PUFFS))
    columns, rows = layer.lens.cells(xs, ys)
    for shade, (glyph, colour) in enumerate(_FLAMES):
        lit = (columns * 7 + rows * 3 + beat) % len(_FLAMES) == shade
        layer.mark(columns[lit], rows[lit], glyph, colour, 0.45)


def label_raiders(console: Console, labeller: Labeller, lens: Lens, view: View) -> None:
    """Marks the warlord and names the places. Call it first, so that no label covers him."""
    if warlord := active_warlord(view):
        ink, cloth = _marker(view, warlord)
        if lens.area.holds(cell := lens.on_screen(warlord.at)):
            put(console, *cell, MARKER, ink, cloth)
            labeller.reserve(warlord.at)
        age = view.time - warlord.time
        words = "warlord" if is_fresh(age) else f"warlord, {ago(age)}"
        labeller.beside(warlord.at, None, words, ink, cloth)
    for place in known_places(view):
        if lens.area.holds(lens.on_screen(place.at)):
            labeller.reserve(place.at)
            labeller.beside(place.at, None, place_words(view, place), _colour(place), theme.PANEL)


def mark_minimap(console: Console, lens: Lens, view: View) -> None:
    for place in known_places(view):
        put(console, *lens.on_screen(place.at), _glyph(place), _colour(place))
    if warlord := active_warlord(view):
        put(console, *lens.on_screen(warlord.at), MARKER, *_marker(view, warlord))


def _marker(view: View, warlord: WarlordReport) -> tuple[Colour, Colour]:
    if is_fresh(view.time - warlord.time):
        return theme.BLACK, theme.VIOLET
    return theme.mix(theme.VIOLET, theme.PANEL, 0.25), theme.mix(theme.VIOLET, theme.PANEL, 0.75)


def _glyph(place: PlaceReport) -> str:
    return "*" if place.state == "burnt" else _PLACES[place.kind]


def _colour(place: PlaceReport) -> Colour:
    usual = theme.GOLD if place.kind == "cache" else theme.TEXT
    return {"safe": usual, "held": theme.BAD, "burnt": theme.WARN, "found": theme.DIM}[place.state]
