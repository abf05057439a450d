"""Refuses orders that make no sense in any battle."""

from collections import Counter

from command.base.errors import InputError
from command.base.require import leaves
from command.orders.order import (
    ALL,
    HALF_TURN,
    ME,
    Action,
    Advance,
    Blast,
    Charge,
    Face,
    GiveGround,
    Hold,
    Merge,
    OnHorn,
    Order,
    Relieve,
    Split,
    Transfer,
    Withdraw,
)

_HORN_CALLS = (
    Charge(),
    Hold(),
    Withdraw(),
    GiveGround(),
    Blast(),
    *(Advance(direction=direction) for direction in range(8)),
)


LARGEST_NUMBER = 10_000_000
_RANGES = {
    "direction": range(8),
    "facing": range(8),
    "metres": range(1, LARGEST_NUMBER + 1),
    "frontage": range(1, LARGEST_NUMBER + 1),
    "count": range(1, LARGEST_NUMBER + 1),
    "percent": range(1, 101),
    "degrees": range(-HALF_TURN, HALF_TURN + 1),
}


def check_values(action: Action) -> None:
    """For an action that has not come from a sentence, and so may hold any number."""
    for name, value in leaves(action):
        if name in _RANGES and value not in _RANGES[name]:
            raise InputError(f"{name} cannot be {value!r}")


def check_order(order: Order) -> None:
    check_values(order.action)
    _check_who(order.who)
    if order.who == (ME,):
        _check_own(order)
    _check_regrouping(order)
    _check_relief(order)
    if isinstance(order.action, Blast) and order.via != "horn":
        raise InputError("only a horn can sound a blast", remedy=f"Leave out 'by {order.via}'.")
    if order.via == "horn" and not horn_can_say(order.action):
        raise InputError(
            "a horn has no call for that",
            remedy="Its calls are 'advance' with a compass direction, plain 'charge', 'hold', "
            "'withdraw' and 'give ground', and 'blast'. Shout the order, or send it by messenger.",
        )


def horn_can_say(action: Action) -> bool:
    return action in _HORN_CALLS


def _check_who(who: tuple[str, ...]) -> None:
    for name, times in Counter(who).items():
        if times > 1:
            raise InputError(f"'{name}' is named twice", remedy="Name each group once.")
        if name in (ALL, ME) and len(who) > 1:
            raise InputError(f"'{name}' cannot be in a list", remedy="Give it an order of its own.")


def _check_own(order: Order) -> None:
    action = order.action
    if not isinstance(action, Advance | Hold | Face | Blast):
        remedy = "He can move, hold, face and sound the horn. Name a group, or 'all'."
        raise InputError("the commander cannot do that himself", remedy=remedy)
    if isinstance(action, Advance) and action.frontage is not None:
        raise InputError("one man has no frontage", remedy="Leave it out.")
    if order.via != "shout" and not isinstance(action, Blast):
        remedy = f"Leave out 'by {order.via}'."
        raise InputError("the commander needs no word sent to himself", remedy=remedy)


def _check_relief(order: Order) -> None:
    action = order.action.then if isinstance(order.action, OnHorn) else order.action
    if not isinstance(action, Relieve):
        return
    if order.who == (ALL,):
        remedy = f"Name the group that is to relieve '{action.group}'."
        raise InputError("the whole army cannot relieve a part of itself", remedy=remedy)
    if action.group in order.who:
        raise InputError(f"'{action.group}' cannot relieve itself", remedy="Name another group.")


def _check_regrouping(order: Order) -> None:
    action, several = order.action, len(order.who) > 1 or order.who == (ALL,)
    if isinstance(action, Merge) and not several:
        remedy = "Name them with commas, as in 'spears, guard: merge as centre'."
        raise InputError("a merge needs two groups or more", remedy=remedy)
    if isinstance(action, Split | Transfer) and several:
        raise InputError("men can be taken from only one group at a time", remedy="Name one group.")
    if isinstance(action, Split) and action.name in order.who:
        remedy = "Give the new group another name."
        raise InputError(f"'{action.name}' is the group being split", remedy=remedy)
    if isinstance(action, Transfer) and action.to in order.who:
        raise InputError(f"'{action.to}' cannot send men to itself", remedy="Name another group.")
