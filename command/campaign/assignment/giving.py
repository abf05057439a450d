"""Giving gear to people, and taking it from them."""

from dataclasses import replace

import numpy as np

from command.base.errors import InputError
from command.campaign.army.roster import ARMOUR, SHIELD, WEAPON, Roster
from command.campaign.assignment.armoury import Armoury, Rows, best_first, stock_of
from command.campaign.assignment.choosing import choose, how_many, named
from command.campaign.assignment.gear import Gear, worths
from command.campaign.assignment.request import Give, Goods, Take, Who


def give(roster: Roster, request: Give) -> tuple[Roster, Rows, list[str]]:
    """The roster after it, who got the gear, and what happened in words."""
    goods, gear, armoury = request.goods, request.goods.gear, Armoury(roster)
    parties, kept = _parties(roster, request)
    rows, slots = armoury.carriers(gear)
    offered = ~np.isin(rows, kept) & (not goods.spare)
    rows, slots = rows[offered], slots[offered]
    count = _count(roster, goods, len(rows) + len(armoury.spares(gear)))
    shares = equal_shares(count, [len(party) for party in parties])
    _check_met(request, parties, shares)
    # Dealt round, so that each party gets as much of the best.
    turns = np.concatenate([np.arange(share) for share in shares]).argsort(kind="stable")
    takers = np.concatenate([p[:share] for p, share in zip(parties, shares, strict=True)])[turns]
    losers = _hand_over(roster, armoury, gear, takers, rows, slots)
    lines = [
        f"{share:,} {gear.label} to {named(who)}."
        for who, share in zip(request.parties, shares, strict=True)
    ]
    if max(shares) - min(shares) > 1:
        lines.append("That is as equal as their numbers allow.")
    after = armoury.finished()
    if len(losers):
        bare = int((after.people["item"][np.unique(losers), WEAPON] == 0).sum())
        left = f", leaving {bare:,} with no weapon" if bare and gear.slot == WEAPON else ""
        lines.append(f"{len(losers):,} of them come from other people{left}.")
    return after, takers, lines


def take(roster: Roster, request: Take) -> tuple[Roster, list[str]]:
    gear, armoury = request.goods.gear, Armoury(roster)
    if request.goods.spare:
        raise InputError("nobody carries spare gear", remedy="Leave out 'spare'.")
    rows, slots = armoury.carriers(gear)
    theirs = np.isin(rows, choose(roster, request.who))
    having = int(theirs.sum())
    count = how_many(request.goods.amount, having)
    if not having or count > having:
        cause = f"there are {f'only {having:,}' if having else 'no'} {gear.label}"
        raise InputError(f"{cause} among {named(request.who)}", remedy="Ask for what they have.")
    rows, slots = rows[theirs], slots[theirs]
    order = np.lexsort((roster.people["melee"][rows], slots == WEAPON))[:count]
    taken = armoury.lift(rows[order], slots[order])
    armoury.make_good(rows[order][slots[order] == gear.slot], gear.slot)
    armoury.store(taken)
    return armoury.finished(), [f"{count:,} {gear.label} from {named(request.who)}, now spare."]


def equal_shares(count: int, room: list[int]) -> list[int]:
    """Divides a count as equally as may be. What one has no room for goes to the others."""
    shares = [0] * len(room)
    for done, index in enumerate(sorted(range(len(room)), key=room.__getitem__)):
        shares[index] = min(room[index], count // (len(room) - done))
        count -= shares[index]
    return shares


def _parties(roster: Roster, request: Give) -> tuple[list[Rows], Rows]:
    """Who may get the gear, nobody twice; and who has it already, and is to be left alone."""
    goods, gear = request.goods, request.goods.gear
    held = roster.people["item"][:, gear.slot]
    has = np.isin(held, gear.items)
    # A number of pieces, or the spare ones, come on top of what these people have.
    passed_over = has & (goods.spare or isinstance(goods.amount, int))
    if gear.slot in (ARMOUR, SHIELD):  # nobody takes off plate to put on padding
        worth = worths(roster.rules, gear.slot)
        passed_over |= worth[held] > worth[list(gear.items)].max()
    meant = np.zeros(len(roster), bool)
    parties = []
    for who in request.parties:
        rows = choose(roster, replace(who, amount=None) if _is_count(who) else who, gear)
        if meant[rows].all():
            cause = f"{named(who)} and the others are the same people"
            raise InputError(cause, remedy="Name each of them once.")
        free = rows[~meant[rows] & ~passed_over[rows]]
        parties.append(free[: who.amount] if isinstance(who.amount, int) else free)
        meant[parties[-1] if _is_count(who) else rows] = True
        meant[rows[passed_over[rows]]] = True
    return parties, np.flatnonzero(meant & passed_over & has)


def _is_count(who: Who) -> bool:
    return isinstance(who.amount, int)


def _count(roster: Roster, goods: Goods, available: int) -> int:
    label, (total, _) = goods.gear.label, stock_of(roster, goods.gear)
    if not total:
        raise InputError(f"the army has no {label}", remedy="Choose other gear.")
    count = how_many(goods.amount, available)
    if available and count <= available:
        return count
    cause = f"only {available:,} {label}" if available else f"no {label}"
    if goods.spare:
        remedy = "Leave out 'spare' to take them from other people."
        raise InputError(f"there are {cause} to spare", remedy=remedy)
    remedy = f"Ask for {available:,} or fewer." if available else "Choose other gear."
    raise InputError(f"there are {cause} to be had", remedy=remedy)


def _check_met(request: Give, parties: list[Rows], shares: list[int]) -> None:
    label, wanted = request.goods.gear.label, request.goods.amount
    if not sum(shares):
        raise InputError(f"they all have {label} or better", remedy="Choose other people.")
    if isinstance(wanted, int) and sum(shares) < wanted:
        cause = f"only {sum(shares):,} of them could use {label}, not {wanted:,}"
        raise InputError(cause, remedy=f"Ask for {sum(shares):,} or fewer.")
    for who, party, share in zip(request.parties, parties, shares, strict=True):
        if isinstance(who.amount, int) and share < who.amount:
            short = f"there are {label} for only" if share < len(party) else "there are only"
            cause = f"{short} {share:,} such people, not {who.amount:,}"
            raise InputError(cause, remedy=f"Ask for {share:,} or fewer.")


def _hand_over(
    roster: Roster, armoury: Armoury, gear: Gear, takers: Rows, rows: Rows, slots: Rows
) -> Rows:
    """The best pieces go: the takers' own, then spares, then the least skilled others'.

    Returns the others who gave one up.
    """
    spares, people = armoury.spares(gear), roster.people
    items = np.concatenate([people["item"][rows, slots], armoury.spare["item"][spares]])
    own = np.isin(rows, takers)
    reluctance = np.where(own, 0, np.where(slots == gear.slot, 3, 2))
    keys = (
        np.concatenate([people["melee"][rows], -armoury.spare["condition"][spares]]),
        np.concatenate([reluctance, np.ones(len(spares))]),
        -worths(roster.rules, gear.slot)[items],
    )
    going = np.lexsort(keys)[: len(takers)]
    carried, drawn = going[going < len(rows)], spares[going[going >= len(rows)] - len(rows)]
    some = np.concatenate([armoury.lift(rows[carried], slots[carried]), armoury.draw(drawn)])
    some = some[best_first(some, roster, gear.slot)]
    if gear.slot == WEAPON:
        armoury.keep_as_sidearm(takers[armoury.shoots(some["item"])])
    armoury.hand(takers, gear.slot, some)
    others = carried[~own[carried]]
    armoury.make_good(rows[others][slots[others] == gear.slot], gear.slot)
    return rows[others]
