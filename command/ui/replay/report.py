"""The after-battle report: why, the plans, where, strength and morale over time, and losses."""

import numpy as np
from tcod.console import Console

from command.base.words import capital, clock
from command.recording.analysis.reasons import reasons
from command.recording.analysis.timeline import CAUSES, Chronicle
from command.recording.analysis.turning_points import turning_points
from command.recording.playback.player import Playback
from command.ui.field.camera import Camera, frame_box
from command.ui.field.labels import Labeller
from command.ui.field.painter import FieldPainter
from command.ui.replay.bars import MARKS, moment_ink
from command.ui.replay.panes import ring_place
from command.ui.replay.report_plans import PlanSections
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import tick_clock
from command.ui.toolkit.text import Rect, clip, fill, heading, put, put_wrapped, whole

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST, _TWO_COLUMNS = 200, 150
_MAP_ROWS, _MOST_EVENTS = 20, 40
_LEGEND = "Killed from the front or the flank, by arrows or a charge, or as they ran."


def loss_table(chronicle: Chronicle) -> tuple[list[str], list[tuple[int, str, list[int]]]]:
    """Headings, and a side, a name and figures for each row. A side's total follows its groups."""
    recording = chronicle.recording
    losses = chronicle.losses(recording.frame(len(recording) - 1))
    unknown = CAUSES.index("unknown")
    shown = [n for n in range(len(CAUSES)) if n != unknown or any(t[:, n].any() for t in losses)]
    rows = []
    for side, (army, table) in enumerate(zip(recording.header.armies, losses, strict=True)):
        named = [
            *zip(chronicle.names(side), table, strict=True),
            (f"All {army.name}", table.sum(axis=0)),
        ]
        rows += [
            (side, capital(name), [int(men.sum()), *men[shown].tolist()])
            for name, men in named
            if men.any()
        ]
    return ["men", *(CAUSES[n] for n in shown)], rows


class Report:
    """Draws the whole report on a page as long as it needs."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._chronicle, self._recording = chronicle, chronicle.recording
        self._painter = FieldPainter(self._recording.setup, self._recording.player or 0)
        self._liveries = self._painter.uniforms.liveries
        first = next(iter(chronicle.breaks.values()), None)
        self._break = chronicle.breaks.get(chronicle.worse_off, first)
        self._reasons, self._losses = reasons(chronicle), loss_table(chronicle)
        self._turning_points, self._plans = turning_points(chronicle), PlanSections(chronicle)

    def page(self, width: int, height: int) -> Console:
        rows = 200 + height + len(self._losses[1]) + 20 * len(self._liveries)
        page = Console(width, rows + self._plans.most_rows)
        fill(page, whole(page), theme.PANEL)
        body = whole(page).inset(max(1, (width - _WIDEST) // 2), 0)
        if width < _TWO_COLUMNS:
            y = self._plans.draw(page, body, self._why(page, body, 0), self._liveries)
            y = self._place(page, body, self._charts(page, body, y, 3), _MAP_ROWS)
            y = self._table(page, body, y)
            y = self._events(page, body, y)
        else:
            left = body._replace(width=max(78, body.width // 2))
            right = body._replace(x=left.right + 2, width=body.right - left.right - 2)
            y = self._plans.draw(page, left, self._why(page, left, 1), self._liveries)
            y = self._events(page, left, self._table(page, left, y))
            rows = min(6, max(3, height // 6 // len(self._liveries) + 1))
            below = self._charts(page, right, 1, rows)
            y = max(y, self._place(page, right, below, max(_MAP_ROWS, height - below - 2)))
        trimmed = Console(width, y)
        page.blit(trimmed)
        return trimmed

    def _why(self, page: Console, area: Rect, y: int) -> int:
        result, *rest = self._reasons
        y = put_wrapped(page, area, y, result, theme.WHITE) + 1
        text = area._replace(x=area.x + 2, width=area.width - 2)
        for title, sentences, colour in (
            ("What decided it", self._turning_points, theme.GOLD),
            ("Why", rest, theme.TEXT),
        ):
            if sentences:
                heading(page, area, y, title)
                y += 1
                for sentence in sentences:
                    put(page, area.x, y, "•", theme.GOLD)
                    y = put_wrapped(page, text, y, sentence, colour)
                y += 1
        return y

    def _charts(self, page: Console, area: Rect, y: int, rows: int) -> int:
        chronicle, width = self._chronicle, (area.width - 2) // 2
        strength = chronicle.standing / max(1, chronicle.standing.max())
        for x, title, shares, ends in (
            (area.x, "Men in the ranks", strength, chronicle.standing),
            (area.right - width, "Morale", chronicle.morale, None),
        ):
            heading(page, Rect(x, y, width, 1), y, title)
            for side, name in enumerate(self._recording.sides):
                top, series = y + 1 + side * (rows + 1), shares[:, side]
                told = f"{series[0]:.0%} → {series[-1]:.0%}"
                told = told if ends is None else f"{ends[:, side].max():,} → {ends[-1, side]:,}"
                put(page, x, top, clip(capital(name), width - 18), self._liveries[side].ink)
                put(page, x + width - len(told), top, told)
                self._chart(page, Rect(x, top + 1, width, rows), series, side)
            self._axis(page, Rect(x, y + 1 + len(self._liveries) * (rows + 1), width, 1))
        return y + 3 + len(self._liveries) * (rows + 1)

    def _chart(self, page: Console, area: Rect, shares: np.ndarray, side: int) -> None:
        """Draws a bar chart over time, brighter in the column where the side first broke."""
        ticks, livery = self._recording.header.ticks, self._liveries[side]
        shares = np.interp(np.linspace(ticks[0], ticks[-1], area.width), ticks, shares)
        eighths = np.ceil(shares * area.height * 8 - 0.2).astype(int)
        broke = self._chronicle.breaks.get(side)
        for row in range(area.height):
            text = "".join(_EIGHTHS[n] for n in np.clip(eighths - 8 * row, 0, 8))
            y = area.bottom - 1 - row
            put(page, area.x, y, text, theme.mix(livery.cloth, livery.ink, 0.12), theme.BAR)
            if broke:
                column = self._column(area, broke.tick)
                put(page, area.x + column, y, text[column], livery.ink, theme.RULE)

    def _axis(self, page: Console, row: Rect) -> None:
        end = clock(self._recording.end)
        put(page, row.x, row.y, clock(self._recording.start), theme.DIM)
        put(page, row.right - len(end), row.y, end, theme.DIM)
        if broke := self._break:
            x, ink = row.x + self._column(row, broke.tick), self._liveries[broke.side].ink
            late = x > row.x + row.width // 2
            mark = " broke ▲ " if late else "▲ broke "
            put(page, x - 7 * late, row.y, mark, ink, right=row.right + 1)

    def _column(self, area: Rect, tick: int) -> int:
        ticks = self._recording.header.ticks
        return round((tick - ticks[0]) / max(1, ticks[-1] - ticks[0]) * (area.width - 1))

    def _place(self, page: Console, area: Rect, y: int, rows: int) -> int:
        broke = self._break
        tick = broke.tick if broke else self._recording.header.ticks[-1]
        title = "No line broke. The field at the end"
        if broke:
            title = f"Where {self._chronicle.whose(broke.side)} line first broke"
        heading(page, area, y, f"{title}, {tick_clock(tick)}")
        ground, picture = Playback(self._recording).truth(tick)
        camera = Camera((ground.width, ground.height), Rect(area.x, y + 1, area.width, rows))
        frame_box(camera, self._chronicle.action)
        layer = self._painter.paint(camera.lens, ground, picture)[0]
        if broke:
            ring_place(layer, broke.at, theme.WHITE)
        layer.show(page)
        if broke:
            name = clip(capital(self._chronicle.name(broke.side, broke.group)), 30)
            labeller = Labeller(page, layer)
            labeller.reserve(broke.at)
            labeller.beside(broke.at, None, f" {name} broke here ", theme.BLACK, theme.WHITE)
        return y + rows + 2

    def _table(self, page: Console, area: Rect, y: int) -> int:
        headings, rows = self._losses
        widths = [max(len(title), 6) + 1 + (area.width > 90) for title in headings]
        names = area.width - sum(widths)
        heading(page, area, y, "Losses")
        put(page, area.x + names, y + 1, "".join(map(str.rjust, headings, widths)), theme.DIM)
        for row, (side, name, figures) in enumerate(rows, y + 2):
            if name.startswith("All "):
                fill(page, Rect(area.x, row, area.width, 1), theme.BAR)
            put(page, area.x, row, name, self._liveries[side].ink, right=area.x + names)
            for column, men in enumerate(figures):
                worst = men and men == max(figures[1:-2]) and 0 < column < len(figures) - 2
                colour = theme.WARN if worst else theme.TEXT if men else theme.RULE
                x = area.x + names + sum(widths[:column])
                put(page, x, row, f"{men:>{widths[column]},}", colour)
        return put_wrapped(page, area, y + 2 + len(rows), _LEGEND, theme.DIM) + 1

    def _events(self, page: Console, area: Rect, y: int) -> int:
        heading(page, area, y, "Key events")
        moments = self._chronicle.moments[:_MOST_EVENTS]
        for row, moment in enumerate(moments, y + 1):
            x = put(page, area.x, row, f"{tick_clock(moment.tick)} ", theme.DIM)
            ink = moment_ink(moment, self._painter.uniforms)
            x = put(page, x, row, f"{MARKS[moment.kind]} ", ink)
            put(page, x, row, moment.text, right=area.right)
        return y + len(moments) + 2
