"""Settles a finished battle: the new roster, and the summary that accounts for it."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from command.battle.survivors import Fate, survivors
from command.campaign.aftermath import Aftermath
from command.campaign.battle_types import BattleType
from command.campaign.muster import companies
from command.campaign.raiders import raids_in
from command.campaign.roster import LEVEL, Books, Roster, count_pieces
from command.campaign.scale import heads
from command.campaign.summary import Summary, listed
from command.campaign.upkeep import as_pieces, repair, stock, take_along, take_in
from command.campaign.worldmap import Site, Spoils

if TYPE_CHECKING:
    from command.battle.battle import Battle


def reckon(
    before: Roster,
    battle: "Battle",
    kind: BattleType,
    site: Site,
    won: bool,
    gave_up: list[Site],
    seed: int,
) -> tuple[Roster, Summary]:
    """The summary still lacks its closing words, and what the standing rules did."""
    field = survivors(battle)
    if not battle.over:  # to give up the field is to run from it
        field.fates[(field.sides == 0) & (field.fates == Fate.STOOD)] = Fate.RAN
    raids = raids_in(battle.setup, battle.outcome(), won)
    aftermath = Aftermath(before, companies(before, kind), battle.setup, field, won)
    lieutenants, news = aftermath.lieutenants(site.name, seed)
    roster = replace(aftermath.roster(raids.baggage_share), lieutenants=lieutenants)
    lost, gained = before.books() - roster.books(), roster.books() - before.books()
    gear, arrows = aftermath.salvage(kind.hurried, raids.spoils_share)
    roster = take_along(roster, gear, arrows)
    gained += count_pieces(gear, roster.rules) + Counter(arrows=arrows)
    finds = [(f"{each.name} has given up", each.spoils) for each in gave_up]
    if won:
        finds[:0] = [("Seized", Spoils(gear=kind.prize)), (f"At {site.name}", site.spoils)]
    elif raids.found_cache:
        finds[:0] = [(f"At {site.name}", site.spoils)]
    told = []
    for where, spoils in finds:
        roster, found = _gather(roster, spoils, seed, where)
        gained += found
        if found:
            things = {"straggler" if name == "people" else name: n for name, n in found.items()}
            told.append(f"{where}: {listed(things)}.")
    if raids.ransom:
        gear, arrows = as_pieces(raids.ransom, roster.rules)
        roster = take_along(roster, gear, arrows)
        gained += count_pieces(gear, roster.rules) + Counter(arrows=arrows)
        told.append(f"The warlord's ransom: {listed(raids.ransom)}.")
    roster, repaired = repair(roster.tidied())
    theirs = field.fates[field.sides != 0]
    return roster, Summary(
        type=kind.name,
        title=kind.title,
        place=site.name,
        won=won,
        closing="",
        start=len(before),
        alive=len(roster),
        enemy=len(theirs),
        enemy_killed=int((theirs == Fate.DEAD).sum()),
        toll=aftermath.toll(),
        lost=dict(lost),
        gained=dict(gained),
        repaired=repaired,
        skill=(_mean_skill(before), _mean_skill(roster)),
        finds=tuple(told),
        lieutenants=tuple(news),
        raids=raids,
    )


def _gather(roster: Roster, spoils: Spoils, seed: int, where: str) -> tuple[Roster, Books]:
    gear, arrows = stock(spoils.gear, roster.rules)
    people = heads(spoils.people, roster.rules)
    found = count_pieces(gear, roster.rules) + Counter(people=people, arrows=arrows)
    return take_in(take_along(roster, gear, arrows), people, seed, where), found


def _mean_skill(roster: Roster) -> float:
    better = np.maximum(roster.people["melee"], roster.people["missile"])
    return round(int(better.sum()) / max(1, len(roster)) / LEVEL, 2)
