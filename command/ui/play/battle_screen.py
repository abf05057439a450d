"""The battle screen."""

from collections.abc import Callable

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.orders.order import Order
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.dialogs.text_box import Line, TextBox
from command.ui.play import warlord
from command.ui.play.controls import keys
from command.ui.play.controls.mouse import MouseControls
from command.ui.play.ending import EndScreen
from command.ui.play.help import help_screen
from command.ui.play.layout import lay_out
from command.ui.play.ordering.reach import living_groups
from command.ui.play.ordering.steps import Choice
from command.ui.play.panels.log import draw_log, log_lines
from command.ui.play.panels.order_bars import draw_choice
from command.ui.play.panels.plan_editing import draw_question
from command.ui.play.panels.scene import Scene
from command.ui.play.panels.side_column import SideColumn
from command.ui.play.panels.status import draw_status
from command.ui.play.panels.top import draw_top
from command.ui.play.play_state import PlayState
from command.ui.replay.branch import OpenBattle
from command.ui.screen import (
    Close,
    Event,
    Home,
    Key,
    Mouse,
    Onward,
    Pop,
    Push,
    Quit,
    Replace,
    Screen,
    Tick,
    Transition,
    Wake,
)
from command.ui.storage.recordings import keep_recording
from command.ui.storage.recovery import Recovery
from command.ui.storage.saves import rescue_battle, save_battle
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.text import Rect, whole, wrap

_NOTE_SECONDS = 6  # of running time, after which advice may take a note's place
_HAND_OVER = (
    "Hand over to a general",
    "He rides in your place, and knows only what you know. You can take it back at any time.",
)
_TAKE_BACK = "Take back command", "His orders stand until you change them."


class BattleScreen:
    least_log_rows = 2
    menu_title = "Paused"
    forfeit = "It counts as a defeat. The report then says how things truly stood."

    def __init__(
        self, battle: Battle, side: str, settings: Settings, again: Callable[[], Screen] | None
    ) -> None:
        self.state = PlayState(battle, side, settings)
        self.more_items: list[Item] = []  # for the menu
        self.onward: Onward | None = None  # what the end screen offers next
        self._again, self._recovery = again, Recovery(battle)
        self._conceded = False
        self._note_age = 0.0
        self._mouse = MouseControls(self.state)
        self._scene = Scene(self.state)
        self._side = SideColumn(self.state, self._scene.painter.uniforms)

    def draw(self, console: Console) -> None:
        state, view, camera = self.state, self.state.view, self.state.camera
        layout = lay_out(whole(console), camera, self.least_log_rows)
        camera.resize(layout.field)
        state.aim_camera()
        state.spots.clear()
        hovered = self._hovered()
        self._scene.draw(console, hovered)
        warlord.draw_banner(console, layout.field, view, state.keymap.shown("p"), state.spots)
        draw_top(console, layout.top, state.session, camera, state.spots)
        self._side.draw(console, layout)
        self.draw_log(console, layout.log)
        draw_status(console, layout.status, state, hovered)
        if isinstance(state.composer.step, Choice):
            draw_choice(console, layout.field, state.composer.step, state.composer.row, state.spots)
        if state.editor:
            draw_question(
                console, layout.field._replace(width=console.width), state.editor, state.spots
            )

    def draw_log(self, console: Console, area: Rect) -> None:
        draw_log(console, area, self.state.view, self.state.spots)

    def end_screen(self) -> Screen:
        session, opener = self.state.session, battle_opener(self.state.session.settings)
        return EndScreen(
            session.battle, session.side, session.settings, self._again, opener, self.onward
        )

    def change_command(self) -> None:
        """Hands the battle to a general, or takes it back."""
        state = self.state
        if state.session.handed_over:
            state.session.take_back()
            state.note = "You have command. His orders stand until you change them.", theme.GOLD
        else:
            state.session.hand_over()
            state.composer.cancel()
            state.editor = state.idea = None

    def handle(self, event: Event) -> Transition | None:
        state = self.state
        if self._conceded and not isinstance(event, Close):  # the menu has just closed
            return Replace(self.end_screen())
        if isinstance(event, Tick):
            return self._tick(event)
        if isinstance(event, Close):
            self._autosave(event.crashed)
            return None
        if isinstance(event, Key) or (isinstance(event, Mouse) and event.action == "press"):
            state.note = state.pointer = None
            self._note_age = 0
        try:
            key = self._mouse.handle(event) if isinstance(event, Mouse) else None
            key = keys.meant(state, event.name) if isinstance(event, Key) else key
            return self._press(key) if key else None
        except InputError as error:
            state.note = error_text(error), theme.BAD
            return None

    def keep_progress(self) -> None:
        state = self.state
        if not state.session.unsaved:
            return
        try:
            alone = state.saver is save_battle
            self._recovery.keep_if_due(None if alone else lambda battle: state.save(automatic=True))
        except InputError as error:
            state.note = f"Not saved: {error_text(error)}", theme.BAD

    def _tick(self, tick: Tick) -> Wake | None:
        state, session, before = self.state, self.state.session, self.state.view
        if not session.running:
            return None
        # The battle slows to 1× while an order is being put together.
        rest = session.run(tick.seconds, tick.frame, hurried=not state.busy)
        if session.battle.over:
            self._autosave()
        living = living_groups(state.view)
        chosen = [index for index in state.composer.chosen if index in living]
        if session.battle.over or not living or chosen != state.composer.chosen:
            state.composer.cancel()
            state.composer.chosen, state.editor = chosen, None
            state.prompt.open &= not session.battle.over
        self._note_age = self._note_age + tick.seconds if state.note and not state.busy else 0
        if session.interruption is not None or self._note_age > _NOTE_SECONDS:
            state.note = None
        if self._scene.rippling:  # a ring spreads smoothly between two ticks
            return Wake(tick.frame if rest else 0)
        return Wake(rest, redraw=state.view is not before)

    def _hovered(self) -> Order | None:
        state = self.state
        if state.pointer is None or state.busy or not state.composer.chosen:
            return None
        picks = state.spots.key_at(state.pointer) or self._mouse.group_at(state.pointer) is not None
        return None if picks else self._mouse.order_at(state.pointer)

    def _press(self, key: str) -> Transition | None:
        if self.state.session.battle.over and key in ("enter", "esc", "q"):
            return Replace(self.end_screen())
        if keys.press(self.state, key):
            return None
        if key in ("?", "f1"):
            return Push(self._help())
        if key == "f8" and not self.state.session.battle.over:
            self.change_command()
        if key == "b":
            return Push(TextBox("What you have heard", self._log, self, from_end=True))
        if key in ("q", "esc"):
            return Push(Menu(self.menu_title, self._menu, self))
        return None

    def _help(self) -> Screen:
        return help_screen(self, self.state.keymap, self.state.setup.rules)

    def _log(self, width: int) -> list[Line]:
        aims: list[Line] = [("To win", aim.text, theme.GOOD) for aim in self.state.view.aims]
        for words in wrap(self.state.idea.about, width - 8) if self.state.idea else ():
            aims.append(("", words, theme.SKY))
        lines = log_lines(self.state.view, self.state.view.events, width - 2)
        return aims + [(time, words, theme.EVENTS[event.kind]) for event, time, words in lines]

    def _menu(self) -> list[Item]:
        kept = "The battle is saved first, and can be resumed from the title."
        session = self.state.session
        label, about = _TAKE_BACK if session.handed_over else _HAND_OVER
        giving_up = "Concede" if len(session.battle.setup.sides) > 1 else "End it here"
        return [
            Item("b", "Back to the battle", Pop),
            Item("s", "Save", self.state.save),
            *self.more_items,
            Item(
                "h", label, self._change_command_and_close, about, session.settings.keys.shown("f8")
            ),
            Item("g", giving_up, lambda: self._ask_to_concede(giving_up), self.forfeit),
            Item("o", "Options", lambda: Push(options_menu(self.state.session.settings, self))),
            Item("?", "Help", lambda: Push(self._help())),
            Item("t", "Leave for the title", lambda: self._leave(Home()), kept),
            Item("q", "Quit", lambda: self._leave(Quit()), kept),
        ]

    def _change_command_and_close(self) -> Transition:
        self.change_command()
        return Pop()

    def _ask_to_concede(self, title: str) -> Transition:
        items = [Item("n", "No, fight on", Pop), Item("y", "Yes", self.concede, self.forfeit)]
        return Replace(Menu(f"{title}?", lambda: items, self))

    def concede(self) -> Transition:
        session = self.state.session
        session.battle.concede(session.side)
        self._autosave()
        self._conceded = True
        return Pop()

    def _leave(self, transition: Transition) -> Transition:
        try:
            self._autosave()
        except InputError as error:
            self.state.session.unsaved = False
            self._recovery = Recovery(self.state.session.battle)  # so that its last save stays
            raise InputError(error.cause, remedy="Choose it again to leave unsaved.") from None
        return transition

    def _autosave(self, crashed: bool = False) -> None:
        state, battle = self.state, self.state.session.battle
        if not crashed:
            keep_recording(battle)
        if not battle.over and crashed and state.saver is save_battle:
            rescue_battle(battle)
            return  # that may be unsound, so the last sound one stays
        if not battle.over and state.session.unsaved:
            state.save(automatic=True)  # a campaign keeps the save that this one replaces
        self._recovery.discard()


def battle_opener(settings: Settings) -> OpenBattle:
    """Returns what a replay calls when the player takes command."""
    return lambda battle, side, again: BattleScreen(battle, side, settings, again)
