"""Settles a finished battle: the new roster, and the summary that accounts for it."""

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from command.battle.judging.survivors import Fate
from command.battle.observing.observer import Observer
from command.campaign.army.recruiting import companies
from command.campaign.army.roster import LEVEL, Books, Roster, count_pieces
from command.campaign.army.upkeep import as_pieces, repair, stock, take_along, take_in
from command.campaign.results.aftermath import Aftermath
from command.campaign.results.summary import Summary, listed
from command.campaign.scale import heads
from command.campaign.staging.battle_types import BattleType
from command.campaign.staging.raiders import raids_in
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
    field = Observer(battle).survivors()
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
    finds = [("Seized", Spoils(gear=kind.prize))] if won else []
    finds += [(f"At {site.name}", site.spoils)] if won or raids.found_cache else []
    finds += [(f"{each.name} has given up", each.spoils) for each in gave_up]
    roster, found, told = _collect(roster, finds, raids.ransom, seed)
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
        gained=dict(gained + found),
        repaired=repaired,
        skill=(_mean_skill(before), _mean_skill(roster)),
        finds=tuple(told),
        lieutenants=tuple(news),
        raids=raids,
    )


def _collect(
    roster: Roster, finds: list[tuple[str, Spoils]], ransom: dict[str, int], seed: int
) -> tuple[Roster, Books, list[str]]:
    """The roster with them, all that it has gained, and a sentence for each."""
    gained: Books = Counter()
    told = []
    for where, spoils in finds:
        roster, found = _gather(roster, spoils, seed, where)
        gained += found
        if found:
            things = {"straggler" if name == "people" else name: n for name, n in found.items()}
            told.append(f"{where}: {listed(things)}.")
    if ransom:
        gear, arrows = as_pieces(ransom, roster.rules)
        roster = take_along(roster, gear, arrows)
        gained += count_pieces(gear, roster.rules) + Counter(arrows=arrows)
        told.append(f"The warlord's ransom: {listed(ransom)}.")
    return roster, gained, told


def _gather(roster: Roster, spoils: Spoils, seed: int, where: str) -> tuple[Roster, Books]:
    gear, arrows = stock(spoils.gear, roster.rules)
    people = heads(spoils.people, roster.rules)
    found = count_pieces(gear, roster.rules) + Counter(people=people, arrows=arrows)
    return take_in(take_along(roster, gear, arrows), people, seed, where), found


def _mean_skill(roster: Roster) -> float:
    better = np.maximum(roster.people["melee"], roster.people["missile"])
    return round(int(better.sum()) / max(1, len(roster)) / LEVEL, 2)
