"""What may be typed next."""

import re
from contextlib import suppress

from command.base.errors import InputError
from command.campaign.army.roster import WEAPON, Roster
from command.campaign.assignment.armoury import stock_of
from command.campaign.assignment.scanner import END, scan, split_sentences
from command.campaign.assignment.sentences import LONGEST_LINE, assign
from command.campaign.assignment.vocabulary import FILLERS, Phrase, phrases
from command.orders.names import fold


def complete(text: str, roster: Roster) -> list[str]:
    """What may replace the word being typed: the rest of each phrase that it could be part of."""
    if len(text) > LONGEST_LINE:
        return []
    last = split_sentences(text)[-1]
    with suppress(InputError):  # earlier sentences may have made groups
        roster = assign(roster, text[: len(text) - len(last)]).roster
    settled = last.removesuffix(re.split(r"[\s,]", last)[-1])
    begun, known = fold(last[len(settled) :]), phrases(roster)
    scanned = scan(settled, known)
    known = sorted((each for each in known if _is_worth_offering(each, roster)), key=_precedence)
    words = [word.text for word in scanned.words]
    # A phrase may have begun at any token, at a word not yet understood, or at this one.
    starts = [(found.first, index) for index, found in enumerate(scanned.found)]
    unread = scanned.found[-1].after if scanned.found else 0
    starts += [(first, len(scanned.found)) for first in range(unread, scanned.reached + 1)]
    offers = []
    for first, tokens in starts:
        typed, allowed = words[first:], scanned.allowed(tokens)
        for phrase in known:
            if phrase.terminal in allowed:
                rest = phrase.text.split()[len(typed) :]
                if phrase.words[: len(typed)] == typed and rest and fold(rest[0]).startswith(begun):
                    offers.append(" ".join(rest))
    if scanned.reached == len(words) and END in scanned.allowed() and "then".startswith(begun):
        offers.append("then")
    if begun in FILLERS:  # it is whole as it stands
        offers.insert(0, begun)
    return list(dict.fromkeys(offers))


def _is_worth_offering(phrase: Phrase, roster: Roster) -> bool:
    """Gear and wielders are offered only if the army has some."""
    if phrase.offered and phrase.terminal == "GEAR":
        return stock_of(roster, phrase.value)[0] > 0
    if phrase.offered and phrase.terminal == "WIELDERS":
        return bool((roster.people["item"][:, WEAPON] == phrase.value.items[0]).any())
    return phrase.offered


def _precedence(phrase: Phrase) -> int:
    return {"GEAR": 0, "RANK": 0, "GROUP": 1, "WIELDERS": 1, "SHARE": 3}.get(phrase.terminal, 2)
