"""Finds the people whom a sentence means."""

from fractions import Fraction

import numpy as np

from command.base.dice import draws
from command.base.errors import InputError
from command.campaign.army.roster import MOUNT, WEAPON, Roster
from command.campaign.assignment.armoury import Rows
from command.campaign.assignment.gear import Gear, worths
from command.campaign.assignment.request import Amount, Who
from command.rules.missiles import shot_weapons


def choose(roster: Roster, who: Who, gear: Gear | None = None) -> Rows:
    """The rows of the people meant, in the order in which they are to get `gear`.

    Without gear or a number, "the most skilled" means a share of them that the rules set.
    """
    rows = _matching(roster, who)
    if not len(rows):
        raise InputError(f"there is nobody among {named(who)}", remedy="Choose other people.")
    amount = who.amount
    if amount is None and who.rank and gear is None:
        amount = Fraction(roster.rules.equipping.skilled_share)
    count = how_many(amount, len(rows))
    if count > len(rows):
        remedy = f"Ask for {len(rows):,} or fewer."
        raise InputError(f"there are only {len(rows):,} such people, not {count:,}", remedy=remedy)
    return rows[_order(roster, rows, who, gear)][:count]


def how_many(amount: Amount, available: int) -> int:
    if isinstance(amount, Fraction):
        return max(min(1, available), round(amount * available))
    return available if amount is None else amount


def named(who: Who) -> str:
    """The people, worded for the middle of a sentence."""
    plain = who.said == who.group or who.said.casefold().startswith(("every", "all", "those"))
    return who.said if plain or (who.amount and not who.rank) else f"the {who.said}"


def _matching(roster: Roster, who: Who) -> Rows:
    rows = np.arange(len(roster)) if who.group is None else roster.members(who.group)
    if who.wielding is not None:
        rows = rows[np.isin(roster.people["item"][rows, WEAPON], who.wielding.items)]
    if who.mounted is not None:
        rows = rows[(roster.people["item"][rows, MOUNT] > 0) == who.mounted]
    return rows


def _order(roster: Roster, rows: Rows, who: Who, gear: Gear | None) -> Rows:
    people, rules = roster.people[rows], roster.rules
    weapon = gear if gear and gear.slot == WEAPON else who.wielding
    held = people["item"][:, WEAPON] if weapon is None else np.full(len(rows), weapon.items[0])
    skill = np.where(shot_weapons(rules)[held], people["missile"], people["melee"])
    keys = [draws(len(roster), "lots")[rows]]  # so that a share is a fair sample
    if gear is not None:  # those who have it keep it, and the worst off come next
        has = people["item"][:, gear.slot]
        keys.append(np.where(np.isin(has, gear.items), -1, worths(rules, gear.slot)[has]))
    if who.rank:
        keys.append(-skill if who.rank == "most" else skill)
    return np.lexsort(keys)
