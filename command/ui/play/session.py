"""Runs a battle against the wall clock, and keeps the player's latest View."""

import math
import time

from command.base.errors import InputError
from command.battle.battle import Battle
from command.knowledge.view import Event, View
from command.orders.order import Order
from command.rules.units import TICKS_PER_SECOND
from command.scenario.setup import LEVELS
from command.ui.storage.settings import Settings

SPEEDS = (1, 2, 4, 8, 16, 32, math.inf)
TICK = 1 / TICKS_PER_SECOND
_SLICE_SECONDS = 0.025  # of wall time in one frame, so that keys are answered quickly
_NOTABLE = ("sighting", "contact", "report", "rout", "danger")
_SAME_NEWS_SECONDS = 60
_QUIET_SECONDS = 20  # game seconds after a pause in which the same kind of event causes no other


class Session:
    can_seek = True

    def __init__(self, battle: Battle, side: str, settings: Settings) -> None:
        self.battle, self.side, self.settings = battle, side, settings
        self.view: View = battle.view(side)
        self.paused = True
        self.seeking = False  # running flat out until something happens
        self.speed: float = SPEEDS[0]
        self.clock = 0.0  # wall seconds spent unpaused
        self.interruption: Event | None = None  # what stopped the clock
        self.unsaved = False
        self.pauses_itself = True
        self._owed = 0.0  # game seconds
        self._viewed = 0.0
        self._last_pause: dict[str, float] = {}
        self._reported: dict[str, float] = {}  # when each piece of news last stopped a run

    @property
    def running(self) -> bool:
        return not self.paused and not self.battle.over

    @property
    def ahead(self) -> float:
        """Game seconds by which the wall clock has passed the View."""
        return min(max(self._owed, 0), TICK)

    def toggle_pause(self) -> None:
        self.paused, self.seeking, self.interruption = not self.paused, False, None

    def seek(self) -> None:
        self.paused, self.seeking, self.interruption = False, True, None

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]
        self.seeking = False

    @property
    def handed_over(self) -> bool:
        """Whether a general commands in the player's place."""
        setup = self.battle.setup
        return setup.sides[setup.side_index(self.side)].general == "ai"

    def hand_over(self) -> None:
        """Gives the side to the best of the generals, and starts the clock."""
        self.battle.hand_over({self.side: LEVELS[-1]})
        self.unsaved, self.paused, self.interruption = True, False, None

    def take_back(self) -> None:
        """Gives the side back to the player, and stops the clock for him to look round."""
        if self.battle.outcome()["sides"][self.side]["commander"] == "dead":
            raise InputError("you have fallen", remedy="Your lieutenants must finish it.")
        self.battle.hand_over({self.side: "player"})
        self.unsaved, self.paused, self.seeking = True, True, False

    def require_command(self) -> None:
        if self.handed_over:
            key = self.settings.keys.shown("f8")
            raise InputError("the general has command", remedy=f"[{key}] takes it back.")

    def give(self, order: Order) -> None:
        self.require_command()
        self.battle.order(self.side, order)
        self.unsaved = True
        self.view = self.battle.view(self.side)

    def run(self, seconds: float, frame: float, hurried: bool = True) -> float:
        """Spends `seconds` of wall time. Returns how long it may be until the next call."""
        speed = (math.inf if self.seeking else self.speed) if hurried else 1
        self.clock += seconds
        # A machine that cannot keep up runs slow, instead of building up a debt.
        self._owed = min(self._owed + max(seconds, 1e-6) * speed, speed / 4)
        flat_out = speed == math.inf
        due = self._viewed + frame - self.clock
        if (flat_out or due <= 0.002) and self._owed >= TICK:
            self._advance()
            self._viewed, due = self.clock, frame
        if flat_out:
            self._owed = 0
            return 0
        return max(due, (TICK - self._owed) / speed)

    def _advance(self) -> None:
        deadline = time.monotonic() + _SLICE_SECONDS
        # A slice may cover many game seconds, and must not run on far past an event.
        until = self.battle.time + (2 if self.seeking else math.inf)
        while self._owed >= TICK and not self.battle.over and self.battle.time < until:
            self.battle.advance(TICK)
            self._owed -= TICK
            if time.monotonic() > deadline:
                break
        before, self.view = self.view, self.battle.view(self.side)
        self.unsaved = True
        self._pause_for_news(before)

    def _is_notable(self, event: Event) -> bool:
        """Whether an event stops a run to the next event. A report repeated soon after does not."""
        if event.kind != "report":
            return event.kind in _NOTABLE
        words = event.text.rpartition(": ")[2]
        if event.time - self._reported.get(words, -math.inf) < _SAME_NEWS_SECONDS:
            return False
        self._reported[words] = event.time
        return True

    def _pause_for_news(self, before: View) -> None:
        for event in self.view.events:
            if event.time < before.time or event.repeats > 1 or event in before.events:
                continue
            rested = event.time - self._last_pause.get(event.kind, -math.inf) > _QUIET_SECONDS
            wanted = rested and self.pauses_itself and self.settings.pauses_on(event.kind)
            wanted &= not self.handed_over
            if (self.seeking and self._is_notable(event)) or wanted:
                self.paused, self.seeking, self.interruption = True, False, event
                self._last_pause[event.kind] = event.time
