"""Reads one sentence into a Request."""

from fractions import Fraction
from typing import Any

from lark import Token, Transformer
from lark.exceptions import VisitError

from command.base.errors import InputError
from command.campaign.army.roster import Roster
from command.campaign.assignment import request as r
from command.campaign.assignment.gear import ask_for_gear
from command.campaign.assignment.scanner import Found, Scan, check_whole, parser, scan
from command.campaign.assignment.vocabulary import phrases


def read(text: str, roster: Roster) -> r.Request:
    known = phrases(roster)
    scanned = scan(text, known)
    check_whole(scanned, text, known)
    state = parser().parse_interactive()
    for index, found in enumerate(scanned.found):
        state.feed_token(Token(found.terminal, str(index)))
    try:
        return _Reader(text, scanned, roster).transform(state.feed_eof())
    except VisitError as error:
        raise error.orig_exc from None


class _Reader(Transformer[Token, r.Request]):
    def __init__(self, text: str, scanned: Scan, roster: Roster) -> None:
        super().__init__()
        self._text, self._scanned, self._rules = text, scanned, roster.rules

    def __default_token__(self, token: Token) -> Found:
        return self._scanned.found[int(token)]

    def give(self, parts: list[Any]) -> r.Give:
        return r.Give(*_phrases(parts))

    def take(self, parts: list[Any]) -> r.Take:
        return r.Take(*_phrases(parts))

    def move(self, parts: list[Any]) -> r.Move:
        return r.Move(*_phrases(parts))

    def regroup(self, parts: list[Any]) -> r.Regroup:
        return r.Regroup()

    def equip(self, parts: list[Any]) -> r.Equip:
        return r.Equip(parts[1])

    def rename(self, parts: list[Found]) -> r.Rename:
        return r.Rename(parts[1].value, parts[3].value)

    def post(self, parts: list[Found]) -> r.Post:
        return r.Post(parts[1].value, parts[3].value)

    def goods(self, parts: list[Found]) -> r.Goods:
        said = {part.terminal: part.value for part in parts}
        gear = said.get("GEAR") or ask_for_gear(said["QUERY"], self._rules)
        return r.Goods(gear, _amount(said), "SPARE" in said)

    def parties(self, parts: list[Any]) -> tuple[r.Who, ...]:
        return tuple(_phrases(parts))

    def who(self, parts: list[Found]) -> r.Who:
        said, words = {part.terminal: part.value for part in parts}, self._scanned.words
        text = self._text[words[parts[0].first].start : words[parts[-1].after - 1].end]
        return r.Who(
            said=said["GROUP"] if list(said) == ["GROUP"] else " ".join(text.split()),
            group=said.get("GROUP"),
            wielding=said.get("WIELDERS"),
            mounted=True if "MOUNTED" in said else False if "ON_FOOT" in said else None,
            rank=said.get("RANK"),
            amount=_amount(said),
        )

    def where(self, parts: list[Any]) -> r.Where:
        return parts[1]

    def named(self, parts: list[Found]) -> r.Where:
        return r.Where(parts[0].value)

    existing = named

    def new(self, parts: list[Found]) -> r.Where:
        return r.Where(parts[1].value if parts[1:] else None, must_be_new=True)


def _phrases(parts: list[Any]) -> list[Any]:
    """Without the words that join them."""
    return [part for part in parts if not isinstance(part, Found)]


def _amount(said: dict[str, Any]) -> r.Amount:
    amount = said.get("NUMBER", said.get("SHARE"))
    if amount == 0:
        raise InputError("that is none at all", remedy="Give a number above 0.")
    if isinstance(amount, Fraction) and amount > 1:
        raise InputError("a share cannot be over 100%", remedy="Give a smaller one.")
    return amount
