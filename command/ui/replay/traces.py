"""Shows an order's journey: on the field, and group by group in words."""

import numpy as np
from tcod.console import Console

from command.base.words import capital
from command.orders.titles import title, with_titles
from command.recording.analysis.tracing import NEVER, Leg, Trace
from command.recording.storage.frame import Frame
from command.recording.storage.layout import State
from command.rules.units import TICKS_PER_SECOND
from command.ui.field.labels import Labeller
from command.ui.field.layer import Layer, circle, line
from command.ui.replay.heatmap import paint_heatmap
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import tick_clock
from command.ui.toolkit.text import Rect, clip, fill, put, put_keyed

_BAR = 10
_FRESH_TICKS = 3 * TICKS_PER_SECOND


def paint_trace(
    layer: Layer, trace: Trace, frame: Frame, places: tuple[np.ndarray, np.ndarray], tick: float
) -> None:
    """Dims the field, and shows an order's addressees: grey until they hear it, and then gold."""
    layer.fg *= 0.5
    layer.bg *= 0.55
    order, lens = trace.order, layer.lens
    if order.carried:
        layer.mark(*circle(lens, trace.origin, order.carried), "·", theme.GOLD, 0.16)
    voices = trace.voices[trace.voices[:, 0] <= tick]
    layer.mark(*lens.cells(voices[:, 1], voices[:, 2]), "♪", theme.GOLD, 0.3)
    for leg in trace.legs:
        way = [at for when, at in leg.ride if when <= tick]
        for start, end in zip(way, way[1:], strict=False):
            layer.mark(*line(lens, start, end), "·", theme.SKY, 0.35)
        there = frame["state"][leg.rows] <= State.ROUTING
        rows, age = leg.rows[there], tick - leg.heard[there]
        shares = np.where(age < 0, 0, np.where(age < _FRESH_TICKS, 1, 0.67))
        colours = [theme.DIM, theme.DIM, theme.GOLD, theme.WHITE]
        paint_heatmap(layer, places, rows, shares, colours, "? ")
    _stamp(layer, trace.origin, "♪", theme.GOLD)
    for leg in trace.legs:
        if leg.death and leg.death.tick <= tick:
            _stamp(layer, leg.death.at, "†", theme.BAD)


def _stamp(layer: Layer, at: tuple[int, int], glyph: str, colour: theme.Colour) -> None:
    column, row = layer.lens.cell(at)
    if layer.lens.grid.holds((column, row)):
        layer.ch[row, column], layer.taken[row, column] = ord(glyph), True
        layer.fg[row, column], layer.bg[row, column] = theme.BLACK, colour


def label_trace(labeller: Labeller, trace: Trace, tick: float) -> None:
    deaths = {leg.death.at for leg in trace.legs if leg.death and leg.death.tick <= tick}
    for at in (trace.origin, *sorted(deaths)):
        labeller.reserve(at)
    for at in sorted(deaths):
        labeller.over(at, "† died here", theme.BAD)
    if trace.origin not in deaths:
        labeller.over(trace.origin, f'"{clip(trace.order.words, 30)}"', theme.GOLD)


def trace_rows(trace: Trace, screen_rows: int) -> int:
    """It takes up to a quarter of the screen, and scrolls if that is not enough."""
    return 1 + min(len(trace.legs), screen_rows // 4)


def draw_trace(
    console: Console, area: Rect, trace: Trace, side: str, tick: float, first: int
) -> int:
    """Draws a row for the order and one for each group, first those whose rider died.

    The groups are scrolled to the one at `first`, or as near as they go, which it returns.
    """
    order, room, names = trace.order, area.height - 1, tuple(leg.name for leg in trace.legs)
    first, right = max(0, min(first, len(names) - room)), area.right
    fill(console, area, theme.PANEL)
    if room < len(names):
        shown = f"{first + 1}-{first + room} of {len(names)}: [tab] scrolls "
        put_keyed(console, (right := right - len(shown)), area.y, shown, theme.TEXT, area.right)
    x = put(console, area.x + 1, area.y, f"{tick_clock(order.tick)} ", theme.DIM)
    x = put(
        console,
        x,
        area.y,
        f'{capital(side)}: "{with_titles(order.say, names)}"',
        theme.GOLD,
        right=right - 1,
    )
    how = "by rider" if order.via == "messenger" else f"the {order.via} carried {order.carried} m"
    put(console, x + 2, area.y, how, theme.DIM, right=right - 1)
    legs = sorted(trace.legs, key=lambda leg: leg.death is None)[first : first + room]
    width = min(16, max(len(title(name)) for name in names))
    for y, leg in enumerate(legs, area.y + 1):
        share = float((leg.heard <= tick).mean()) if len(leg.heard) else 0
        put(console, area.x + 1, y, clip(title(leg.name), width))
        x = area.x + width + 2
        put(console, x, y, "░" * _BAR, theme.RULE)
        put(console, x, y, "█" * round(_BAR * share), theme.GOLD)
        x = put(console, x + _BAR, y, f"{share:>5.0%} ", theme.WHITE)
        words, colour = _fate(leg, order.tick)
        x = put(console, x, y, with_titles(words, names), colour, right=area.right)
        believed = [state for when, state in leg.part.known if when <= max(tick, order.tick + 20)]
        belief = "".join(f"  The commander had it as {state}" for state in believed[-1:])
        if x + len(belief) <= area.right:
            put(console, x, y, belief, theme.DIM)
    return first


def _fate(leg: Leg, given: int) -> tuple[str, theme.Colour]:
    seconds = np.ceil((leg.heard[leg.heard < NEVER] - given) / TICKS_PER_SECOND).astype(int)
    heard = ""
    if len(seconds):
        first, last = int(seconds.min()), int(np.percentile(seconds, 95))
        heard = f"heard after {first} to {last} s" if last > first else f"heard after {first} s"
    if leg.death:
        return "; ".join(filter(None, [heard, f"† {leg.death.how}"])), theme.BAD
    ends = {"active": "", "superseded": "overtaken by another"}
    end = leg.part.reason or ends.get(leg.part.status, leg.part.status)
    return "; ".join(filter(None, [heard or "not heard", end])), theme.TEXT if heard else theme.WARN
