"""Turns a console into the escape codes that bring a terminal up to date with it."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from prompt_toolkit.utils import get_cwidth
from tcod.console import Console

from command.ui.backends.palette256 import Codes, brightest, to_256

_ASCII = dict(
    zip(
        "♣♠≈·•×▲∩╫¶░▒▓█▀▄▌▐▗▖▝▘▟▙▜▛─│┌┐└┘├┤━┼▶►◄▼♦○♪√…→←↑↓↗↘↙↖■°▁▂▃▅▆▇●◆†‖Ω◊╱╲‡▫÷¸",
        "TT~.oX^nHP:%###_||,,''####-|++++++=+>><v*o)v~><^v/\\/\\#o__.=##o*+|W~/\\#o=,",
        strict=True,
    )
)
_REVERSE, _BOLD, _FAINT = 7, 1, 2


def detect_colours(environ: Mapping[str, str]) -> str:
    term = environ.get("TERM", "")
    if environ.get("NO_COLOR") or term.startswith("vt"):
        return "none"
    modern = environ.get("COLORTERM") in ("truecolor", "24bit") or "WT_SESSION" in environ
    if modern or "direct" in term or term in ("xterm-kitty", "alacritty", "xterm-ghostty", "foot"):
        return "truecolour"
    return "256" if "256" in term else "16"


class Renderer:
    """Remembers what the terminal shows, and writes only the cells that differ."""

    def __init__(self, colours: str, ascii_only: bool = False) -> None:
        self.colours, self.ascii_only = colours, ascii_only
        self._shown: Codes | None = None

    def render(self, console: Console) -> str:
        ch, fg, bg = console.ch, console.fg.astype(np.int32), console.bg.astype(np.int32)
        if self.colours == "256":
            ch, fg, bg = to_256(ch, fg, bg, shades=not self.ascii_only)
        else:
            fg, bg = _DEPTHS[self.colours](fg, bg)
        if self.colours in ("16", "none"):  # their dimmest ink would make faint hatching glare
            ch = np.where((ch == ord("░")) & (console.fg[..., 0] < 60), ord(" "), ch)
        cells = np.stack([ch, np.where(ch == ord(" "), -1, fg), bg])
        if self._shown is None or self._shown.shape != cells.shape:
            out, changed = ["\x1b[0m\x1b[2J"], np.ones(console.ch.shape, bool)
        else:
            out, changed = [], (cells != self._shown).any(axis=0)
        self._shown = cells
        rows, columns = np.nonzero(changed)
        pen_fg = pen_bg = row = column = -1
        changes = np.vstack([rows, columns, cells[:, rows, columns]]).tolist()
        for y, x, code, fg, bg in zip(*changes, strict=True):
            if (y, x) != (row, column):
                out.append(f"\x1b[{y + 1};{x + 1}H")
            if bg != pen_bg:
                out.append(_pen(self.colours, bg, True))
                pen_bg = bg
            if fg not in (pen_fg, -1):
                out.append(_pen(self.colours, fg, False))
                pen_fg = fg
            out.append(_character(code, self.ascii_only))
            row, column = y, x + 1
        return "".join(out)


@lru_cache(maxsize=4096)
def _character(code: int, ascii_only: bool) -> str:
    """Returns a glyph exactly one cell wide, or the rest of the row would slip."""
    char = chr(code)
    if ascii_only and not char.isascii():
        bare = unicodedata.normalize("NFD", char)[0]  # a letter without its accent
        return _ASCII.get(char, bare if bare.isascii() else "?")
    return char if char.isprintable() and get_cwidth(char) == 1 else "?"


@lru_cache(maxsize=32768)
def _pen(colours: str, code: int, background: bool) -> str:
    base = 40 if background else 30
    if colours == "truecolour":
        return f"\x1b[{base + 8};2;{code >> 16};{code >> 8 & 255};{code & 255}m"
    if colours == "256":
        return f"\x1b[{base + 8};5;{code}m"
    if colours == "16":
        return f"\x1b[{base + code if code < 8 else base + 52 + code}m"
    if background:
        return f"\x1b[{code or 27}m"
    return f"\x1b[22;{code}m" if code else "\x1b[22m"


def _truecolour(fg: Codes, bg: Codes) -> tuple[Codes, Codes]:
    """Packs colours, less their lowest bits, so that changes too slight to see are not sent."""
    weights = np.array([1 << 16, 1 << 8, 1], np.int32)
    return (fg & 0xFC) @ weights, (bg & 0xFE) @ weights


def _hue(rgb: Codes) -> Codes:
    """One of the eight basic colours; 7 for anything greyish."""
    most, least = rgb.max(axis=-1, keepdims=True), rgb.min(axis=-1, keepdims=True)
    hue = (rgb * 2 > most + least) @ [1, 2, 4]
    return np.where(((most - least) * 4 > most)[..., 0], hue, 7)


def _colours_16(fg: Codes, bg: Codes) -> tuple[Codes, Codes]:
    strong = brightest(bg) + brightest(-bg) > 64
    back = np.where(brightest(bg) > np.where(strong, 112, 135), _hue(bg), 0)
    light = brightest(fg)
    hue = _hue(fg)
    # A terminal's yellow is always loud, so earth and crops go grey and leave it to the voice.
    front = np.where(light < np.where(np.isin(hue, (3, 7)), 150, 80), 8, hue + 8 * (light > 205))
    front = np.where(back > 0, np.where((light < 80) | (back == 7), 0, 15), front)
    return front, back


def _no_colour(fg: Codes, bg: Codes) -> tuple[Codes, Codes]:
    light = brightest(fg)
    weight = np.select([light > 225, light > 150], [_BOLD, 0], _FAINT)
    reverse = bg.sum(axis=-1) > fg.sum(axis=-1) + 60
    return np.where(reverse, 0, weight), np.where(reverse, _REVERSE, 0)


_DEPTHS = {"truecolour": _truecolour, "16": _colours_16, "none": _no_colour}
