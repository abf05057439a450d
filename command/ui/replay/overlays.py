"""Overlays that show the simulation's insides: clusters, noise, ideas, morale and control."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from tcod.console import Console

from command.battle.battle import Battle
from command.battle.belief.commander_news import CRIES
from command.general.estimates.control import ControlMap, control_between, control_map
from command.general.estimates.unit import enemy_unit
from command.knowledge.matchup import matchups
from command.knowledge.view import View
from command.recording.playback.true_groups import true_groups
from command.recording.probe import Probe
from command.recording.storage.frame import Frame, Rows
from command.recording.storage.layout import NERVE_LEVELS, PATCH, Idea, State
from command.scenario.setup import Setup
from command.terrain.ground import Ground
from command.ui.field import marks
from command.ui.field.layer import Layer
from command.ui.field.reports import own_side
from command.ui.field.uniforms import Uniforms
from command.ui.replay.heatmap import paint_heatmap, ramp
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, fill, put
from command.ui.toolkit.theme import Colour

Legend = list[tuple[str, Colour]]

KINDS = (None, "clusters", "noise", "idea", "morale", "control")
# The most pressing first.
# The most pressing first.
SHOWN = (Idea.FALLEN, Idea.PANIC, Idea.SURROUNDED, Idea.HELP, Idea.CHEER, Idea.SIGHTING)
_QUIET, _DEAFENING = 40, 85  # decibels
_HUES = np.random.default_rng(1).permuted(np.tile([95.0, 160.0, 225.0], (97, 1)), axis=1)
_HUES *= np.random.default_rng(2).uniform(0.65, 1.05, _HUES.shape)


@dataclass
class OverlaySource:
    """What an overlay is drawn from."""

    setup: Setup
    frame: Frame
    places: tuple[np.ndarray, np.ndarray]  # of every body, which may be between frames
    uniforms: Uniforms
    view: View | None = None  # with one, only what that commander could see or had heard

    @property
    def rows(self) -> Rows:
        rows = self.frame.soldiers
        if self.view is None or self.view.picture is None:
            return rows
        return rows[self.view.picture.visible[self.places[1][rows], self.places[0][rows]]]


class Overlays:
    def __init__(self) -> None:
        self.kind: str | None = None
        self.idea: Idea | None = None  # None follows whichever is most pressing
        self.legend: Legend = []
        self._control: dict[str | None, tuple[int, ControlMap]] = {}
        self._probe: Probe | None = None

    def cycle(self) -> None:
        self.kind = KINDS[(KINDS.index(self.kind) + 1) % len(KINDS)]

    def next_idea(self) -> None:
        ideas = [None, *SHOWN]
        self.kind, self.idea = "idea", ideas[(ideas.index(self.idea) + 1) % len(ideas)]

    def paint_battle(self, layer: Layer, battle: Battle, uniforms: Uniforms) -> None:
        """Paints the overlay from a live battle. It shows the truth, so it is only for drills."""
        if self.kind is not None:
            self._probe = self._probe or Probe(battle)
            frame = self._probe.frame()
            places = frame["x"], frame["y"]
            self.paint(layer, OverlaySource(battle.setup, frame, places, uniforms))

    def paint(self, layer: Layer, source: OverlaySource) -> None:
        painters: dict[str, Callable[[Layer, OverlaySource], Legend]] = {
            "clusters": _paint_clusters,
            "noise": _paint_noise,
            "idea": self._paint_idea,
            "morale": _paint_morale,
            "control": self._paint_control,
        }
        if self.kind is not None:
            self.legend = painters[self.kind](layer, source)

    def draw_legend(self, console: Console, field: Rect) -> None:
        """Writes the overlay's name and key on the field's last row."""
        if self.kind is not None:
            x, y = field.x, field.bottom - 1
            fill(console, Rect(x, y, field.width, 1), theme.PANEL)
            for text, colour in [(f" {self.kind.capitalize()} ", theme.WHITE), *self.legend]:
                x = put(console, x, y, f"{text} ", colour, right=field.right)

    def _paint_idea(self, layer: Layer, source: OverlaySource) -> Legend:
        frame, rows = source.frame, source.rows
        abroad = (idea for idea in SHOWN if frame.holds(idea, rows).sum() * 50 > len(rows))
        idea = self.idea or next(abroad, Idea.SIGHTING)
        words = CRIES[idea][1] if idea in CRIES else "The enemy is there"
        holding = frame.holds(idea, rows)
        paint_heatmap(layer, source.places, rows, holding, [theme.RULE, theme.VIOLET], " !")
        count = f"is in the ears of {holding.sum():,} of {len(rows):,} men"
        return [(f'! "{words}"', theme.VIOLET), (count, theme.TEXT)]

    def _paint_control(self, layer: Layer, source: OverlaySource) -> Legend:
        whose, uniforms = source.view.side if source.view else None, source.uniforms
        second = int(source.frame.time)
        if whose not in self._control or self._control[whose][0] != second:
            view, rules = source.view, source.setup.rules
            control = control_map(view, rules) if view else _true_control(source)
            self._control[whose] = second, control
        side = own_side(source.view) if source.view else uniforms.own
        own, other = (uniforms.liveries[n % len(uniforms.liveries)] for n in (side, int(side == 0)))
        marks.paint_control(layer, self._control[whose][1], own.cloth, other.cloth)
        return [("who holds the ground;", theme.TEXT), (": is the front", theme.TEXT)]


def _true_control(source: OverlaySource) -> ControlMap:
    """With every group where it truly is."""
    setup, frame = source.setup, source.frame
    own, kinds = setup.sides[source.uniforms.own].name, matchups(setup.rules)
    units = {enemy_unit(g, kinds, frame.time): g.side == own for g in true_groups(frame, setup)}
    ours, theirs = ([u for u, is_own in units.items() if is_own == side] for side in (True, False))
    ground = Ground(frame.grid("tile"), setup.ground.elevation)
    return control_between(ours, theirs, ground, setup.rules)


def _paint_clusters(layer: Layer, source: OverlaySource) -> Legend:
    rows = source.rows[source.frame["cluster"][source.rows] >= 0]
    clusters, (xs, ys) = source.frame["cluster"][rows], source.places
    columns, lines = layer.lens.cells(xs[rows], ys[rows])
    inside = layer.lens.within(columns, lines)
    hues = _HUES[clusters[inside] % len(_HUES)]
    for offset in range(2 if layer.lens.scale < 1 else 1):
        where = lines[inside], np.minimum(columns[inside] + offset, layer.lens.area.width - 1)
        layer.bg[where], layer.fg[where] = hues * 0.6, hues
    counts = np.bincount(clusters)
    living = np.flatnonzero(counts)
    # From afar only the larger centres are marked, or there would be nothing else to see.
    marked = living[counts[living] >= 2 * layer.lens.scale**2]
    centres = (np.bincount(clusters, axis[rows])[marked] / counts[marked] for axis in (xs, ys))
    columns, lines = layer.lens.cells(*centres)
    inside = layer.lens.within(columns, lines)
    where = lines[inside], columns[inside]
    layer.ch[where], layer.fg[where] = ord("+"), theme.WHITE
    about = f"{len(living):,} knots of men who can talk, up to {counts.max(initial=0)} strong;"
    return [(about, theme.TEXT), ("+ is a centre", theme.WHITE)]


def _paint_noise(layer: Layer, source: OverlaySource) -> Legend:
    lens = layer.lens
    decibels = source.frame.grid("noise")[np.ix_(lens.ys[0] // PATCH, lens.xs[0] // PATCH)]
    loudness = np.clip((decibels.astype(np.float32) - _QUIET) / (_DEAFENING - _QUIET), 0, 1)
    colours = [theme.RULE, theme.mix(theme.VIOLET, theme.BLACK, 0.4), theme.BAD, theme.GOLD]
    layer.tint(..., ramp(colours, loudness), np.where(layer.taken, 0.55, 0.85) * loudness**0.5)
    tens = decibels // 10
    rises = (tens > np.roll(tens, 1, axis=1)) | (tens > np.roll(tens, -1, axis=1))
    where = np.nonzero(rises & ~layer.taken & (tens < 10))
    layer.ch[where], layer.fg[where] = ord("0") + tens[where], theme.TEXT
    levels = np.linspace(_QUIET, _DEAFENING, len(colours))
    scale = [(f"■ {level:.0f}", colour) for level, colour in zip(levels, colours, strict=True)]
    return [*scale, ("dB; digits are tens. A shout must be louder", theme.TEXT)]


def _paint_morale(layer: Layer, source: OverlaySource) -> Legend:
    frame, rows = source.frame, source.rows
    nerve = (frame["nerve"][rows] + 0.5) / NERVE_LEVELS * (frame["state"][rows] < State.ROUTING)
    colours = [theme.BAD, theme.WARN, theme.GOOD, theme.GOOD]
    paint_heatmap(layer, source.places, rows, nerve, colours, "0123456789")
    return [("0 running", theme.BAD), ("3 shaken", theme.WARN), ("6 to 9 steady", theme.GOOD)]
