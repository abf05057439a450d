"""Who is winning, so far as the commander knows: a bar of the men who still stand on each side."""

from collections.abc import Sequence

from tcod.console import Console

from command.knowledge.view import GroupReport, Sighting, View
from command.ui import theme
from command.ui.field.figures import Uniforms
from command.ui.phrases import headcount
from command.ui.text import Rect, fill, put

_SHAKEN = 0.55  # how far the colour of wavering men has drained


def draw_balance(console: Console, row: Rect, view: View, uniforms: Uniforms) -> None:
    """Wavering men are the darker part, next to where the sides meet. Routers do not count."""
    own, liveries = _standing(view.groups), uniforms.liveries
    enemies = sorted(_standing(view.enemies), key=lambda enemy: not _wavers(enemy))
    reports: list[GroupReport | Sighting] = [*sorted(own, key=_wavers), *enemies]
    ours, theirs = sum(each.count for each in own), sum(each.count for each in enemies)
    fill(console, row, theme.BAR)
    before = 0
    for report in reports:
        side = view.sides.index(report.side) if isinstance(report, Sighting) else uniforms.own
        cloth = theme.mix(liveries[side].cloth, theme.PANEL, _SHAKEN * _wavers(report))
        left, right = (
            round(row.width * men / (ours + theirs)) for men in (before, before + report.count)
        )
        fill(console, Rect(row.x + left, row.y, right - left, 1), cloth)
        before += report.count
    known = f"{headcount(theirs, False)} known" if theirs else "none known"
    put(console, row.x + 1, row.y, f"{headcount(ours, False)} stand", theme.WHITE)
    put(console, row.right - len(known) - 1, row.y, known, theme.WHITE)


def _standing(reports: Sequence[GroupReport | Sighting]) -> list[GroupReport | Sighting]:
    return [each for each in reports if each.count > 0 and each.morale not in ("routing", "gone")]


def _wavers(report: GroupReport | Sighting) -> bool:
    return report.morale == "wavering"
