"""The window back end, on a virtual display of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_the_window_draws_and_takes_keys_clicks_and_resizing(display, tmp_path):
    frames = tmp_path / "frames"
    frames.touch()
    environ = os.environ | {"DISPLAY": display, "XDG_DATA_HOME": str(tmp_path)}

    def xdotool(words):
        subprocess.run(["xdotool", *words.split()], env=environ, check=True, timeout=60)

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition(frames.read_text("utf-8", "replace").rstrip("\f").split("\f")[-1]):
            assert time.monotonic() < deadline and game.poll() is None
            time.sleep(0.05)

    command = [sys.executable, "-m", "tests.ui.staged_game", "any", str(frames)]
    game = subprocess.Popen(command, cwd=ROOT, env=environ)
    try:
        until(lambda text: "PAUSED" in text)
        xdotool(
            "search --onlyvisible --class . windowmove 0 0 windowfocus mousemove 1060 56 click 1"
        )
        until(lambda text: "To left" in text)
        xdotool("key shift+f Down Return")
        until(lambda text: "left: form column by messenger" in text)
        until(lambda _: len(set(ImageGrab.grab(xdisplay=display).tobytes())) > 100)
        xdotool("key Escape KP_2")  # the pad's digits pick groups
        until(lambda text: "To centre" in text)
        xdotool("key a KP_9")
        until(lambda text: "centre: advance northeast" in text)
        xdotool("search --onlyvisible --class . windowsize 720 400")
        until(lambda text: list(map(len, text.splitlines())) == [90] * 25)
        xdotool("mousemove 100 100 key q q")
        assert game.wait(60) == 0
    finally:
        game.kill()
        game.wait()
