"""The rows above and below the field: the clock, the log, and the order being built."""

import math
from collections.abc import Sequence

from tcod.console import Console

from command.knowledge.view import Event, GroupReport, View
from command.orders.order import Via
from command.ui import theme
from command.ui.field.camera import Camera
from command.ui.phrases import clock
from command.ui.play.composer import VIAS
from command.ui.play.prompt import Prompt
from command.ui.play.reach import forecast
from command.ui.play.session import Session
from command.ui.play.steps import Choice
from command.ui.text import Hotspots, Rect, clip, fill, frame, heading, put, put_keyed, wrap
from command.ui.theme import Colour

_VIA_NAMES = {"shout": "shout", "horn": "horn", "messenger": "rider"}
_OLD_NEWS_SECONDS = 30


def draw_top(
    console: Console, area: Rect, session: Session, camera: Camera, spots: Hotspots
) -> None:
    view, wide = session.view, area.width >= 120
    fill(console, area, theme.BAR)
    name = clip(session.battle.setup.name, area.width // 4)
    time = clock(view.time) + (f" of {clock(view.duration)}" if wide else "")
    riders = f"riders {view.messengers}/{view.messengers + view.messengers_out}"
    items: list[tuple[str, Colour, str]] = [
        (name, theme.WHITE, ""),
        ("  " + time, theme.TEXT, ""),
        ("  ◄", theme.DIM, "<"),
        (_pace(session), theme.GOOD if session.running else theme.WARN, "space"),
        ("►", theme.DIM, ">"),
        (f"  voice {'carries ' * wide}{view.voice} m", theme.GOLD, "@"),
        ("  " + riders, theme.TEXT, ""),
        ("  " + view.weather, theme.SKY, ""),
        (f"  zoom 1:{max(1, camera.scale * 2):.0f}", theme.DIM, "z"),
    ]
    x = area.x + 1
    for text, colour, key in items:
        if x + len(text) > area.right - 6:
            continue
        if key:
            spots.add(Rect(x, area.y, len(text), 1), key)
        x = put(console, x, area.y, text, colour, right=area.right - 6)
    put(console, area.right - 5, area.y, "menu", theme.DIM)
    spots.add(Rect(area.right - 6, area.y, 6, 1), "q")


def _pace(session: Session) -> str:
    flat_out = session.seeking or session.speed == math.inf
    speed = "max" if flat_out else f"{session.speed}×"
    return f" {speed} " if session.running else f" PAUSED {speed} "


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


def draw_delivery(
    console: Console,
    area: Rect,
    view: View,
    who: str,
    groups: Sequence[GroupReport],
    via: Via,
    spots: Hotspots | None,
    key: str = "",
) -> None:
    """Who the next order is for, and how well each way of sending it would do."""
    spots = spots or Hotspots()
    fill(console, area, theme.PANEL)
    x = put(console, area.x + 1, area.y, "To ", theme.DIM)
    x = put(console, x, area.y, clip(who, max(8, area.width - 72)), theme.WHITE)
    via_key = "[v]ia" if key == "v" else f"[{key}] via" if key else "via"
    start, x = x + 1, put_keyed(console, x + 1, area.y, via_key, theme.DIM, area.right)
    spots.add(Rect(start, area.y, x - start, 1), "v")
    for way in VIAS:
        outlook, colour = forecast(view, groups, way)
        start, name = x + 1, f" {_VIA_NAMES[way]} "
        colours = (theme.BLACK, theme.GOLD) if way == via else (theme.TEXT, theme.BAR)
        x = put(console, start, area.y, name, *colours)
        x = put(console, x, area.y, f" {outlook}", colour) + (area.width > 100)
        spots.add(Rect(start, area.y, x - start, 1), f"via {way}")


def draw_prompt(console: Console, area: Rect, prompt: Prompt) -> None:
    before = prompt.before[-(area.width - 8) :]
    x = put(console, area.x + 1, area.y, "> ", theme.GOLD)
    x = put(console, x, area.y, before, theme.WHITE)
    put(console, x, area.y, prompt.after, theme.WHITE)
    put(console, x, area.y, prompt.after[:1] or " ", theme.BLACK, theme.GOLD)


def draw_choice(console: Console, field: Rect, choice: Choice, row: int, spots: Hotspots) -> None:
    """A list in the field's bottom corner, scrolled to keep the present row in it."""
    room = field.height - 2
    first = max(0, min(row - room // 2, len(choice.options) - room))
    shown = choice.options[first : first + room]
    width = max(len(choice.title) + 2, *(len(option.label) + 3 for option in choice.options)) + 4
    area = Rect(field.x, field.bottom - len(shown) - 2, min(width, field.width), len(shown) + 2)
    inside = frame(console, area, choice.title)
    spots.add(area, "nothing")
    for index, option in enumerate(shown, first):
        line = Rect(area.x + 1, inside.y + index - first, area.width - 2, 1)
        if index == row:
            fill(console, line, theme.CHOSEN)
            put(console, line.x, line.y, "►", theme.WHITE)
        put(console, inside.x, line.y, option.key, theme.GOLD)
        put(console, inside.x + 3, line.y, option.label, right=inside.right)
        spots.add(line, f"option {index}")
