"""A window of our own, drawn in the unscii font at a whole multiple."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import tcod.context
import tcod.event
from tcod.cffi import ffi, lib
from tcod.console import Console
from tcod.event import KeySym, Modifier, MouseButton

from command.base.errors import InputError
from command.ui.app import LEAST_COLUMNS, LEAST_ROWS
from command.ui.keymap import latin
from command.ui.screen import Button, Close, Event, Key, Mouse, Resize, typed_key
from command.ui.storage.settings import Settings
from command.ui.toolkit import font, theme

_OPENING_SIZE = 1280, 800  # on a display that is not scaled
_MOST_OF_DISPLAY = 0.9
_COMFORTABLE = 120, 36  # the font grows only while this many cells still fit
_NAMED = "up down left right tab backspace delete home end pageup pagedown"
_KEYS = {KeySym[name.upper()]: name for name in _NAMED.split()}
_KEYS |= {KeySym[f"F{number}"]: f"f{number}" for number in range(1, 13)}
_KEYS |= {KeySym.RETURN: "enter", KeySym.KP_ENTER: "enter", KeySym.ESCAPE: "esc"}
_PAD_ARROWS = {KeySym.KP_8: "up", KeySym.KP_2: "down", KeySym.KP_4: "left", KeySym.KP_6: "right"}
_PAD_CORNERS = {
    KeySym.KP_7: "home",
    KeySym.KP_9: "pageup",
    KeySym.KP_1: "end",
    KeySym.KP_3: "pagedown",
}
_BUTTONS: dict[MouseButton, Button] = {
    MouseButton.LEFT: "left",
    MouseButton.MIDDLE: "middle",
    MouseButton.RIGHT: "right",
}
_GL_RENDERER = 0x1F01
_SOFTWARE_RENDERERS = (b"llvmpipe", b"softpipe", b"swiftshader", b"software")
_REDRAWS = ("WindowExposed", "WindowResized", "PixelSizeChanged")


class Window:
    frame_seconds = 1 / 64  # sleeps run over a little, and this leaves 60 a second

    def __init__(self, context: tcod.context.Context, settings: Settings) -> None:
        self._context, self._settings = context, settings
        self._scale = 1
        self._pointer = (0, 0)
        self._glyphs = np.zeros(0x2800, bool)
        self._glyphs[list(font.bitmaps())] = True

    def size(self) -> tuple[int, int]:
        assert self._context.sdl_renderer is not None
        width, height = self._context.sdl_renderer.output_size  # in real pixels
        columns, rows = width // font.CELL_WIDTH, height // font.CELL_HEIGHT
        roomy = min(columns // _COMFORTABLE[0], rows // _COMFORTABLE[1])
        scale = self._settings.font_scale or max(roomy, round(_display_scale(self._context)))
        # Never so large that the options could not be reached to undo it.
        scale = max(1, min(scale, columns // LEAST_COLUMNS, rows // LEAST_ROWS))
        if scale != self._scale:
            self._scale = scale
            self._context.change_tileset(font.tileset(scale))
        return columns // scale, rows // scale

    def present(self, console: Console) -> None:
        console.ch[~self._glyphs.take(console.ch, mode="clip")] = ord("?")
        self._context.present(
            console, keep_aspect=True, integer_scaling=True, clear_color=theme.BLACK
        )

    def wait(self, seconds: float) -> list[Event]:
        raw = tcod.event.wait(seconds) if seconds >= 0.001 else tcod.event.get()
        return [event for each in raw for event in self._translate(each)]

    def _translate(self, event: tcod.event.Event) -> list[Event]:
        match event:
            case tcod.event.Quit():
                return [Close()]
            case tcod.event.TextInput():
                return [typed_key(char) for char in event.text]
            case tcod.event.KeyDown():
                return _named_key(event)
            case tcod.event.WindowEvent() if event.type in _REDRAWS:
                return [Resize()]
            case tcod.event.MouseMotion() if self._point(event.position):
                return [Mouse("move", self._pointer)]
            case tcod.event.MouseButtonEvent() if event.button in _BUTTONS:
                self._point(event.position)
                down = isinstance(event, tcod.event.MouseButtonDown)
                button = _BUTTONS[event.button]
                return [Mouse("press" if down else "release", self._pointer, button)]
            case tcod.event.MouseWheel() if event.y:
                return [Mouse("wheel up" if event.y > 0 else "wheel down", self._pointer)]
        return []

    def _point(self, position: tuple[float, float]) -> bool:
        """Follows the pointer. True if it has reached another cell."""
        window, renderer = self._context.sdl_window, self._context.sdl_renderer
        assert window is not None and renderer is not None
        # The pointer is measured in points, of which a dense display has fewer than pixels.
        cell = []
        sizes = font.CELL_WIDTH * self._scale, font.CELL_HEIGHT * self._scale
        for at, points, pixels, size in zip(
            position, window.size, renderer.output_size, sizes, strict=True
        ):
            cell.append(int((at * pixels / max(1, points) - pixels % size / 2) // size))
        before, self._pointer = self._pointer, (cell[0], cell[1])
        return before != self._pointer


def _named_key(event: tcod.event.KeyDown) -> list[Event]:
    """Translates keys that type nothing. Characters come as text, so that any layout works."""
    pad = {} if event.mod & Modifier.NUM else _PAD_ARROWS | _PAD_CORNERS
    if name := _KEYS.get(event.sym) or pad.get(event.sym):
        shifted = event.mod & Modifier.SHIFT and name in ("tab", *_PAD_ARROWS.values())
        return [Key(f"shift+{name}" if shifted else name)]
    control = event.mod & Modifier.CTRL and not event.mod & Modifier.ALT  # both at once is AltGr
    letter = latin(chr(event.sym)) if event.sym < 0x500 else ""
    return [Key(f"ctrl+{letter}")] if control and "a" <= letter <= "z" else []


def _display_scale(context: tcod.context.Context) -> float:
    """How many pixels the desktop's own settings give to what is one on an ordinary display."""
    return float(lib.SDL_GetWindowDisplayScale(context.sdl_window_p)) or 1.0


def _suit_to_display(context: tcod.context.Context) -> None:
    """Enlarges the window on a dense display, where X11 and Windows would open it tiny."""
    window, handle = context.sdl_window, context.sdl_window_p
    assert window is not None
    times = _display_scale(context) / (lib.SDL_GetWindowPixelDensity(handle) or 1)
    room = ffi.new("SDL_Rect*")
    if times > 1 and lib.SDL_GetDisplayUsableBounds(lib.SDL_GetDisplayForWindow(handle), room):
        width = min(round(window.size[0] * times), int(room.w * _MOST_OF_DISPLAY))
        height = min(round(window.size[1] * times), int(room.h * _MOST_OF_DISPLAY))
        window.size = width, height
        window.position = room.x + (room.w - width) // 2, room.y + (room.h - height) // 2
        lib.SDL_SyncWindow(handle)


def _new_context(pixels: tuple[int, int], vsync: bool) -> tcod.context.Context:
    return tcod.context.new(
        width=pixels[0],
        height=pixels[1],
        tileset=font.tileset(),
        title="Command",
        vsync=vsync,
        sdl_window_flags=tcod.context.SDL_WINDOW_RESIZABLE | tcod.context.SDL_WINDOW_ALLOW_HIGHDPI,
        argv=[],
    )


def _gpu_is_software() -> bool:
    """Whether OpenGL is running on the processor, as in a virtual machine or a remote desktop."""
    # Only on X11: Wayland gives SDL no other way to draw.
    if ffi.string(lib.SDL_GetCurrentVideoDriver()) != b"x11" or not lib.SDL_GL_GetCurrentContext():
        return False
    get_string = ffi.cast("const char*(*)(unsigned)", lib.SDL_GL_GetProcAddress(b"glGetString"))
    name = get_string(_GL_RENDERER) if get_string else None
    return bool(name) and any(word in ffi.string(name).lower() for word in _SOFTWARE_RENDERERS)


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


@contextmanager
def open_window(settings: Settings, pixels: tuple[int, int] = _OPENING_SIZE) -> Iterator[Window]:
    remedy = "Play in the terminal with '--ui terminal'."
    if not has_display():
        raise InputError("there is no display to open a window on", remedy=remedy)
    if sys.platform == "linux":  # or, with a dead display, SDL would play on an invisible one
        os.environ.setdefault("SDL_VIDEO_DRIVER", "x11,wayland")
    logging.getLogger("tcod").addHandler(logging.NullHandler())  # SDL chatters as it starts
    try:
        context = _new_context(pixels, vsync=True)
        if _gpu_is_software():  # SDL's own software drawing is several times as fast
            context.close()
            lib.SDL_SetHint(b"SDL_RENDER_DRIVER", b"software")
            lib.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")
            context = _new_context(pixels, vsync=False)
    except RuntimeError as error:
        cause = f"cannot open a window ({str(error).strip().splitlines()[-1]})"
        raise InputError(cause, remedy=remedy) from None
    with context:
        assert context.sdl_window is not None
        context.sdl_window.start_text_input()
        _suit_to_display(context)
        yield Window(context, settings)
