"""Draws the field as the commander knows it, with the order that he is building."""

from tcod.console import Console

from command.base.words import capital
from command.general.estimates.control import ControlMap, control_map
from command.knowledge.view import PlanReport
from command.orders.order import Order
from command.ui.field import marks
from command.ui.field.bowshot import Bowshot, bowshots, label_bowshots, paint_bowshots
from command.ui.field.captions import label_groups
from command.ui.field.flanks import OpenFlank, label_flanks, open_flanks, paint_flanks
from command.ui.field.labels import Labeller, Spots
from command.ui.field.layer import Layer
from command.ui.field.painter import FieldPainter
from command.ui.field.plans import label_plans, mark_reckoning, mark_stops, paint_plans
from command.ui.field.plight import plights
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.reports import own_side
from command.ui.field.ripples import paint_ripples
from command.ui.field.speech import Speech
from command.ui.field.standards import paint_fortunes, paint_standards
from command.ui.play.ordering.composer import line_facing
from command.ui.play.ordering.steps import centre
from command.ui.play.panels.cursor import Cursor, label_times
from command.ui.play.panels.plan_editing import label_places, paint_next_leg
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh

_FLICKERS_A_SECOND = 8
_CONTROL_SECONDS = 2


class Scene:
    def __init__(self, state: PlayState) -> None:
        self._state = state
        self.painter = FieldPainter(state.setup, own_side(state.view))
        self._speech, self._cursor = Speech(), Cursor(state)
        self._captions: Spots = {}
        self._flanks: tuple[int, list[OpenFlank]] = -1, []  # and the second for which they hold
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
        ranges = paint_bowshots(layer, view, self._bowshots())
        if not still:
            paint_ripples(layer, view.picture.ripples, state.session.ahead)
        plans, bright = self._plans()
        paint_plans(layer, plans, bright)
        self._paint_order(layer, hovered)
        paint_fortunes(layer, view)
        paint_flanks(layer, flanks := self._open_flanks())
        mark_stops(layer, plans, bright)
        paint_standards(layer, view, uniforms, chosen, state.spots)
        unseen = {each.report.name for each in plights(view).own.values() if not is_fresh(each.age)}
        for plan in (each for each in view.plans if each.step >= 0 and each.group in unseen):
            mark_reckoning(layer, plan)
        if state.beacon is not None:
            marks.paint_beacon(layer, state.beacon)
        layer.show(console)

        labeller = Labeller(console, layer, self._captions)
        labeller.reserve(view.at if state.editor else state.cursor or view.at)
        labeller.reserve(state.beacon or view.at)
        if view.time == 0 and labeller.roomy:
            labeller.over(view.at, "you", theme.GOLD)
        if state.editor:
            label_places(labeller, state.editor, state.spots)
        label_plans(labeller, plans, bright)
        label_raiders(console, labeller, layer.lens, view)
        label_groups(labeller, view, uniforms, chosen, state.spots)
        label_times(labeller, self._cursor.marches, view, bright)
        label_flanks(labeller, flanks)
        label_bowshots(labeller, ranges)
        troops = (state.setup.rules.troops[each.troops].plural for each in view.enemies)
        known = {f"{capital(plural)}!" for plural in troops}
        self._speech.listen(view.picture.ripples, state.session.clock, view.time, known)
        self._speech.draw(labeller)
        state.overlays.draw_legend(console, state.camera.viewport)
        self._cursor.draw(console, hovered)

    def _bowshots(self) -> list[Bowshot]:
        """The picked archers'; and the enemy's while there is something to decide."""
        state, view = self._state, self._state.view
        if not (state.composer.chosen or state.cursor):
            return []
        return bowshots(view, state.setup.rules, [*state.composer.groups(view), *view.enemies])

    def _open_flanks(self) -> list[OpenFlank]:
        view = self._state.view
        if self._flanks[0] != int(view.time):
            self._flanks = int(view.time), open_flanks(view, self._state.setup.rules)
        return self._flanks[1]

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
        # Those of groups that are fighting would only clutter the fight.
        busy = {each.report.name for each in plights(view).own.values() if each.engaged}
        plans = [plan for plan in view.plans if plan.group in picked or plan.group not in busy]
        return plans, [plan for plan in plans if plan.group in picked]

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
