"""Refuses orders that make no sense in any battle."""

from collections import Counter
from itertools import pairwise

from command.base.errors import InputError
from command.base.require import leaves
from command.orders.conditions import is_known
from command.orders.order import (
    ALL,
    HALF_TURN,
    HORNS,
    ME,
    Action,
    Advance,
    Blast,
    Charge,
    Face,
    Follow,
    GiveGround,
    Hold,
    Merge,
    Order,
    Plan,
    Reaction,
    Relieve,
    Split,
    Step,
    Transfer,
    Wait,
    Withdraw,
    cue_of,
    steps_of,
)

_HORN_CALLS = (
    Charge(),
    Hold(),
    Withdraw(),
    GiveGround(),
    *map(Blast, HORNS),
    *(Advance(direction=direction) for direction in range(8)),
)


LARGEST_NUMBER = 10_000_000
LONGEST_WAIT = 86_400  # seconds
MOST_STEPS = 12
MOST_REACTIONS = 6  # that one group has standing
MOST_TESTS = 12  # in one condition
_RANGES = {
    "direction": range(8),
    "facing": range(8),
    "metres": range(1, LARGEST_NUMBER + 1),
    "frontage": range(1, LARGEST_NUMBER + 1),
    "count": range(1, LARGEST_NUMBER + 1),
    "horn": range(1, HORNS[-1] + 1),
    "seconds": range(1, LONGEST_WAIT + 1),
    "limit": range(LARGEST_NUMBER + 1),
    "percent": range(1, 101),
    "degrees": range(-HALF_TURN, HALF_TURN + 1),
}


def check_values(action: Action) -> None:
    """For an action that has not come from a sentence, and so may hold any number."""
    for name, value in leaves(action):
        if name in _RANGES and value not in _RANGES[name]:
            raise InputError(f"{name} cannot be {value!r}")
    for wait in (cue_of(action), *steps_of(action)):
        if isinstance(wait, Wait):
            _check_wait(wait)
    _check_steps(action)


def _check_wait(wait: Wait) -> None:
    if [wait.seconds, wait.horn, wait.until or None].count(None) != 2:
        raise InputError("a wait is for a time, a horn or a condition", remedy="Give just one.")
    tests = [test for option in wait.until or () for test in option]
    if len(tests) > MOST_TESTS:
        raise InputError("the condition is too long", remedy=f"Keep to {MOST_TESTS} parts.")
    if not all(is_known(test.sense) for test in tests) or not all(wait.until or ()):
        raise InputError("the condition is not in the language")


def _check_steps(action: Action) -> None:
    steps = steps_of(action)
    if len(steps) > MOST_STEPS:
        cause = f"a plan has at most {MOST_STEPS} steps, and this has {len(steps)}"
        raise InputError(cause, remedy="A lieutenant can keep no more in his head. Shorten it.")
    if not steps or (steps[0] is not action and not all(isinstance(s, Step) for s in steps)):
        raise InputError("a plan is made of steps, and that is not one")
    for step in steps[isinstance(action, Plan) :] if steps[0] is not action else ():
        if isinstance(step, Split | Transfer):
            remedy = "Make that the first step, or an order of its own."
            raise InputError("men cannot be told to change groups later on", remedy=remedy)
    for step, after in pairwise(steps):
        if isinstance(step, Follow) and not isinstance(after, Wait):
            remedy = "Put a wait after it, such as 'then wait for horn 2'."
            raise InputError(
                "following has no end, so the next step would never come", remedy=remedy
            )


def check_order(order: Order) -> None:
    check_values(order.action)
    _check_who(order.who)
    if order.who == (ME,):
        _check_own(order)
    for step in steps_of(order.action):
        _check_regrouping(order.who, step)
        _check_friend(order.who, step)
    if isinstance(order.action, Blast) and order.via != "horn":
        raise InputError("only a horn can sound a blast", remedy=f"Leave out 'by {order.via}'.")
    if order.via == "horn" and not horn_can_say(order.action):
        raise InputError(
            "a horn has no call for that",
            remedy="Its calls are 'advance' with a compass direction, plain 'charge', 'hold', "
            "'withdraw' and 'give ground', and 'blast'. Shout the order, or send it by messenger.",
        )


def check_beforehand(order: Order) -> None:
    """For an order that a group is to know from the start."""
    if order.via != "shout" or not isinstance(order.action, Step | Plan | Reaction):
        remedy = "Give steps, or a 'when' or 'on horn', and leave out how it travels."
        raise InputError("that cannot be part of a plan", remedy=remedy)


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
    if not isinstance(action, Advance | Hold | Face | Blast | Follow):
        remedy = "He can move, hold, face, follow or sound the horn. Name a group, or 'all'."
        raise InputError("the commander cannot do that himself", remedy=remedy)
    if isinstance(action, Advance) and action.frontage is not None:
        raise InputError("one man has no frontage", remedy="Leave it out.")
    if order.via != "shout" and not isinstance(action, Blast):
        remedy = f"Leave out 'by {order.via}'."
        raise InputError("the commander needs no word sent to himself", remedy=remedy)


def _check_friend(who: tuple[str, ...], action: Action) -> None:
    if not isinstance(action, Relieve | Follow):
        return
    verb = "relieve" if isinstance(action, Relieve) else "support" if action.supports else "follow"
    if action.group == ALL or (who == (ALL,) and action.group != ME):
        remedy = f"Name the group that is to {verb}, and the other."
        raise InputError(f"the whole army cannot {verb} a part of itself", remedy=remedy)
    if action.group in who:
        raise InputError(f"'{action.group}' cannot {verb} itself", remedy="Name another group.")


def _check_regrouping(who: tuple[str, ...], action: Action) -> None:
    several = len(who) > 1 or who == (ALL,)
    if isinstance(action, Merge) and not several:
        remedy = "Name them with commas, as in 'spears, guard: merge as centre'."
        raise InputError("a merge needs two groups or more", remedy=remedy)
    if isinstance(action, Split | Transfer) and several:
        raise InputError("men can be taken from only one group at a time", remedy="Name one group.")
    if isinstance(action, Split) and action.name in who:
        remedy = "Give the new group another name."
        raise InputError(f"'{action.name}' is the group being split", remedy=remedy)
    if isinstance(action, Transfer) and action.to in who:
        raise InputError(f"'{action.to}' cannot send men to itself", remedy="Name another group.")
