"""Pages of text in a box over another screen."""

from collections.abc import Callable

from tcod.console import Console

from command.ui.screen import Event, Key, Mouse, Pop, Screen, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SCROLLS
from command.ui.toolkit.text import dialog, draw_dimmed, heading, put, whole, wrap
from command.ui.toolkit.theme import Colour

# What goes in the margin, the text, and its colour. With no text, the margin is a heading.
Line = tuple[str, str, Colour]


class TextBox:
    def __init__(
        self, title: str, lines: Callable[[int], list[Line]], under: Screen, from_end: bool = False
    ) -> None:
        self._title, self._lines, self._under = title, lines, under
        self._first = 1 << 30 if from_end else 0

    def draw(self, console: Console) -> None:
        draw_dimmed(console, self._under)
        width = min(console.width, 88)
        lines = self._lines(width - 4)
        box = whole(console).centred(width, max(len(lines), 4) + 2)
        room = box.height - 2
        self._first = max(0, min(self._first, len(lines) - room))
        inside = dialog(console, box, self._title, more=self._first + room < len(lines))
        margin = 2 + max((len(lead) for lead, text, _ in lines if text), default=0)
        shown = lines[self._first : self._first + inside.height]
        for y, (lead, text, colour) in enumerate(shown, inside.y):
            if lead and not text:
                heading(console, inside, y, lead)
            else:
                put(console, inside.x, y, lead, theme.GOLD)
                put(console, inside.x + margin, y, text, colour, right=inside.right)

    def handle(self, event: Event) -> Transition | None:
        if not isinstance(event, Key | Mouse):
            return None
        name = event.name if isinstance(event, Key) else event.action
        self._first += SCROLLS.get(name, 0)
        return Pop() if name in ("esc", "enter", "q", "?", "b", "press") else None


def key_table(title: str, text: str, under: Screen) -> TextBox:
    """`text` has rows of `keys | what they do`. A row with no bar is a heading."""
    parts = (row.rpartition("| ") if "| " in row else (row, "", "") for row in text.splitlines())
    rows = [(lead.strip(), words) for lead, _, words in parts]
    margin = 2 + max(len(lead) for lead, words in rows if words)

    def lines(width: int) -> list[Line]:
        return [
            ("" if number else lead, part, theme.TEXT)
            for lead, words in rows
            for number, part in enumerate(wrap(words, width - margin))
        ]

    return TextBox(title, lines, under)
