"""Carries out assignments. The roster given is never changed, so a preview is the real thing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from command.base.errors import InputError
from command.campaign.army.roster import Roster
from command.campaign.assignment import request as r
from command.campaign.assignment.armoury import Rows
from command.campaign.assignment.choosing import choose, named
from command.campaign.assignment.equip import equip, equip_everyone
from command.campaign.assignment.giving import give, take
from command.campaign.assignment.grammar import read
from command.campaign.assignment.grouping import move, regroup, rename
from command.campaign.assignment.scanner import scan, split_sentences
from command.campaign.assignment.vocabulary import phrases

LONGEST_LINE = 1000  # characters
_EXAMPLE = "give the horses to the most skilled sword wielders as Riders"


@dataclass(frozen=True)
class Assigned:
    roster: Roster
    lines: tuple[str, ...]  # what happened
    rule: str  # the same sentences, worded to be used again: each new group is there by name


def assign(roster: Roster, text: str) -> Assigned:
    """One sentence or several. If any cannot be met, InputError says why and none is done."""
    if len(text) > LONGEST_LINE:
        raise InputError("that is too long", remedy=f"Keep to {LONGEST_LINE:,} characters.")
    sentences = [said for part in split_sentences(text) if (said := part.strip().strip(", "))]
    if not sentences:
        raise InputError("nothing is asked for", remedy=f"Try: {_EXAMPLE}.")
    lines, rules = list[str](), list[str]()
    for number, sentence in enumerate(sentences, 1):
        try:
            done = _carry_out(roster, sentence)
        except InputError as error:
            raise error.at(f"sentence {number}") if sentences[1:] else error from None
        roster = done.roster
        lines += done.lines
        rules.append(done.rule)
    return Assigned(roster, tuple(lines), "; ".join(rules))


def apply_standing(roster: Roster, sentences: Iterable[str]) -> tuple[Roster, list[str]]:
    """Each standing rule in turn, with a note of what it did. One that cannot be met is skipped."""
    notes = []
    for sentence in sentences:
        try:
            done = assign(roster, sentence)
        except InputError as error:
            notes.append(f'Not done, because {error.cause}: "{sentence}".')
        else:
            roster = done.roster
            notes.append(" ".join(done.lines))
    return roster, notes


def _carry_out(roster: Roster, sentence: str) -> Assigned:
    match read(sentence, roster):
        case r.Give(where=where) as request:
            after, takers, lines = give(roster, request)
            if where is not None:
                return _join(after, takers, where, lines, sentence)
        case r.Move(parties, where):
            rows = np.unique(np.concatenate([choose(roster, who) for who in parties]))
            return _join(roster, rows, where, [], sentence)
        case r.Take() as request:
            after, lines = take(roster, request)
        case r.Rename(group, name):
            after, lines = rename(roster, group, name), [f"{group} is now called {name}."]
        case r.Post(lieutenant, group):
            after, lines = roster.post(lieutenant, group), [f"{lieutenant} leads {group}."]
        case r.Equip(who) if replace(who, said="") == r.Who(""):
            after = equip_everyone(roster)
            lines = ["The best gear goes to the most skilled. Riders and archers join their like."]
        case r.Regroup():
            after, lines = regroup(roster), ["The army is in new groups, by what they carry."]
        case r.Equip(who):
            after = equip(roster, choose(roster, who))
            lines = [f"The best of their own and the spare gear goes to {named(who)}."]
    return Assigned(after, tuple(lines), sentence)


def _join(roster: Roster, rows: Rows, where: r.Where, lines: list[str], sentence: str) -> Assigned:
    after, name = move(roster, rows, where)
    verb = "join" if name in roster.groups else "form a new group,"
    if where.must_be_new:  # next time it will not be
        scanned = scan(sentence, phrases(roster))
        tail = ("NEW_GROUP", "NAME", "AS", "TO", "INTO")
        last = next(found for found in reversed(scanned.found) if found.terminal not in tail)
        verb_end = scanned.words[scanned.found[0].after - 1].end
        opening = "move" if scanned.found[0].terminal == "MAKE" else sentence[:verb_end]
        middle = sentence[verb_end : scanned.words[last.after - 1].end]
        sentence = f"{opening}{middle} as {spell(name)}"
    return Assigned(after, (*lines, f"{len(rows):,} people {verb} {name}."), sentence)


def spell(name: str) -> str:
    """A group's name as a sentence must have it: in quotes, if it could be taken for more."""
    plain = all(word.isalpha() and word.casefold() != "then" for word in name.split())
    return name if plain and "group" not in name.casefold() else f'"{name}"'
