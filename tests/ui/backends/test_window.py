"""The window back end, on a virtual display of its own."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

ROOT = Path(__file__).resolve().parents[3]
WINDOW = "search --onlyvisible --class ."


@pytest.fixture
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("Xvfb and xdotool are not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2880x1800x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


class Game:
    """The staged battle in a real window."""

    def __init__(self, display, folder, **environ):
        self._frames = folder / "frames"
        self._frames.touch()
        self._environ = os.environ | {"DISPLAY": display, "XDG_DATA_HOME": str(folder)} | environ
        command = [sys.executable, "-m", "tests.ui.staged_game", "any", str(self._frames)]
        self.process = subprocess.Popen(command, cwd=ROOT, env=self._environ)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def xdotool(self, words):
        subprocess.run(["xdotool", *words.split()], env=self._environ, check=True, timeout=60)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition(self._last_frame()):
            assert time.monotonic() < deadline and self.process.poll() is None
            time.sleep(0.05)

    def until_sized(self, columns, rows):
        self.until(lambda text: list(map(len, text.splitlines())) == [columns] * rows)

    def _last_frame(self):
        return self._frames.read_text("utf-8", "replace").rstrip("\f").split("\f")[-1]


def test_the_window_draws_and_takes_keys_clicks_and_resizing(display, tmp_path):
    with Game(display, tmp_path) as game:
        game.until_sized(160, 50)
        game.xdotool(f"{WINDOW} windowmove 0 0 windowfocus mousemove 1060 88 click 1")
        game.until(lambda text: "To left" in text)
        game.xdotool("key shift+f Down Return")
        game.until(lambda text: "left: form column by messenger" in text)
        game.until(lambda _: len(set(ImageGrab.grab(xdisplay=display).tobytes())) > 100)
        game.xdotool("key Escape KP_2")  # the pad's digits pick groups
        game.until(lambda text: "To centre" in text)
        game.xdotool("key a KP_9")
        game.until(lambda text: "centre: advance northeast" in text)
        game.xdotool(f"{WINDOW} windowsize 720 400")
        game.until_sized(90, 25)
        game.xdotool("mousemove 100 100 key q q")
        assert game.process.wait(60) == 0


def test_on_a_dense_display_the_window_and_its_font_are_doubled(display, tmp_path):
    with Game(display, tmp_path, SDL_VIDEO_X11_SCALING_FACTOR="2") as game:
        game.until_sized(160, 50)
        game.xdotool(f"{WINDOW} windowmove 0 0 windowfocus mousemove 2120 176 click 1")
        game.until(lambda text: "To left" in text)
        pixels = np.asarray(ImageGrab.grab((0, 0, 2560, 1600), xdisplay=display))
        assert len(np.unique(pixels)) > 100
        assert (pixels == pixels[::2, ::2].repeat(2, 0).repeat(2, 1)).all()  # nothing is blurred


@pytest.mark.parametrize("chosen", ["", "opengl"])
def test_with_no_gpu_it_draws_in_software_unless_told_otherwise(display, chosen):
    script = (
        "from tcod.cffi import ffi, lib\n"
        "from command.ui.backends.window import Settings, open_window\n"
        "with open_window(Settings()) as window:\n"
        "    print(ffi.string(lib.SDL_GetRendererName(window._context.sdl_renderer.p)).decode())"
    )
    environ = os.environ | {"DISPLAY": display} | ({"SDL_RENDER_DRIVER": chosen} if chosen else {})
    done = subprocess.run(
        [sys.executable, "-c", script], env=environ, capture_output=True, text=True
    )
    if chosen and "cannot open a window" in done.stderr:
        pytest.skip("this machine has no OpenGL")
    assert done.stdout.strip() == (chosen or "software")
