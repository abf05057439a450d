"""The council's screen: its layout, and the way on to the battle."""

from collections.abc import Sequence
from typing import Protocol

from tcod.console import Console

from command.knowledge.view import PlanReport
from command.scenario.council import Council
from command.scenario.setup import Setup
from command.ui.council import keys
from command.ui.council.help import council_help
from command.ui.council.menus import behaviour_menu, situation
from command.ui.council.mouse import CouncilMouse
from command.ui.council.painter import CouncilPainter
from command.ui.council.panel import draw_army, draw_offers, draw_story, group_words
from command.ui.council.state import CouncilState
from command.ui.dialogs.page import Host, Keys, Page
from command.ui.keymap import Keymap
from command.ui.play.battle_screen import BattleScreen
from command.ui.play.panels.plan_editing import (
    draw_question,
    editing_advice,
    editing_keys,
    step_keys,
)
from command.ui.play.panels.plan_list import draw_draft, draw_horns
from command.ui.screen import Mouse, Pop, Push, Replace, Screen, Transition, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.prompt import draw_prompt
from command.ui.toolkit.text import Rect, fill, key_bar, put, put_in_full, put_keyed

_SETTLING_SECONDS = 0.4  # after the last move, when the commander looks round again
_PREMISE = "You are @. Once the din begins, few will hear you: say it all now."
_OPENING = "[r] lays out a whole plan of battle. Or pick a group, to place it and plan."
_ADVICE = "Click where it is to march, or [p]lan by keys. Arrows or a drag deploy it."


class CouncilHost(Host, Protocol):
    """What the council is held for: a campaign, or one battle alone."""

    settings: Settings

    @property
    def council(self) -> Council: ...

    def setup(self) -> Setup: ...

    def fight(self) -> Screen: ...


class CouncilScreen(Page):
    step = "Council"

    def __init__(self, host: CouncilHost) -> None:
        super().__init__(host)
        self.host, self.state = host, CouncilState(host.council, host.setup)
        self._painter = CouncilPainter(self.state)
        self._mouse = CouncilMouse(self.state, self.spots)
        self._settled = 0.0  # seconds since the last key or click

    @property
    def help(self) -> str:  # type: ignore[override]
        return council_help(self.host.settings.keys)

    def draw_body(self, console: Console, area: Rect) -> None:
        state = self.state
        side, offers = 28 if area.width < 110 else 38, state.offers
        state.camera.resize(Rect(0, area.y, area.width - side, area.height - 2))
        plans = state.outlook.plans(offers.lit.orders if offers else None)
        self._painter.draw(console, plans, self._mouse.pointer, self.spots)
        panel = Rect(area.width - side, area.y, side, area.height - 2)
        fill(console, panel, theme.PANEL)
        self._draw_panel(console, panel.inset(1, 0), plans)
        foot = Rect(0, area.bottom - 2, area.width, 2)
        fill(console, foot, theme.PANEL)
        self._draw_foot(console, foot)
        if state.editor:
            draw_question(console, area._replace(height=panel.height), state.editor, self.spots)

    def _draw_panel(self, console: Console, area: Rect, plans: Sequence[PlanReport]) -> None:
        state = self.state

        def below(y: int, spared: int = 0) -> Rect:
            return Rect(area.x, y, area.width, area.bottom - y - spared)

        keymap, group, editor = self.host.settings.keys, state.placer.group, state.editor
        everyone, tall = list(state.council.decisions.postings), area.height > 26
        if offers := state.offers:
            y = draw_offers(console, area, offers.choice, offers.row, offers.lit.about, self.spots)
            draw_horns(console, below(y + 1), plans, everyone, keymap)
            return
        share = area.height * (5 if tall or (plans and not group) else 4) // 10
        army = area._replace(height=max(share, min(len(everyone) + 2, area.height * 3 // 5)))
        y = draw_army(console, army, state.council, plans, state.placer.chosen, self.spots)
        if group:
            own = editor.plans if editor else [each for each in plans if each.group == group.name]
            line = editor.line if editor else None
            y = draw_draft(console, below(y), "Its plan", own, line, self.spots)
        if tall or group:
            y = draw_horns(
                console,
                below(y, 0 if group else min(8, area.bottom - y - 4)),
                plans,
                everyone,
                keymap,
            )
        draw_story(console, below(y), state.outlook, state.idea, self.spots)

    def _draw_foot(self, console: Console, area: Rect) -> None:
        state = self.state
        keymap, group, lower = self.host.settings.keys, state.placer.group, area.y + 1
        steps = step_keys(state.editor) if state.editor else []
        upper = area.inset(1, 0)._replace(height=1 if steps or state.prompt.open else 2)
        if self.note:
            put_in_full(console, upper, *self.note)
        elif state.prompt.open:
            put(console, 1, area.y, "  ".join(state.prompt.suggestions), theme.SKY)
        elif state.editor:
            warning = state.editor.warning if state.editor.step is None else ""
            advice = warning or keymap.spell(editing_advice(state.editor))
            put_keyed(
                console, 1, area.y, advice, theme.WARN if warning else theme.WHITE, area.right
            )
        elif state.offers:
            put(console, 1, area.y, "The map shows the plan that is lit.", theme.WHITE)
            put(console, 1, lower, "It replaces every group's plan. You can then change any of it.")
        elif group and state.swapping:
            words = f"With whom is {group.name} to change places? Give its number, or click it."
            put(console, 1, area.y, words, theme.WHITE)
        elif group:
            put(console, 1, area.y, group_words(group, state.council), theme.WHITE)
            put_keyed(console, 1, lower, _ADVICE, theme.TEXT, area.right)
        elif state.placer.chosen is not None:
            put(console, 1, area.y, "Your voice and your eyes start where you do.", theme.WHITE)
            put(console, 1, lower, "Click, or use the arrows, within the blue line.")
        else:
            put(console, 1, area.y, _PREMISE, theme.SKY)
            put_keyed(console, 1, lower, _OPENING, theme.TEXT, area.right)
        if state.prompt.open:
            draw_prompt(console, area._replace(y=lower), state.prompt)
        elif steps:
            key_bar(console, Rect(0, lower, area.width, 1), steps, self.spots, keymap)

    def keys(self) -> Keys:
        state = self.state
        if state.prompt.open:
            return [("enter", "tell them"), ("tab", "complete"), ("esc", "cancel")]
        if state.editor:
            return editing_keys(state.editor, "done")
        if state.offers:
            return [("enter", "lay it out"), ("arrows", "look at another"), ("esc", "cancel")]
        undo = [("backspace", "undo")] * state.can_undo
        if state.placer.group:
            shaping = [("t", "turn"), ("f", "form"), ("w", "wider"), ("d", "deeper"), ("s", "swap")]
            own = [("p", "plan"), ("r", "ready-made"), *shaping, ("b", "behaviour"), *undo]
        else:
            own = [("r", "ready-made plans"), ("tab", "pick a group"), *undo, ("i", "info")]
        rest = [(":", "type"), ("+", "zoom"), ("esc", "menu"), ("?", "help")]
        return [("enter", "take command"), *own, *rest]

    @property
    def keymap(self) -> Keymap | None:
        editing = (
            self.state.editor and self.state.editor.step is None and not self.state.prompt.open
        )
        return self.host.settings.keys if editing else None

    def tick(self, seconds: float) -> Transition | None:
        if not self.state.outlook.stale or self._mouse.grip:
            return None
        self._settled += seconds
        if self._settled < _SETTLING_SECONDS:
            return Wake(_SETTLING_SECONDS - self._settled, redraw=False)
        self.state.outlook.fresh()
        return Wake(0)

    def meaning(self, pressed: str) -> str:
        return keys.meant(self.state, self.host.settings.keys, pressed)

    def point(self, mouse: Mouse) -> str | None:
        self.note = None if self._mouse.grip and mouse.action == "move" else self.note
        key = self._mouse.handle(mouse)
        if self._mouse.grip is None:  # a whole drag is undone at once
            self.state.remember()
        return key

    def press(self, key: str) -> Transition | bool:
        state, group, self._settled = self.state, self.state.placer.group, 0
        if keys.press(state, key):
            state.remember()
            return True
        if key == "enter" and not state.editor:
            return self._begin()
        if key == "i":
            return Push(situation(state.outlook, state.idea, self))
        if key == "b" and group and not state.editor:
            return Push(behaviour_menu(group, state.council, self._act_as, self))
        return False

    def _begin(self) -> Transition:
        self.host.autosave()
        fight = self.host.fight()
        if isinstance(fight, BattleScreen):
            fight.state.idea = self.state.idea
        return Replace(fight)

    def _act_as(self, behaviour: str) -> Transition:
        self.state.tell(f"act as {behaviour}")
        self.state.remember()
        return Pop()
