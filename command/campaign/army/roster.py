"""The army between battles: its people, what they carry, the spare gear and the lieutenants.

A Roster is a value. To change one, copy the arrays, edit them and call `dataclasses.replace`.
Gear is an index into `item_names(rules, slot)`, where 0 is always "none".
"""

from collections import Counter
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from command.rules.rules import Rules
from command.scenario.files.sentences import spelling_of
from command.scenario.veterans import (
    ARMOUR,
    LEVEL,
    MOUNT,
    SHIELD,
    SIDEARM,
    SLOTS,
    SOUND,
    VETERAN,
    WEAPON,
    item_names,
)

__all__ = [
    "ARMOUR", "LEVEL", "MOST_GROUPS", "MOUNT", "PERSON", "PIECE", "SHIELD", "SIDEARM", "SLOTS",
    "SOUND", "WEAPON", "Books", "Lieutenant", "Roster", "item_names", "pieces", "pieces_of",
]  # fmt: skip

MOST_GROUPS = 24  # more would not fit the ground that an army is given to deploy on

# A veteran's fields (melee, missile, courage, wounds, arrows, item[slot], condition[slot]), and:
#   group: an index into Roster.groups.  craft: his skill at repairs.  battles: those he has seen
PERSON = np.dtype([*VETERAN.descr, ("group", "<i2"), ("craft", "<i2"), ("battles", "i1")])

# A spare piece of gear, or a spare mount. Every spare weapon has the slot WEAPON, never SIDEARM.
PIECE = np.dtype([("slot", "i1"), ("item", "i1"), ("condition", "i1")])

People = NDArray[np.void]
Pieces = NDArray[np.void]
Books = Counter[str]


@dataclass(frozen=True)
class Lieutenant:
    """In battle he is one of his group's people, and may fall like any of them."""

    name: str
    traits: tuple[str, ...] = ()  # `command.campaign.army.traits.describe` says what each does
    history: tuple[str, ...] = ()  # sentences, oldest first
    group: str | None = None  # the name of the group that he is posted to


@dataclass(frozen=True, eq=False)
class Roster:
    rules: Rules
    people: People
    groups: tuple[str, ...]
    spare: Pieces = field(default_factory=lambda: np.zeros(0, PIECE))
    arrows: int = 0  # spare ones; quivers are filled from these before each battle
    lieutenants: tuple[Lieutenant, ...] = ()

    def __len__(self) -> int:
        return len(self.people)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Roster)
            and (self.groups, self.arrows) == (other.groups, other.arrows)
            and self.lieutenants == other.lieutenants
            and np.array_equal(self.people, other.people)
            and np.array_equal(np.sort(self.spare), np.sort(other.spare))
        )

    def group_index(self, name: str) -> int:
        return self.groups.index(spelling_of("group", name, self.groups))

    def members(self, name: str) -> NDArray[np.intp]:
        """The rows of a group's people."""
        return np.flatnonzero(self.people["group"] == self.group_index(name))

    def head_counts(self) -> dict[str, int]:
        counts = np.bincount(self.people["group"], minlength=len(self.groups))
        return dict(zip(self.groups, counts.tolist(), strict=True))

    def lieutenant_of(self, group: str) -> Lieutenant | None:
        return next((each for each in self.lieutenants if each.group == group), None)

    def post(self, lieutenant: str, group: str | None) -> "Roster":
        """Posts a lieutenant to a group, or to none. Whoever led it takes his old post."""
        by_name = {each.name: each for each in self.lieutenants}
        chosen = by_name[spelling_of("lieutenant", lieutenant, by_name)]
        group = None if group is None else spelling_of("group", group, self.groups)
        posts = {chosen.name: group}
        if group is not None and (holder := self.lieutenant_of(group)):
            posts[holder.name] = chosen.group
        posted = (
            replace(each, group=posts.get(each.name, each.group)) for each in self.lieutenants
        )
        return replace(self, lieutenants=tuple(posted))

    def tidied(self) -> "Roster":
        """The roster without its empty groups. Their lieutenants are left with no post."""
        filled = np.bincount(self.people["group"], minlength=len(self.groups)) > 0
        groups = tuple(name for name, kept in zip(self.groups, filled, strict=True) if kept)
        people = self.people.copy()
        people["group"] = (np.cumsum(filled) - 1)[people["group"]]
        lieutenants = tuple(
            each if each.group in groups else replace(each, group=None) for each in self.lieutenants
        )
        return replace(self, people=people, groups=groups, lieutenants=lieutenants)

    def books(self) -> Books:
        """A count of all that the army has, carried or spare: "people", "arrows" and each item."""
        books = count_pieces(np.concatenate([pieces_of(self.people), self.spare]), self.rules)
        arrows = self.arrows + int(self.people["arrows"].sum())
        return books + Counter(people=len(self), arrows=arrows)


def pieces(rules: Rules, slot: int, name: str, count: int) -> Pieces:
    """Some sound spare pieces of one kind."""
    made = np.zeros(count, PIECE)
    made["slot"] = WEAPON if slot == SIDEARM else slot
    made["item"] = item_names(rules, slot).index(name)
    made["condition"] = rules.mounts[name].health if slot == MOUNT else SOUND
    return made


def pieces_of(people: People) -> Pieces:
    """All that some people carry and ride, as spare pieces."""
    rows, slots = np.nonzero(people["item"])
    carried = np.zeros(len(rows), PIECE)
    carried["slot"] = np.where(slots == SIDEARM, WEAPON, slots)
    for name in ("item", "condition"):
        carried[name] = people[name][rows, slots]
    return carried


def count_pieces(some: Pieces, rules: Rules) -> Books:
    books: Books = Counter()
    for slot in (WEAPON, ARMOUR, SHIELD, MOUNT):
        counts = np.bincount(some["item"][some["slot"] == slot]).tolist()
        books += Counter(dict(zip(item_names(rules, slot), counts, strict=False)))
    return books
