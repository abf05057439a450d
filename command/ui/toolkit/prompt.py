"""A line of typed text, with editing, history and completion."""

import re
from collections.abc import Callable

from tcod.console import Console

from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put

_LONGEST = 400


class Prompt:
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        self.open = False
        self.before = self.after = ""  # the text on each side of the caret
        self.history: list[str] = []
        self._complete = complete
        self._recalled = 0
        self._draft = ""
        self._cycle: tuple[str, list[str], int] | None = None  # stem, words, the one in place

    @property
    def text(self) -> str:
        return self.before + self.after

    @property
    def suggestions(self) -> list[str]:
        return self._cycle[1] if self._cycle else self._complete(self.before)

    def begin(self, text: str = "") -> None:
        self.open, self.before, self.after = True, text, ""
        self._recalled, self._cycle = len(self.history), None

    def handle(self, key: str, submit: Callable[[str], None]) -> None:
        """Edits the line, or submits or closes it. If `submit` raises, the line stays open."""
        if key == "enter" and self.text.strip():
            submit(self.text)
            if self.text not in self.history[-1:]:
                self.history.append(self.text)
        if key in ("enter", "esc"):
            self.open = False
        else:
            self.press(key)

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._fill_in(1 if key == "tab" else -1)
            return
        self._cycle = None
        before, after = self.before, self.after
        match key:
            case "up" | "down":
                self._recall(-1 if key == "up" else 1)
            case "left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "right":
                self.before, self.after = before + after[:1], after[1:]
            case "home" | "ctrl+a":
                self.before, self.after = "", before + after
            case "end" | "ctrl+e":
                self.before, self.after = before + after, ""
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "ctrl+w":
                self.before = re.sub(r"\S*\s*$", "", before, count=1)
            case "ctrl+u":
                self.before = ""
            case _ if (len(key) == 1 or key == "space") and len(self.text) < _LONGEST:
                self.before += " " if key == "space" else key

    def _recall(self, step: int) -> None:
        if self._recalled == len(self.history):
            self._draft = self.text
        self._recalled = min(max(self._recalled + step, 0), len(self.history))
        self.before, self.after = [*self.history, self._draft][self._recalled], ""

    def _fill_in(self, step: int) -> None:
        """Completes the word. A lone match is taken, and several are stepped through."""
        start = re.sub(r"[^\s:,]*$", "", self.before, count=1), self.suggestions, min(0, -step)
        stem, words, place = self._cycle or start
        if not words:
            return
        place = (place + step) % len(words)
        word, self._cycle = words[place], (stem, words, place)
        self.before = (stem.rstrip() if word in ":," else re.sub("([:,])$", r"\1 ", stem)) + word
        if len(words) == 1:
            self._cycle = None
            self.before += ": " if ":" not in self.before and self._ends_name() else " "

    def _ends_name(self) -> bool:
        return ":" in self._complete(self.before + " ")


def draw_prompt(console: Console, area: Rect, prompt: Prompt) -> None:
    before = prompt.before[-(area.width - 8) :]
    x = put(console, area.x + 1, area.y, "> ", theme.GOLD)
    x = put(console, x, area.y, before, theme.WHITE)
    put(console, x, area.y, prompt.after, theme.WHITE)
    put(console, x, area.y, prompt.after[:1] or " ", theme.BLACK, theme.GOLD)
