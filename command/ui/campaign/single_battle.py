"""One of the campaign's battles fought alone, from its deployment on."""

from tcod.console import Console

from command.battle.battle import Battle
from command.campaign.single import single_deployment
from command.campaign.staging.battle_types import BattleType
from command.scenario.setup import Setup
from command.ui.campaign.deployment.screen import DeploymentScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.launch import Launcher
from command.ui.screen import Home, Pop, Push, Quit, Screen
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put


class SingleBattle:
    def __init__(self, launcher: Launcher, kind: BattleType, seed: int, difficulty: int) -> None:
        self._launcher, self.settings = launcher, launcher.settings
        self._kind, self._difficulty = kind, difficulty
        self.deployment, self._introduction = single_deployment(kind.name, seed, difficulty)

    def screen(self) -> Screen:
        """Returns the first screen. Fighting again comes back here, with the last deployment."""
        if self.deployment.allowed:
            return DeploymentScreen(self)
        return self._launcher.fight(self.setup)

    def setup(self) -> Setup:
        return self.deployment.setup(self._kind.title, self._introduction)

    def fight(self) -> Screen:
        return self._launcher.screen_for(Battle(self.setup()), self.screen)

    def autosave(self) -> None:
        """Nothing is kept until the battle has begun."""

    def menu(self, under: Screen) -> Menu:
        items = [
            Item("b", "Back", Pop, self._introduction),
            Item("o", "Options", lambda: Push(options_menu(self.settings, under))),
            Item("t", "Leave for the title", Home),
            Item("q", "Quit", Quit),
        ]
        return Menu(self._kind.title, lambda: items, under)

    def draw_top(self, console: Console, row: Rect, step: str) -> None:
        x = put(console, row.x + 1, row.y, self._kind.title, theme.WHITE)
        put(console, x + 2, row.y, f"difficulty {self._difficulty}", theme.DIM)
        put(console, row.right - len(step) - 1, row.y, step, theme.GOLD)
