"""The host's own screen. It stays on top of his stack, so that no menu stops the others' game."""

from tcod.console import Console

from command.base.errors import InputError
from command.ui.dialogs.menu import Item, Menu
from command.ui.hosting.host import Host
from command.ui.hosting.visit import Visit
from command.ui.screen import Close, Event, Pop, Replace, Tick, Transition, Wake
from command.ui.storage.settings import Settings


class HostScreen:
    def __init__(self, host: Host, settings: Settings) -> None:
        self._host = host
        self._visit = Visit(host.table, host.table.seats[0], settings, host.invitation())
        self._unticked = 0.0

    def draw(self, console: Console) -> None:
        console.rgba[...] = self._visit.draw((console.width, console.height)).rgba

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Close):
            self._host.close()
            if not event.crashed:
                self._host.table.keep()
            return None
        if isinstance(event, Tick):
            return self._tick(event)
        self._visit.send(event)
        if not self._visit.ended:
            return None
        self._host.close()
        return self._leave()

    def _leave(self) -> Transition:
        """Says where the battle was saved, or why it was not."""
        try:
            if (path := self._host.table.keep()) is None:
                return Pop()
            title, about = "The game is closed", f"Saved as {path}"
        except InputError as error:
            title, about = "Not saved", str(error)
        items = [Item("", "Go on", Pop, about)]
        return Replace(Menu(title, lambda: items, self._visit.backdrop))

    def _tick(self, tick: Tick) -> Wake:
        rest, redraw = self._host.turn(), False
        self._unticked += tick.seconds
        if self._unticked >= tick.frame:
            redraw, self._unticked = self._visit.send(Tick(self._unticked, tick.frame)), 0
        return Wake(min(rest, tick.frame), redraw)
