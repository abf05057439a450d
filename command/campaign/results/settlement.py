"""Settles a finished battle: the new roster, and the summary that accounts for it."""

from collections import Counter
from dataclasses import replace

import numpy as np

from command.battle.battle import Battle
from command.battle.judging.survivors import Fate
from command.battle.observing.observer import Observer
from command.campaign.army.roster import LEVEL, Books, Roster
from command.campaign.army.upkeep import add_gear, add_stragglers, as_pieces, repair, stock
from command.campaign.results.aftermath import Aftermath
from command.campaign.results.summary import Summary, listed
from command.campaign.scale import heads
from command.campaign.staging.battle_types import BattleType
from command.campaign.staging.companies import companies
from command.campaign.staging.raiders import raids_in
from command.campaign.worldmap import Site, Spoils


def settle(
    before: Roster,
    battle: Battle,
    kind: BattleType,
    site: Site,
    won: bool,
    gave_up: list[Site],
    seed: int,
) -> tuple[Roster, Summary]:
    """The roster after a battle, and its summary, less the story's and standing rules' parts."""
    observer = Observer(battle)
    field = observer.survivors()
    if not battle.over or observer.conceded == 0:  # to give up the field is to run from it
        field.fates[(field.sides == 0) & (field.fates == Fate.STOOD)] = Fate.RAN
    raids = raids_in(battle.setup, battle.outcome(), won)
    aftermath = Aftermath(before, companies(before, kind), battle.setup, field, won)
    lieutenants, news = aftermath.lieutenants(site.name, seed)
    roster = replace(aftermath.roster(raids.baggage_share), lieutenants=lieutenants)
    lost, gained = before.books() - roster.books(), roster.books() - before.books()
    roster, salvaged = add_gear(roster, *aftermath.salvage(kind.hurried, raids.spoils_share))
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
        gained=dict(gained + salvaged + found),
        repaired=repaired,
        skill=(_mean_skill(before), _mean_skill(roster)),
        finds=tuple(told),
        lieutenants=tuple(news),
        raids=raids,
    )


def _collect(
    roster: Roster, finds: list[tuple[str, Spoils]], ransom: dict[str, int], seed: int
) -> tuple[Roster, Books, list[str]]:
    """Adds the finds to the roster. Returns it, a count of the gains, and a sentence for each."""
    gained: Books = Counter()
    told = []
    for where, spoils in finds:
        people = heads(spoils.people, roster.rules)
        roster, found = add_gear(roster, *stock(spoils.gear, roster.rules))
        roster, found = add_stragglers(roster, people, seed, where), found + Counter(people=people)
        gained += found
        if found:
            things = {"straggler" if name == "people" else name: n for name, n in found.items()}
            told.append(f"{where}: {listed(things)}.")
    if ransom:
        roster, found = add_gear(roster, *as_pieces(ransom, roster.rules))
        gained += found
        told.append(f"The warlord's ransom: {listed(ransom)}.")
    return roster, gained, told


def _mean_skill(roster: Roster) -> float:
    better = np.maximum(roster.people["melee"], roster.people["missile"])
    return round(int(better.sum()) / max(1, len(roster)) / LEVEL, 2)
