"""The words of shouts. A shout is a ripple, and gets words only while it is news."""

from collections.abc import Collection, Iterable

from command.base.words import capital
from command.knowledge.view import Ripple
from command.ui.field.labels import Labeller
from command.ui.toolkit import theme
from command.ui.toolkit.text import clip

_READING_SECONDS = 2.5  # of wall time, so that it can be read at any speed
_STALE_SECONDS = 12  # of game time
_HUSH_SECONDS = 45  # of game time without a cry, after which it is news again
_MOST = 2


class Speech:
    """Each cry shows once, however many repeat it and for however long."""

    def __init__(self) -> None:
        self._shown: list[tuple[Ripple, float, float]] = []  # until when, by both clocks
        self._last_heard: dict[str, float] = {}

    def listen(
        self, ripples: Iterable[Ripple], clock: float, time: float, known: Collection[str] = ()
    ) -> None:
        """`clock` is the wall's, and `time` the battle's. `known` are words that tell nothing."""
        self._shown = [each for each in self._shown if clock < each[1] and time < each[2]]
        for ripple in ripples:
            if ripple.kind in ("news", "panic") and ripple.words and ripple.words not in known:
                last, self._last_heard[ripple.words] = self._last_heard.get(ripple.words), time
                if last is None or time - last > _HUSH_SECONDS:
                    self._shown.append((ripple, clock + _READING_SECONDS, time + _STALE_SECONDS))

    def draw(self, labeller: Labeller) -> None:
        ripples = sorted((each[0] for each in self._shown), key=lambda each: each.kind != "panic")
        for ripple in ripples[: _MOST if labeller.roomy else 1]:
            words = clip(capital(ripple.words), 40)
            labeller.over(ripple.at, f'"{words}"', theme.SOUNDS[ripple.kind])
