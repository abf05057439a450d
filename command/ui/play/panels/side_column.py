"""The column beside the field. What it shows changes about once a second, so it is kept."""

from tcod.console import Console

from command.ui.field.minimap import draw_minimap
from command.ui.field.uniforms import Uniforms
from command.ui.play.layout import Layout
from command.ui.play.panels.balance import draw_balance
from command.ui.play.panels.side_panel import draw_panel
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.kept import Kept
from command.ui.toolkit.text import Hotspots, Rect, fill


class SideColumn:
    def __init__(self, state: PlayState, uniforms: Uniforms) -> None:
        self._state, self._uniforms = state, uniforms
        self._panel, self._minimap = Kept(), Kept()

    def draw(self, console: Console, layout: Layout) -> None:
        state, view = self._state, self._state.view
        fill(console, layout.side, theme.PANEL)
        news = int(view.time), view.groups, view.enemies, view.standards, view.raiders
        progress = [(p.order, p.step, p.waiting, p.delivered, p.confirmed) for p in view.plans]
        told = view.signs, view.routed, view.orders, view.aims, view.horn_reaches, view.voice
        draft = state.editor and (state.editor.plans, state.editor.line)
        shows = (
            news,
            progress,
            told,
            draft,
            state.composer.chosen[:],
            state.idea,
            {**state.keymap.keys},
        )
        self._panel.draw(
            console,
            layout.panel,
            state.spots,
            shows,
            lambda to: self._paint(console, layout.panel, to),
        )
        if (corner := layout.minimap) is None:
            state.minimap, self._minimap = None, Kept()
            return

        def paint_minimap(_: Hotspots) -> None:
            state.minimap = draw_minimap(console, corner, view, self._uniforms, state.camera)

        shown = news, state.camera.lens
        self._minimap.draw(console, corner, state.spots, shown, paint_minimap)

    def _paint(self, console: Console, area: Rect, spots: Hotspots) -> None:
        view = self._state.view
        y = draw_balance(console, area, view, self._uniforms) if len(view.sides) > 1 else area.y
        rest = area._replace(y=y, height=area.bottom - y)
        draw_panel(console, rest, self._state, self._uniforms, spots)
