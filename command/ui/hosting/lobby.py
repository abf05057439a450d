"""Before a shared battle: who has come and who is ready, and each seat's council."""

from collections.abc import Sequence

from tcod.console import Console

from command.base.words import capital
from command.ui.council.lone_battle import LoneBattle
from command.ui.council.screen import CouncilScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.hosting.table import Seat, Table
from command.ui.screen import Event, Key, Mouse, Pop, Push, Quit, Replace, Screen, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.backdrop import draw_backdrop
from command.ui.toolkit.text import Hotspots, bottom_row, frame, key_bar, put, whole, wrap

_WIDTH = 78


class Lobby:
    def __init__(
        self, table: Table, seat: Seat, settings: Settings, invitation: Sequence[str]
    ) -> None:
        """`invitation` is empty for a guest."""
        self._table, self._seat, self._settings = table, seat, settings
        self._invitation, self._spots = invitation, Hotspots()
        self._has_council = bool(seat.council and seat.council.allowed)

    def first_screen(self) -> Screen:
        return self._council() if self._has_council and not self._invitation else self

    def draw(self, console: Console) -> None:
        draw_backdrop(console, console.height * 3 // 4, 0)
        lines = [(self._state_of(seat), theme.WHITE) for seat in self._table.seats]
        lines += [("The battle begins when all are ready.", theme.DIM)]
        for line in self._invitation:
            lines += [(part, theme.GOLD) for part in wrap(line, _WIDTH - 4) or [""]]
        box = whole(console)._replace(height=console.height - 1).centred(_WIDTH, len(lines) + 4)
        inside = frame(console, box, self._table.setup.name)
        for y, (words, colour) in enumerate(lines, inside.y + 1):
            put(console, inside.x, y, words, colour, right=inside.right)
        self._spots = key_bar(console, bottom_row(console), self._keys())

    def handle(self, event: Event) -> Transition | None:
        key = event.name if isinstance(event, Key) else None
        if isinstance(event, Mouse) and event.action == "press":
            key = self._spots.key_at(event.cell)
        if key not in dict(self._keys()):
            return None
        if key == "q":
            return Quit()
        if key == "g":
            self._table.begin()
            return None
        self._seat.ready = key == "enter" and not self._has_council
        return Replace(self._council()) if self._has_council else None

    def _keys(self) -> list[tuple[str, str]]:
        seats = self._table.seats
        if not self._seat.ready:
            return [("enter", "to the council" if self._has_council else "ready"), ("q", "leave")]
        leads = self._seat.is_host or not any(seat.is_host for seat in seats)
        only_empty = all(seat.ready or not seat.present for seat in seats)
        begin = [("g", "begin, with generals in the empty seats")] * (leads and only_empty)
        return [("esc", "not ready"), *begin, ("q", "leave")]

    def _state_of(self, seat: Seat) -> str:
        state = "ready" if seat.ready else "making ready" if seat.present else "not here yet"
        return f"{capital(seat.side)}{' (you)' * (seat is self._seat)}: {state}"

    def _council(self) -> Screen:
        return CouncilScreen(_SeatCouncil(self._seat, self._settings, self))


class _SeatCouncil(LoneBattle):
    """It sees the other armies as they are written, and nothing of their councils."""

    def __init__(self, seat: Seat, settings: Settings, lobby: Lobby) -> None:
        assert seat.council
        subtitle = f"You lead {capital(seat.side)}"
        super().__init__(seat.council, seat.council.setup, settings, lambda *_: lobby, subtitle)
        self._seat, self._lobby = seat, lobby

    def fight(self) -> Screen:
        self._seat.ready = True
        return self._lobby

    def menu(self, under: Screen) -> Menu:
        items = [
            Item("b", "Back to the council", Pop),
            Item("w", "Who is here", lambda: Replace(self._lobby, closes=2)),
            Item("o", "Options", lambda: Push(options_menu(self.settings, under))),
            Item("q", "Leave", Quit),
        ]
        return Menu(self._title, lambda: items, under)
