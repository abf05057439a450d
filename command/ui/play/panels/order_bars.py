"""An order in the making: the ways of sending it, and the list to choose from."""

from collections.abc import Sequence

from tcod.console import Console

from command.knowledge.view import GroupReport, View
from command.orders.order import Via
from command.ui.play.ordering.composer import VIAS
from command.ui.play.ordering.reach import forecast
from command.ui.play.ordering.steps import Choice
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import worded
from command.ui.toolkit.text import Hotspots, Rect, clip, fill, first_shown, frame, put, put_keyed

_VIA_NAMES = {"shout": "shout", "horn": "horn", "messenger": "rider"}
DIRECTIONS = [("n", "north"), ("e", "east"), ("s", "south"), ("w", "west")]


def draw_delivery(
    console: Console,
    area: Rect,
    view: View,
    who: Sequence[str],
    groups: Sequence[GroupReport],
    via: Via,
    spots: Hotspots,
    key: str = "",
) -> None:
    """Who the next order is for, and how well each way of sending it would do."""
    fill(console, area, theme.PANEL)
    x = put(console, area.x + 1, area.y, "To ", theme.DIM)
    x = put(
        console, x, area.y, clip(worded(view, ", ".join(who)), max(8, area.width - 72)), theme.WHITE
    )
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


def draw_choice(
    console: Console, field: Rect, choice: Choice, row: int, spots: Hotspots, at_right: bool = False
) -> None:
    """A list in the field's bottom corner, scrolled to keep the present row in it."""
    room = field.height - 2
    first = first_shown(row, len(choice.options), room)
    shown = choice.options[first : first + room]
    width = max(len(choice.title) + 2, *(len(option.label) + 3 for option in choice.options)) + 4
    area = Rect(field.x, field.bottom - len(shown) - 2, min(width, field.width), len(shown) + 2)
    area = area._replace(x=field.right - area.width) if at_right else area
    inside = frame(console, area, choice.title)
    spots.add(area, "nothing")
    if first + room < len(choice.options):
        put(console, area.right - 10, area.bottom - 1, " ↓ more ", theme.DIM)
    for index, option in enumerate(shown, first):
        line = Rect(area.x + 1, inside.y + index - first, area.width - 2, 1)
        if index == row:
            fill(console, line, theme.CHOSEN)
            put(console, line.x, line.y, "►", theme.WHITE)
        put(console, inside.x, line.y, option.key, theme.GOLD)
        put(console, inside.x + 3, line.y, option.label, right=inside.right)
        spots.add(line, f"option {index}")
