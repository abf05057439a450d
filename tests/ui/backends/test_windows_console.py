"""The terminal back end, on a stand-in for prompt_toolkit's Windows console."""

from types import SimpleNamespace

import pytest
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input.vt100_parser import Vt100Parser

from command.ui.backends import terminal
from command.ui.screen import Key, Mouse
from command.ui.storage.settings import Settings


class Keyboard:
    """As there, its own parser is fed characters, and nothing says whether any came."""

    closed, typed = False, ""

    def __init__(self):
        self._pressed = []
        self._parser = Vt100Parser(self._pressed.append)

    def read_keys(self):
        self._parser.feed(self.typed)
        self.typed, pressed, self._pressed[:] = "", self._pressed[:], []
        return pressed

    def flush_keys(self):
        self._parser.flush()
        return self.read_keys()


@pytest.fixture
def console(monkeypatch):
    monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform="win32"))
    output = SimpleNamespace(get_size=lambda: Size(rows=24, columns=79))
    return terminal.Terminal(Keyboard(), output, Settings())


@pytest.mark.parametrize(
    ("typed", "events"),
    [
        ("\x1b", [Key("esc")]),
        ("\x1b[A", [Key("up")]),
        ("a\x1b", [Key("a"), Key("esc")]),
        ("\x1b[<0;80;3M", [Mouse("press", (79, 2), "left")]),
    ],
)
def test_keys_and_clicks_arrive_at_once(console, typed, events):
    console._keyboard.typed = typed
    assert console.wait(0) == events and console.wait(0) == []


def test_eighty_columns_are_eighty(console):
    assert console.size() == (80, 24)
