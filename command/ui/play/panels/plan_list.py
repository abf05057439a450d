"""Plans in a side panel: one group's steps, and what each horn will set off."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from tcod.console import Console

from command.base.words import capital
from command.knowledge.view import PlanReport
from command.orders.titles import written
from command.ui.field.plans import CONFIRMED, RECKONED, step_colour
from command.ui.keymap import Keymap
from command.ui.play.ordering.steps import HORN_KEYS
from command.ui.play.planning.words import (
    calls_words,
    cue_words,
    deaf_words,
    horn_calls,
    step_words,
)
from command.ui.toolkit import theme
from command.ui.toolkit.text import Hotspots, Rect, fill, first_shown, heading, put, wrap
from command.ui.toolkit.theme import Colour


class _Row(NamedTuple):
    line: int  # the index of its plan
    mark: str
    words: str
    colour: Colour
    present: bool = False


def draw_draft(
    console: Console,
    area: Rect,
    title: str,
    plans: Sequence[PlanReport],
    line: int | None = None,
    spots: Hotspots | None = None,
) -> int:
    """Lists plans that are yet to be given, with the `line` in hand lit. Returns the next row."""
    rows = _rows(plans, area.width - 2, live=False) or [_Row(-1, "", "No steps yet.", theme.DIM)]
    focus = max((index for index, row in enumerate(rows) if row.line == line), default=0)
    return _draw_rows(console, area, title, rows, focus, line if len(plans) > 1 else None, spots)


def draw_progress(console: Console, area: Rect, plans: Sequence[PlanReport]) -> int:
    """Lists one group's plans, as far as they are believed to have got. Returns the next row."""
    rows, running = _rows(plans, area.width - 2, live=True), [p for p in plans if p.step >= 0]
    how = "confirmed" if all(plan.confirmed for plan in running) else "as you reckon"
    focus = next((index for index, row in enumerate(rows) if row.present), 0)
    return _draw_rows(console, area, f"Its plan, {how}", rows, focus, None, None)


def _rows(plans: Sequence[PlanReport], width: int, live: bool) -> list[_Row]:
    rows = []
    for line, plan in sorted(enumerate(plans), key=lambda each: each[1].step < 0):
        entries = [_Row(line, "", "once they have it:", theme.DIM)] * (not plan.delivered)
        for index, step in enumerate(plan.steps if plan.step >= 0 else ()):
            row = _Row(
                line, np.base_repr(index + 1, 36), step_words(plan, index), step_colour(step)
            )
            if live and index < plan.step:
                row = row._replace(mark="·", colour=theme.DIM)
            elif live and index == plan.step:
                mark = CONFIRMED if plan.confirmed else RECKONED
                row = row._replace(mark=mark, colour=theme.WHITE, present=True)
            entries.append(row)
        if plan.step < 0 and plan.waiting:
            then = ", then ".join(step_words(plan, index) for index in range(len(plan.steps)))
            mark, words = "♪" if plan.waiting.horn else "!", f"{cue_words(plan.waiting)}: {then}"
            entries.append(
                _Row(line, mark, words, theme.VIOLET if plan.waiting.horn else theme.TEXT)
            )
        for row in entries:
            for number, words in enumerate(wrap(row.words, width)):
                rows.append(row._replace(mark="" if number else row.mark, words=words))
    return rows


def _draw_rows(
    console: Console,
    area: Rect,
    title: str,
    rows: Sequence[_Row],
    focus: int,
    lit: int | None,
    spots: Hotspots | None,
) -> int:
    if area.height < 2:
        return area.y
    first = first_shown(focus, len(rows), area.height - 1)
    shown = rows[first : first + area.height - 1]
    heading(console, area, area.y, title + " ↓" * (first + len(shown) < len(rows)))
    for y, row in enumerate(shown, area.y + 1):
        if row.line == lit:
            fill(console, Rect(area.x, y, area.width, 1), theme.BAR)
        put(console, area.x, y, row.mark, row.colour if row.mark != CONFIRMED else theme.GOOD)
        put(console, area.x + 2, y, row.words, row.colour, right=area.right)
        if spots and row.line >= 0:
            spots.add(Rect(area.x, y, area.width, 1), f"line {row.line}")
    return area.y + 1 + len(shown)


def draw_horns(
    console: Console,
    area: Rect,
    plans: Sequence[PlanReport],
    reached: Sequence[str],
    keymap: Keymap,
    spots: Hotspots | None = None,
) -> int:
    """Each signal that somebody awaits: its key, what it sets off, and who may not hear it."""
    awaited = [(key, horn, horn_calls(plans, horn)) for key, horn in HORN_KEYS.items()]
    awaited = [each for each in awaited if each[2]]
    if not awaited or area.height < 2:
        return area.y
    heading(console, area, area.y, "Your horn")
    y = area.y + 1
    for number, (key, horn, calls) in enumerate(awaited[: area.height - 1]):
        room = max(1, (area.bottom - y) // (len(awaited) - number))
        deaf, start = deaf_words(calls, reached), y
        x = put(console, area.x, y, keymap.shown(key), theme.GOLD)
        x = put(console, x + 1, y, f"♪{horn}", theme.WARN if deaf else theme.VIOLET) + 1
        lines = wrap(capital(calls_words(calls)), area.right - x)
        if len(lines) > (most := max(1, room - bool(deaf))):
            names = ", ".join(dict.fromkeys(written(call.group) for call in calls))
            lines = [" ".join(lines)] if len(calls) == 1 else wrap(capital(names), area.right - x)
            lines[most - 1 :] = [" ".join(lines[most - 1 :])] * (len(lines) >= most)
        for words in lines:
            put(
                console,
                x,
                y,
                words,
                theme.WARN if deaf and room == 1 else theme.TEXT,
                right=area.right,
            )
            y += 1
        if deaf and room > 1:
            put(console, x, y, deaf, theme.WARN, right=area.right)
            y += 1
        if spots:
            spots.add(Rect(area.x, start, x - area.x, 1), key)
    return y
