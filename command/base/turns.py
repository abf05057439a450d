"""Makes a piece of work happen whole: one thread at a time, and not cut short by a signal."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Self

# Those whose handlers commonly raise: Ctrl+C, a request to stop, and a timeout.
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGALRM") if hasattr(signal, n)]


class HeldSignals:
    """Within this, a signal's handler runs only at `deliver`, or at the end."""

    def __init__(self) -> None:
        self._usual: dict[int, Any] = {}
        self._caught: list[tuple[int, FrameType | None]] = []
        self._holding = True

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():  # no other runs handlers
            for number in _SIGNALS:
                if callable(usual := signal.getsignal(number)):
                    self._usual[number] = usual
                    signal.signal(number, self._catch)
        return self

    def __exit__(self, *error: object) -> None:
        for number, usual in reversed(self._usual.items()):
            if (newer := signal.signal(number, usual)) != self._catch:
                signal.signal(number, newer)  # a user's code has set its own meanwhile
        self.deliver()

    def deliver(self) -> None:
        while self._caught:
            number, frame = self._caught.pop(0)
            self._usual[number](number, frame)

    @contextmanager
    def let_through(self) -> Iterator[None]:
        try:
            self._holding = False
            self.deliver()
            yield
        finally:
            self._holding = True

    def _catch(self, number: int, frame: FrameType | None) -> None:
        self._caught.append((number, frame))
        if not self._holding:
            self.deliver()


class Turns:
    """A lock that its holder may take again, and that goes next to a thread that is waiting.

    A plain lock would go straight back to a loop that had just let go of it.
    """

    def __init__(self) -> None:
        self._lock, self._queue = threading.Lock(), threading.Lock()
        self._holder: int | None = None
        self._depth = 0

    def __enter__(self) -> None:
        if self._holder != threading.get_ident():
            with self._queue:
                self._lock.acquire()
            self._holder = threading.get_ident()
        self._depth += 1

    def __exit__(self, *error: object) -> None:
        self._depth -= 1
        if not self._depth:
            self._holder = None
            self._lock.release()
