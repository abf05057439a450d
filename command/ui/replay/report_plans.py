"""The report's account of each side's plans."""

from collections.abc import Sequence

from tcod.console import Console

from command.base.words import capital, counted
from command.recording.analysis.plan_fates import Fate, plan_fates
from command.recording.analysis.telling import Teller
from command.recording.analysis.timeline import Chronicle
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect, heading, put, put_wrapped, wrap
from command.ui.toolkit.theme import Livery

_MOST_OWN, _MOST_OTHERS = 60, 8  # a general gives many, and they are not the player's to learn from
_NARROWEST = 72


class PlanSections:
    """The player's come first. Of his enemy's, those that were never used are left out."""

    def __init__(self, chronicle: Chronicle) -> None:
        self._teller, self._player = Teller(chronicle), chronicle.recording.player
        sides = sorted(range(chronicle.recording.armies), key=lambda side: side != self._player)
        self._fates: dict[int, list[Fate]] = {}
        for side in sides:
            own = self._player in (None, side)
            if fates := [f for f in plan_fates(chronicle, side) if own or f.verdict != "unused"]:
                self._fates[side] = fates

    @property
    def most_rows(self) -> int:
        shown = (fate for side in self._fates for fate in self._shown(side))
        texts = (text for fate in shown for text in (_title(fate), fate.story))
        return 3 * len(self._fates) + sum(len(wrap(text, _NARROWEST)) for text in texts)

    def draw(self, page: Console, area: Rect, y: int, liveries: Sequence[Livery]) -> int:
        """Returns the next free row."""
        text = area._replace(x=area.x + 2, width=area.width - 2)
        for side, fates in self._fates.items():
            heading(page, area, y, f"What became of {self._teller.whose(side)} plans")
            y += 1
            for fate in self._shown(side):
                mark, colour = _mark(fate)
                put(page, area.x, y, mark, colour)
                below = put_wrapped(page, text, y, _title(fate), theme.DIM)
                put(page, text.x, y, wrap(f"{fate.who}:", text.width)[0], liveries[side].ink)
                story = theme.DIM if fate.verdict == "unused" else theme.TEXT
                y = put_wrapped(page, text.inset(1, 0), below, fate.story, story)
            if left_out := len(fates) - len(self._shown(side)):
                y = put_wrapped(page, text, y, f"And {counted(left_out, 'other')}.", theme.DIM)
            y += 1
        return y

    def _shown(self, side: int) -> list[Fate]:
        return self._fates[side][: _MOST_OWN if self._player in (None, side) else _MOST_OTHERS]


def _title(fate: Fate) -> str:
    return capital(f"{fate.who}: {fate.plan}")


def _mark(fate: Fate) -> tuple[str, theme.Colour]:
    return {
        "carried out": ("√", theme.GOOD),
        "dropped": ("→", theme.WARN),
        "failed": ("×", theme.BAD),
        "unused": ("·", theme.DIM),
    }[fate.verdict]
