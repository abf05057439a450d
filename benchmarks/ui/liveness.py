"""Times the running game: python -m benchmarks.ui.liveness [--window].

first-blood is joined in mid-melee at 200×60. It counts frames at 4× speed, times keys with the
battle flat out, and watches a paused game. The terminal is a pseudo-terminal that is read as fast
as it is written. A frame's cost is the processor time of the whole game, simulation included.
--window opens a real window, and feeds it keys from inside. Linux only.
"""

import argparse
import gc
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from command.battle.battle import Battle
from command.battle.warmup import compile_kernels
from command.ui import app
from command.ui.backends.window import open_window
from command.ui.launch import setup_for
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Key
from command.ui.storage.recordings import start_recording
from command.ui.storage.settings import Settings
from tests.ui.pseudo_terminal import Session

SIZE = 200, 60
SECONDS = 5
PRESSES = 30
FRAME = "\x1b[?2026h"


def melee() -> Battle:
    battle = Battle(setup_for("first-blood"))
    for side in battle.setup.sides:
        battle.order(side.name, "all: charge by horn")
    battle.advance(100)
    return battle


def report(frames: int, busy: float, waits: list[float], idle: float, written: int) -> None:
    usual, worst = 1000 * statistics.median(waits), 1000 * max(waits)
    print(f"at 4×:    {frames / SECONDS:.0f} frames a second, {1000 * busy / frames:.1f} ms each")
    print(f"flat out: a key shows in {usual:.0f} ms, at worst {worst:.0f} ms")
    print(f"paused:   {100 * idle / SECONDS:.1f}% of a core, {written} frames")


def in_the_terminal(folder: Path) -> None:
    melee().save(folder / "melee.save")
    Settings(pause_on_danger=False).save()
    arguments = "command", "play", str(folder / "melee.save"), "--ui", "terminal"
    with Session(arguments, folder, SIZE, COLORTERM="truecolor") as game:
        game.expect("PAUSED")

        def watch(seconds: float, words: bytes | None = None) -> tuple[int, float]:
            """Frames and processor time, until some words come or the time is up."""
            seen, start, end = b"", game.processor_seconds(), time.monotonic() + seconds
            while time.monotonic() < end and not (words and words in seen):
                seen += game.read_bytes(0.002)
            return seen.count(FRAME.encode()), game.processor_seconds() - start

        watch(1)
        written, idle = watch(SECONDS)
        game.send(">> ")
        watch(0.5)
        frames, busy = watch(SECONDS)
        game.send(">>>>")
        waits = []
        for _ in range(PRESSES):
            watch(random.uniform(0.05, 0.1))
            pressed = time.monotonic()
            game.send("x")  # looks at a cell, which is so many metres away
            watch(2, b"m away")
            waits.append(time.monotonic() - pressed)
            game.send("x")
            watch(1, b"dvance")  # the usual keys are back, so the two presses cannot cancel out
    report(frames, busy, waits, idle, written)


class Watched:
    """A window whose frames are counted, and that is sent a key at a chosen moment."""

    def __init__(self, window: app.Backend) -> None:
        self.window, self.frame_seconds, self.size = window, window.frame_seconds, window.size
        self.frames, self.waits = 0, []
        self.due = self.pressed = None

    def present(self, console) -> None:
        self.window.present(console)
        self.frames += 1
        if self.pressed:
            self.waits.append(time.monotonic() - self.pressed)
            self.pressed, self.due = None, time.monotonic() + random.uniform(0.05, 0.1)

    def wait(self, seconds: float) -> list:
        events = self.window.wait(seconds)
        if self.due and time.monotonic() > self.due:
            self.pressed = self.due
            events.append(Key("v"))
        return events


def in_a_window() -> None:
    settings = Settings(pause_on_danger=False, font_scale=1)
    compile_kernels()
    gc.freeze()  # as the game does, behind its menu
    with open_window(settings, (SIZE[0] * 8, SIZE[1] * 16)) as window:
        watched = Watched(window)
        start_recording(battle := melee())
        game = app.App([BattleScreen(battle, "blue", settings, None)], window.size())

        def watch(seconds: float, keys: str = "") -> tuple[int, float]:
            for key in keys.split():
                game.send(Key(key))
            start, end, watched.frames = time.process_time(), time.monotonic() + seconds, -1
            app.run(game, watched, lambda: time.monotonic() > end or len(watched.waits) >= PRESSES)
            return watched.frames, time.process_time() - start

        watch(1)
        written, idle = watch(SECONDS)
        frames, busy = watch(SECONDS, "> > space")
        watched.due = time.monotonic() + 0.1
        watch(SECONDS * 2, "> > > >")
    report(frames, busy, watched.waits, idle, written)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true")
    window = parser.parse_args().window
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        in_a_window() if window else in_the_terminal(Path(folder))


if __name__ == "__main__":
    main()
