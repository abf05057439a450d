"""Fights a recorded battle again, checking it against the recording as it goes."""

import tempfile
from collections import deque
from dataclasses import replace
from pathlib import Path

import numpy as np

from command.base.errors import InputError
from command.battle.battle import Battle
from command.battle.state.battle_state import BattleState
from command.recording.probe import Detail, Probe
from command.recording.recording import Recording
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.setup import SideSetup

_COMPARED = ("x", "y", "pose", "state", "group")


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
        self._probe = Probe(self.battle._state)
        self._orders = deque(order for order in recording.annals.orders if order.outside)
        self._hashes = deque(recording.annals.hashes if hashes else ())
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
        stops += [self._orders[0].tick] if self._orders else []
        return stops + ([self._hashes[0][0]] if self._hashes else [])

    def _step(self, tick: int) -> None:
        if self.difference is None:
            before = self.tick
            self.battle.advance(max(0, tick - before) / TICKS_PER_SECOND)
            if before < self.tick == tick:
                self._compare()
            else:
                self.difference = "it ends sooner" if self.battle.over else "other orders are given"

    def _give_orders(self) -> None:
        while self.difference is None and self._orders and self._orders[0].tick == self.tick:
            order = self._orders.popleft()
            try:
                self.battle.order(self._recording.sides[order.side], order.say)
            except InputError as error:
                self.difference = f"'{order.say}' is refused: {error.cause}"
            self._compare_hash()

    def _compare(self) -> None:
        if self._frames and self._frames[0][1] <= self.tick:
            frame = self._recording.frame(self._frames.popleft()[0])
            now = self._probe.arrays(Detail.BRISK)
            alike = all(np.array_equal(frame[name], now[name]) for name in _COMPARED)
            if frame.tick != self.tick or not alike:
                self.difference = "the men are not as they were"
                return
            self.matched = self.tick
        self._compare_hash()

    def _compare_hash(self) -> None:
        here = self.tick, len(self.battle._state.staff.orders)
        while self.difference is None and self._hashes and self._hashes[0][:2] <= here:
            if self._hashes.popleft()[2] == self.battle.hash:
                self.hashes_matched += 1
            else:
                self.difference = "the hashes differ"

    def finish(self) -> None:
        """Runs to the end of the recording, where every hash must have been met."""
        self.run_to(self._recording.header.ticks[-1], last_orders=True)
        header, staff = self._recording.header, self.battle._state.staff
        if self.difference is None and (self._hashes or self._orders):
            self.difference = "other orders are given"
        ends_alike = (staff.winner, staff.ending) == (header.winner, header.ending)
        if self.difference is None and not ends_alike:
            self.difference = "it ends otherwise"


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


def hand_over(battle: Battle, side: int) -> Battle:
    """The same battle with the player at the head of a side, and the AI in any place he leaves."""
    state, name = battle._state, battle.setup.sides[side].name

    def led(each: SideSetup) -> SideSetup:
        if each.name == name:
            return replace(each, general="player")
        return replace(each, general="ai") if each.general == "player" else each

    script = sorted(state.setup.script, key=lambda entry: entry.at)
    given, ahead = script[: state.staff.scripted], script[state.staff.scripted :]
    kept = (*given, *(entry for entry in ahead if entry.side != name))
    setup = replace(state.setup, sides=tuple(map(led, state.setup.sides)), script=kept)
    state.staff.commands[side].mind = None
    handed = Battle.__new__(Battle)
    handed._attach(BattleState(setup, state.w, state.staff))
    return handed
