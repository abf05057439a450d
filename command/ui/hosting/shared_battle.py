"""The battle screen for a seat: the table keeps the clock, and only the host can save."""

from pathlib import Path

from command.base.errors import InputError
from command.battle.battle import Battle
from command.ui.dialogs.menu import Item
from command.ui.hosting.table import Seat, Table
from command.ui.play.battle_screen import BattleScreen
from command.ui.play.ending import EndScreen
from command.ui.play.session import Session
from command.ui.screen import Quit, Screen, Tick, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme


class SharedSession(Session):
    can_seek = False

    def __init__(self, table: Table, seat: Seat, battle: Battle, settings: Settings) -> None:
        super().__init__(battle, seat.side, settings)
        self._table, self._seat = table, seat
        self._seen_end = False
        self.keep_up()

    @property
    def running(self) -> bool:
        """It runs until it has shown the end, which the table comes to between two frames."""
        return not self.paused and not self._seen_end

    def keep_up(self) -> None:
        self.paused, self.speed = bool(self._table.why_held(self._seat)), self._table.speed
        if self.paused:
            self._look()

    def toggle_pause(self) -> None:
        self._table.toggle_pause(self._seat)
        self.keep_up()

    def seek(self) -> None:
        cause = "stopping for your news would tell the others of it"
        raise InputError(cause, remedy="Ask for a higher speed instead.")

    def change_speed(self, steps: int) -> None:
        self.speed = self._seat.speed
        super().change_speed(steps)
        self._seat.speed = self.speed
        self.keep_up()

    def run(self, seconds: float, frame: float, hurried: bool = True) -> float:
        self.clock += seconds
        self._look()
        self._seen_end = self.battle.over
        return frame

    def _look(self) -> None:
        if self.view.time != self.battle.time:
            self.view = self.battle.view(self.side)


class SharedBattle(BattleScreen):
    menu_title = "The battle goes on"

    def __init__(self, table: Table, seat: Seat, battle: Battle, settings: Settings) -> None:
        super().__init__(battle, seat.side, settings, None)
        self._table, self._seat = table, seat
        self._session = self.state.session = SharedSession(table, seat, battle, settings)
        self._told = ""
        self.state.may_see_truth = self.state.advises = False
        if not seat.is_host:
            self.state.saver = _refuse_to_save

    def end_screen(self) -> Screen:
        return EndScreen(self._session.battle, self._seat.side, self._session.settings, None, None)

    def _tick(self, tick: Tick) -> Wake:
        self._session.keep_up()
        wake, state, news = super()._tick(tick), self.state, self._news()
        # Fresh news takes the place of any note, but its countdown gives way to later ones.
        note, free = (news, theme.SKY) if news else None, state.note is None
        free |= state.note == (self._told, theme.SKY) or bool(news and not self._told)
        if changed := free and state.note != note:
            state.note = note
        self._told = news
        return Wake(tick.frame, redraw=changed or bool(wake and wake.redraw))

    def _news(self) -> str:
        asked, speed = self._seat.speed, self._table.speed
        slowed = asked > speed and not self._table.over
        return self._table.why_held(self._seat) or slowed * (
            f"You ask for {asked}×, and another for {speed}×.".replace("inf×", "full speed")
        )

    def _menu(self) -> list[Item]:
        if self._seat.is_host:
            about = "It ends for everyone. The battle is saved, and can be hosted again."
        else:
            about = "A general takes over until you are back."
        left_out = ("t", "q") if self._seat.is_host else ("t", "q", "s")
        items = [item for item in super()._menu() if item.key not in left_out]
        return [*items, Item("q", "Leave", Quit, about)]

    def _autosave(self, crashed: bool = False) -> None:
        """The table keeps the battle."""

    def keep_progress(self) -> None:
        """Likewise."""


def _refuse_to_save(battle: Battle, automatic: bool = False) -> Path:
    raise InputError("only the host can save")
