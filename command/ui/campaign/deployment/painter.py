"""Draws an army as it is being deployed, on the ground as its commander will first see it."""

from dataclasses import replace

import numpy as np
from tcod.console import Console

from command.base.compass import Point, ahead
from command.base.words import capital
from command.battle.battle import Battle
from command.campaign.staging.battlefield import OWN
from command.campaign.staging.deployment import Deployment
from command.knowledge.view import FIGURE, Role
from command.scenario.deployment import group_box, group_sizes, group_tiles
from command.scenario.setup import GroupSetup, Setup
from command.terrain.ground import Ground
from command.terrain.needs import Box, overlaps
from command.ui.field import marks
from command.ui.field.camera import Lens
from command.ui.field.labels import Labeller
from command.ui.field.layer import Layer, line
from command.ui.field.painter import FieldPainter
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import group_key, headcount
from command.ui.toolkit.text import Hotspots, clip
from command.ui.toolkit.theme import Colour

_ZONE = (120, 170, 255)


class DeploymentPainter:
    def __init__(self, deployment: Deployment, setup: Setup) -> None:
        self._deployment, self._rules = deployment, deployment.rules
        self.view = view = Battle(setup).view(OWN)
        self._own = view.sides.index(OWN)
        self._painter = FieldPainter(setup, self._own)
        assert view.picture is not None
        left, top, right, bottom = self._deployment.zone
        walked = np.s_[top : bottom + 1, left : right + 1]  # he has been over his own ground
        self._ground = Ground(view.ground.tiles.copy(), view.ground.elevation.copy())
        self._ground.tiles[walked] = setup.ground.tiles[walked]
        self._ground.elevation[walked] = setup.ground.elevation[walked]
        visible, figures = view.picture.visible.copy(), view.picture.figures
        visible[walked] = True
        strangers = figures[(figures["side"] != self._own) & (figures["side"] >= 0)]
        self._picture = replace(view.picture, visible=visible, figures=strangers)

    def draw(
        self, console: Console, lens: Lens, chosen: int | None, refused: Box | None, spots: Hotspots
    ) -> None:
        """`refused` is where the player is trying to put someone who cannot stand there."""
        groups, commander = self._deployment.groups, self._deployment.commander
        own = [self._figures(index, group) for index, group in enumerate(groups)]
        rider = np.zeros(1, FIGURE)
        rider[0] = (*commander, 2, self._own, -1, 0, 0, Role.COMMANDER, 2, 0, False, False)
        figures = np.concatenate([self._picture.figures, *own, rider])
        picked = () if chosen is None else (chosen,)
        picture = replace(self._picture, figures=figures)
        layer, _ = self._painter.paint(lens, self._ground, picture, picked)
        _outline(layer, self._deployment.zone, "·", _ZONE, 0.22)
        paint_places(layer, self.view)
        marks.paint_aims(layer, self.view)
        for index, group in enumerate(groups):
            self._paint_facing(layer, group, theme.GOLD if index == chosen else theme.SKY)
        if refused is not None:
            _outline(layer, refused, "×", theme.BAD, 0.5)
        layer.show(console)
        labeller = Labeller(console, layer)
        self._label(labeller, chosen, lens.area.width > 80, spots)
        label_raiders(console, labeller, lens, self.view)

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

    def _label(self, labeller: Labeller, chosen: int | None, roomy: bool, spots: Hotspots) -> None:
        groups = self._deployment.groups
        labeller.reserve(self._deployment.commander)
        liveries = self._painter.uniforms.liveries
        ink = liveries[self._own].ink
        for index in sorted(range(len(groups)), key=lambda index: index != chosen):
            group, named = groups[index], roomy or index == chosen
            text = group_key(index) + f" {clip(capital(group.name), 14)}" * named
            colours = (theme.BLACK, theme.WHITE) if index == chosen else (ink, theme.PANEL)
            if area := labeller.beside(group.at, group.facing, text, *colours):
                spots.add(area, f"group {index}")
        for enemy in self.view.enemies:
            text = f"{clip(enemy.name, 14)}, {headcount(enemy.count, False)}"
            ink = liveries[self.view.sides.index(enemy.side)].ink
            labeller.beside(enemy.at, enemy.facing, text, ink, theme.PANEL)

    def group_at(self, under: Box) -> int | None:
        """The group that stands on any of these tiles."""
        boxes = (group_box(group, self._rules) for group in self._deployment.groups)
        return next((index for index, box in enumerate(boxes) if overlaps(box, under)), None)


def _outline(layer: Layer, box: Box, glyph: str, colour: Colour, glow: float) -> None:
    left, top, right, bottom = box
    corners: list[Point] = [(left, top), (right, top), (right, bottom), (left, bottom)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        layer.mark(*line(layer.lens, start, end), glyph, colour, glow)
