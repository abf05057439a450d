"""A list to choose from, in a box over another screen."""

from collections.abc import Callable
from typing import NamedTuple

from tcod.console import Console

from command.base.errors import InputError
from command.ui.keymap import latin
from command.ui.screen import Event, Key, Mouse, Pop, Screen, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    dialog,
    draw_dimmed,
    fill,
    put,
    put_wrapped,
    whole,
    wrap,
)

_MOVES = {"up": -1, "k": -1, "wheel up": -1, "down": 1, "j": 1, "tab": 1, "wheel down": 1}
_JUMPS = {"pageup": -10, "pagedown": 10, "home": -9999, "end": 9999}


class Item(NamedTuple):
    key: str  # chooses it at once; may be empty
    label: str
    act: Callable[[], Transition | str | None]  # a string is shown as the result
    about: str = ""  # shown while it is highlighted
    value: str = ""  # shown at the right


class Chooser:
    """The rows of a menu, and the keys and clicks that work them."""

    def __init__(self, items: Callable[[], list[Item]]) -> None:
        self.items = items
        self.row = 0
        self.result: tuple[str, theme.Colour] | None = None
        self._first = 0
        self._spots = Hotspots()

    def draw(self, console: Console, area: Rect) -> None:
        items = self.items()
        self.row = max(0, min(self.row, len(items) - 1))
        self._first = min(max(self._first, self.row - area.height + 1), self.row)
        self._spots.clear()
        for index in range(self._first, min(len(items), self._first + area.height)):
            item, line = items[index], Rect(area.x, area.y + index - self._first, area.width, 1)
            here = index == self.row
            if here:
                fill(console, line, theme.CHOSEN)
                put(console, line.x, line.y, "►", theme.GOLD)
            stop = line.right - len(item.value) - 1
            put(console, line.x + 2, line.y, item.key, theme.GOLD)
            ink = theme.WHITE if here else theme.TEXT
            put(console, line.x + 5, line.y, item.label, ink, right=stop - 1)
            put(console, stop, line.y, item.value, theme.SKY)
            self._spots.add(line, str(index))
        if self._first:
            put(console, area.right, area.y, "↑", theme.DIM)
        if self._first + area.height < len(items):
            put(console, area.right, area.bottom - 1, "↓", theme.DIM)

    def handle(self, event: Event) -> Transition | None:
        items = self.items()
        if not items or not isinstance(event, Key | Mouse):
            return None
        name = latin(event.name) if isinstance(event, Key) else event.action
        picked = next((index for index, item in enumerate(items) if item.key == name), None)
        if name in _MOVES:
            self.row, self.result = (self.row + _MOVES[name]) % len(items), None
        elif name in _JUMPS:
            self.row, self.result = min(max(self.row + _JUMPS[name], 0), len(items) - 1), None
        elif isinstance(event, Mouse) and (spot := self._spots.key_at(event.cell)):
            self.row = int(spot)
            picked = self.row if name == "press" else None
        elif name in ("enter", "space"):
            picked = self.row
        if picked is None or picked >= len(items):
            return None
        self.row, self.result = picked, None
        try:
            outcome = items[picked].act()
        except InputError as error:
            # The place comes last, as a long path would leave no room for the cause.
            self.result = error_text(error) + f" ({error.place})" * bool(error.place), theme.BAD
            return None
        if isinstance(outcome, str):
            self.result = outcome, theme.GOOD
            return None
        return outcome


class Menu:
    def __init__(
        self, title: str, items: Callable[[], list[Item]], under: Screen, row: int = 0
    ) -> None:
        self._title, self._under = title, under
        self._chooser = Chooser(items)
        self._chooser.row = row
        self._box = Rect(0, 0, 0, 0)

    def tell(self, news: str) -> None:
        self._chooser.result = news, theme.GOOD

    def draw(self, console: Console) -> None:
        draw_dimmed(console, self._under)
        items, width = self._chooser.items(), 68
        notes = min(6, max([2, *(len(wrap(item.about, width - 4)) for item in items)]))
        if result := self._chooser.result:
            notes = max(notes, min(len(wrap(result[0], width - 4)), console.height - 10))
        self._box = whole(console).inset(0, 1).centred(width, len(items) + notes + 4)
        inside = dialog(console, self._box, self._title)
        rows = Rect(inside.x, inside.y + 1, inside.width, inside.height - notes - 2)
        self._chooser.draw(console, rows)
        about = items[self._chooser.row].about if items else ""
        note = self._chooser.result or (about, theme.DIM)
        put_wrapped(console, inside, inside.bottom - notes, *note)

    def handle(self, event: Event) -> Transition | None:
        click = event.cell if isinstance(event, Mouse) and event.action == "press" else None
        if event == Key("esc") or (click and not self._box.inset(1, 1).holds(click)):
            return Pop()
        return self._chooser.handle(event)
