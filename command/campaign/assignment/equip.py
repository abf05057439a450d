"""Equips people with no questions asked.

Everything is pooled, the best pieces are picked for each slot, and only then is it settled who
carries them. So more or better gear can only improve the pick.
"""

import numpy as np

from command.base.dice import draws
from command.campaign.army.roster import ARMOUR, MOUNT, SHIELD, SIDEARM, SLOTS, WEAPON, Roster
from command.campaign.assignment.armoury import Armoury, Rows
from command.campaign.assignment.gear import column
from command.campaign.assignment.grouping import gather_arms
from command.rules.missiles import thrown_weapons


def equip_everyone(roster: Roster) -> Roster:
    """Hands out all the gear afresh. Groups stay, but new riders and archers join their like."""
    return gather_arms(equip(roster, np.arange(len(roster))))


def equip(roster: Roster, rows: Rows) -> Roster:
    """Some people share out what they have and what is spare. They stay in their groups."""
    armoury, table, people = Armoury(roster), roster.rules.equipping, roster.people
    on_foot = people["item"][:, MOUNT] == 0
    for slot in range(SLOTS):
        armoury.store(armoury.lift(rows, slot))
    # Riders keep the saddle, and good shots the bow. Of the rest, the most skilled get the best.
    merit = people["missile"][rows] // 2 - people["melee"][rows]
    rows = rows[np.lexsort((draws(len(roster), "equipping")[rows], merit))]
    mounts = armoury.best_spares(MOUNT)[: int(table.rider_share * len(rows))]
    rides = np.isin(rows, rows[np.argsort(on_foot[rows], kind="stable")[: len(mounts)]])
    riders, foot = rows[rides], rows[~rides]
    armoury.hand(riders, MOUNT, armoury.draw(mounts))

    arrows = roster.arrows + int(people["arrows"][rows].sum())
    wanted = min(int(table.archer_share * len(rows)), arrows // max(1, table.least_arrows))
    bows = _spare_missiles(armoury, thrown=False)[: min(wanted, len(foot))]
    by_aim = np.lexsort((-np.arange(len(foot)), -people["missile"][foot]))
    archers, line = foot[by_aim[: len(bows)]], foot[np.sort(by_aim[len(bows) :])]
    armoury.hand(archers, WEAPON, armoury.draw(bows))
    _arm(armoury, riders, line, int(table.spear_share * len(rows)))

    front_first = np.concatenate([riders, line, archers])
    for slot in (ARMOUR, SHIELD):
        armoury.hand(front_first, slot, armoury.draw(armoury.best_spares(slot)))
    _give_javelins(armoury, line)
    line = line[armoury.items[line, SIDEARM] == 0]
    sidearms = armoury.draw(_spare_weapons(armoury, shooting=False))
    armoury.hand(np.concatenate([archers, riders, line]), SIDEARM, sidearms)
    return armoury.finished()


def _spare_weapons(armoury: Armoury, shooting: bool) -> Rows:
    spares = armoury.best_spares(WEAPON)
    return spares[armoury.shoots(armoury.spare["item"][spares]) == shooting]


def _spare_missiles(armoury: Armoury, thrown: bool) -> Rows:
    spares = _spare_weapons(armoury, shooting=True)
    return spares[thrown_weapons(armoury.rules)[armoury.spare["item"][spares]] == thrown]


def _give_javelins(armoury: Armoury, line: Rows) -> None:
    """Gives javelins to men with short weapons, which they keep. Long ones are needed in hand."""
    javelins = armoury.draw(_spare_missiles(armoury, thrown=True))
    held = armoury.items[line, WEAPON]
    short = (column(armoury.rules, WEAPON, "reach")[held] == 1) & ~armoury.shoots(held)
    throwers = line[short][: len(javelins)]
    armoury.keep_as_sidearm(throwers)
    armoury.hand(throwers, WEAPON, javelins)


def _arm(armoury: Armoury, riders: Rows, line: Rows, spears: int) -> None:
    """Enough long weapons to stop horses, then the best of the rest, and bows as a last resort."""
    spares, rules = _spare_weapons(armoury, shooting=False), armoury.rules
    long = column(rules, WEAPON, "reach")[armoury.spare["item"][spares]] > 1
    reserved = long & (long.cumsum() <= spears)
    picked = np.sort(np.argsort(~reserved, kind="stable")[: len(riders) + len(line)])
    weapons = armoury.draw(spares[picked])
    charge = column(rules, WEAPON, "charge_times")
    lances = charge[weapons["item"]] == charge.max()
    lances &= lances.cumsum() <= len(riders)
    rows = np.concatenate([riders, line])
    armoury.hand(rows, WEAPON, weapons[np.argsort(~lances, kind="stable")])
    bows = armoury.draw(_spare_weapons(armoury, shooting=True))
    armoury.hand(rows[len(weapons) :], WEAPON, bows)
