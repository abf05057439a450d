"""Draws the field of a recording, in one pane or two."""

from dataclasses import replace

from tcod.console import Console

from command.knowledge.view import GroupReport, Picture, Role, View
from command.orders.titles import title
from command.ui.field import marks
from command.ui.field.camera import Lens
from command.ui.field.labels import Labeller, Spots, Words
from command.ui.field.layer import Layer, circle
from command.ui.field.painter import FieldPainter
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.reports import known_groups, side_of
from command.ui.field.ripples import paint_ripples
from command.ui.field.speech import Speech
from command.ui.replay.overlays import OverlaySource
from command.ui.replay.traces import label_trace, paint_trace
from command.ui.replay.viewer import Eye, Viewer
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import ago, headcount, is_fresh
from command.ui.toolkit.text import Hotspots, Rect, clip, fill, put, put_centred

_ROOMY = 56  # columns in a pane, for labels to give numbers as well as names
_MARKED_TICKS = 150  # for which a key event's place is ringed


class Panes:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self._painters = [FieldPainter(viewer.recording.setup, viewer.own) for _ in range(2)]
        self._speech: dict[Eye, Speech] = {}
        self._captions: dict[Eye, Spots] = {}
        self.uniforms = self._painters[0].uniforms
        self.areas: list[Rect] = []
        self.clock = 0.0  # wall seconds of playing
        self.flickers = self.ripples = True

    def clear_speech(self) -> None:
        """Forgets the words on screen, which belong to another time."""
        self._speech.clear()

    def draw(self, console: Console, area: Rect, spots: Hotspots) -> None:
        viewer, count = self._viewer, len(self._viewer.eyes)
        width = (area.width - count + 1) // count
        self.areas = [
            Rect(area.x + pane * (area.width - width), area.y + 1, width, area.height - 1)
            for pane in range(count)
        ]
        viewer.fit(self.areas[0])
        for pane, (eye, port) in enumerate(zip(viewer.eyes, self.areas, strict=True)):
            self._draw_title(console, port._replace(y=area.y, height=1), pane, spots)
            self._draw_pane(console, self._painters[pane], self._lens(pane), eye)
        viewer.overlays.draw_legend(console, area)

    def _lens(self, pane: int) -> Lens:
        lens, shift = self._viewer.camera.lens, self.areas[pane].x - self.areas[0].x
        return replace(lens, area=lens.area._replace(x=lens.area.x + shift)) if shift else lens

    def _draw_title(self, console: Console, row: Rect, pane: int, spots: Hotspots) -> None:
        eye = self._viewer.eyes[pane]
        ink, cloth = (theme.WHITE, theme.RULE) if eye is None else self.uniforms.liveries[eye]
        fill(console, row, theme.mix(theme.PANEL, cloth, 0.55))
        put_centred(console, row, row.y, self._viewer.title(eye), ink)
        spots.add(row, "V" if pane else "v")

    def _draw_pane(self, console: Console, painter: FieldPainter, lens: Lens, eye: Eye) -> None:
        viewer, playback, true = self._viewer, self._viewer.playback, eye is None
        view = playback.true_view(viewer.tick) if eye is None else playback.view(eye, viewer.tick)
        picture, beat = view.picture, int(self.clock * 8) * self.flickers
        assert picture is not None
        layer, seen = painter.paint(lens, view.ground, picture, (), beat)
        if not true:
            marks.paint_last_known(layer, seen, view, self.uniforms, ())
            marks.paint_voice(layer, view)
        marks.paint_aims(layer, view)
        paint_places(layer, view)
        self._paint_extras(layer, picture, None if true else view)
        layer.show(console)
        # A still looks the same however it was come to.
        kept = None if viewer.paused else self._captions.setdefault(eye, {})
        labeller, roomy = Labeller(console, layer, kept), lens.area.width >= _ROOMY
        for figure in picture.figures[picture.figures["role"] == Role.COMMANDER]:
            labeller.reserve((int(figure["x"]), int(figure["y"])))
        if viewer.trace is not None and true:
            label_trace(labeller, viewer.trace, viewer.tick)
        if roomy:
            label_raiders(console, labeller, lens, view)
        self._label_groups(labeller, view, true, roomy)
        if viewer.trace is None and viewer.overlays.kind is None and roomy and self.ripples:
            speech = self._speech.setdefault(eye, Speech())
            cries = [ripple for ripple in picture.ripples if ripple.kind != "news"]
            speech.listen(cries, self.clock, viewer.time)
            speech.draw(labeller)
        if not (true or view.alive):
            put(console, lens.area.x, lens.area.y, " No commander ", theme.BAD, theme.PANEL)

    def _paint_extras(self, layer: Layer, picture: Picture, view: View | None) -> None:
        viewer = self._viewer
        frame, places = viewer.recording.frame_at(viewer.tick), viewer.playback.places(viewer.tick)
        subject = OverlaySource(viewer.recording.setup, frame, places, self.uniforms, view)
        viewer.overlays.paint(layer, subject)
        if viewer.trace is not None and view is None:
            paint_trace(layer, viewer.trace, frame, places, viewer.tick)
        elif self.ripples and viewer.overlays.kind is None:
            loud = [each for each in picture.ripples if each.kind != "news" or viewer.speed <= 2]
            paint_ripples(layer, loud)
        moment = None if viewer.trace or viewer.overlays.kind else viewer.latest()
        if view is None and moment and moment.at and viewer.tick - moment.tick < _MARKED_TICKS:
            ring_place(layer, moment.at, moment_colour(moment.kind))

    def _label_groups(self, labeller: Labeller, view: View, true: bool, roomy: bool) -> None:
        for report in known_groups(view):
            side = side_of(view, report)
            age, ink = view.time - report.time, self.uniforms.liveries[side].ink
            text = name = clip(title(report.name), 14 if roomy else 8)
            if not is_fresh(age):
                text += f", {ago(age)}" if roomy else "?"
                ink = theme.mix(ink, theme.PANEL, 0.3)
            elif report.morale == "routing":
                text += " runs"
            elif roomy:
                exact = true or (isinstance(report, GroupReport) and report.exact)
                text += f", {headcount(report.count, exact)}"
            choices = [[Words(text, ink)], [Words(name, ink)]]
            labeller.caption(report.at, report.facing, choices, key=(side, report.name))


def ring_place(layer: Layer, at: tuple[int, int], colour: theme.Colour) -> None:
    layer.mark(*circle(layer.lens, at, max(6, 5 * layer.lens.scale)), "·", colour, 0.45)


def moment_colour(kind: str) -> theme.Colour:
    colours = {"break": theme.BAD, "commander": theme.VIOLET, "rally": theme.GOOD}
    colours |= {"order": theme.GOLD, "contact": theme.WARN, "end": theme.WHITE}
    return colours.get(kind, theme.SKY)
