"""The wait before a battle. On a first start the simulation has to be compiled."""

import gc
import sys
import threading
from collections.abc import Callable

from tcod.console import Console

from command.base.errors import InputError
from command.ui import theme
from command.ui.screen import Event, Key, Pop, Replace, Screen, Tick, Transition, Wake
from command.ui.screens.backdrop import draw_backdrop
from command.ui.text import frame, put, put_wrapped, whole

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
)
_TIP_SECONDS = 8


class Warmup:
    """Loads or compiles the kernels in a thread, so that the menu is up at once."""

    def __init__(self) -> None:
        self.progress = 0, 1, "starting"
        self._failure: Exception | None = None
        self._imported = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)

    @property
    def working(self) -> bool:
        return self._thread.is_alive()

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def await_imports(self) -> None:
        """Two threads that import numba at once can each meet the other's half of it."""
        if self.working:
            self._imported.wait()

    def ready(self) -> bool:
        self.start()
        if self._failure is not None:
            raise self._failure
        return not self.working

    def _work(self) -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(0.0005)  # or the compiler would starve the screen
        try:
            from command.battle.warmup import compile_kernels

            self._imported.set()
            compile_kernels(self._report)
            gc.freeze()  # combing through numba's objects would stall a frame now and then
        except Exception as error:  # raised again where the terminal can be restored
            self._failure = error
        finally:
            self._imported.set()
            sys.setswitchinterval(usual)

    def _report(self, done: int, total: int, name: str) -> None:
        self.progress = done, max(1, total), name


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
            inside = frame(console, box, "This battle cannot start")
            put_wrapped(console, inside, inside.y + 1, str(self._problem), theme.BAD)
        else:
            inside = frame(console, box, "Mustering the armies")
            done, total, name = self._warmup.progress
            slow = self._waited > 2.5
            put(console, inside.x, inside.y + 1, "─" * inside.width, theme.RULE)
            put(console, inside.x, inside.y + 1, "█" * (inside.width * done // total), theme.GOLD)
            doing = f"Compiling {done} of {total}: {name}" if slow else "Loading"
            put(
                console,
                inside.x,
                inside.y + 2,
                f"{doing}  {self._waited:.0f} s",
                right=inside.right,
            )
            put_wrapped(console, inside, inside.y + 4, _NOTE * slow, theme.DIM)
            tip = _TIPS[int(self._waited / _TIP_SECONDS) % len(_TIPS)]
            put_wrapped(console, inside, inside.y + 7, tip, theme.SKY)
        put(console, box.right - 15, box.bottom - 1, " [esc] back ", theme.DIM)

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
