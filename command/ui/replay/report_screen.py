"""Scrolls the after-battle report."""

from tcod.console import Console

from command.recording.analysis.timeline import Chronicle
from command.ui.replay.report import Report
from command.ui.screen import Event, Key, Mouse, Pop, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SCROLLS
from command.ui.toolkit.text import Hotspots, Rect, bottom_row, fill, key_bar, put, whole


class ReportScreen:
    def __init__(self, chronicle: Chronicle, settings: Settings) -> None:
        self._report, self._settings = Report(chronicle), settings
        self._title = f"After the battle: {chronicle.recording.header.name}"
        self._page: tuple[tuple[int, int], Console] | None = None
        self._first = 0
        self._spots = Hotspots()

    def draw(self, console: Console) -> None:
        size = width, room = console.width, console.height - 2
        if self._page is None or self._page[0] != size:
            self._page = size, self._report.page(*size)
        page = self._page[1]
        self._first = max(0, min(self._first, page.height - 1 - room))
        fill(console, whole(console), theme.PANEL)
        page.blit(console, 0, 1, 0, self._first, width, room)
        fill(console, Rect(0, 0, width, 1), theme.BAR)
        put(console, 1, 0, self._title, theme.WHITE)
        more = [("space", "more below")] * (self._first + room < page.height - 1)
        keys = [*more, *[("up", "scroll")] * (self._first > 0), ("esc", "back")]
        self._spots = key_bar(console, bottom_row(console), keys, keymap=self._settings.keys)

    def handle(self, event: Event) -> Transition | None:
        key = self._settings.keys.meaning(event.name) if isinstance(event, Key) else None
        if isinstance(event, Mouse):
            key = self._spots.key_at(event.cell) if event.action == "press" else event.action
        self._first += SCROLLS.get(key or "", 0)
        return Pop() if key in ("esc", "enter", "q", "r", "tab") else None
