"""Writes a typed order as the sentence that `parse_order` reads back."""

import re
from typing import assert_never

from command.base import compass
from command.base.compass import Point
from command.base.words import capital
from command.orders import order as orders
from command.orders.conditions import (
    ANY_DISTANCE,
    INTENTS,
    KINDS,
    Condition,
    GroupIs,
    Measure,
    Nearby,
    Test,
)
from command.orders.order import ME, Action, Order

# Names that would be read as part of the sentence round them go in quotes.
_QUOTE = r"^['`“‘„«‹「]"
_MISLEADING_WHO = re.compile(rf"{_QUOTE}|^every(?:one|body)$", re.I)
_MISLEADING_NAME = re.compile(
    rf"{_QUOTE}|(?:^|[ ;])(?:by|then|when|if|on)(?!\w)|^(?:them|the|at|will)\b", re.I
)
_MISLEADING_SUBJECT = re.compile(
    rf"{_QUOTE}|(?:^| )(?:is|are|and|or|then)(?!\w)|^(?:we|the|enem\w+)\b|^-?\d", re.I
)
_MISLEADING_TROOPS = re.compile(
    rf"{_QUOTE}|^(?:-?\d|%|(?:per\s*cent|half|men|of|the|towards?)\b)|\b(?:as|into|to)\b", re.I
)


def sentence(order: Order) -> str:
    words = action_words(order.action)
    if order.who == (ME,):
        words = re.sub("^advance", "move", words)
    if order.via != "shout" and not isinstance(order.action, orders.Blast):
        words += f" by {order.via}"
    return f"{', '.join(_name(name, _MISLEADING_WHO) for name in order.who)}: {words}"


def shouted_words(action: Action) -> str:
    """The few words that are heard of it, such as "Advance!"."""
    if isinstance(action, orders.Blast):
        return f"{capital(_horn(action.horn))}!"
    if orders.is_long(action):
        return "Hear the plan!"
    return f"{capital(action_words(action).split(' to ')[0])}!"


def action_words(action: Action) -> str:
    """The part of a sentence after the colon."""
    match action:
        case orders.Advance():
            return _advance(action)
        case orders.Hold():
            return "hold"
        case orders.Charge():
            return "charge" + _course(action.to, action.direction)
        case orders.Attack():
            return f"attack enemy {_name(action.enemy)}"
        case orders.Face():
            return f"face {compass.NAMES[action.direction]}"
        case orders.Form():
            return f"form {action.formation}"
        case orders.Withdraw():
            return "withdraw" + _course(action.to, action.direction, action.metres)
        case orders.GiveGround():
            return "give ground"
        case orders.Wheel():
            return _wheel(action.degrees)
        case orders.Relieve():
            return f"relieve {_name(action.group)}"
        case orders.Skirmish():
            return "skirmish"
        case orders.Rally():
            return "rally"
        case orders.Shoot():
            return "fire at will" if action.at_will else "hold fire"
        case orders.Report():
            return "report"
        case orders.Split():
            return f"split {_portion(action.portion)} as {_name(action.name)}"
        case orders.Transfer():
            return f"send {_portion(action.portion)} to {_name(action.to)}"
        case orders.Merge():
            return f"merge as {_name(action.name)}"
        case orders.ActAs():
            return f"act as {_name(action.behaviour)}"
        case orders.Blast():
            return f"sound {_horn(action.horn)}"
        case orders.Follow():
            return f"{'support' if action.supports else 'follow'} {_name(action.group)}"
        case orders.Wait():
            return _wait(action)
        case orders.Plan():
            return " then ".join(map(action_words, action.steps))
        case orders.OnHorn():
            return f"on {_horn(action.horn)} {action_words(action.then)}"
        case orders.When():
            return f"when {condition_words(action.condition)} then {action_words(action.then)}"
        case orders.Cancel():
            return "cancel plan"
    assert_never(action)


def waiting_words(wait: orders.Wait) -> str:
    """Such as "waiting for horn 2"."""
    if wait.until:
        return f"waiting until {condition_words(wait.until)}"
    return f"waiting for horn {wait.horn}" if wait.horn else f"waiting {wait.seconds} s"


def condition_words(condition: Condition) -> str:
    return " or ".join(" and ".join(map(_test, option)) for option in condition)


def _test(test: Test) -> str:
    sense, no = test.sense, "" if test.wanted else "not "
    match sense:
        case Measure():
            return f"{sense.word} {'above' if sense.above else 'below'} {sense.limit}"
        case Nearby():
            kinds = [word for word in sense.qualities if word in KINDS]
            before = [word for word in sense.qualities if word not in KINDS]
            where = "in sight" if sense.metres == ANY_DISTANCE else f"within {sense.metres} m"
            words = [*before, "friends" if sense.friend else "enemy", *kinds, where]
            return " ".join(words if test.wanted else ["no", *words])
        case GroupIs():
            who = (
                f"enemy {sense.name}".strip()
                if sense.enemy
                else _name(sense.name, _MISLEADING_SUBJECT)
            )
            return f"{who} is {no}{sense.word}"
    return f"{no}told to {sense.word}" if sense.word in INTENTS else f"we are {no}{sense.word}"


def _horn(number: int) -> str:
    return "horn" if number == 1 else f"horn {number}"


def _wait(wait: orders.Wait) -> str:
    if wait.until:
        return f"wait until {condition_words(wait.until)}"
    return f"wait for {_horn(wait.horn)}" if wait.horn else f"wait {wait.seconds}"


def _advance(action: orders.Advance) -> str:
    words = "run" if action.run else "advance"
    words += " in line" * action.in_line
    words += _course(action.to, action.direction, action.metres)
    if action.facing is not None:
        words += f" facing {compass.NAMES[action.facing]}"
    if action.frontage is not None:
        words += f" frontage {action.frontage}"
    return words


def _wheel(degrees: int) -> str:
    words = "wheel right" if degrees > 0 else "wheel left"
    return words if abs(degrees) == orders.QUARTER_TURN else f"{words} {abs(degrees)}"


def _course(to: Point | None, direction: int | None, metres: int | None = None) -> str:
    if to is not None:
        return f" to {to[0]},{to[1]}"
    words = "" if direction is None else f" {compass.NAMES[direction]}"
    return words if metres is None else f"{words} {metres}"


def _portion(portion: orders.Portion) -> str:
    words = []
    if portion.count is not None:
        words.append(str(portion.count))
    elif portion.percent is not None:
        words.append(f"{portion.percent}%")
    if portion.troops is not None:
        words.append(_name(portion.troops, _MISLEADING_TROOPS))
    return " ".join(words)


def _name(name: str, misleading: re.Pattern[str] = _MISLEADING_NAME) -> str:
    return f'"{name}"' if misleading.search(name) else name
