"""Draws the army and its plans at the council, on the ground as its commander knows it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from tcod.console import Console

from command.base.compass import Point, ahead
from command.knowledge.view import FIGURE, Picture, PlanReport, Role, View
from command.orders.order import Advance
from command.orders.titles import title
from command.scenario.deployment import group_sizes, group_tiles
from command.scenario.setup import GroupSetup
from command.terrain.ground import Ground
from command.terrain.needs import Box
from command.ui.council.state import CouncilState
from command.ui.field import marks
from command.ui.field.bowshot import Bowshot, bowshots, label_bowshots, paint_bowshots
from command.ui.field.camera import Lens
from command.ui.field.captions import label_enemies
from command.ui.field.labels import Labeller, Words
from command.ui.field.layer import Layer, line, sample
from command.ui.field.painter import FieldPainter
from command.ui.field.plans import label_plans, mark_stops, paint_plans
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.standards import plant, standard_of
from command.ui.play.look import lie_of_the_land
from command.ui.play.ordering.marching import Marches, march_words
from command.ui.play.panels.cursor import bowshot_words, draw_look, label_times
from command.ui.play.panels.plan_editing import label_places, paint_next_leg
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import group_key
from command.ui.toolkit.text import Hotspots, clip
from command.ui.toolkit.theme import Colour

_ZONE = (120, 170, 255)


class CouncilPainter:
    def __init__(self, state: CouncilState) -> None:
        self._state, self._council, self._outlook = state, state.council, state.outlook
        self._own, self._rules = (
            state.outlook.view.sides.index(state.council.side),
            state.council.rules,
        )
        self._painter = FieldPainter(state.outlook.setup, self._own)
        self._marches = Marches(self._rules)
        self._known: tuple[View, Ground, Picture] | None = None

    def draw(
        self, console: Console, plans: Sequence[PlanReport], pointer: Point | None, spots: Hotspots
    ) -> None:
        """With no group picked, every group's main plan stands out."""
        lens, placer, editor = self._state.camera.lens, self._state.placer, self._state.editor
        view, groups, chosen = self._outlook.view, self._council.groups, placer.chosen
        layer = self._paint_field(lens, groups, chosen)
        if chosen is not None and not editor:
            self._paint_zone(layer, placer.group.at if placer.group else self._council.commander)
        paint_places(layer, view)
        marks.paint_aims(layer, view)
        bright = [plan for plan in plans if plan.step >= 0]
        if picked := placer.group:
            bright = editor.plans if editor else [p for p in plans if p.group == picked.name]
            plans = [*(plan for plan in plans if plan.group != picked.name), *bright]
        for index, group in enumerate(groups):
            self._paint_facing(layer, group, theme.GOLD if index == chosen else theme.SKY)
        shots = self._bowshots()
        ranges = paint_bowshots(layer, view, shots)
        paint_plans(layer, plans, bright)
        if editor:
            paint_next_leg(layer, editor, pointer)
        mark_stops(layer, plans, bright)
        for index, group in enumerate(groups):
            standard = standard_of(index, self._painter.uniforms, index == chosen)
            plant(layer, group.at, index, standard, Hotspots())  # a press there begins a drag
        if refused := placer.refused:
            _outline(layer, refused, "×", theme.BAD, 0.5)
        layer.show(console)

        labeller = Labeller(console, layer)
        labeller.reserve(self._council.commander)
        if editor:
            label_places(labeller, editor, spots)
        label_plans(labeller, plans, bright)
        self._label_groups(labeller, groups, chosen, Hotspots() if editor else spots)
        label_enemies(labeller, view, self._painter.uniforms)
        label_raiders(console, labeller, lens, view)
        known = replace(view, ground=self._known_field()[0], at=self._council.commander)
        label_times(labeller, self._marches, known, bright if picked else ())
        label_bowshots(labeller, ranges)
        pointed = pointer or (lens.on_screen(editor.aim) if editor and editor.aim else None)
        if pointed and lens.area.holds(pointed):
            words = self._look(known, lens.tile_under(pointed), shots)
            draw_look(console, self._state.camera.viewport, pointed, [words])
        if editor and editor.aim and lens.area.holds(cell := lens.on_screen(editor.aim)):
            console.fg[cell[::-1]], console.bg[cell[::-1]] = theme.BLACK, theme.WHITE

    def _bowshots(self) -> list[Bowshot]:
        """Once a group is picked: its own, from where it now stands, and the enemy's."""
        view, picked = self._outlook.view, self._state.placer.group
        if picked is None:
            return []
        tiles = group_tiles(picked, self._rules)
        bounds = *tiles.min(axis=0).tolist(), *tiles.max(axis=0).tolist()
        report = view.groups[self._outlook.index_of(picked.name)]
        placed = replace(report, at=picked.at, bounds=bounds)
        view = replace(view, ground=self._known_field()[0], standards=())
        return bowshots(view, self._rules, [placed, *view.enemies])

    def _look(self, view: View, at: Point, shots: Sequence[Bowshot]) -> str:
        editor, parts = self._state.editor, [lie_of_the_land(view.ground, at, view.at)]
        if editor and editor.held is None and at != editor.end:
            troops = editor.groups[0].troops
            march = self._marches.of(view.ground, editor.end, at, Advance(at), troops)
            parts.append(march_words([march]))
        return " · ".join([*parts, *bowshot_words(view, shots, at)])

    def _paint_field(self, lens: Lens, groups: Sequence[GroupSetup], chosen: int | None) -> Layer:
        ground, picture = self._known_field()
        rider, at = np.zeros(1, FIGURE), self._council.commander
        rider[0] = (*at, 2, self._own, -1, 0, 0, Role.COMMANDER, 2, 0, *[False] * 4)
        own = [self._figures(index, group) for index, group in enumerate(groups)]
        picture = replace(picture, figures=np.concatenate([picture.figures, *own, rider]))
        return self._painter.paint(lens, ground, picture, () if chosen is None else (chosen,))[0]

    def _known_field(self) -> tuple[Ground, Picture]:
        """What he sees, less his own men, and with the ground that he has been over."""
        view, truth = self._outlook.view, self._council.ground
        if self._known is None or self._known[0] is not view:
            assert view.picture is not None
            walked, figures = self._council.zone_round(), view.picture.figures
            tiles = np.where(walked, truth.tiles, view.ground.tiles)
            ground = Ground(tiles, np.where(walked, truth.elevation, view.ground.elevation))
            strangers = figures[(figures["side"] != self._own) & (figures["side"] >= 0)]
            seen = replace(view.picture, visible=view.picture.visible | walked, figures=strangers)
            self._known = view, ground, seen
        return self._known[1:]

    def _paint_zone(self, layer: Layer, start: Point) -> None:
        inside = sample(self._council.zone_round(start), layer.lens)
        ring = np.pad(inside, 1, "edge")
        inner = ring[2:, 1:-1] & ring[:-2, 1:-1] & ring[1:-1, 2:] & ring[1:-1, :-2]
        rows, columns = np.nonzero(inside & ~inner)
        layer.mark(columns, rows, ":", _ZONE, 0.14)

    def _figures(self, index: int, group: GroupSetup) -> np.ndarray:
        figures = np.zeros(group.count, FIGURE)
        figures["x"], figures["y"] = group_tiles(group, self._rules).T
        figures["size"] = group_sizes(group, self._rules)
        figures["mount"] = np.where(figures["size"] > 1, 0, -1)
        figures["side"], figures["group"], figures["facing"] = self._own, index, group.facing
        figures["troop"] = list(self._rules.troops).index(group.troops)
        return figures

    def _paint_facing(self, layer: Layer, group: GroupSetup, colour: Colour) -> None:
        front = np.array(ahead((0, 0), group.facing, 100)) / 100
        reach = float(((group_tiles(group, self._rules) - group.at) @ front).max())
        tip = ahead(group.at, group.facing, reach + 2.5 * layer.lens.scale + 1)
        marks.paint_spot(layer, tip, marks.HEADINGS[group.facing], colour)

    def _label_groups(
        self, labeller: Labeller, groups: Sequence[GroupSetup], chosen: int | None, spots: Hotspots
    ) -> None:
        for index in sorted(range(len(groups)), key=lambda index: index != chosen):
            group, named = groups[index], labeller.roomy or index == chosen or len(groups) < 6
            text = f"{group_key(index)} {clip(title(group.name), 16)}"
            ink = self._painter.uniforms.shade(index).ink
            words = Words(text, theme.BLACK, theme.WHITE) if index == chosen else Words(text, ink)
            if named and (area := labeller.caption(group.at, group.facing, [[words]], index + 1)):
                spots.add(area, f"group {index}")


def _outline(layer: Layer, box: Box, glyph: str, colour: Colour, glow: float) -> None:
    left, top, right, bottom = box
    corners: list[Point] = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        layer.mark(*line(layer.lens, start, end), glyph, colour, glow)
