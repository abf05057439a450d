"""What the screens outside a battle share: a top bar, a key bar, clicks as keys, and the menu."""

from typing import Protocol

from tcod.console import Console

from command.base.errors import InputError
from command.ui.dialogs.text_box import key_table
from command.ui.keymap import Keymap, latin
from command.ui.screen import Close, Event, Key, Mouse, Push, Screen, Tick, Transition
from command.ui.storage.recovery import Pace
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.text import Hotspots, Rect, bottom_row, fill, key_bar
from command.ui.toolkit.theme import Colour

Keys = list[tuple[str, str]]


class Host(Protocol):
    """What a page belongs to: a campaign, or one battle alone."""

    def autosave(self) -> None: ...

    def menu(self, under: Screen) -> Screen: ...

    def draw_top(self, console: Console, row: Rect, step: str) -> None: ...


class Page:
    step = ""  # which of the steps between two battles it is
    help = ""  # rows of `keys | what they do`; a row with no bar is a heading

    def __init__(self, host: Host) -> None:
        self._host = host
        self.spots = Hotspots()
        self.note: tuple[str, Colour] | None = None  # the answer to the last key or click
        self._pace, self._touched = Pace(), False

    @property
    def typing(self) -> bool:
        """Whether letters are text just now, and not commands."""
        return False

    @property
    def keymap(self) -> Keymap | None:
        """The player's own keys, if they apply just now."""
        return None

    def meaning(self, pressed: str) -> str:
        """What `press` is given for a key."""
        return pressed if self.typing else latin(pressed)

    def draw_body(self, console: Console, area: Rect) -> None:
        raise NotImplementedError

    def keys(self) -> Keys:
        raise NotImplementedError

    def press(self, key: str) -> Transition | bool:
        """Acts on a key. Returns False if it means nothing here."""
        raise NotImplementedError

    def point(self, mouse: Mouse) -> str | None:
        """The key that a mouse event stands for."""
        if mouse.action == "press":
            return self.spots.key_at(mouse.cell)
        return mouse.action if mouse.action.startswith("wheel") else None

    def tick(self, seconds: float) -> Transition | None:
        return None

    def draw(self, console: Console) -> None:
        self.spots.clear()
        self.draw_body(console, Rect(0, 1, console.width, console.height - 2))
        fill(console, Rect(0, 0, console.width, 1), theme.BAR)
        self._host.draw_top(console, Rect(0, 0, console.width, 1), self.step)
        key_bar(console, bottom_row(console), self.keys(), self.spots, self.keymap)

    def keep_progress(self) -> None:
        if self._touched:
            self._pace.save_if_due(self._save)

    def _save(self) -> None:
        self._touched = False
        self._host.autosave()

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Tick):
            return self.tick(event.seconds)
        if isinstance(event, Close):
            self._host.autosave()
        if not isinstance(event, Key | Mouse):
            return None
        self._touched = True
        if isinstance(event, Key) or event.action == "press":
            self.note = None
        try:
            key = self.point(event) if isinstance(event, Mouse) else self.meaning(event.name)
            outcome = self.press(key) if key else True
        except InputError as error:
            self.note = error_text(error), theme.BAD
            return None
        if outcome is False and key in ("esc", "q"):
            return Push(self._host.menu(self))
        if outcome is False and key in ("?", "f1") and self.help:
            return Push(key_table(self.step, self.help, self))
        return None if isinstance(outcome, bool) else outcome
