"""The user's real terminal: prompt_toolkit's input and output round our own renderer."""

import os
import re
import select
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from tcod.console import Console

from command.base.errors import InputError
from command.ui.app import DisplayLost
from command.ui.backends.ansi import Renderer, detect_colours
from command.ui.screen import Button, Event, Key, Mouse, Resize, typed_key
from command.ui.storage.settings import Settings

_ESCAPE_SECONDS = 0.03  # an Esc with nothing after it for this long is the key itself
_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", "escape": "esc"}
_BUTTONS: dict[int, Button] = {0: "left", 1: "middle", 2: "right"}


class Display:
    """Turns frames into codes, for a terminal here or a guest's, as the options ask."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._renderer: Renderer | None = None

    def forget(self) -> None:
        """Has the next frame drawn whole."""
        self._renderer = None

    def frame(self, console: Console, environment: Mapping[str, str], plain: bool = False) -> str:
        """Empty if nothing has changed. `plain` is for a terminal that has only ASCII."""
        colours, ascii_only = self._settings.colours, self._settings.ascii_only or plain
        colours = detect_colours(environment) if colours == "auto" else colours
        renderer = self._renderer
        if renderer is None or (renderer.colours, renderer.ascii_only) != (colours, ascii_only):
            renderer = self._renderer = Renderer(colours, ascii_only)
        codes = renderer.render(console)
        return codes and f"\x1b[?2026h{codes}\x1b[?2026l"  # shown all at once


class Terminal:
    frame_seconds = 1 / 32  # sleeps run over a little, and this leaves 30 a second

    def __init__(self, keyboard: Input, output: Output, settings: Settings) -> None:
        self._keyboard, self._output, self._display = keyboard, output, Display(settings)
        self._size = self.size()

    def size(self) -> tuple[int, int]:
        size = self._output.get_size()
        # On Windows prompt_toolkit keeps the last column back, lest it wrap. Here nothing wraps.
        return size.columns + (sys.platform == "win32"), size.rows

    def present(self, console: Console) -> None:
        plain = "utf" not in self._output.encoding().lower()
        if codes := self._display.frame(console, os.environ, plain):
            self._output.write_raw(codes)
            try:
                self._output.flush()
            except OSError as error:
                raise DisplayLost from error

    def wait(self, seconds: float) -> list[Event]:
        presses = self._read(seconds)
        if presses is not None:
            more = self._read(0 if presses else _ESCAPE_SECONDS)
            presses += self._keyboard.flush_keys() if more is None else more
        events = [event for press in presses or () for event in translate(press)]
        if self._keyboard.closed:
            raise DisplayLost
        if self.size() != self._size or Key("ctrl+l") in events:
            self._size = self.size()
            self._display.forget()
            events.append(Resize())
        return events

    def _read(self, seconds: float) -> list[KeyPress] | None:
        """Returns the keys pressed: None if no bytes came, or [] if an escape code has begun."""
        if sys.platform == "win32":  # a console handle cannot be selected on
            time.sleep(min(seconds, 0.02))
            # A console hands over a key's whole code at once, so an Esc left waiting is the key.
            return list(self._keyboard.read_keys()) or self._keyboard.flush_keys() or None
        ready = select.select([self._keyboard.fileno()], [], [], seconds)[0]
        presses = self._keyboard.read_keys() if ready else None
        if presses == [] and not os.isatty(self._keyboard.fileno()):  # it has hung up
            raise DisplayLost
        return presses


def translate(press: KeyPress) -> list[Event]:
    if not isinstance(press.key, Keys):
        return [typed_key(press.key)] if press.key.isprintable() else []
    if press.key == Keys.Vt100MouseEvent:
        return _mouse(press.data)
    if press.key.value.startswith("<"):
        return []
    name = _NAMES.get(press.key.value, press.key.value)
    return [Key(re.sub("^s-", "shift+", re.sub("^c-", "ctrl+", name)))]


def _mouse(report: str) -> list[Event]:
    found = re.fullmatch(r"\x1b\[(<?)(\d{1,4});(\d{1,5});(\d{1,5})([Mm])", report)
    if found is None:
        return []
    code = int(found[2]) - (0 if found[1] else 32)  # without the "<" it is urxvt's form
    cell = int(found[3]) - 1, int(found[4]) - 1
    button = _BUTTONS.get(code & 3)
    if code & 64:
        return [] if code & 2 else [Mouse("wheel down" if code & 1 else "wheel up", cell)]
    if code & 32:
        return [Mouse("move", cell)]
    return [Mouse("press" if found[5] == "M" and button else "release", cell, button)]


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def open_terminal(settings: Settings) -> Iterator[Terminal]:
    """Takes the terminal over, and gives it back as it was however the block ends."""
    if not has_terminal():
        remedy = "Start it in a terminal, or use 'command-battle run' to fight with no screen."
        raise InputError("there is no terminal to play in", remedy=remedy)
    keyboard, output = create_input(), create_output()
    with keyboard.raw_mode():
        try:
            output.enter_alternate_screen()
            output.hide_cursor()
            output.disable_autowrap()
            output.enable_mouse_support()
            output.flush()
            yield Terminal(keyboard, output, settings)
        finally:
            if not sys.stdout.isatty():  # it has gone, and Python would fail to flush it
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            with suppress(OSError):
                output.write_raw("\x1b[?2026l")
                output.disable_mouse_support()
                output.reset_attributes()
                output.enable_autowrap()
                output.quit_alternate_screen()
                output.show_cursor()
                output.flush()
                keyboard.read_keys()  # or late mouse reports would reach the shell
