"""The stack of screens, and the loop that feeds it."""

import time
from collections.abc import Callable, Sequence
from typing import Protocol

from tcod.console import Console

from command.ui import theme
from command.ui.screen import Close, Event, Home, Key, Pop, Push, Quit, Replace, Screen, Tick, Wake
from command.ui.text import fill, put_wrapped, whole

LEAST_COLUMNS, LEAST_ROWS = 80, 24
_IDLE_SECONDS = 0.2  # between looks at the terminal's size and at signals


class Backend(Protocol):
    def size(self) -> tuple[int, int]: ...

    def present(self, console: Console) -> None: ...

    def wait(self, seconds: float) -> list[Event]:
        """The input so far, waiting up to that long for the first of it."""


class App:
    def __init__(self, screens: Sequence[Screen], size: tuple[int, int]) -> None:
        self.stack = list(screens)
        self.console = Console(1, 1)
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
        if isinstance(event, Close) or event == Key("ctrl+c"):
            self.close()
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
            case Replace(screen):
                self.stack[-1] = screen
            case Home():
                del self.stack[1:]
            case Quit():
                self.close()
        return Wake(0)

    def close(self) -> None:
        while self.stack:
            self.stack.pop().handle(Close())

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


def run(screens: Sequence[Screen], backend: Backend, interrupted: Callable[[], bool]) -> None:
    app = App(screens, backend.size())
    try:
        _loop(app, backend, interrupted)
    except OSError:  # the terminal has gone; the battle need not go with it
        app.close()
        if not interrupted():
            raise


def _loop(app: App, backend: Backend, interrupted: Callable[[], bool]) -> None:
    backend.present(app.draw())
    last = time.monotonic()
    while app.stack:
        now = time.monotonic()
        wake, last = app.send(Tick(now - last)), now
        if wake and wake.redraw:
            backend.present(app.draw())
        spent = time.monotonic() - now
        events = backend.wait(max(0, wake.seconds - spent) if wake else _IDLE_SECONDS)
        if wake is None:
            last = time.monotonic()  # time spent idle is owed to nobody
        if interrupted():
            app.close()
        app.resize(backend.size())
        for event in events:
            app.send(event)
        if events and app.stack:  # answered before the battle takes its next slice
            backend.present(app.draw())
