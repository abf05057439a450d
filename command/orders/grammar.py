"""Reads `WHO: VERB [by horn | by messenger]` into a typed order."""

import re
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from lark import Token, Transformer, v_args
from lark.exceptions import VisitError

from command.base import compass
from command.base.errors import InputError
from command.orders import order as orders
from command.orders.checks import LARGEST_NUMBER, LONGEST_WAIT, check_order
from command.orders.conditions import GroupIs, Test, read_condition, words_of
from command.orders.name_tokens import EVERY_NAME
from command.orders.names import check_group_name, check_name, find_direction, fold
from command.orders.order import FORMATIONS, Order
from command.orders.scanner import END, Scan, keywords
from command.orders.sentence import sentence

GRAMMAR = 2  # its edition. The first had no plans
LONGEST_SENTENCE = 16_000  # room to list every group of a side by name

Fields = dict[str, Any]

_EXAMPLE = "Write WHO: VERB, as in 'all: advance east'."
_DESCRIPTIONS = {
    "GROUP": "a group's name",
    "FRIEND": "a group's name",
    "LEADER": "a group's name, or 'me'",
    "SUBJECT": "a group's name and 'is'",
    "SECONDS": "a number of seconds",
    "SIGNAL": "a horn's number",
    "ENEMY_NAME": "an enemy's name",
    "NEW_NAME": "a name for the new group",
    "BEHAVIOUR": "a behaviour's name",
    "TROOPS": "a kind of troops",
    "PLACE": "a place such as 300,192",
    "DIRECTION": "a direction such as north",
    "FORMATION": f"a formation ({', '.join(FORMATIONS)})",
    "METRES": "a number of metres",
    "DEGREES": "a number of degrees",
    "COUNT": "a number of men",
    "PERCENT": "a share such as 30%",
    END: "nothing more",
}
_SPELLINGS = {"DIRECTION": compass.NAMES, "FORMATION": FORMATIONS}


@lru_cache(maxsize=1024)
def parse_order(text: str, known: frozenset[str] = frozenset()) -> Order:
    """The order that a sentence gives. An InputError's place is the column at fault.

    `known` holds folded names, each of which beats any keyword that it holds.
    """
    if len(text) > LONGEST_SENTENCE:
        remedy = f"Keep to {LONGEST_SENTENCE:,} characters."
        raise InputError("the order is too long", remedy=remedy)
    if ":" not in text:
        raise InputError("the order has no colon to say who it is for", "column 1", _EXAMPLE)
    scan = Scan(re.sub(r"\s", " ", text), known)
    if not scan.finished or END not in scan.expected():
        raise _syntax_error(scan)
    try:
        order: Order = _Builder().transform(scan.parser.feed_eof())
    except VisitError as error:
        raise error.orig_exc from None
    check_order(order)
    return order


def restated(stored: str) -> str:
    """A sentence from before there were plans, with quotes added if it would now read otherwise."""
    try:
        meant = parse_order(stored, EVERY_NAME)
    except InputError:
        return stored
    with suppress(InputError):
        if parse_order(stored) == meant:
            return stored
    return sentence(meant)


def _syntax_error(scan: Scan) -> InputError:
    expected = scan.expected()
    fixed = [word for word, kind in keywords().items() if kind in expected]
    described = [text for kind, text in _DESCRIPTIONS.items() if kind in expected]
    *others, last = [f"'{word}'" for word in sorted(fixed)] + described
    remedy = f"Expected {', '.join(others)} or {last}." if others else f"Expected {last}."
    place = f"column {scan.position + 1}"
    if scan.finished:
        return InputError("the order ends too soon", place, remedy)
    word = scan.text[scan.position :].split()[0][:40]
    spellings = fixed + [name for kind in expected for name in _SPELLINGS.get(kind, ())]
    if nearest := get_close_matches(word.lower(), spellings, n=1, cutoff=0.7):
        remedy = f"Did you mean '{nearest[0]}'?"
    return InputError(f"'{word}' makes no sense here", place, remedy)


def _column(token: Token) -> str:
    return f"column {(token.start_pos or 0) + 1}"


def _numbers(token: Token, text: str) -> list[float]:
    numbers = [float(digits) for digits in re.findall(r"-?\d+(?:\.\d+)?", text)]
    if any(abs(number) > LARGEST_NUMBER for number in numbers):
        remedy = f"Keep to {LARGEST_NUMBER:,}."
        raise InputError("that number is too large", _column(token), remedy)
    return numbers


def _amount(token: Token, most: int = LARGEST_NUMBER) -> int:
    (number,) = _numbers(token, token.replace(",", ""))
    number = round(number) if token.type == "METRES" else number
    if number != int(number) or not 1 <= number <= most:
        remedy = f"Give a whole number from 1 to {most:,}."
        raise InputError(f"'{token}' is out of range", _column(token), remedy)
    return int(number)


def _name(token: Token) -> str:
    name = fold(token)
    try:
        (check_group_name if token.type in ("NEW_NAME", "FRIEND") else check_name)(name)
    except InputError as error:
        raise error.at(_column(token)) from None
    return name


def _joined(*parts: Fields) -> Fields:
    return {key: value for part in parts for key, value in part.items()}


def _by_way_of(leg: Any, last: Any, fields: Fields) -> list[Any]:
    """A step like `leg` to each waypoint in `fields`, and then `last` with the rest of them."""
    waypoints = fields.pop("via", [])
    if waypoints and "to" not in fields and not isinstance(last, orders.Charge):
        fields["to"] = waypoints.pop()
    return [*(replace(leg, to=place) for place in waypoints), replace(last, **fields)]


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """One method for each rule of orders.lark. Parts of an action come up as its fields."""

    def start(self, who: tuple[str, ...], action: Any, via: Any = None) -> Order:
        return Order(who, action, via or ("horn" if isinstance(action, orders.Blast) else "shout"))

    def who(self, *names: Token) -> tuple[str, ...]:
        return tuple(map(_name, names))

    def via(self, word: Token) -> str:
        return str(word)

    def plan(self, *stages: tuple[orders.Wait | None, list[Any]]) -> orders.Action:
        """A cue on the first stage makes a reaction of it all. On a later one, it is a wait."""
        (cue, steps), *rest = stages
        steps += [step for wait, more in rest for step in (wait, *more) if step]
        whole = steps[0] if len(steps) == 1 else orders.Plan(tuple(steps))
        if cue is None:
            return whole
        return orders.When(cue.until, whole) if cue.until else orders.OnHorn(whole, cue.horn or 1)

    def stage(self, *parts: Any) -> tuple[orders.Wait | None, list[Any]]:
        cue = next((orders.Wait(**part) for part in parts if isinstance(part, dict)), None)
        step = next(part for part in parts if not isinstance(part, dict))
        return cue, step if isinstance(step, list) else [step]

    def cue(self, fields: Fields) -> Fields:
        return fields

    def signal(self, _: Token, number: Token | None = None) -> Fields:
        return {"horn": _amount(number, most=orders.HORNS[-1]) if number else 1}

    def until(self, options: Any) -> Fields:
        return {"until": read_condition(options.children)}

    def group_is(self, name: Token, negation: Any, state: Any) -> Test:
        enemy = name.type == "ENEMY_SUBJECT"
        subject = fold(name).partition(" ")[2] if enemy else _name(name)
        return Test(GroupIs(subject, words_of(state), enemy), negation is None)

    def seconds(self, time: Token) -> Fields:
        seconds = round(_numbers(time, time)[0] * (60 if "m" in time.lower() else 1))
        return {"seconds": _amount(time.update(value=str(seconds)), most=LONGEST_WAIT)}

    def wait(self, fields: Fields) -> orders.Wait:
        return orders.Wait(**fields)

    def cancel(self) -> orders.Cancel:
        return orders.Cancel()

    def advance(self, verb: Token, *parts: Fields) -> list[Any]:
        fields = _joined(*parts)
        march = orders.Advance(run=verb.type == "RUN", in_line=fields.get("in_line", False))
        return _by_way_of(march, march, fields)

    def in_line(self) -> Fields:
        return {"in_line": True}

    def route(self, *parts: Fields) -> Fields:
        return _joined(*parts)

    def waypoints(self, *places: Fields) -> Fields:
        return {"via": [place["to"] for place in places]}

    def follow(self, name: Token) -> orders.Follow:
        return orders.Follow(_name(name))

    def support(self, name: Token) -> orders.Follow:
        return orders.Follow(_name(name), supports=True)

    def hold(self) -> orders.Hold:
        return orders.Hold()

    def charge(self, *parts: Fields) -> list[Any]:
        return _by_way_of(orders.Advance(), orders.Charge(), _joined(*parts))

    def attack(self, enemy: Token) -> orders.Attack:
        return orders.Attack(_name(enemy))

    def face(self, direction: Fields) -> orders.Face:
        return orders.Face(**direction)

    def form(self, words: Token) -> orders.Form:
        formation: Any = fold(words).split()[-1].replace("square", "box")
        return orders.Form(formation)

    def withdraw(self, *parts: Fields) -> list[Any]:
        return _by_way_of(orders.Withdraw(), orders.Withdraw(), _joined(*parts))

    def give_ground(self) -> orders.GiveGround:
        return orders.GiveGround()

    def wheel(self, hand: Token, degrees: Token | None = None) -> orders.Wheel:
        turn = _amount(degrees, most=orders.HALF_TURN) if degrees else orders.QUARTER_TURN
        return orders.Wheel(turn if hand.type == "RIGHT" else -turn)

    def relieve(self, name: Token) -> orders.Relieve:
        return orders.Relieve(_name(name))

    def skirmish(self) -> orders.Skirmish:
        return orders.Skirmish()

    def rally(self) -> orders.Rally:
        return orders.Rally()

    def hold_fire(self) -> orders.Shoot:
        return orders.Shoot(at_will=False)

    def fire(self) -> orders.Shoot:
        return orders.Shoot(at_will=True)

    def report(self) -> orders.Report:
        return orders.Report()

    def split(self, portion: orders.Portion, name: Token) -> orders.Split:
        return orders.Split(portion, _name(name))

    def transfer(self, portion: orders.Portion, name: Token) -> orders.Transfer:
        return orders.Transfer(portion, _name(name))

    def merge(self, name: Token) -> orders.Merge:
        return orders.Merge(_name(name))

    def act_as(self, behaviour: Token) -> orders.ActAs:
        return orders.ActAs(_name(behaviour))

    def blast(self, signal: Fields) -> orders.Blast:
        return orders.Blast(**signal)

    def numbered_blast(self, number: Token | None = None) -> orders.Blast:
        return orders.Blast(**self.signal(Token("HORN", "horn"), number))

    def course(self, *parts: Fields) -> Fields:
        return _joined(*parts)

    def arrival(self, *parts: Fields) -> Fields:
        return _joined(*parts)

    def facing(self, word: Token) -> Fields:
        return {"facing": find_direction(word)}

    def frontage(self, metres: Token) -> Fields:
        return {"frontage": _amount(metres)}

    def place(self, point: Token) -> Fields:
        return {"to": tuple(map(round, _numbers(point, point)))}

    def direction(self, word: Token) -> Fields:
        return {"direction": find_direction(word)}

    def distance(self, metres: Token) -> Fields:
        return {"metres": _amount(metres)}

    def portion(self, *parts: Any) -> orders.Portion:
        fields = [{"troops": _name(part)} if isinstance(part, Token) else part for part in parts]
        return orders.Portion(**_joined(*fields))

    def count(self, number: Token) -> Fields:
        return {"count": _amount(number)}

    def percent(self, number: Token) -> Fields:
        return {"percent": _amount(number, most=100)}

    def half(self) -> Fields:
        return {"percent": 50}
