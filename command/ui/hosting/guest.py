"""A guest's terminal: his bytes become events, and his screen becomes bytes, within limits."""

import codecs
import re
import time
from collections import deque

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from command.ui.backends.terminal import Display, translate
from command.ui.hosting.line import Budget, Line
from command.ui.hosting.table import Seat, Table
from command.ui.hosting.visit import Visit
from command.ui.screen import Event, Key, Mouse, Tick
from command.ui.storage.settings import Settings

FRAME_SECONDS = 1 / 15
DEAF_SECONDS = 20  # for which he may fail to read
_BYTES_A_SECOND, _BURST = 70_000, 10_000
_MOST_WAITING = 2_000  # events
_INPUT_SECONDS = 0.01  # spent on his events in one frame
_REST = 3  # times what a frame took, so that he has at most a quarter of the processor
_ESCAPE_SECONDS = 0.05  # an Esc with nothing after it for this long is the key itself

# The alternate screen, no cursor, no wrapping, and the mouse.
_ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1003h\x1b[?1006h"
_LEAVE = b"\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[0m\x1b[?7h\x1b[?1049l\x1b[?25h"
_KEY = re.compile(r"\x1b\[\[?[0-9;<]{0,20}[@-~]|\x1bO[@-~]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[?[0-9;<]{0,20}|O)?\Z")


class GuestSettings(Settings):
    def save(self) -> None:
        """They last for the visit, and never touch the host's."""


class Keyboard:
    """Not prompt_toolkit's parser, which keeps pastes and prefixes, however long they grow."""

    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._held, self._since = "", 0.0

    def read(self, data: bytes, now: float) -> list[Event]:
        text, self._held = self._held + self._decoder.decode(data), ""
        self._since = now if data else self._since
        if now - self._since < _ESCAPE_SECONDS and (begun := _UNFINISHED.search(text)):
            text, self._held = text[: begun.start()], begun[0]
        return [event for code in _KEY.findall(text) for event in translate(_pressed(code))]


def _pressed(code: str) -> KeyPress:
    if code.startswith("\x1b[") and code[-1] in "Mm":
        return KeyPress(Keys.Vt100MouseEvent, code)
    key = ANSI_SEQUENCES.get(code, code if len(code) == 1 else Keys.Ignore)
    return KeyPress(Keys.Ignore if isinstance(key, tuple) else key, code)


class Guest:
    def __init__(self, line: Line, table: Table, seat: Seat) -> None:
        self.line, self.visit = line, Visit(table, seat, GuestSettings())
        self._keyboard, self._waiting = Keyboard(), deque[Event]()
        self._budget, self._display = Budget(_BYTES_A_SECOND, _BURST), Display(self.visit.settings)
        self._last = self.due = time.monotonic()
        self._drawn: tuple[int, int] | None = None  # the size; None if he is owed a picture
        line.write(_ENTER)

    def serve(self) -> str | None:
        """Gives him a frame if one is due. Returns a reason, if his visit must end."""
        line, now = self.line, time.monotonic()
        if now < self.due:
            return None
        self._listen(now)
        if line.closed or len(self._waiting) > _MOST_WAITING:
            return "You sent too much at once."
        if now - (line.blocked_since or now) > DEAF_SECONDS:
            return "Your terminal stopped reading."
        changed = self.visit.send(Tick(now - self._last, FRAME_SECONDS))
        deadline = time.monotonic() + _INPUT_SECONDS
        while self._waiting and time.monotonic() < deadline:
            if (event := self._waiting.popleft()) == Key("ctrl+l"):
                self._display.forget()
            changed |= self.visit.send(event)
        if self.visit.ended:
            return "Farewell."
        self._drawn = None if changed else self._drawn
        if self._drawn != line.size and line.blocked_since is None and self._budget.spend(0):
            self._present()
        spent = time.monotonic() - now
        self._last, self.due = now, now + max(FRAME_SECONDS, spent * (1 + _REST))
        return None

    def dismiss(self, reason: str) -> None:
        self.line.write(_LEAVE + f"{reason}\r\n".encode())
        self.line.hang_up()

    def _listen(self, now: float) -> None:
        data = b"".join(self.line.typed.popleft() for _ in range(len(self.line.typed)))
        for event in self._keyboard.read(data, now):
            if self._waiting and _is_move(event) and _is_move(self._waiting[-1]):
                self._waiting.pop()
            self._waiting.append(event)

    def _present(self) -> None:
        self._drawn = size = self.line.size
        if data := self._display.frame(self.visit.draw(size), self.line.environment).encode():
            self._budget.spend(len(data))
            self.line.write(data)


def _is_move(event: Event) -> bool:
    return isinstance(event, Mouse) and event.action == "move"
