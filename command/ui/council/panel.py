"""The panel beside the council's map: the army, the situation and the ready-made plans."""

from collections.abc import Sequence

from tcod.console import Console

from command.base.words import capital
from command.general.plans.ready_made import ReadyPlan
from command.knowledge.view import PlanReport
from command.orders.titles import title
from command.scenario.council import Council
from command.scenario.setup import GroupSetup
from command.ui.council.outlook import Outlook
from command.ui.field.marks import HEADINGS
from command.ui.play.ordering.steps import Choice
from command.ui.play.planning.words import outline
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import conditions, group_key
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    fill,
    first_shown,
    heading,
    put,
    put_wrapped,
    wrap,
)


def draw_army(
    console: Console,
    area: Rect,
    council: Council,
    plans: Sequence[PlanReport],
    chosen: int | None,
    spots: Hotspots,
) -> int:
    """Lists the groups and then the commander, in the room given. Returns the next row."""
    groups = council.groups
    men, later = sum(group.count for group in groups), sum(group.count for group in council.later)
    rows = 2 if area.height >= 2 * len(groups) + 2 else 1
    room = max(1, (area.height - 2) // rows)
    more = ": Tab scrolls" if room < len(groups) else f", {later:,} to come" * bool(later)
    heading(console, area, area.y, f"Your {men:,}{more}")
    first, y = first_shown(chosen or 0, len(groups), room), area.y + 1
    for index, group in list(enumerate(groups))[first : first + room]:
        line = Rect(area.x - 1, y, area.width + 2, rows)
        fill(console, line, theme.CHOSEN if index == chosen else theme.PANEL)
        spots.add(line, f"group {index}")
        plan = outline([each for each in plans if each.group == group.name])
        troops = f" {council.rules.troops[group.troops].plural}" * (area.width > 30)
        count = f"{group.count:,}{troops} {HEADINGS[group.facing]}"
        put(console, area.x, y, group_key(index), theme.GOLD)
        put(console, area.right - len(count), y, count)
        stop = area.right - len(count) - 1
        x = put(console, area.x + 2, y, title(group.name), theme.WHITE, right=stop)
        if rows > 1:
            ink = theme.SKY if plan else theme.DIM
            put(console, area.x + 2, y + 1, plan or "no plan", ink, right=area.right)
        elif plan:
            put(console, x + 1, y, "√", theme.SKY, right=stop)
        y += rows
    line = Rect(area.x - 1, y, area.width + 2, 1)
    fill(console, line, theme.CHOSEN if chosen == len(groups) else theme.PANEL)
    spots.add(line, f"group {len(groups)}")
    put(console, put(console, area.x, y, "0 ", theme.GOLD), y, "Yourself", theme.WHITE)
    return y + 1


def group_words(group: GroupSetup, council: Council) -> str:
    shape = f"line, {group.depth} deep" if group.formation == "line" else group.formation
    acting = f", acting as {group.behaviour}" * bool(group.behaviour)
    led = f" Led by {group.lieutenant}." * bool(group.lieutenant)
    return f"{capital(council.rules.troops[group.troops].plural)} in {shape}{acting}.{led}"


def draw_story(
    console: Console, area: Rect, outlook: Outlook, idea: ReadyPlan | None, spots: Hotspots
) -> None:
    """What it takes to win, and then the ready-made plan that was chosen or else the situation."""
    view, y = outlook.view, area.y
    if view.aims and area.height > 1:
        heading(console, area, y, "To win")
        y = put_wrapped(console, area, y + 1, ". ".join(a.text for a in view.aims), theme.GOOD)
    if area.bottom - y < 3:
        return
    heading(console, area, y, idea.name if idea else f"You lead {view.side}")
    words = idea.about if idea else f"{outlook.setup.description} {conditions(view)}"
    put_wrapped(console, area, y + 1, words)
    if len(wrap(" ".join(words.split()), area.width)) > area.bottom - y - 1:
        last = Rect(area.x, area.bottom - 1, area.width, 1)
        fill(console, last, theme.PANEL)
        put(console, put(console, area.x, last.y, "[i] ", theme.GOLD), last.y, "read on", theme.DIM)
        spots.add(last, "i")


def draw_offers(
    console: Console, area: Rect, offers: Choice, row: int, about: str, spots: Hotspots
) -> int:
    """Lists the ready-made plans, and tells of the one that is lit. Returns the next row."""
    heading(console, area, area.y, offers.title)
    for y, (index, option) in enumerate(enumerate(offers.options), area.y + 1):
        line = Rect(area.x - 1, y, area.width + 2, 1)
        fill(console, line, theme.CHOSEN if index == row else theme.PANEL)
        put(console, line.x, y, "►" * (index == row), theme.WHITE)
        put(console, area.x, y, option.key, theme.GOLD)
        put(console, area.x + 2, y, option.label, theme.WHITE, right=area.right)
        spots.add(line, f"option {index}")
    return put_wrapped(console, area, area.y + len(offers.options) + 2, about, theme.SKY)
