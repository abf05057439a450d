"""The screen before a battle: its description, objectives, army and map."""

from tcod.console import Console

from command.base.words import capital
from command.ui.field import marks
from command.ui.field.camera import Camera
from command.ui.field.labels import Labeller, label_enemies, label_groups
from command.ui.field.painter import FieldPainter
from command.ui.field.raiders import label_raiders, paint_places
from command.ui.field.reports import own_side
from command.ui.keymap import latin
from command.ui.play.battle_screen import BattleScreen
from command.ui.play.help import help_screen
from command.ui.screen import Event, Key, Mouse, Pop, Push, Replace, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import conditions, group_key
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    bottom_row,
    fill,
    heading,
    key_bar,
    put,
    put_wrapped,
)

_PREMISE = (
    "You are @. You see what your own eyes see, and your orders go as far as your voice, "
    "and then as far as your men repeat them."
)


class Briefing:
    def __init__(self, battle: BattleScreen) -> None:
        self._battle = battle
        self._setup, self._view = battle.state.setup, battle.state.view
        self._painter = FieldPainter(self._setup, own_side(self._view))
        self._spots = Hotspots()

    def draw(self, console: Console) -> None:
        width, height = min(max(console.width * 2 // 5, 46), 62), console.height - 1
        fill(console, Rect(0, 0, width, height), theme.PANEL)
        self._draw_text(console, Rect(2, 1, width - 4, height - 1))
        self._draw_map(console, Rect(width, 0, console.width - width, height))
        keys = [("enter", "take command"), ("esc", "back"), ("?", "help")]
        self._spots = key_bar(console, bottom_row(console), keys)

    def _draw_text(self, console: Console, area: Rect) -> None:
        setup, view, gap = self._setup, self._view, int(area.height > 28)
        y = put_wrapped(console, area, area.y + gap, setup.name.upper(), theme.GOLD)
        facts = f"You lead {view.side}. {conditions(view)}"
        y = put_wrapped(console, area, y, facts, theme.DIM) + 1
        story = area._replace(height=area.height - 7 - min(len(view.groups), 4))
        y = put_wrapped(console, story, y, setup.description) + bool(setup.description)
        if view.aims:
            heading(console, area, y, "To win")
            y += 1
            for aim in view.aims:
                y = put_wrapped(console, area, y, aim.text, theme.GOOD)
        y += gap
        if y < area.bottom:
            heading(console, area, y, f"Your {sum(group.count for group in view.groups):,}")
        for index, group in enumerate(view.groups[: max(0, area.bottom - y - 1)]):
            y += 1
            men = f"{group.count:>6,} {setup.rules.troops[group.troops].plural}"
            put(console, area.x, y, group_key(index), theme.GOLD)
            put(console, area.x + 2, y, capital(group.name), theme.WHITE, right=area.x + 19)
            put(console, area.x + 20, y, men, right=area.right)
        if area.bottom - y > 4:
            put_wrapped(console, area, y + 2, _PREMISE, theme.SKY)

    def _draw_map(self, console: Console, area: Rect) -> None:
        view, uniforms = self._view, self._painter.uniforms
        assert view.picture is not None
        lens = Camera((view.ground.width, view.ground.height), area).lens
        layer, seen = self._painter.paint(lens, view.ground, view.picture)
        marks.paint_last_known(layer, seen, view, uniforms, ())
        paint_places(layer, view)
        marks.paint_aims(layer, view)
        layer.show(console)
        labeller = Labeller(console, layer)
        labeller.reserve(view.at)
        label_raiders(console, labeller, lens, view)
        label_groups(labeller, view, uniforms, (), Hotspots())
        label_enemies(labeller, view, uniforms)

    def handle(self, event: Event) -> Transition | None:
        key = latin(event.name) if isinstance(event, Key) else None
        if isinstance(event, Mouse) and event.action == "press":
            key = self._spots.key_at(event.cell) or "enter"
        if key in ("enter", "space"):
            return Replace(self._battle)
        if key == "?":
            return Push(help_screen(self, self._battle.state.keymap))
        return Pop() if key in ("esc", "q") else None
