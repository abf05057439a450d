"""A battle that is no part of a campaign, from its council on."""

from collections.abc import Callable

from tcod.console import Console

from command.battle.battle import Battle
from command.scenario.council import Council
from command.scenario.setup import Setup
from command.ui.council.screen import CouncilScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.screen import Home, Pop, Push, Quit, Screen
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put


class LoneBattle:
    def __init__(
        self,
        council: Council,
        setup: Callable[[], Setup],
        settings: Settings,
        open_battle: Callable[[Battle, Callable[[], Screen]], Screen],
        subtitle: str = "",
    ) -> None:
        """`open_battle` takes the battle, and what makes the screen for fighting it again."""
        self.council, self.settings = council, settings
        self.more_items: list[Item] = []  # for the menu
        self._setup, self._open_battle = setup, open_battle
        self._title, self._subtitle = setup().name, subtitle

    def screen(self) -> Screen:
        """Returns the first screen. Fighting again comes back here, to all that was decided."""
        return CouncilScreen(self) if self.council.allowed else self.fight()

    def setup(self) -> Setup:
        return self._setup()

    def fight(self) -> Screen:
        return self._open_battle(Battle(self.setup()), self.screen)

    def autosave(self) -> None:
        """Nothing is kept until the battle has begun."""

    def menu(self, under: Screen) -> Menu:
        items = [
            Item("b", "Back to the council", Pop),
            *self.more_items,
            Item("o", "Options", lambda: Push(options_menu(self.settings, under))),
            Item("t", "Leave for the title", Home),
            Item("q", "Quit", Quit),
        ]
        return Menu(self._title, lambda: items, under)

    def draw_top(self, console: Console, row: Rect, step: str) -> None:
        stop = row.right - len(step) - 2
        x = put(console, row.x + 1, row.y, self._title, theme.WHITE, right=stop)
        put(console, x + 2, row.y, self._subtitle, theme.DIM, right=stop)
        put(console, stop + 1, row.y, step, theme.GOLD)
