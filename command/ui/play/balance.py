"""Who is winning, so far as the commander knows: a bar of the men who still stand on each side."""

from collections.abc import Sequence
from dataclasses import replace

from tcod.console import Console

from command.knowledge.view import Sighting, View
from command.ui import theme
from command.ui.field.reports import Report, side_of
from command.ui.field.uniforms import Uniforms
from command.ui.phrases import headcount, is_fresh
from command.ui.text import Rect, fill, put

_MARGIN_METRES = 10
_SHAKEN = 0.55  # how far the colour of wavering men has drained


class EnemyCount:
    """How many men each enemy group is thought to have.

    Those hidden by dust or by the ranks in front are still there, so a count falls only when the
    whole group is in plain sight.
    """

    def __init__(self) -> None:
        self._counts: dict[tuple[str, str], int] = {}

    def reckon(self, view: View) -> list[Sighting]:
        """The enemies, each with the men that it has standing."""
        reckoned = []
        for enemy in view.enemies:
            key = enemy.side, enemy.name
            count = max(enemy.count, self._counts.get(key, 0))
            if _is_in_plain_sight(view, enemy):
                count = enemy.count
            if enemy.morale is not None:  # hearsay grows in the telling, and is not kept
                self._counts[key] = count
            if enemy.morale == "routing" and 2 * enemy.count < count:
                reckoned.append(replace(enemy, count=count - enemy.count, morale="wavering"))
            else:
                reckoned.append(replace(enemy, count=count))
        return reckoned


def _is_in_plain_sight(view: View, enemy: Sighting) -> bool:
    if view.picture is None or enemy.source != "seen" or not is_fresh(view.time - enemy.time):
        return False
    left, top, right, bottom = enemy.bounds
    ground = Rect(left, top, right - left, bottom - top).inset(-_MARGIN_METRES, -_MARGIN_METRES)
    return bool(view.picture.visible[ground.slices][::2, ::2].mean() > 0.9)


def draw_balance(
    console: Console, row: Rect, view: View, known: Sequence[Sighting], uniforms: Uniforms
) -> None:
    """Wavering men are the darker part, next to where the sides meet. Routers do not count."""
    own, liveries = _standing(view.groups), uniforms.liveries
    enemies = sorted(_standing(known), key=lambda enemy: not _wavers(enemy))
    reports: list[Report] = [*sorted(own, key=_wavers), *enemies]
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
