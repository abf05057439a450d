"""Plays a campaign with no screen: a general fights, and the army is equipped by the one key."""

from collections.abc import Callable
from dataclasses import replace

from command.battle.battle import Battle
from command.campaign.assignment import equip_everyone
from command.campaign.campaign import Campaign
from command.campaign.results.summary import Summary
from command.campaign.staging.battlefield import OWN
from command.campaign.worldmap import Site
from command.scenario.setup import ScriptedOrder, Setup

Fight = Callable[[Setup], Battle]


def fight_out(setup: Setup) -> Battle:
    battle = Battle(setup)
    battle.advance(setup.duration)
    return battle


def best_site(campaign: Campaign) -> Site:
    """The choice that is least deep in enemy land, and of those one with talk of spoils."""
    return min(campaign.choices(), key=lambda s: (round(s.depth, 1), s.spoils.kind == "none"))


def play_battle(campaign: Campaign, fight: Fight = fight_out, says: str | None = None) -> Summary:
    """Equips, marches and fights.

    With `says` there is no general: a player gives that one order, or none if it is empty.
    """
    if campaign.stage:
        campaign.roster = equip_everyone(campaign.roster)
    campaign.choose(best_site(campaign))
    setup = campaign.setup(auto=says is None)
    if says:
        setup = replace(setup, script=(*setup.script, ScriptedOrder(0, OWN, says)))
    return campaign.conclude(fight(setup))
