"""A page of the story."""

from collections.abc import Callable, Sequence

from tcod.console import Console

from command.ui.campaign.page import CampaignHost, CampaignPage
from command.ui.campaign.story.scenery import draw_scenery, ground_rows
from command.ui.dialogs.page import Keys
from command.ui.screen import Mouse, Transition
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put, put_centred, put_in_full, wrap

_TEXT_WIDTH = 70  # columns of text


class StoryScreen(CampaignPage):
    def __init__(
        self,
        flow: CampaignHost,
        title: str,
        text: str,
        onward: Callable[[], Transition],
        task: str = "",
        news: Sequence[str] = (),
    ) -> None:
        super().__init__(flow)
        self._title, self._onward = title, onward
        paragraphs = [(part, theme.TEXT) for part in text.split("\n\n")]
        paragraphs += [(task, theme.GOOD), (" ".join(news), theme.DIM)]
        self._lines = [
            (line, colour)
            for words, colour in paragraphs
            if words
            for line in ("", *wrap(" ".join(words.split()), _TEXT_WIDTH))
        ]
        self._first = self._shown = 0

    def draw_body(self, console: Console, area: Rect) -> None:
        draw_scenery(console, area, self.campaign)
        room = area.height - ground_rows(area) - 2
        lines = self._lines[self._first : self._first + room]
        self._shown = len(lines)
        top = area.y + 1 + (room - len(lines)) // 3
        put_centred(console, area, top, self._title.upper(), theme.GOLD)
        for y, (line, colour) in enumerate(lines, top + 1):
            put(console, (area.width - _TEXT_WIDTH) // 2, y, line, colour)
        if self.note:
            put_in_full(console, Rect(1, area.bottom - 1, area.width - 2, 1), *self.note)

    def keys(self) -> Keys:
        return [("enter", "more" if self._has_more() else "go on"), ("esc", "menu")]

    def point(self, mouse: Mouse) -> str | None:
        return super().point(mouse) or ("enter" if mouse.action == "press" else None)

    def press(self, key: str) -> Transition | bool:
        if key not in ("enter", "space"):
            return False
        if self._has_more():
            self._first += self._shown
            return True
        return self._onward()

    def _has_more(self) -> bool:
        return self._first + self._shown < len(self._lines)
