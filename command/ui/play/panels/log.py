"""What the commander has heard, in the rows under the field."""

from collections.abc import Sequence

from tcod.console import Console

from command.base.words import clock
from command.knowledge.view import Event, View
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, heading, put, wrap

_OLD_NEWS_SECONDS = 30


def log_lines(events: Sequence[Event], width: int) -> list[tuple[Event, str, str]]:
    """Each row's event, its time if the row is the event's first, and its words."""
    return [
        (event, "" if number else clock(event.time), words)
        for event in sorted(events, key=lambda event: event.time)
        for number, words in enumerate(
            wrap(event.text + (f" ×{event.repeats}" if event.repeats > 1 else ""), width - 6)
        )
    ]


def draw_log(console: Console, area: Rect, view: View, spots: Hotspots) -> None:
    if area.height > 3:
        heading(console, area, area.y, "What you hear")
        spots.add(area._replace(height=1), "b")
        area = Rect(area.x, area.y + 1, area.width, area.height - 1)
    recent = sorted(view.events, key=lambda event: event.time)[-area.height :]
    lines = log_lines(recent, area.width - 2)[-area.height :]
    for y, (event, time, words) in enumerate(lines, area.bottom - len(lines)):
        faded = 0.45 if view.time - event.time > _OLD_NEWS_SECONDS else 0
        put(console, area.x + 1, y, time, theme.DIM)
        put(console, area.x + 7, y, words, theme.mix(theme.EVENTS[event.kind], theme.BLACK, faded))
        if event.at is not None:
            spots.add(Rect(area.x, y, area.width, 1), f"show {event.at[0]} {event.at[1]}")
