"""The terminal back end, through a pseudo-terminal."""

import codecs
import os
import select
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.ui.emulator import Emulator

termios = pytest.importorskip("termios", reason="pseudo-terminals need a Unix")

ROOT = Path(__file__).resolve().parents[2]
ALTERNATE_SCREEN, CURSOR, WRAP, MOUSE = 1049, 25, 7, (1000, 1003, 1006)


class Session:
    def __init__(self, arguments, folder):
        self.master, self.slave = os.openpty()
        self.resize(100, 30)
        self.modes_before = termios.tcgetattr(self.slave)
        self.written = ""
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        environ = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        environ |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
        environ |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        command = [sys.executable, "-m", *arguments]
        self.process = subprocess.Popen(command, cwd=ROOT, env=environ, **streams)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.slave, (rows, columns))
        self.screen = Emulator(columns, rows)

    def send(self, text):
        os.write(self.master, text.encode())

    def read(self, seconds):
        if not select.select([self.master], [], [], seconds)[0]:
            return ""
        text = self._decode(os.read(self.master, 1 << 16))
        self.written += text
        self.screen.feed(text)
        return text

    def expect(self, words, patience=60):
        deadline = time.monotonic() + patience
        while words not in self.screen.text:
            assert time.monotonic() < deadline, self.screen.text
            assert self.read(0.1) or self.process.poll() is None, self.written[-2000:]

    def finish(self):
        """The exit status, once the terminal is seen to be as it was."""
        deadline = time.monotonic() + 60
        while self.process.poll() is None:
            assert time.monotonic() < deadline, self.screen.text
            self.read(0.05)
        while self.read(0):
            pass
        modes = self.screen.modes
        assert not any(modes[mode] for mode in (ALTERNATE_SCREEN, *MOUSE))
        assert modes[CURSOR] and modes[WRAP]
        assert termios.tcgetattr(self.slave) == self.modes_before
        return self.process.returncode


@pytest.fixture
def start(tmp_path):
    sessions = []

    def started(*arguments):
        sessions.append(Session(arguments or ("tests.ui.staged_game", "any"), tmp_path))
        return sessions[-1]

    yield started
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.master)
        os.close(session.slave)


def test_keys_mouse_and_resizing_work_and_a_pause_is_silent(start):
    game = start()
    game.expect("[?] help")
    assert all(game.screen.modes[mode] for mode in (ALTERNATE_SCREEN, *MOUSE))
    game.send("2fb")
    game.expect("centre: form box")
    game.send("\x1b[<0;78;3M\x1b[<0;78;3md")
    game.expect("left: hold")
    game.send("\x1b")
    game.expect("To all")
    while game.read(0.3):
        pass
    assert game.read(0.6) == ""
    game.resize(60, 20)
    game.expect("Too small")
    game.resize(80, 24)
    game.expect("[?] help")
    game.send("qq")
    assert game.finish() == 0


@pytest.mark.parametrize("how", ["\x03", signal.SIGTERM])
def test_an_interruption_restores_the_terminal_and_keeps_the_battle(start, tmp_path, how):
    game = start()
    game.expect("PAUSED")
    game.send("d")
    game.expect("all: hold")
    if isinstance(how, str):
        game.send(how)
    else:
        game.process.send_signal(how)
    assert game.finish() == (0 if isinstance(how, str) else 128 + how)
    if sys.platform == "linux":
        assert [path.name for path in tmp_path.rglob("*.save")] == ["staged-autosave.save"]


def test_a_crash_is_printed_on_a_restored_terminal(start):
    game = start()
    game.expect("PAUSED")
    game.send("\x1b[15~")
    assert game.finish() == 1
    assert "a staged crash" in game.written.rpartition(f"[?{ALTERNATE_SCREEN}l")[2]
