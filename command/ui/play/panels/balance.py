"""Who is winning, so far as the commander knows: a bar of the men who still stand on each side."""

from collections.abc import Sequence

from tcod.console import Console

from command.knowledge.view import View
from command.ui.field.reports import Report, side_of
from command.ui.field.uniforms import Uniforms
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import headcount
from command.ui.toolkit.text import Rect, fill, put

_SHAKEN = 0.55  # how far the colour of wavering men has drained


def draw_balance(console: Console, row: Rect, view: View, uniforms: Uniforms) -> None:
    """Draws the bar. Wavering men are the darker part, and routers are left out."""
    own, liveries = _standing(view.groups), uniforms.liveries
    enemies = _standing(view.enemies)
    reports = [*sorted(own, key=_wavers), *sorted(enemies, key=_wavers, reverse=True)]
    ours, theirs = sum(each.count for each in own), sum(each.count for each in enemies)
    fill(console, row, theme.BAR)
    before = 0
    for report in reports:
        side = side_of(view, report)
        cloth = theme.mix(liveries[side].cloth, theme.PANEL, _SHAKEN * _wavers(report))
        left, right = (
            round(row.width * men / (ours + theirs)) for men in (before, before + report.count)
        )
        fill(console, Rect(row.x + left, row.y, right - left, 1), cloth)
        before += report.count
    words = f"{headcount(theirs, False)} known" if theirs else "none known"
    put(console, row.x + 1, row.y, f"{headcount(ours, False)} stand", theme.WHITE)
    put(console, row.right - len(words) - 1, row.y, words, theme.WHITE)


def _standing(reports: Sequence[Report]) -> list[Report]:
    return [each for each in reports if each.count > 0 and each.morale not in ("routing", "gone")]


def _wavers(report: Report) -> bool:
    return report.morale == "wavering"
