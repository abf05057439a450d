"""The game in a process of its own, on a pseudo-terminal."""

import codecs
import os
import select
import subprocess
import sys
import termios
import time
from pathlib import Path

from tests.ui.emulator import Emulator

ROOT = Path(__file__).resolve().parents[2]
ALTERNATE_SCREEN, CURSOR, WRAP, MOUSE = 1049, 25, 7, (1000, 1003, 1006)


class Session:
    def __init__(self, arguments, folder, size=(100, 30), **variables):
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_before = termios.tcgetattr(self.slave)
        self.written = ""
        self._decode = codecs.getincrementaldecoder("utf-8")().decode
        environ = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        environ |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"}
        environ |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)} | variables
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        command = [sys.executable, "-m", *arguments]
        self.started = time.monotonic()
        self.process = subprocess.Popen(command, cwd=ROOT, env=environ, **streams)

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.slave, (rows, columns))
        self.screen = Emulator(columns, rows)

    def send(self, text):
        os.write(self.master, text.encode())

    def read_bytes(self, seconds):
        ready = select.select([self.master], [], [], seconds)[0]
        return os.read(self.master, 1 << 16) if ready else b""

    def read(self, seconds):
        text = self._decode(self.read_bytes(seconds))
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

    def hang_up(self):
        """Closes the terminal under the game, and returns its exit status."""
        os.close(self.master)
        self.master = None
        return self.process.wait(60)

    def processor_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()

    def end(self):
        self.process.kill()
        self.process.wait()
        for end in filter(None, (self.master, self.slave)):
            os.close(end)
