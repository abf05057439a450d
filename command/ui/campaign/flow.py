"""A campaign being played: which screen comes next, and its saving."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from tcod.console import Console

from command.base.errors import InputError
from command.battle.battle import Battle
from command.campaign.army.roster import Roster
from command.campaign.campaign import Campaign, Phase
from command.campaign.staging.deployment import Deployment
from command.campaign.storage import saves
from command.campaign.storage.slots import LONGEST_NAME
from command.campaign.worldmap import World
from command.scenario.setup import Setup
from command.ui.campaign.assignment.screen import AssignmentScreen
from command.ui.campaign.battle import CampaignBattle
from command.ui.campaign.delegated import DelegatedBattle
from command.ui.campaign.story.screen import StoryScreen
from command.ui.campaign.summary import RecordScreen, SummaryScreen
from command.ui.campaign.top_bar import draw_progress
from command.ui.campaign.worldmap.screen import MapScreen
from command.ui.council.screen import CouncilScreen
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.dialogs.question import Question
from command.ui.launch import Launcher
from command.ui.screen import Home, Pop, Push, Quit, Replace, Screen, Transition
from command.ui.toolkit.text import Rect

_LEFT = "He fights it at once, from your places and plans. If he falls, so do you."
_ENDINGS = {
    "victory": "Seed corn",
    "repulsed": "The walls",
    "fallen": "The saddle",
    "ruin": "Sheep",
}


class CampaignFlow:
    def __init__(self, campaign: Campaign, launcher: Launcher) -> None:
        self.campaign, self._launcher, self.settings = campaign, launcher, launcher.settings
        self.world_before: World | None = None  # the last battle, until the map has shown it change
        self.undo: list[tuple[Roster, tuple[str, ...]]] = []  # with the standing rules
        self.trouble: InputError | None = None  # with the last autosave

    def screen(self) -> Screen:
        """Returns the screen for the campaign's present phase."""
        campaign = self.campaign
        match campaign.phase:
            case "opening":
                onward = partial(self.march_on, campaign.choices()[0].id)
                return StoryScreen(self, "The road", campaign.opening(), onward)
            case "deployment":
                return self._introduction([])
            case "summary":
                return SummaryScreen(self)
            case "assignment":
                return AssignmentScreen(self)
            case "map":
                return MapScreen(self)
        title = _ENDINGS[campaign.ending or "ruin"]
        return StoryScreen(self, title, campaign.epilogue(), lambda: Replace(RecordScreen(self)))

    def go(self, phase: Phase) -> Transition:
        self.campaign.phase = phase
        self.autosave()
        return Replace(self.screen())

    def march_on(self, site: int) -> Transition:
        news = self.campaign.choose(site)
        self.undo.clear()
        self.autosave()
        return Replace(self._introduction(news))

    @property
    def council(self) -> Deployment:
        return self.campaign.deployment

    def setup(self) -> Setup:
        return self.campaign.setup()

    def draw_top(self, console: Console, row: Rect, step: str) -> None:
        draw_progress(console, row, self.campaign, step, self.trouble)

    def fight(self, battle: Battle | None = None) -> Screen:
        return CampaignBattle(self, battle or Battle(self.setup()))

    def conclude(self, battle: Battle) -> None:
        self.world_before = self.campaign.world
        self.campaign.conclude(battle)
        self.autosave()

    def autosave(self) -> None:
        """Saves the campaign. A failure is kept in `trouble` to be shown, and stops nothing."""
        try:
            saves.autosave(self.campaign)
            self.trouble = None
        except InputError as error:
            self.trouble = error

    def save_battle(self, battle: Battle, automatic: bool = False) -> Path:
        return saves.autosave(self.campaign, self._unfinished(battle))

    def save_as(self, under: Screen, battle: Battle | None = None) -> Transition:
        def save(name: str) -> str:
            path = saves.save_slot(self.campaign, name, self._unfinished(battle))
            return f"Saved as {path.stem}."

        return Push(Question("Save as", "A name for this save:", save, under, LONGEST_NAME))

    def menu(self, under: Screen) -> Menu:
        in_hand = self.campaign.phase == "deployment"
        kept = "The campaign is saved first. Continue it from the title."
        items = [
            Item("b", "Back", Pop),
            *[Item("g", "Leave this battle to a general", self._delegate, _LEFT)] * in_hand,
            Item("s", "Save as…", partial(self.save_as, under), "A save that only you replace."),
            Item("o", "Options", lambda: Push(options_menu(self.settings, under))),
            Item("t", "Leave for the title", partial(self._leave, Home), kept),
            Item("q", "Quit", partial(self._leave, Quit), kept),
        ]
        campaign = self.campaign
        title = f"Seed {campaign.seed}, difficulty {campaign.difficulty}"
        return Menu(title, lambda: items, under)

    def _delegate(self) -> Transition:
        def field() -> Screen:
            return DelegatedBattle(self, Battle(self.setup()), self.fight)

        self.autosave()
        warmup = self._launcher.warmup
        return Replace(field() if warmup.ready() else LoadingScreen(warmup, field), closes=2)

    def _leave(self, transition: Callable[[], Transition]) -> Transition:
        warned = self.trouble is not None
        self.autosave()
        if self.trouble is not None and not warned:
            raise InputError(self.trouble.cause, remedy="Choose it again to leave unsaved.")
        return transition()

    def _unfinished(self, battle: Battle | None) -> Battle | None:
        return battle if self.campaign.phase == "deployment" else None

    def _introduction(self, news: list[str]) -> Screen:
        campaign = self.campaign

        def field() -> Screen:
            return CouncilScreen(self) if campaign.deployment.allowed else self.fight()

        def onward() -> Transition:
            warmup = self._launcher.warmup
            return Replace(field() if warmup.ready() else LoadingScreen(warmup, field))

        title = f"{campaign.kind.title}: {campaign.site.name}"
        words = f"{campaign.introduction()}\n\n{campaign.deployment.briefing()}"
        return StoryScreen(self, title, words, onward, campaign.kind.task, news)
