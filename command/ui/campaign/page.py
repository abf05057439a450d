"""What the screens between battles share: a top bar, a key bar, clicks as keys, and the menu."""

from pathlib import Path
from typing import Protocol

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.campaign.army.roster import Roster
from command.campaign.campaign import Campaign, Phase
from command.campaign.worldmap import World
from command.ui.dialogs.text_box import key_table
from command.ui.keymap import latin
from command.ui.screen import Close, Event, Key, Mouse, Push, Screen, Tick, Transition
from command.ui.storage.settings import Settings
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


class CampaignHost(Host, Protocol):
    """What a campaign's screens may ask of the flow that opened them. `flow.py` has the details."""

    campaign: Campaign
    settings: Settings
    world_before: World | None
    undo: list[tuple[Roster, tuple[str, ...]]]

    def screen(self) -> Screen: ...

    def go(self, phase: Phase) -> Transition: ...

    def march_on(self, site: int) -> Transition: ...

    def conclude(self, battle: Battle) -> None: ...

    def save_battle(self, battle: Battle, automatic: bool = False) -> Path: ...

    def save_as(self, under: Screen, battle: Battle | None = None) -> Transition: ...


class Page:
    step = ""  # which of the steps between two battles it is
    help = ""  # rows of `keys | what they do`; a row with no bar is a heading

    def __init__(self, host: Host) -> None:
        self._host = host
        self.spots = Hotspots()
        self.note: tuple[str, Colour] | None = None  # the answer to the last key or click

    @property
    def typing(self) -> bool:
        """Whether letters are text just now, and not commands."""
        return False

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
        key_bar(console, bottom_row(console), self.keys(), self.spots)

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Tick):
            return self.tick(event.seconds)
        if isinstance(event, Close):
            self._host.autosave()
        if not isinstance(event, Key | Mouse):
            return None
        if isinstance(event, Key) or event.action == "press":
            self.note = None
        try:
            key = self.point(event) if isinstance(event, Mouse) else event.name
            if isinstance(event, Key) and not self.typing:
                key = latin(event.name)
            outcome = self.press(key) if key else True
        except InputError as error:
            self.note = error_text(error), theme.BAD
            return None
        if outcome is False and key in ("esc", "q"):
            return Push(self._host.menu(self))
        if outcome is False and key in ("?", "f1") and self.help:
            return Push(key_table(self.step, self.help, self))
        return None if isinstance(outcome, bool) else outcome


class CampaignPage(Page):
    def __init__(self, flow: CampaignHost) -> None:
        super().__init__(flow)
        self.flow, self.campaign = flow, flow.campaign
