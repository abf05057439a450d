"""Who, what and where, as three lists. Whatever is picked in them spells a sentence."""

import string
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from command.base.words import capital
from command.campaign.army.roster import MOUNT, WEAPON, Roster
from command.campaign.assignment.armoury import stock_of
from command.campaign.assignment.effects import describe
from command.campaign.assignment.gear import Gear, gear_kinds, single_items
from command.rules.rules import Rules

WHO, WHAT, WHERE = range(3)
NEW_GROUP = "a new group"
RANKS = ("", "most skilled", "least skilled")
MODES = ("give", "give spare", "take away")
_COMMANDS = "eklmqrtux"  # the screen's own keys, which no row may have


class Option(NamedTuple):
    key: str
    label: str
    tally: str
    words: str  # in the sentence
    about: str = ""  # what the gear does


@dataclass
class Picker:
    roster: Roster
    column: int = WHO
    rows: list[int] = field(default_factory=lambda: [0, 0, 0])
    also: list[str] = field(default_factory=list)  # others who have been picked, in words
    rank: int = 0
    mode: int = 0
    amounts: list[str] = field(default_factory=lambda: ["", ""])  # of people, and of gear
    name: str = ""  # of a new group

    def __post_init__(self) -> None:
        self.options = _people(self.roster), _gear(self.roster), _places(self.roster)

    def picked(self, column: int) -> Option:
        return self.options[column][self.rows[column]]

    def step(self, rows: int) -> None:
        self.rows[self.column] = (self.rows[self.column] + rows) % len(self.options[self.column])

    def row_for(self, key: str) -> int | None:
        keys = [option.key for option in self.options[self.column]]
        return keys.index(key) if key in keys else None

    def add_another(self) -> None:
        """Keeps the people now picked, so that they share with those picked next."""
        if self.who() not in self.also:
            self.also.append(self.who())
        self.column, self.rank, self.amounts[WHO] = WHO, 0, ""

    def who(self) -> str:
        words, amount, rank = self.picked(WHO).words, self.amounts[WHO], RANKS[self.rank]
        article = "the " * (words.endswith("wielders") or words in ("unarmed", "mounted"))
        if not rank:
            return f"{amount} of " * bool(amount) + article + words
        joint = " " if article and not amount else f" {amount} of {article}".replace("  ", " ")
        return f"the {rank}{joint}{words}"

    def sentence(self) -> str:
        """Returns the assignment that the picks spell, or "" until there is something to do."""
        parties = list(dict.fromkeys([*self.also, self.who()]))
        who, gear, where = " and ".join(parties), self.picked(WHAT).words, self.picked(WHERE).words
        if where == NEW_GROUP and self.name.strip():
            where += f" called {spelled(self.name.strip())}"
        if not gear:
            return where and f"move {who} into {where}"
        amount, mode = self.amounts[WHAT], MODES[self.mode]
        start = f"{amount} " if amount.isdigit() else f"{amount} of the " if amount else "the "
        goods = start + "spare " * (mode == "give spare") + gear
        if mode == "take away":
            return "; ".join(f"take {goods} from {party}" for party in parties)
        deed = f"divide {goods} equally between" if parties[1:] else f"give {goods} to"
        place = f" as {where}" if where.startswith(NEW_GROUP) else where and f" into {where}"
        return f"{deed} {who}{place}"


def spelled(name: str) -> str:
    return name if name.isalpha() and name.casefold() != "then" else f'"{name}"'


def _groups(roster: Roster) -> list[Option]:
    return [
        Option(str(number) if number < 10 else "", capital(name), f"{count:,}", spelled(name))
        for number, (name, count) in enumerate(roster.head_counts().items(), 1)
    ]


def _people(roster: Roster) -> list[Option]:
    items, weapons = roster.people["item"], _weapons(roster.rules)
    held = np.bincount(items[:, WEAPON], minlength=len(weapons) + 1)
    counts = {f"{name} wielders": held[gear.items[0]] for name, gear in weapons.items()}
    counts |= {"unarmed": held[0], "mounted": np.count_nonzero(items[:, MOUNT])}
    keys = _keys(tuple(counts))
    kinds = [Option(keys[words], words, f"{n:,}", words) for words, n in counts.items() if n]
    return [Option("0", "everyone", f"{len(roster):,}", "everyone"), *kinds, *_groups(roster)]


def _gear(roster: Roster) -> list[Option]:
    singles, kinds = list(single_items(roster.rules).values()), gear_kinds(roster.rules)
    listed = sorted([*kinds[:1], *singles], key=lambda gear: (gear.slot != MOUNT, gear.slot))
    listed += kinds[1:]
    keys = _keys(tuple(gear.label for gear in [*singles, *kinds]))
    stock = {gear: stock_of(roster, gear) for gear in listed}
    options = [Option("0", "nothing", "", "")]
    for gear in listed:
        total, spare = stock[gear]
        # A kind that comes to no more than one item is left out, unless it is the first.
        parts = (one for one in singles if one.slot == gear.slot and one.items[0] in gear.items)
        same = any(stock[one][0] == total for one in parts)
        if total and (gear not in kinds[1:] or not same):
            count, about = f"{spare:,} of {total:,}", describe(gear, roster.rules)
            options.append(Option(keys[gear.label], gear.label, count, gear.label, about))
    return options


def _places(roster: Roster) -> list[Option]:
    stay, new = Option("0", "as they are", "", ""), Option("n", NEW_GROUP, "", NEW_GROUP)
    return [stay, new, *_groups(roster)]


def _weapons(rules: Rules) -> dict[str, Gear]:
    items = single_items(rules).items()
    return {name.replace("_", " "): gear for name, gear in items if gear.slot == WEAPON}


@lru_cache(maxsize=16)
def _keys(labels: tuple[str, ...]) -> dict[str, str]:
    """Gives each label a key that stays the same all campaign: its initial, if that is free."""
    keys = dict.fromkeys(labels, "")
    tries = [lambda label: label[0], lambda label: label[0].upper(), lambda label: label]
    for letters in (*tries, lambda _: string.ascii_letters):
        for label in labels:
            free = (k for k in letters(label) if k not in (*_COMMANDS, *keys.values()))
            keys[label] = keys[label] or next((k for k in free if k in string.ascii_letters), "")
    return keys
