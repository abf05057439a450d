"""Plans on the field: each group's path, its waits, and where it is reckoned to have got to."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from command.base.compass import Point
from command.general.estimates.geometry import bearing
from command.knowledge.view import PlanReport
from command.orders import order as orders
from command.ui.field.labels import Labeller
from command.ui.field.layer import Layer, line
from command.ui.field.marks import HEADINGS
from command.ui.toolkit import theme
from command.ui.toolkit.theme import Colour

CONFIRMED, RECKONED = "●", "◊"
_ARROW_CELLS = 4  # between two arrows on a path


def step_colour(step: orders.Action) -> Colour:
    if isinstance(step, orders.Wait):
        return theme.VIOLET
    if isinstance(step, orders.Charge | orders.Attack):
        return theme.WARN
    return theme.GOOD if isinstance(step, orders.Withdraw | orders.Follow) else theme.SKY


def paint_plans(layer: Layer, plans: Sequence[PlanReport], bright: Collection[PlanReport]) -> None:
    """Those that are `bright` stand out, and the others are dotted."""
    for plan in sorted(_drawn(plans, bright), key=lambda plan: plan in bright):
        for index, step in enumerate(plan.steps):
            start = plan.stops[index - 1] if index else plan.start
            if plan in bright and index <= plan.step:
                end = plan.at if index == plan.step else plan.stops[index]
                layer.mark(*line(layer.lens, start, end), "·", theme.DIM, 0.1)
            if index >= plan.step:
                start = plan.at if index == plan.step else start
                _paint_leg(layer, start, plan.stops[index], step_colour(step), plan in bright)


def _drawn(plans: Sequence[PlanReport], bright: Collection[PlanReport]) -> Iterator[PlanReport]:
    """A reaction to a condition could begin anywhere, so it is drawn only if it names a place."""
    for plan in plans:
        stands = plan.step < 0 and plan.waiting and plan.waiting.horn is None
        if not stands or (plan in bright and any(map(orders.place_in, plan.steps))):
            yield plan


def _paint_leg(layer: Layer, start: Point, end: Point, colour: Colour, bright: bool) -> None:
    columns, rows = line(layer.lens, end, start)
    if len(columns) < 2:
        return
    arrow, faint = HEADINGS[bearing(start, end)], theme.mix(colour, theme.PANEL, 0.2)
    if bright:
        ink = theme.mix(colour, theme.WHITE, 0.5)
        layer.mark(columns[:-1], rows[:-1], "·", colour, 0.3)
        layer.mark(columns[:-1:_ARROW_CELLS], rows[:-1:_ARROW_CELLS], arrow, ink, 0)
    else:
        layer.mark(columns[:-1], rows[:-1], "·", faint, 0.09)
        layer.mark(columns[:1], rows[:1], arrow, faint, 0)


def mark_stops(layer: Layer, plans: Sequence[PlanReport], bright: Collection[PlanReport]) -> None:
    """Numbers the waypoints of bright plans, as the list of their steps does."""
    for plan in (each for each in _drawn(plans, bright) if each in bright):
        for index, step in list(enumerate(plan.steps))[max(0, plan.step) :]:
            if orders.place_in(step):
                number = np.base_repr(index + 1, 36) if plan.step >= 0 else "○"
                _stamp(layer, plan.stops[index], number, theme.BLACK, step_colour(step))


def mark_reckoning(layer: Layer, plan: PlanReport) -> None:
    """Marks where a group that is out of sight should be by now."""
    glyph, ink = (CONFIRMED, theme.GOOD) if plan.confirmed else (RECKONED, theme.WHITE)
    _stamp(layer, plan.at, glyph, ink, theme.CHOSEN)


def _stamp(layer: Layer, at: Point, glyph: str, fg: Colour, bg: Colour) -> None:
    column, row = layer.lens.cell(at)
    if layer.lens.grid.holds((column, row)) and not layer.vital[row, column]:
        layer.stamp(column, row, glyph, fg, bg)


def label_plans(
    labeller: Labeller, plans: Sequence[PlanReport], bright: Collection[PlanReport]
) -> None:
    """Tags each place where a horn is awaited, and a bright plan's other waits too."""
    horns: dict[Point, set[int]] = {}
    others: dict[Point, str] = {}
    lit: set[Point] = set()
    for plan in _drawn(plans, bright):
        ahead = list(zip(plan.steps, plan.stops, strict=True))[max(0, plan.step) :]
        for step, at in [*[(plan.waiting, plan.start)] * (plan.step < 0), *ahead]:
            lit |= {at} if plan in bright else set()
            if isinstance(step, orders.Wait) and step.horn:
                horns.setdefault(at, set()).add(step.horn)
            elif isinstance(step, orders.Wait) and plan in bright:
                others[at] = f"{step.seconds} s" if step.seconds else "wait"
            elif step and plan in bright and orders.place_in(step):
                labeller.reserve(at)
    tags = others | {at: " ".join(f"♪{n}" for n in sorted(each)) for at, each in horns.items()}
    for at, words in tags.items():
        colours = (theme.BLACK, theme.VIOLET) if at in lit else (theme.VIOLET, theme.PANEL)
        labeller.tag(at, words, *colours)
