"""Words on the field: the names of groups, and what is being shouted."""

from collections.abc import Collection, Iterable

from tcod.console import Console

from command.base.compass import STEP_X, Point
from command.knowledge.view import GroupReport, Ripple, Sighting, View
from command.ui import theme
from command.ui.field.figures import Uniforms
from command.ui.field.layer import Layer
from command.ui.phrases import ago, capital, group_key, headcount, is_fresh
from command.ui.text import Hotspots, Rect, clip, put
from command.ui.theme import Colour

_SPEECH_SECONDS = 2.0  # of wall time, so that it can be read at any speed
_MOST_SPEECHES = 4
_FORBIDDEN = 1000  # the cost of covering a label; a cell with people in it costs 1


class Labeller:
    """Places labels clear of each other and, where it can, of people."""

    def __init__(self, console: Console, layer: Layer) -> None:
        self._console, self._lens = console, layer.lens
        self._cost = layer.taken.astype(int)

    def reserve(self, at: Point) -> None:
        column, row = self._lens.cell(at)
        self._cost[Rect(column - 1, row, 3, 1).slices] = _FORBIDDEN

    def place(self, text: str, cells: Iterable[Point], fg: Colour, bg: Colour) -> Rect | None:
        """Writes at whichever of the left ends hides least; earlier ones win ties."""
        rows, columns = self._lens.shape
        fitting = [(min(max(x, 0), columns - len(text)), y) for x, y in cells if 0 <= y < rows]
        areas = [Rect(x, y, len(text), 1) for x, y in fitting if x >= 0]
        area = min(areas, key=lambda area: self._cost[area.inset(-1, 0).slices].sum(), default=None)
        if area is None or self._cost[area.slices].sum() >= _FORBIDDEN:
            return None
        self._cost[area.slices] = _FORBIDDEN
        x, y = self._lens.area.x + area.x, self._lens.area.y + area.y
        put(self._console, x, y, text, fg, bg)
        return Rect(x, y, len(text), 1)

    def beside(
        self, report: GroupReport | Sighting, text: str, fg: Colour, bg: Colour
    ) -> Rect | None:
        """Labels a group, behind it for choice, if any of it is on screen."""
        rows, columns = self._lens.shape
        left, top = self._lens.cell(report.bounds[:2])
        right, bottom = self._lens.cell(report.bounds[2:])
        if right < 0 or bottom < 0 or left >= columns or top >= rows:
            return None
        x, y = self._lens.cell(report.at)
        x, y = min(max(x, 0), columns - 1), min(max(y, 0), rows - 1)
        # Stragglers stretch the bounds, and must not drag the label away from the body.
        reach = 2 + int(report.count**0.5 / self._lens.scale)
        left, right = max(left, x - reach), min(right, x + reach)
        top, bottom = max(top, y - reach // 2), min(bottom, y + reach // 2)
        facing = 0 if report.facing is None else report.facing
        flanks = [(left - len(text) - 1, y), (right + 2, y)][:: -1 if STEP_X[facing] < 0 else 1]
        flanks = [(end, y + down) for end, _ in flanks for down in (0, -1, 1, -2, 2)]
        ends = [(x - len(text) // 2, row) for row in (top - 1, bottom + 1)]
        ends = ends[:: -1 if facing == 0 else 1]
        cells = flanks + ends if STEP_X[facing] else ends + flanks
        return self.place(text, [*cells, (x - len(text) // 2, y)], fg, bg)

    def over(self, at: Point, text: str, fg: Colour) -> None:
        x, y = self._lens.cell(at)
        if 0 <= x < self._lens.area.width:
            cells = [(x - len(text) // 2, y + down) for down in (-1, 1, -2, 2)]
            self.place(text, cells, fg, theme.BLACK)


def label_groups(
    labeller: Labeller, view: View, uniforms: Uniforms, chosen: Collection[int], spots: Hotspots
) -> None:
    for index, group in enumerate(view.groups):
        if group.morale == "gone":
            continue
        age = view.time - group.time
        text = f"{group_key(index)} {clip(capital(group.name), 14)}"
        text += "" if is_fresh(age) else f", {ago(age)}"
        ink = uniforms.liveries[uniforms.own].ink
        colours = ink if group.morale == "steady" else theme.MORALE[group.morale], theme.PANEL
        colours = (theme.BLACK, theme.WHITE) if index in chosen else colours
        if area := labeller.beside(group, text, *colours):
            spots.add(area, f"group {index}")
    for enemy in view.enemies:
        if enemy.morale != "gone":
            age = view.time - enemy.time
            news = headcount(enemy.count, False) if is_fresh(age) else ago(age)
            ink = uniforms.liveries[view.sides.index(enemy.side)].ink
            fg = ink if is_fresh(age) else theme.mix(ink, theme.PANEL, 0.35)
            labeller.beside(enemy, f"{clip(enemy.name, 14)}, {news}", fg, theme.PANEL)


class Speech:
    """The words of recent shouts. Each saying shows once, however many are repeating it."""

    def __init__(self) -> None:
        self._heard: dict[str, tuple[Ripple, float]] = {}

    def listen(self, ripples: Iterable[Ripple], clock: float) -> None:
        heard = self._heard.items()
        self._heard = {words: entry for words, entry in heard if clock < entry[1]}
        for ripple in sorted(ripples, key=lambda ripple: ripple.age):
            if ripple.words and ripple.words not in self._heard:
                self._heard[ripple.words] = ripple, clock + _SPEECH_SECONDS

    def draw(self, labeller: Labeller) -> None:
        ripples = [ripple for ripple, _ in self._heard.values()]
        ripples.sort(key=lambda ripple: ripple.kind == "news")
        for ripple in ripples[:_MOST_SPEECHES]:
            words = clip(capital(ripple.words), 40)
            text = f"♪ {words} ♪" if ripple.kind == "horn" else f'"{words}"'
            labeller.over(ripple.at, text, theme.SOUNDS[ripple.kind])
