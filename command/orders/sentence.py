"""Writes a typed order as the sentence that `parse_order` reads back."""

import re
from typing import assert_never

from command.base import compass
from command.base.compass import Point
from command.base.words import capital
from command.orders import order as orders
from command.orders.order import ME, Action, Order

# Names that would be read as part of the sentence round them go in quotes.
_MISLEADING_NAME = re.compile(r"(?:^| )by(?!\w)", re.I)
_MISLEADING_TROOPS = re.compile(
    r"^(?:-?\d|%|(?:per\s*cent|half|men|of|the|towards?)\b)|\b(?:as|into|to)\b", re.I
)


def sentence(order: Order) -> str:
    words = action_words(order.action)
    if order.who == (ME,):
        words = re.sub("^advance", "move", words)
    if order.via != "shout" and not isinstance(order.action, orders.Blast):
        words += f" by {order.via}"
    return f"{', '.join(order.who)}: {words}"


def shouted_words(action: Action) -> str:
    """The few words that are heard of it, such as "Advance!"."""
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
            return "sound horn"
        case orders.OnHorn():
            return f"on horn {action_words(action.then)}"
    assert_never(action)


def _advance(action: orders.Advance) -> str:
    words = "run" if action.run else "advance"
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
