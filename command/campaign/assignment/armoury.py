"""A roster while gear is changing hands. Nothing is made or lost here, only moved."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from command.campaign.army.roster import MOUNT, PIECE, SIDEARM, WEAPON, Pieces, Roster
from command.campaign.assignment.gear import Gear, column, worths

Rows = NDArray[np.intp]


class Armoury:
    def __init__(self, roster: Roster) -> None:
        self._roster, self.rules = roster, roster.rules
        self.people, self.spare = roster.people.copy(), roster.spare.copy()
        self.items = self.people["item"]  # a view: [row, slot]

    def carriers(self, gear: Gear) -> tuple[Rows, Rows]:
        """The row and the slot of every piece that is carried, side arms included."""
        slots = np.array([SIDEARM, WEAPON] if gear.slot == WEAPON else [gear.slot])
        rows, places = np.nonzero(np.isin(self.items[:, slots], gear.items))
        return rows, slots[places]

    def spares(self, gear: Gear) -> Rows:
        """Indices into the spare pieces."""
        kind = (self.spare["slot"] == gear.slot) & np.isin(self.spare["item"], gear.items)
        return np.flatnonzero(kind)

    def best_spares(self, slot: int) -> Rows:
        found = np.flatnonzero(self.spare["slot"] == slot)
        return found[best_first(self.spare[found], self._roster, slot)]

    def draw(self, indices: Rows) -> Pieces:
        """Takes pieces out of the spares."""
        drawn, self.spare = self.spare[indices], np.delete(self.spare, indices)
        return drawn

    def lift(self, rows: Rows, slots: Rows | int) -> Pieces:
        """Takes pieces off people. The caller must hand them on, or `store` them."""
        lifted = np.zeros(len(rows), PIECE)
        lifted["slot"] = np.where(slots == SIDEARM, WEAPON, slots)
        for name in ("item", "condition"):
            lifted[name] = self.people[name][rows, slots]
            self.people[name][rows, slots] = 0
        return lifted[lifted["item"] > 0]

    def store(self, some: Pieces) -> None:
        self.spare = np.concatenate([self.spare, some])

    def hand(self, rows: Rows, slot: int, some: Pieces) -> None:
        """Gives one piece to each, as far as they go. What a person had there becomes spare."""
        rows = rows[: len(some)]
        self.store(self.lift(rows, slot))
        self.store(some[len(rows) :])
        for name in ("item", "condition"):
            self.people[name][rows, slot] = some[name][: len(rows)]

    def keep_as_sidearm(self, rows: Rows) -> None:
        """Those with no side arm put their hand weapon by, to take up a bow."""
        held = self.items[rows, WEAPON]
        rows = rows[(held > 0) & ~self.shoots(held) & (self.items[rows, SIDEARM] == 0)]
        self.hand(rows, SIDEARM, self.lift(rows, WEAPON))

    def make_good(self, rows: Rows, slot: int) -> None:
        """Gives the best spares, but never a bow, to those who have been left without."""
        if slot != MOUNT:
            rows, spares = rows[self.items[rows, slot] == 0], self.best_spares(slot)
            if slot == WEAPON:
                spares = spares[~self.shoots(self.spare["item"][spares])]
            self.hand(rows, slot, self.draw(spares[: len(rows)]))

    def shoots(self, weapons: NDArray[np.int8]) -> NDArray[np.bool_]:
        """Which weapons are bows or javelins: they need missiles, and are no use hand to hand."""
        return column(self.rules, WEAPON, "range_m")[weapons] > 0

    def finished(self) -> Roster:
        """The new roster, once empty hands take their side arms and the bowless hand in arrows."""
        bare = np.flatnonzero((self.items[:, WEAPON] == 0) & (self.items[:, SIDEARM] > 0))
        self.hand(bare, WEAPON, self.lift(bare, SIDEARM))
        bowless = ~self.shoots(self.items[:, WEAPON])
        arrows = self._roster.arrows + int(self.people["arrows"][bowless].sum())
        self.people["arrows"][bowless] = 0
        return replace(self._roster, people=self.people, spare=self.spare, arrows=arrows)


def stock_of(roster: Roster, gear: Gear) -> tuple[int, int]:
    """How many pieces the army has in all, and how many of those are spare."""
    slots = [WEAPON, SIDEARM] if gear.slot == WEAPON else [gear.slot]
    kind = roster.spare["item"][roster.spare["slot"] == gear.slot]
    spare = int(np.isin(kind, gear.items).sum())
    return spare + int(np.isin(roster.people["item"][:, slots], gear.items).sum()), spare


def best_first(some: Pieces, roster: Roster, slot: int) -> Rows:
    """The order of some pieces by worth, and then by condition."""
    return np.lexsort((some["item"], -some["condition"], -worths(roster.rules, slot)[some["item"]]))
