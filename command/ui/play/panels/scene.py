"""Draws the field as the commander knows it, with the order that he is building."""

from tcod.console import Console

from command.general.estimates.control import ControlMap, control_map
from command.knowledge.view import PlanReport
from command.orders.order import Order
from command.ui.field import marks
from command.ui.field.labels import Labeller, Speech, label_enemies, label_groups
from command.ui.field.layer import Layer
from command.ui.field.painter import FieldPainter
from command.ui.field.plans import label_plans, mark_reckoning, mark_stops, paint_plans
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.reports import own_side
from command.ui.field.ripples import paint_ripples
from command.ui.play.look import describe
from command.ui.play.ordering.composer import line_facing
from command.ui.play.ordering.steps import centre
from command.ui.play.panels.plan_editing import label_places, paint_next_leg
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh
from command.ui.toolkit.text import put, wrap

_FLICKERS_A_SECOND = 8
_CONTROL_SECONDS = 2


class Scene:
    def __init__(self, state: PlayState) -> None:
        self._state = state
        self.painter = FieldPainter(state.setup, own_side(state.view))
        self._speech = Speech()
        self._control: tuple[float, ControlMap] | None = None  # and when it was worked out

    @property
    def rippling(self) -> bool:
        picture = self._state.view.picture
        return bool(picture and picture.ripples) and not self._state.session.settings.less_motion

    def draw(self, console: Console, hovered: Order | None) -> None:
        state, view, uniforms = self._state, self._state.view, self.painter.uniforms
        assert view.picture is not None
        chosen, still = state.composer.chosen, state.session.settings.less_motion
        beat = 0 if still else int(state.session.clock * _FLICKERS_A_SECOND)
        layer, seen = self.painter.paint(state.camera.lens, view.ground, view.picture, chosen, beat)
        marks.paint_last_known(layer, seen, view, uniforms, chosen)
        if state.shows_control:
            self._paint_control(layer)
        state.overlays.paint_battle(layer, state.session.battle, uniforms)
        paint_places(layer, view)
        marks.paint_aims(layer, view)
        marks.paint_intentions(layer, view, chosen)
        marks.paint_voice(layer, view)
        if not still:
            paint_ripples(layer, view.picture.ripples, state.session.ahead)
        plans, bright = self._plans()
        paint_plans(layer, plans, bright)
        self._paint_order(layer, hovered)
        mark_stops(layer, plans, bright)
        unseen = {each.name for each in view.groups if not is_fresh(view.time - each.time)}
        for plan in (each for each in view.plans if each.step >= 0 and each.group in unseen):
            mark_reckoning(layer, plan)
        if state.beacon is not None:
            marks.paint_beacon(layer, state.beacon)
        layer.show(console)

        labeller = Labeller(console, layer)
        labeller.reserve(view.at)
        labeller.reserve(view.at if state.editor else state.cursor or view.at)
        labeller.reserve(state.beacon or view.at)
        if view.time == 0 and labeller.roomy:
            labeller.over(view.at, "you", theme.GOLD)
        if state.editor:
            label_places(labeller, state.editor, state.spots)
        label_plans(labeller, plans, bright)
        label_raiders(console, labeller, layer.lens, view)
        label_groups(labeller, view, uniforms, chosen, state.spots)
        label_enemies(labeller, view, uniforms)
        self._speech.listen(view.picture.ripples, state.session.clock, view.time)
        self._speech.draw(labeller)
        state.overlays.draw_legend(console, state.camera.viewport)
        self._draw_cursor(console)

    def _paint_control(self, layer: Layer) -> None:
        view, uniforms = self._state.view, self.painter.uniforms
        if self._control is None or view.time - self._control[0] >= _CONTROL_SECONDS:
            self._control = view.time, control_map(view, self._state.setup.rules)
        armies = uniforms.own, (uniforms.own + 1) % len(self._state.setup.sides)
        own, enemy = (uniforms.liveries[side].cloth for side in armies)
        marks.paint_control(layer, self._control[1], own, enemy)

    def _plans(self) -> tuple[list[PlanReport], list[PlanReport]]:
        """The plans to draw, and those of them that stand out."""
        state, view = self._state, self._state.view
        if state.editor:
            return [*view.plans, *state.editor.plans], state.editor.plans
        picked = [view.groups[index].name for index in state.composer.chosen]
        return list(view.plans), [plan for plan in view.plans if plan.group in picked]

    def _paint_order(self, layer: Layer, hovered: Order | None) -> None:
        state, composer = self._state, self._state.composer
        groups = composer.groups(state.view)
        start = state.view.at if composer.for_me or not groups else centre(groups)
        if state.editor:
            paint_next_leg(layer, state.editor, state.pointer)
        elif composer.anchor and composer.cursor:
            facing = line_facing(composer.anchor, composer.cursor)
            marks.paint_front(layer, composer.anchor, composer.cursor, facing)
        elif cursor := composer.cursor or (state.cursor if composer.for_me else None):
            marks.paint_path(layer, start, cursor, theme.WHITE, "┼")
        elif hovered is not None and state.pointer is not None:
            marks.paint_path(layer, start, layer.lens.tile_under(state.pointer), theme.TEXT, "┼")

    def _draw_cursor(self, console: Console) -> None:
        """Marks the cell under the cursor or the mouse, and says what is there."""
        state, lens, port = self._state, self._state.camera.lens, self._state.camera.viewport
        cursor = state.editor.aim if state.editor else state.cursor
        cell = state.pointer or (cursor and lens.on_screen(cursor))
        if cell is None or not lens.area.holds(cell):
            return
        if state.beacon is not None and cell == lens.on_screen(state.beacon):
            console.ch[cell[1], cell[0]] = ord("♦")
        console.fg[cell[1], cell[0]], console.bg[cell[1], cell[0]] = theme.BLACK, theme.WHITE
        box = lens.tiles_under(cell)
        words = describe(state.view, state.setup.rules, box, state.session.sight)
        lines = wrap(words, port.width - 2)[:3]
        top = port.bottom - len(lines) if cell[1] <= port.y + len(lines) else port.y
        for y, line in enumerate(lines, top):
            put(console, port.x, y, f" {line} ", theme.WHITE, theme.CHOSEN, right=port.right)
