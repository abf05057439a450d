"""What the commander has heard: all of it, and the few lines that tell the story so far."""

from collections.abc import Sequence
from dataclasses import replace

from tcod.console import Console

from command.base.words import capital, clock
from command.knowledge.view import Event, View
from command.orders.names import fold
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import worded
from command.ui.toolkit.text import Hotspots, Rect, heading, put, wrap

_OLD_NEWS_SECONDS = 30
_JUST_NOW_SECONDS = 4  # for which the latest line is shown, however slight
_TOGETHER_SECONDS = 10  # within which the same news of several groups is one line
_HALF_LIFE_SECONDS = 25
_CONSIDERED = 40
_WEIGHTS = {"rout": 12, "danger": 10, "contact": 6, "report": 6, "note": 7, "rumour": 10}
_WEIGHTS |= {"sighting": 8, "horn": 5, "order": 1, "answer": 1}
_HEARSAY = 0.3  # of its weight, for a line that is not about any one group


def log_lines(view: View, events: Sequence[Event], width: int) -> list[tuple[Event, str, str]]:
    """Each row's event, its time if the row is the event's first, and its words."""
    return [
        (event, "" if number else clock(event.time), words)
        for event in sorted(events, key=lambda event: event.time)
        for number, words in enumerate(wrap(_words(view, event), width - 6))
    ]


def _words(view: View, event: Event) -> str:
    return capital(worded(view, event.text)) + f" ×{event.repeats}" * (event.repeats > 1)


def story(view: View, most: int) -> list[Event]:
    """The weightiest recent news, in order, with only the latest of each group."""
    names = {fold(group.name) for group in view.groups}
    weighed: list[tuple[float, Event]] = []
    told: set[str] = set()
    for event in sorted(view.events[-_CONSIDERED:], key=lambda event: event.time)[::-1]:
        subject, _, news = event.text.partition(": ")
        own = fold(subject) in names and event.kind != "order"
        direct = own or event.kind == "danger" or subject.startswith("Enemy ")
        if direct and news and event.kind != "answer":
            if subject in told:
                continue
            told.add(subject)
        if own and _joins(weighed, event, subject, news):
            continue
        age = view.time - event.time
        weight = (
            _WEIGHTS[event.kind] * (1 if direct else _HEARSAY) / 2 ** (age / _HALF_LIFE_SECONDS)
        )
        weighed.append((1e9 if not weighed and age < _JUST_NOW_SECONDS else weight, event))
    kept = sorted(range(len(weighed)), key=lambda index: -weighed[index][0])[:most]
    return [weighed[index][1] for index in sorted(kept, reverse=True)]


def _joins(lines: list[tuple[float, Event]], event: Event, subject: str, news: str) -> bool:
    """Adds a group to a later line that says the same of others, if there is one."""
    for index, (weight, later) in enumerate(lines):
        alike = later.kind == event.kind and later.text.endswith(f": {news}")
        if alike and later.time - event.time <= _TOGETHER_SECONDS:
            lines[index] = weight * 1.2, replace(later, text=f"{subject}, {later.text}", repeats=1)
            return True
    return False


class _Told:
    """The rows on screen change at most once a second, unless there is news."""

    key: object = None
    lines: list[tuple[Event, str, str]] = []


def _story_lines(view: View, area: Rect) -> list[tuple[Event, str, str]]:
    key = int(view.time), view.events, area
    if _Told.key != key:
        for most in range(area.height, 0, -1):
            _Told.key, _Told.lines = key, log_lines(view, story(view, most), area.width - 2)
            if len(_Told.lines) <= area.height:
                break
    return _Told.lines[: area.height]


def draw_log(console: Console, area: Rect, view: View, spots: Hotspots) -> None:
    if area.height > 3:
        heading(console, area, area.y, "The story so far")
        spots.add(area._replace(height=1), "b")
        area = Rect(area.x, area.y + 1, area.width, area.height - 1)
    lines = _story_lines(view, area)
    for y, (event, time, words) in enumerate(lines, area.bottom - len(lines)):
        faded = 0.35 if view.time - event.time > _OLD_NEWS_SECONDS else 0
        put(console, area.x + 1, y, time, theme.DIM)
        put(console, area.x + 7, y, words, theme.mix(theme.EVENTS[event.kind], theme.BLACK, faded))
        if event.at is not None:
            spots.add(Rect(area.x, y, area.width, 1), f"show {event.at[0]} {event.at[1]}")
