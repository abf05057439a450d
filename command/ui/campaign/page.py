"""A page of a campaign, and what it may ask of the flow that opened it."""

from pathlib import Path
from typing import Protocol

from command.battle.battle import Battle
from command.campaign.army.roster import Roster
from command.campaign.campaign import Campaign, Phase
from command.campaign.worldmap import World
from command.ui.dialogs.page import Host, Page
from command.ui.screen import Screen, Transition
from command.ui.storage.settings import Settings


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


class CampaignPage(Page):
    def __init__(self, flow: CampaignHost) -> None:
        super().__init__(flow)
        self.flow, self.campaign = flow, flow.campaign
