"""A question with a typed answer, in a box over another screen."""

from collections.abc import Callable

from tcod.console import Console

from command.base.errors import InputError
from command.ui.screen import Event, Key, Mouse, Pop, Screen, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.prompt import Prompt, draw_prompt
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    draw_dimmed,
    frame,
    key_bar,
    put,
    put_wrapped,
    whole,
)


class Question:
    def __init__(
        self, title: str, words: str, take: Callable[[str], str | None], under: Screen, longest: int
    ) -> None:
        """`take` may refuse the answer, or return some words to be read before the box closes."""
        self._title, self._words, self._take, self._under = title, words, take, under
        self._longest = longest
        self._prompt = Prompt(lambda _: [])
        self._spots = Hotspots()
        self._result: tuple[str, theme.Colour] = "", theme.DIM
        self._answered = False

    def draw(self, console: Console) -> None:
        draw_dimmed(console, self._under)
        inside = frame(console, whole(console).centred(68, 10), self._title)
        put(console, inside.x, inside.y + 1, self._words, right=inside.right)
        draw_prompt(console, Rect(inside.x - 1, inside.y + 2, inside.width, 1), self._prompt)
        put_wrapped(console, inside._replace(height=7), inside.y + 4, *self._result)
        keys = [("enter", "done"), ("esc", "back")]
        self._spots = key_bar(console, Rect(inside.x, inside.bottom - 1, inside.width, 1), keys)

    def handle(self, event: Event) -> Transition | None:
        key = event.name if isinstance(event, Key) else None
        if isinstance(event, Mouse) and event.action == "press":
            key = self._spots.key_at(event.cell)
        if key == "esc" or (key and self._answered):
            return Pop()
        if key == "enter":
            try:
                words = self._take(self._prompt.text.strip())
            except InputError as error:
                self._result = error_text(error), theme.BAD
                return None
            self._result, self._answered = (words or "", theme.GOOD), True
            return None if words else Pop()
        if key and (len(self._prompt.text) < self._longest or (len(key) > 1 and key != "space")):
            self._prompt.press(key)
        return None
