"""The phrases of the assignment language: its own, and the names in a roster."""

from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from command.campaign.army.roster import ARMOUR, WEAPON, Roster
from command.campaign.assignment.gear import Gear, gear_kinds, single_items
from command.orders.names import fold
from command.rules.rules import Rules

FILLERS = ("the", "of", "new", "our", "my", ",")  # passed over wherever they mean nothing

# The first spelling of each is the one that completion offers.
_KEYWORDS = {
    "GIVE": "give|hand",
    "DIVIDE": "divide|share|split",
    "TAKE": "take",
    "MOVE": "move|send|put|merge",
    "MAKE": "make",
    "RENAME": "rename",
    "POST": "post",
    "EQUIP": "equip|arm",
    "REGROUP": "regroup everyone|regroup by gear",
    "TO": "to",
    "FROM": "from",
    "EQUALLY": "equally|evenly",
    "BETWEEN": "between|among",
    "AND": "and|,|, and",
    "IN": "in|of",
    "AS": "as|and make them|, and make them|and call them|, and call them",
    "INTO": "into|and move them to|and put them in",
    "NEW_GROUP": "a new group|new group|a group|a new group called|new group called|"
    "a group called|a new group named",
    "ALL": "all",
    "SPARE": "spare",
    "EVERYONE": "everyone|everybody|all|army|people",
    "MOUNTED": "mounted|mounted people",
    "ON_FOOT": "unmounted|those on foot|people on foot",
}
_SHARES = {
    "half|a half": Fraction(1, 2),
    "a third|third": Fraction(1, 3),
    "a quarter|quarter": Fraction(1, 4),
    "a tenth|tenth": Fraction(1, 10),
    "two thirds": Fraction(2, 3),
    "three quarters": Fraction(3, 4),
}
_RANKS = {"most skilled|best": "most", "least skilled|worst": "least"}


class Phrase(NamedTuple):
    terminal: str
    text: str
    value: Any = None
    offered: bool = True  # by completion

    @property
    def words(self) -> list[str]:
        return _words(self.text)


def phrases(roster: Roster) -> list[Phrase]:
    """Every phrase that a sentence may use. Of two that match as much, the earlier is meant."""
    groups = [Phrase("GROUP", name, name) for name in roster.groups]
    officers = [Phrase("LIEUTENANT", each.name, each.name) for each in roster.lieutenants]
    return [*groups, *officers, *_fixed(roster.rules)]


def wielders(gear: Gear, name: str) -> str:
    return f"{name.replace('_', ' ')} wielders" if any(gear.items) else "unarmed"


@lru_cache(maxsize=4096)
def _words(text: str) -> list[str]:
    return fold(text).split()


@lru_cache(maxsize=8)
def _fixed(rules: Rules) -> list[Phrase]:
    entries: list[tuple[str, str, Any]] = [(key, said, None) for key, said in _KEYWORDS.items()]
    entries += [("SHARE", said, share) for said, share in _SHARES.items()]
    entries += [("RANK", said, rank) for said, rank in _RANKS.items()]
    for name, gear in single_items(rules).items():
        word = name.replace("_", " ")
        worn = f"|{word} armour|{word} armor" * (gear.slot == ARMOUR)
        entries.append(("GEAR", f"{gear.label}|{word}{worn}", gear))
        if gear.slot == WEAPON:
            entries.append(("WIELDERS", f"{wielders(gear, name)}|those with {gear.label}", gear))
    for gear in gear_kinds(rules):
        entries.append(("GEAR", f"{gear.label}|{gear.label.replace('armour', 'armor')}", gear))
    entries.append(("WIELDERS", "unarmed", Gear("nothing", WEAPON, (0,))))
    entries += _troops(rules)
    return [
        Phrase(terminal, text, value, offered=index == 0)
        for terminal, spellings, value in entries
        for index, text in enumerate(spellings.split("|"))
        if text
    ]


def _troops(rules: Rules) -> list[tuple[str, str, Gear]]:
    """Phrases such as `archers` for the bow wielders. Completion does not offer them."""
    items = single_items(rules)
    return [
        ("WIELDERS", f"|{troop.plural}", items[troop.weapon])
        for troop in rules.troops.values()
        if troop.weapon in items and troop.mount == troop.tool == "none"
    ]
