"""Draws the field as the commander knows it, with the order that he is building."""

from collections.abc import Sequence

from tcod.console import Console

from command.general.estimates.control import ControlMap, control_map
from command.knowledge.view import Sighting
from command.orders.order import Order
from command.ui.field import marks
from command.ui.field.labels import Labeller, Speech, label_enemies, label_groups
from command.ui.field.layer import Layer
from command.ui.field.painter import FieldPainter
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.reports import own_side
from command.ui.field.ripples import paint_ripples
from command.ui.play.look import describe
from command.ui.play.ordering.composer import line_facing
from command.ui.play.ordering.steps import centre
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.text import put, wrap

_FLICKERS_A_SECOND = 8
_CONTROL_SECONDS = 2


class Scene:
    def __init__(self, desk: PlayState) -> None:
        self._desk = desk
        self.painter = FieldPainter(desk.setup, own_side(desk.view))
        self._speech = Speech()
        self._control: tuple[float, ControlMap] | None = None  # and when it was worked out

    @property
    def rippling(self) -> bool:
        picture = self._desk.view.picture
        return bool(picture and picture.ripples) and not self._desk.session.settings.less_motion

    def draw(self, console: Console, enemies: Sequence[Sighting], hovered: Order | None) -> None:
        desk, view, uniforms = self._desk, self._desk.view, self.painter.uniforms
        assert view.picture is not None
        chosen, still = desk.composer.chosen, desk.session.settings.less_motion
        beat = 0 if still else int(desk.session.clock * _FLICKERS_A_SECOND)
        layer, seen = self.painter.paint(desk.camera.lens, view.ground, view.picture, chosen, beat)
        marks.paint_ghosts(layer, seen, view, uniforms, chosen)
        if desk.shows_control:
            self._paint_control(layer)
        desk.overlays.paint_battle(layer, desk.session.battle, uniforms)
        paint_places(layer, view)
        marks.paint_aims(layer, view)
        marks.paint_intentions(layer, view, chosen)
        marks.paint_voice(layer, view)
        if not still:
            paint_ripples(layer, view.picture.ripples, desk.session.ahead)
        self._paint_plan(layer, hovered)
        if desk.beacon is not None:
            marks.paint_beacon(layer, desk.beacon)
        layer.show(console)

        labeller = Labeller(console, layer)
        labeller.reserve(view.at)
        labeller.reserve(desk.cursor or view.at)
        labeller.reserve(desk.beacon or view.at)
        if view.time == 0 and labeller.roomy:
            labeller.over(view.at, "you", theme.GOLD)
        label_raiders(console, labeller, layer.lens, view)
        label_groups(labeller, view, uniforms, chosen, desk.spots)
        label_enemies(labeller, view, enemies, uniforms)
        self._speech.listen(view.picture.ripples, desk.session.clock, view.time)
        self._speech.draw(labeller)
        desk.overlays.draw_legend(console, desk.camera.viewport)
        self._draw_cursor(console)

    def _paint_control(self, layer: Layer) -> None:
        view, uniforms = self._desk.view, self.painter.uniforms
        if self._control is None or view.time - self._control[0] >= _CONTROL_SECONDS:
            self._control = view.time, control_map(view, self._desk.setup.rules)
        armies = uniforms.own, (uniforms.own + 1) % len(self._desk.setup.sides)
        own, enemy = (uniforms.liveries[side].cloth for side in armies)
        marks.paint_control(layer, self._control[1], own, enemy)

    def _paint_plan(self, layer: Layer, hovered: Order | None) -> None:
        desk, composer = self._desk, self._desk.composer
        groups = composer.groups(desk.view)
        start = desk.view.at if composer.for_me or not groups else centre(groups)
        if composer.anchor and composer.cursor:
            facing = line_facing(composer.anchor, composer.cursor)
            marks.paint_front(layer, composer.anchor, composer.cursor, facing)
        elif cursor := composer.cursor or (desk.cursor if composer.for_me else None):
            marks.paint_path(layer, start, cursor, theme.WHITE, "┼")
        elif hovered is not None and desk.pointer is not None:
            marks.paint_path(layer, start, layer.lens.tile_under(desk.pointer), theme.TEXT, "┼")

    def _draw_cursor(self, console: Console) -> None:
        """Marks the cell under the cursor or the mouse, and says what is there."""
        desk, lens, port = self._desk, self._desk.camera.lens, self._desk.camera.viewport
        cell = desk.pointer or (desk.cursor and lens.on_screen(desk.cursor))
        if cell is None or not lens.area.holds(cell):
            return
        if desk.beacon is not None and cell == lens.on_screen(desk.beacon):
            console.ch[cell[1], cell[0]] = ord("♦")
        console.fg[cell[1], cell[0]], console.bg[cell[1], cell[0]] = theme.BLACK, theme.WHITE
        box = lens.tiles_under(cell)
        words = describe(desk.view, desk.setup.rules, box, desk.session.sight)
        lines = wrap(words, port.width - 2)[:3]
        top = port.bottom - len(lines) if cell[1] <= port.y + len(lines) else port.y
        for y, line in enumerate(lines, top):
            put(console, port.x, y, f" {line} ", theme.WHITE, theme.CHOSEN, right=port.right)
