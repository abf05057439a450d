"""The stack of screens, and the loop that feeds it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Protocol

from tcod.console import Console

from command.base.errors import InputError
from command.ui.dialogs.menu import Item, Menu
from command.ui.screen import (
    Close,
    Event,
    Home,
    Keeper,
    Key,
    Pop,
    Push,
    Quit,
    Replace,
    Screen,
    Tick,
    Wake,
)
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.text import fill, put_wrapped, whole

LEAST_COLUMNS, LEAST_ROWS = 80, 24
_REMEMBERED_EVENTS = 40  # for a crash report
_IDLE_SECONDS = 0.2  # between looks at the terminal's size and at signals


class DisplayLost(Exception):
    """The terminal has been closed."""


class Backend(Protocol):
    frame_seconds: float

    def size(self) -> tuple[int, int]: ...

    def present(self, console: Console) -> None: ...

    def wait(self, seconds: float) -> list[Event]:
        """The input so far, waiting up to that long for the first of it."""


class App:
    def __init__(self, screens: Sequence[Screen], size: tuple[int, int]) -> None:
        self.stack = list(screens)
        self.console = Console(1, 1)
        self.recent: deque[Event] = deque(maxlen=_REMEMBERED_EVENTS)
        self.unsaved: list[InputError] = []  # what went wrong as it closed
        self.interrupted = False  # it was closed by Ctrl+C
        self._warning: Screen | None = None
        self._drawn: Screen | None = None
        self.resize(size)

    @property
    def too_small(self) -> bool:
        return self.console.width < LEAST_COLUMNS or self.console.height < LEAST_ROWS

    def resize(self, size: tuple[int, int]) -> None:
        size = max(1, size[0]), max(1, size[1])
        if size != (self.console.width, self.console.height):
            self.console = Console(*size)
            self._drawn = None

    def send(self, event: Event) -> Wake | None:
        if not isinstance(event, Tick):
            self.recent.append(event)
        if isinstance(event, Close) or event == Key("ctrl+c"):
            self._ask_to_close()
            self.interrupted = not self.stack and isinstance(event, Key)
            return Wake(0)
        for screen in self.stack if isinstance(event, Tick) else ():
            if isinstance(screen, Keeper):
                screen.keep_progress()
        if not self.stack or self.too_small:  # nothing may happen that the player cannot see
            return None
        if self._drawn is not self.stack[-1]:  # a screen learns its layout by drawing
            self.draw()
        match self.stack[-1].handle(event):
            case None:
                return None
            case Wake() as wake:
                return wake
            case Push(screen):
                self.stack.append(screen)
            case Pop():
                self.stack.pop()
            case Replace(screen, closes):
                self.stack[-closes:] = [screen]
            case Home(then):
                self.stack[1:] = [then] if then else []
            case Quit():
                self.close()
        return Wake(0)

    def close(self) -> None:
        """Ends the game, whether or not everything could be saved."""
        self.unsaved = self._save_all()
        self.stack.clear()

    def _ask_to_close(self) -> None:
        """Saves and ends the game. If saving fails it warns instead, until it is asked again."""
        problems = self._save_all()
        if not problems or self.stack[-1] is self._warning:
            self.unsaved = problems
            self.stack.clear()
            return
        why = error_text(problems[0])
        items = [Item("b", "Back to the game", Pop, why), Item("q", "Quit all the same", Quit, why)]
        self._warning = Menu("Not saved", lambda: items, self.stack[-1])
        self.stack.append(self._warning)

    def _save_all(self) -> list[InputError]:
        problems = []
        for screen in reversed(self.stack):
            try:
                screen.handle(Close())
            except InputError as error:
                problems.append(error)
        return problems

    def draw(self) -> Console:
        console = self.console
        fill(console, whole(console), theme.BLACK)
        if self.too_small:
            message = (
                f"Too small: this is {console.width}×{console.height}, and Command needs "
                f"{LEAST_COLUMNS}×{LEAST_ROWS}. Make it larger, or press Ctrl+C to quit."
            )
            put_wrapped(console, whole(console), 0, message, theme.WARN)
        elif self.stack:
            self._drawn = self.stack[-1]
            self._drawn.draw(console)
        return console


def run(app: App, backend: Backend, interrupted: Callable[[], bool]) -> None:
    """Feeds events to the app until its last screen closes, or until it is interrupted."""
    backend.present(app.draw())
    last = time.monotonic()
    while app.stack and not interrupted():
        now = time.monotonic()
        wake, last = app.send(Tick(now - last, backend.frame_seconds)), now
        if wake and wake.redraw:
            backend.present(app.draw())
        spent = time.monotonic() - now
        events = backend.wait(max(0, wake.seconds - spent) if wake else _IDLE_SECONDS)
        if wake is None:
            last = time.monotonic()  # time spent idle is owed to nobody
        app.resize(backend.size())
        for event in events:
            app.send(event)
        if events and app.stack:  # answered before the battle takes its next slice
            backend.present(app.draw())
