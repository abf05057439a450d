"""What a decision needs, at the cursor: the ground there, the march to it, and who can shoot it."""

from collections.abc import Collection, Sequence

from tcod.console import Console

from command.base.compass import Point, distance
from command.base.words import capital
from command.knowledge.view import PlanReport, View
from command.orders.order import Action, Advance, Order, place_in
from command.orders.titles import written
from command.ui.field.bowshot import Bowshot, bowshots
from command.ui.field.labels import Labeller, Words
from command.ui.field.reports import place_of
from command.ui.play.look import describe
from command.ui.play.ordering.marching import MARCHES, March, Marches, march_words
from command.ui.play.ordering.steps import Place, centre
from command.ui.play.play_state import PlayState
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, put, wrap

_MOST_ROWS = 4


class Cursor:
    def __init__(self, state: PlayState) -> None:
        self._state, self.marches = state, Marches(state.setup.rules)

    def draw(self, console: Console, hovered: Order | None) -> None:
        """Marks the cell under the cursor or the mouse, and says what is there."""
        state, lens, view = self._state, self._state.camera.lens, self._state.view
        cursor = state.editor.aim if state.editor else state.cursor
        cell = state.pointer or (cursor and lens.on_screen(cursor))
        if cell is None or not lens.area.holds(cell):
            return
        if state.beacon is not None and cell == lens.on_screen(state.beacon):
            console.ch[cell[1], cell[0]] = ord("♦")
        console.fg[cell[1], cell[0]], console.bg[cell[1], cell[0]] = theme.BLACK, theme.WHITE
        at, rules = lens.tile_under(cell), state.setup.rules
        shots = bowshots(view, rules, [*state.composer.groups(view), *view.enemies])
        advice = [*self._march(at, hovered), *bowshot_words(view, shots, at)]
        texts = [describe(view, rules, lens.tiles_under(cell)), capital(" · ".join(advice))]
        draw_look(console, state.camera.viewport, cell, texts)

    def _march(self, at: Point, hovered: Order | None) -> list[str]:
        """How long the order that is being aimed would take, if it is to go somewhere."""
        state, view, composer = self._state, self._state.view, self._state.composer
        asking, groups = (state.editor or composer).step, composer.groups(view)
        step: Action | None = hovered.action if hovered else None
        if isinstance(asking, Place):
            step = asking.at(at)
        elif state.editor and asking is None and state.editor.held is None:
            step = Advance(at)
        if not isinstance(step, MARCHES) or not (groups or composer.for_me):
            return []
        if composer.for_me:
            return [march_words([self.marches.of(view.ground, view.at, at, step, None)])]
        # Several groups keep their places, so each goes as far as their middle does.
        start = place_of(view, groups[0]) if len(groups) == 1 else centre(groups)
        start = state.editor.end if state.editor else start
        kinds = sorted({group.troops for group in groups})
        marches = [self.marches.of(view.ground, start, at, step, troops) for troops in kinds]
        return [f"{distance(start, at):.0f} m: {march_words(marches)}"]


def bowshot_words(view: View, shots: Sequence[Bowshot], at: Point) -> list[str]:
    words = []
    for own, opening in ((False, "under the bows of"), (True, "in bowshot of your")):
        if names := [written(s.name) for s in shots if s.own == own and s.covers(view, at)]:
            more = f" and {len(names) - 1} more" * (len(names) > 1)
            words.append(f"{opening} {'' if own else 'enemy '}{names[0]}{more}")
    return words


def draw_look(console: Console, port: Rect, cell: Point, texts: Sequence[str]) -> None:
    """Writes along the top of the field, or the foot if the cursor is in the way."""
    colours = zip(texts, (theme.WHITE, theme.GOLD), strict=False)
    lines = [
        (line, colour)
        for text, colour in colours
        for line in (wrap(text, port.width - 2)[: _MOST_ROWS - 1] if text else ())
    ]
    top = port.bottom - len(lines) if cell[1] <= port.y + len(lines) else port.y
    for y, (line, colour) in enumerate(lines, top):
        put(console, port.x, y, f" {line} ", colour, theme.CHOSEN, right=port.right)


def label_times(
    labeller: Labeller, marches: Marches, view: View, plans: Collection[PlanReport]
) -> None:
    """Tags each waypoint of some plans with the time of marching that it takes to get there."""
    troops = {group.name: group.troops for group in view.groups}
    for plan in (each for each in plans if each.step >= 0):
        times = marches.along(view.ground, plan, troops[plan.group])
        ahead = zip(plan.steps[plan.step :], plan.stops[plan.step :], times, strict=True)
        for step, stop, seconds in ahead:
            if place_in(step) and isinstance(step, MARCHES) and stop != plan.at:
                labeller.caption(stop, None, [[Words(March(seconds, False).time, theme.SKY)]])
