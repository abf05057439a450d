"""Saves as play goes on, so that a game that is killed loses little."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from command.ui.storage.recordings import keep_recording
from command.ui.storage.saves import save_for_recovery

if TYPE_CHECKING:
    from command.battle.battle import Battle

WALL_SECONDS, GAME_SECONDS = 30, 45
_LEAST_REST = 1.0  # wall seconds
_REST_TIMES = 15  # what the last save took, so that a fast battle spends little time on them


class Pace:
    """Says when it is time to save: by the wall clock, or sooner if the battle runs fast."""

    def __init__(self, game_time: float = 0) -> None:
        self._wall, self._game, self._rest = monotonic(), game_time, _LEAST_REST

    def save_if_due(self, save: Callable[[], object], game_time: float = 0) -> None:
        waited = (started := monotonic()) - self._wall
        hurried = game_time - self._game >= GAME_SECONDS and waited >= self._rest
        if waited >= WALL_SECONDS or hurried:
            try:
                save()
            finally:
                self._wall, self._game = monotonic(), game_time
                self._rest = max(_LEAST_REST, _REST_TIMES * (self._wall - started))


class Recovery:
    """Keeps a battle's recording, and a save that is deleted again if the game ends properly."""

    def __init__(self, battle: "Battle") -> None:
        self._battle, self._pace = battle, Pace(battle.time)
        self._path: Path | None = None

    def keep_if_due(self, save: Callable[["Battle"], object] | None = None) -> None:
        """A campaign, which has a slot of its own, gives its own `save`."""

        def keep() -> None:
            keep_recording(self._battle)
            if save:
                save(self._battle)
            else:
                self._path = save_for_recovery(self._battle, self._path)

        if not self._battle.over:
            self._pace.save_if_due(keep, self._battle.time)

    def discard(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._path = None
