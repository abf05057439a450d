"""The wait before a battle. On a first start the simulation has to be compiled."""

from collections.abc import Callable

from tcod.console import Console

from command.base.errors import InputError
from command.ui.screen import Event, Key, Pop, Replace, Screen, Tick, Transition, Wake
from command.ui.toolkit import theme
from command.ui.toolkit.backdrop import draw_backdrop
from command.ui.toolkit.text import dialog, progress_bar, put, put_wrapped, whole
from command.ui.warmup import Warmup

_NOTE = (
    "The simulation is compiled for your machine on the first start, which takes about a minute. "
    "After that it is quick."
)
_TIPS = (
    "Your voice carries about 75 m over a quiet army, and 2 m in a melee.",
    "Men repeat what they hear, so a shout travels on without you, for a while.",
    "You see only what your own eyes see. High ground is worth the ride.",
    "Blows from the side or behind are deadlier. Armies break from one place outwards.",
    "A rider takes an order anywhere, and brings back news, if he lives.",
    "A plan made at the council needs no voice later: one horn call can set it off.",
)
_TIP_SECONDS = 8


class LoadingScreen:
    def __init__(
        self, warmup: Warmup, build: Callable[[], Screen], must_start: bool = False
    ) -> None:
        """With `must_start`, bad input ends the program instead of being shown."""
        self._warmup, self._build, self._must_start = warmup, build, must_start
        self._waited = 0.0
        self._problem: InputError | None = None

    def draw(self, console: Console) -> None:
        draw_backdrop(console, console.height * 2 // 3, 0)
        box = whole(console)._replace(height=console.height * 3 // 4).centred(66, 12)
        if self._problem is not None:
            inside = dialog(console, box, "This battle cannot start")
            put_wrapped(console, inside, inside.y + 1, str(self._problem), theme.BAD)
        else:
            inside = dialog(console, box, "Mustering the armies")
            done, total, name = self._warmup.progress
            slow = self._waited > 2.5
            progress_bar(console, inside, inside.y + 1, done / total)
            doing = f"Compiling {done} of {total}: {name}" if slow else "Loading"
            doing += f"  {self._waited:.0f} s"
            put(console, inside.x, inside.y + 2, doing, right=inside.right)
            put_wrapped(console, inside, inside.y + 4, _NOTE * slow, theme.DIM)
            tip = _TIPS[int(self._waited / _TIP_SECONDS) % len(_TIPS)]
            put_wrapped(console, inside, inside.y + 7, tip, theme.SKY)

    def handle(self, event: Event) -> Transition | None:
        if event in (Key("esc"), Key("q")):
            return Pop()
        if not isinstance(event, Tick) or self._problem is not None:
            return None
        before, self._waited = self._waited, self._waited + event.seconds
        if not self._warmup.ready():
            return Wake(0.05, redraw=int(before * 2) != int(self._waited * 2))
        try:
            return Replace(self._build())
        except InputError as error:
            if self._must_start:
                raise
            self._problem = error
            return Wake(0)
