"""Fights a recorded battle again, checking it against the recording as it goes."""

import tempfile
from collections import deque
from itertools import chain, repeat
from pathlib import Path

import numpy as np

from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.controllers import Choice
from command.battle.observing.observer import Observer
from command.battle.observing.sampler import Arrays, Detail, Sampler
from command.knowledge.view import View
from command.orders.grammar import restated
from command.recording.recording import Recording
from command.recording.storage.frame import Frame
from command.recording.storage.layout import Concession, GivenOrder, HandOver
from command.rules.units import TICKS_PER_SECOND, to_ticks

# The tracks that are compared, each with the array and field that it is taken from.
_COMPARED = {"x": "men.x", "y": "men.y", "pose": "men.facing or men.foe"} | {
    name: f"men.{name}" for name in ("state", "group")
}

_Input = GivenOrder | HandOver | Concession


class Rerun:
    """`difference` says why it stopped, if it parted from the recording.

    Without `hashes`, it is enough that every man is where and as the frames show him.
    """

    def __init__(self, recording: Recording, hashes: bool = True) -> None:
        self._recording = recording
        self.battle = _start_of(recording)
        self.difference: str | None = None
        self.matched: int | None = None  # the last tick at which it was seen to be the same
        self.hashes_matched = 0
        self._sampler, self._observer = Sampler(self.battle), Observer(self.battle)
        annals = recording.annals
        inputs: list[_Input] = [order for order in annals.orders if order.outside]
        inputs += [*annals.hand_overs, *filter(None, [annals.concession])]
        # A hand-over comes before the order whose id is its count of orders.
        self._inputs = deque(sorted(inputs, key=_position))
        self._hashes = deque(
            zip(annals.hashes, chain(annals.digests, repeat({})), strict=False) if hashes else ()
        )
        self._frames = deque(enumerate(recording.header.ticks))
        self._compare()

    @property
    def tick(self) -> int:
        return to_ticks(self.battle.time)

    def run_to(self, tick: int, last_orders: bool = False) -> None:
        """Orders given at that very tick are left ungiven, unless `last_orders`."""
        tick = min(tick, self._recording.header.ticks[-1])
        while self.difference is None and self.tick < tick:
            self._give_orders()
            self._step(min([tick, *self._next_stops()]))
        if last_orders:
            self._give_orders()

    def _next_stops(self) -> list[int]:
        stops = [self._frames[0][1]] if self._frames else []
        stops += [self._inputs[0].tick] if self._inputs else []
        return stops + ([self._hashes[0][0][0]] if self._hashes else [])

    def _step(self, tick: int) -> None:
        if self.difference is None:
            before = self.tick
            self.battle.advance(max(0, tick - before) / TICKS_PER_SECOND)
            if before < self.tick == tick:
                self._compare()
            else:
                self.difference = "it ends sooner" if self.battle.over else "other orders are given"

    def _give_orders(self) -> None:
        while self.difference is None and self._inputs and self._inputs[0].tick == self.tick:
            given = self._inputs.popleft()
            side = self._recording.sides[given.side]
            try:
                if isinstance(given, HandOver):
                    choice: Choice = _Silent() if given.choice == "user" else given.choice
                    self.battle.hand_over({side: choice})
                elif isinstance(given, Concession):
                    self.battle.concede(side)
                else:
                    say = given.say if self._recording.header.grammar > 1 else restated(given.say)
                    self.battle.order(side, say, strict=given.refusal is None)
            except InputError as error:
                what = f"'{given.say}'" if isinstance(given, GivenOrder) else "a change of command"
                self.difference = f"{what} is refused: {error.cause}"
            self._compare_hash()

    def _compare(self) -> None:
        if self._frames and self._frames[0][1] <= self.tick:
            frame = self._recording.frame(self._frames.popleft()[0])
            self.difference = _first_unlike(frame, self._sampler.arrays(Detail.BRISK))
            if self.difference:
                return
            self.matched = self.tick
        self._compare_hash()

    def _compare_hash(self) -> None:
        here = self.tick, self._observer.order_count
        while self.difference is None and self._hashes and self._hashes[0][0][:2] <= here:
            (*_, recorded), digests = self._hashes[0]
            if recorded != self.battle.hash:
                if self._inputs and _position(self._inputs[0]) == (*here, 0):
                    return  # it was taken after the hand-over or concession that comes next
                now = self._observer.digests()
                unlike = next((name for name in digests if digests[name] != now.get(name)), None)
                self.difference = "the hashes differ" + (f", first in {unlike}" if unlike else "")
                return
            self._hashes.popleft()
            self.hashes_matched += 1

    def finish(self) -> None:
        """Runs to the end of the recording, where every hash must have been met."""
        self.run_to(self._recording.header.ticks[-1], last_orders=True)
        header = self._recording.header
        if self.difference is None and (self._hashes or self._inputs):
            self.difference = "other orders are given"
        ends_alike = self._observer.result == (header.winner, header.ending)
        if self.difference is None and not ends_alike:
            self.difference = "it ends otherwise"


class _Silent:
    """Stands in for a user's controller, whose orders are among those recorded."""

    def orders(self, view: View) -> list[str]:
        return []


def _position(given: _Input) -> tuple[int, int, int]:
    if isinstance(given, GivenOrder):
        return given.tick, given.id, 1
    return given.tick, given.orders, 0


def _first_unlike(frame: Frame, now: Arrays) -> str | None:
    for track, field in _COMPARED.items():
        if len(frame[track]) != len(now[track]):
            return "men has another number of rows"
        for row in np.flatnonzero(frame[track] != now[track])[:1]:
            was, is_now = frame[track][row], now[track][row]
            return f"the men differ, first in {field} of row {row}: {is_now}, and {was} recorded"
    return None


def _start_of(recording: Recording) -> Battle:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "start.save"
        path.write_bytes(recording.start_save)
        try:
            battle = Battle.load(path)
        except InputError as error:
            cause = f"it cannot be re-simulated, since its start will not load ({error.cause})"
            raise InputError(cause, recording.place, "It can still be watched.") from error
    if battle.setup.side_names != recording.sides:
        cause = "it cannot be re-simulated, since its start is another battle's"
        raise InputError(cause, recording.place, "It can still be watched.")
    return battle
