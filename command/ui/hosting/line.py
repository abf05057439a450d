"""A guest's connection, as the ssh thread and the game's thread both see it."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

MOST_COLUMNS, MOST_ROWS = 240, 80


@dataclass
class Budget:
    """Bytes that may be spent, which come back at a steady rate."""

    rate: float  # a second
    most: float
    _spent: float = 0
    _when: float = field(default_factory=time.monotonic)

    def spend(self, count: int) -> bool:
        """Returns whether it is still within the budget."""
        now = time.monotonic()
        self._spent, self._when = max(0, self._spent - (now - self._when) * self.rate) + count, now
        return self._spent <= self.most


@dataclass(eq=False)
class Line:
    """The ssh thread writes the fields. `write` and `hang_up` may be called from either."""

    user: str
    environment: dict[str, str]
    write: Callable[[bytes], None]
    hang_up: Callable[[], None]
    size: tuple[int, int] = (80, 24)
    typed: deque[bytes] = field(default_factory=deque)
    blocked_since: float | None = None  # while he is not reading
    closed: bool = False

    def resize(self, columns: int, rows: int) -> None:
        """A terminal that gives no size has the usual one."""
        self.size = min(columns or 80, MOST_COLUMNS), min(rows or 24, MOST_ROWS)
