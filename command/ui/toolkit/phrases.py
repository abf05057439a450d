"""How times, counts and names are put into words."""

import time

from command.base.errors import InputError
from command.base.words import capital, clock
from command.knowledge.view import GroupReport, Sighting, View
from command.orders.titles import with_titles
from command.rules.units import TICKS_PER_SECOND


def date(timestamp: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(timestamp))


def tick_clock(tick: float) -> str:
    return clock(tick / TICKS_PER_SECOND)


def conditions(view: View) -> str:
    return f"{capital(view.weather)}. At most {clock(view.duration)}."


def worded(view: View, text: str) -> str:
    """A text for the screen, with the name of each group in it as a person would write it."""
    known: tuple[GroupReport | Sighting, ...] = (*view.groups, *view.enemies, *view.routed)
    return with_titles(text, tuple(each.name for each in known))


def span(seconds: float) -> str:
    return f"{round(seconds)} s" if seconds < 100 else f"{round(seconds / 60)} min"


def ago(seconds: float) -> str:
    return "now" if is_fresh(seconds) else f"{span(seconds)} ago"


def is_fresh(age: float) -> bool:
    return age < 3


def headcount(count: int, exact: bool = True) -> str:
    return f"{count:,}" if exact else f"~{round(count, 2 - len(str(count))):,}"


def group_key(index: int) -> str:
    """The digit that selects a group. Those beyond the ninth are reached with Tab."""
    return str(index + 1) if index < 9 else "·"


def error_text(error: InputError) -> str:
    return capital(f"{error.cause}. {error.remedy}".strip())
