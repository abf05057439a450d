"""Writing on the console: rectangles, clipped text, frames and things that can be clicked."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from command.base.compass import Point
from command.base.errors import printable
from command.ui.keymap import Keymap
from command.ui.screen import Screen
from command.ui.toolkit import theme
from command.ui.toolkit.theme import Colour


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        """The first column beyond it."""
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def slices(self) -> tuple[slice, slice]:
        rows = slice(max(0, self.y), max(0, self.bottom))
        return rows, slice(max(0, self.x), max(0, self.right))

    def holds(self, cell: Point) -> bool:
        return self.x <= cell[0] < self.right and self.y <= cell[1] < self.bottom

    def inset(self, across: int, down: int) -> "Rect":
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def centred(self, width: int, height: int) -> "Rect":
        width, height = min(width, self.width), min(height, self.height)
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Rect(x, y, width, height)


class Hotspots:
    """Places that stand for keys, so that whatever a key does a click does too."""

    def __init__(self) -> None:
        self._spots: list[tuple[Rect, str]] = []

    def clear(self) -> None:
        self._spots.clear()

    def add(self, area: Rect, key: str) -> None:
        self._spots.append((area, key))

    def __iter__(self) -> Iterator[tuple[Rect, str]]:
        return iter(self._spots)

    def key_at(self, cell: Point) -> str | None:
        return next((key for area, key in reversed(self._spots) if area.holds(cell)), None)


def whole(console: Console) -> Rect:
    return Rect(0, 0, console.width, console.height)


def codes(text: str) -> NDArray[np.int32]:
    return np.array([ord(char) for char in text], np.int32)


def bottom_row(console: Console) -> Rect:
    return Rect(0, console.height - 1, console.width, 1)


def first_shown(chosen: int, count: int, room: int) -> int:
    """Returns the first row to draw of a list, so that the chosen row is near the middle."""
    return max(0, min(chosen - room // 2, count - room))


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else (text[: width - 1] + "…" if width > 0 else "")


def wrap(text: str, width: int) -> list[str]:
    """Breaks text into lines, but never between a number and its metres or seconds."""
    if len(text) <= width:
        return [text]
    lines = textwrap.wrap(re.sub(r"(?<=\d) (?=[ms]\b)", "\xa0", text), max(1, width))
    return [line.replace("\xa0", " ") for line in lines]


def put(
    console: Console,
    x: int,
    y: int,
    text: str,
    fg: Colour = theme.TEXT,
    bg: Colour | None = None,
    right: int | None = None,
) -> int:
    """Writes one line, cut short before the column `right`. Returns the next free column."""
    text = text if text.isprintable() else printable(text)
    text = clip(text, (console.width if right is None else right) - x)
    if text:
        console.print(x=x, y=y, text=text, fg=fg, bg=bg)
    return x + len(text)


def put_keyed(console: Console, x: int, y: int, text: str, fg: Colour, right: int) -> int:
    """As `put`, with each `[key]` picked out in gold."""
    for number, part in enumerate(re.split(r"(?<=\[)(\S+?)(?=\])", text)):
        x = put(console, x, y, part, theme.GOLD if number % 2 else fg, right=right)
    return x


def put_centred(console: Console, area: Rect, y: int, text: str, fg: Colour = theme.TEXT) -> None:
    put(console, area.x + max(0, (area.width - len(text)) // 2), y, text, fg, right=area.right)


def put_right(console: Console, area: Rect, y: int, text: str, fg: Colour) -> int:
    """Writes against the right edge. Returns the column before which other text must stop."""
    put(console, area.right - len(text), y, text, fg)
    return area.right - len(text) - bool(text)


def put_wrapped(console: Console, area: Rect, y: int, text: str, fg: Colour = theme.TEXT) -> int:
    """Writes a paragraph, as far as it fits. Returns the next free row."""
    for line in wrap(" ".join(text.split()), area.width)[: max(0, area.bottom - y)]:
        put(console, area.x, y, line, fg, right=area.right)
        y += 1
    return y


def put_in_full(console: Console, area: Rect, text: str, fg: Colour) -> None:
    """Writes a message that must not be cut short. It grows upwards if it needs more rows."""
    rows = min(len(wrap(" ".join(text.split()), area.width)), area.bottom - 1)
    if rows > area.height:
        area = Rect(area.x, area.bottom - rows, area.width, rows)
    fill(console, area.inset(-1, 0)._replace(height=rows), theme.PANEL)
    put_wrapped(console, area, area.y, text, fg)


def fill(console: Console, area: Rect, bg: Colour) -> None:
    if area.width > 0 and area.height > 0:
        console.draw_rect(*area, ch=ord(" "), fg=theme.TEXT, bg=bg)


def heading(console: Console, area: Rect, y: int, title: str, fg: Colour = theme.DIM) -> None:
    put(console, area.x, y, "─" * area.width, theme.RULE)
    put(console, area.x + 1, y, f" {title} ", fg, right=area.right)


def frame(console: Console, area: Rect, title: str = "") -> Rect:
    """Draws a box, and returns the room for text inside it."""
    console.draw_frame(*area, fg=theme.RULE, bg=theme.PANEL)
    if title:
        put(console, area.x + 2, area.y, f" {title} ", theme.GOLD, right=area.right - 1)
    return area.inset(2, 1)


def dialog(console: Console, area: Rect, title: str, more: bool = False) -> Rect:
    """A frame that Esc closes."""
    inside, words = frame(console, area, title), f" {'↓ more  ' * more}[esc] back "
    put(console, area.right - 3 - len(words), area.bottom - 1, words, theme.DIM)
    return inside


def progress_bar(console: Console, area: Rect, y: int, share: float) -> None:
    put(console, area.x, y, "─" * area.width, theme.RULE)
    put(console, area.x, y, "█" * int(area.width * share), theme.GOLD)


def draw_dimmed(console: Console, screen: Screen) -> None:
    screen.draw(console)
    console.fg[...] //= 3
    console.bg[...] //= 3


def key_bar(
    console: Console,
    area: Rect,
    keys: list[tuple[str, str]],
    spots: Hotspots | None = None,
    keymap: Keymap | None = None,
) -> Hotspots:
    """One row of keys and what they do. The last is always shown; others give way to it.

    With a keymap it shows the player's own keys, while a click still stands for the usual one.
    """
    spots = spots or Hotspots()
    fill(console, area, theme.BAR)
    usual = [key for key, _ in keys]
    keys = [(keymap.shown(key) if keymap else key, label) for key, label in keys]
    gap = 2 if area.width >= 140 else 1
    widths = [len(_caption(key, label)) + gap for key, label in keys]
    x = area.x + 1
    for index, (key, label) in enumerate(keys):
        if index < len(keys) - 1 and x + widths[index] + widths[-1] - gap > area.right:
            continue
        caption = _caption(key, label)
        put(console, x, area.y, caption, right=area.right)
        put(console, x + 1, area.y, key, theme.GOLD, right=area.right)
        spots.add(Rect(x, area.y, len(caption), 1), usual[index])
        x += widths[index]
    return spots


def _caption(key: str, label: str) -> str:
    return f"[{key}]{label[1:]}" if len(key) == 1 and label[0] == key else f"[{key}] {label}"
