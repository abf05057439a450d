"""A campaign's battle: the usual battle screen, saved with the campaign and leading back to it."""

from tcod.console import Console

from command.battle.battle import Battle
from command.campaign.staging.battlefield import OWN
from command.ui.campaign.page import CampaignHost
from command.ui.dialogs.menu import Item
from command.ui.keymap import latin
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Event, Key, Mouse, Replace, Screen, Transition
from command.ui.storage.recordings import start_recording
from command.ui.toolkit.gestures import ZOOMS, movement
from command.ui.toolkit.text import Hotspots, Rect, bottom_row, key_bar

_END_KEYS = [
    ("enter", "count the cost"),
    ("tab", "report"),
    ("r", "replay"),
    ("+", "closer"),
    ("-", "wider"),
]


class CampaignBattle(BattleScreen):
    forfeit = "It counts as a defeat. The field and all on it are the enemy's, and you march on."

    def __init__(self, flow: CampaignHost, battle: Battle) -> None:
        start_recording(battle)
        super().__init__(battle, OWN, flow.settings, flow.screen)
        self._flow, self.battle = flow, battle
        self._concluded = False
        self.state.saver = flow.save_battle
        self.more_items = [
            Item("a", "Save as…", lambda: flow.save_as(self, battle), "Under a name of your own."),
        ]

    def end_screen(self) -> Screen:
        return CampaignEnding(self._flow, super().end_screen())

    def handle(self, event: Event) -> Transition | None:
        transition = super().handle(event)
        self._conclude_if_over()
        return transition

    def concede(self) -> Transition:
        transition = super().concede()
        self._conclude_if_over()
        return transition

    def _conclude_if_over(self) -> None:
        """At once, so that quitting cannot undo it."""
        if self.battle.over and not self._concluded:
            self._concluded = True
            self._flow.conclude(self.battle)


class CampaignEnding:
    """The end screen, with other keys: a campaign's battle cannot be fought again."""

    def __init__(self, flow: CampaignHost, ending: Screen) -> None:
        self._flow, self._ending = flow, ending
        self._spots = Hotspots()
        self._bar = Rect(0, 0, 0, 0)

    def draw(self, console: Console) -> None:
        self._ending.draw(console)
        self._bar = bottom_row(console)
        self._spots = key_bar(console, self._bar, _END_KEYS)

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Mouse) and event.action == "press" and self._bar.holds(event.cell):
            event = Key(self._spots.key_at(event.cell) or "")
        if event in (Key("enter"), Key("space"), Key("esc"), Key("q")):
            return Replace(self._flow.screen())
        if isinstance(event, Key) and (event.name == "tab" or latin(event.name) == "r"):
            return self._ending.handle(event)
        key = self._flow.settings.keys.meaning(event.name) if isinstance(event, Key) else None
        if key is None or key in ZOOMS or movement(key):
            self._ending.handle(event)
        return None
