"""Draws the three lists of the assignment screen."""

from tcod.console import Console

from command.ui.campaign.assignment.picker import MODES, RANKS, WHAT, WHERE, WHO, Picker
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, fill, first_shown, heading, put

_TITLES = ("WHO", "WHAT", "WHERE")
_WIDEST = 44


def draw_lists(
    console: Console, area: Rect, picker: Picker, active: bool, naming: bool, spots: Hotspots
) -> None:
    """A hotspot's key is `list`, the column, and a row's number or a key."""
    room = min(area.width, 3 * _WIDEST)
    edges = [area.x + room * share // 100 for share in (0, 37, 73, 100)]
    put(console, area.x, area.y, "─" * area.width, theme.RULE)
    for column, title in enumerate(_TITLES):
        box = Rect(edges[column] + 1, area.y, edges[column + 1] - edges[column] - 2, area.height)
        here = active and column == picker.column
        colours = (theme.BLACK, theme.GOLD) if here else (theme.DIM, None)
        put(console, box.x, box.y, f" {title} ", *colours)
        if column == WHAT:
            put(console, box.right - 14, box.y, " spare of all ", theme.DIM)
        x = box.x
        for key, label, changed in _switches(picker, column):
            start, x = x, put(console, x, box.y + 1, key, theme.GOLD, right=box.right)
            ink = theme.SKY if changed else theme.DIM
            x = put(console, x + 1, box.y + 1, label, ink, right=box.right + 1) + 2
            spots.add(Rect(start, box.y + 1, x - start - 1, 1), f"list {column} {key}")
        top = 1 if column == WHERE else 2
        rows = Rect(box.x, box.y + top, box.width, box.height - top)
        first = _draw_rows(console, rows, picker, column, here, spots)
        if naming and column == WHERE:
            y = rows.y + picker.rows[WHERE] - first
            fill(console, Rect(rows.x + 3, y, rows.width - 3, 1), theme.CHOSEN)
            x = put(console, rows.x + 3, y, picker.name[-(rows.width - 5) :], theme.WHITE)
            put(console, x, y, " ", theme.BLACK, theme.GOLD)
            put(console, x + 1, y, "its name" * (not picker.name), theme.DIM)


def draw_standing(console: Console, area: Rect, rules: tuple[str, ...]) -> None:
    if area.height > 1:
        heading(console, area, area.y, "After every battle")
        for y, rule in enumerate(rules[: area.height - 1], area.y + 1):
            put(console, area.x + 2, y, rule, right=area.right)
        if not rules:
            words = "Nothing yet. Make an assignment, and press k to keep it as a standing rule."
            put(console, area.x + 2, area.y + 1, words, theme.DIM)


def _switches(picker: Picker, column: int) -> list[tuple[str, str, bool]]:
    if column == WHERE:
        return []
    amount = ("#", picker.amounts[column] or "all", bool(picker.amounts[column]))
    if column == WHAT:
        return [("x", MODES[picker.mode], bool(picker.mode)), amount]
    rank = ("t", RANKS[picker.rank] or "any skill", bool(picker.rank))
    return [rank, amount, ("+", "and", bool(picker.also))]


def _draw_rows(
    console: Console, area: Rect, picker: Picker, column: int, here: bool, spots: Hotspots
) -> int:
    """Returns the first row that it showed."""
    options = picker.options[column]
    first = first_shown(picker.rows[column], len(options), area.height)
    for row, option in enumerate(options[first : first + area.height], first):
        line, picked = Rect(area.x, area.y + row - first, area.width, 1), row == picker.rows[column]
        kept = column == WHO and any(words.endswith(option.words) for words in picker.also)
        if picked or kept:
            fill(console, line, theme.CHOSEN if here and picked else theme.BAR)
            put(console, line.x, line.y, "+" if kept else "►", theme.GOLD)
        stop = line.right - len(option.tally)
        put(console, line.x + 1, line.y, option.key, theme.GOLD if here else theme.DIM)
        ink = theme.WHITE if picked else theme.TEXT if here else theme.DIM
        put(console, line.x + 3, line.y, option.label, ink, right=stop - 1)
        put(console, stop, line.y, option.tally, theme.DIM)
        spots.add(line, f"list {column} {row}")
    put(console, area.right, area.y, "↑" * bool(first), theme.GOLD if here else theme.DIM)
    if first + area.height < len(options):
        put(console, area.right, area.bottom - 1, "↓", theme.GOLD if here else theme.DIM)
    return first
