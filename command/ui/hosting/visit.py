"""One player's screens, from sitting down to leaving. The host and his guests have the same."""

from collections.abc import Sequence

from tcod.console import Console

from command.ui.app import App
from command.ui.dialogs.menu import Item
from command.ui.dialogs.text_box import TextBox
from command.ui.hosting.lobby import Lobby
from command.ui.hosting.shared_battle import SharedBattle
from command.ui.hosting.table import Seat, Table
from command.ui.screen import Event, Push, Tick, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme

_STALE_SECONDS = 0.5  # after which a screen is drawn again, for what others have done


class Visit:
    def __init__(
        self, table: Table, seat: Seat, settings: Settings, invitation: Sequence[str] = ()
    ) -> None:
        self.seat, self.settings, self._table, self._invitation = seat, settings, table, invitation
        theme.use_palette(settings.colour_blind)
        table.arrive(seat)
        self.backdrop = lobby = Lobby(table, seat, settings, invitation)
        # The bottom of the stack stands for a title: to come back to it is to leave.
        self.app = App([lobby, lobby if table.battle else lobby.first_screen()], (80, 24))
        self._fighting, self._undrawn = False, _STALE_SECONDS

    @property
    def ended(self) -> bool:
        return len(self.app.stack) < 2

    def send(self, event: Event) -> bool:
        """Returns whether the screen should be drawn again."""
        if self.ended:
            return False
        theme.use_palette(self.settings.colour_blind)
        if self._table.battle and not self._fighting:
            self._fighting, self._undrawn = True, _STALE_SECONDS
            self.app.stack[1:] = [self._battle_screen()]
        wake: Wake | None = self.app.send(event)
        if not isinstance(event, Tick):
            return True
        self._undrawn += event.seconds
        return bool(wake and wake.redraw) or self._undrawn >= _STALE_SECONDS

    def draw(self, size: tuple[int, int]) -> Console:
        theme.use_palette(self.settings.colour_blind)
        self._undrawn = 0
        self.app.resize(size)
        return self.app.draw()

    def _battle_screen(self) -> SharedBattle:
        assert self._table.battle
        screen = SharedBattle(self._table, self.seat, self._table.battle, self.settings)
        if self._invitation:
            lines = [("", line, theme.GOLD) for line in self._invitation]
            box = TextBox("How to join", lambda width: lines, screen)
            screen.more_items.append(Item("j", "How to join", lambda: Push(box)))
        return screen
