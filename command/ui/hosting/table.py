"""What the players share: their seats, the one battle, and its clock."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from command.base.errors import InputError
from command.base.words import capital
from command.battle.battle import Battle
from command.scenario.council import ScenarioCouncil
from command.scenario.files.loading import load_scenario
from command.scenario.setup import LEVELS, Setup
from command.ui.play.session import SPEEDS, TICK
from command.ui.storage.recordings import keep_recording, start_recording
from command.ui.storage.recovery import Recovery
from command.ui.storage.saves import is_save, save_battle

PAUSE_SECONDS = 180  # that each seat may hold the battle up, in all
WAIT_SECONDS = 20  # for a player who has dropped, out of his allowance
_SLICE_SECONDS = 0.03  # of wall time that the battle may take between two frames
_MOST_OWED = 0.25  # wall seconds. A machine that falls further behind runs slow


@dataclass(eq=False)
class Seat:
    side: str
    is_host: bool
    council: ScenarioCouncil | None  # there is none for a save
    present: bool = False
    ready: bool = False
    speed: float = SPEEDS[0]  # that he asks for
    pausing: bool = False
    allowance: float = PAUSE_SECONDS
    awaited: float = 0  # seconds for which the others will still wait for him
    stood_in: bool = False  # a general has his side until he is back


class Table:
    """Nothing that happens in the battle moves its clock, which would tell others of it."""

    def __init__(self, source: Setup | Battle, guests: int | None = None) -> None:
        setup = source.setup if isinstance(source, Battle) else source
        sides = [s.name for s in sorted(setup.sides, key=lambda s: s.general != "player")]
        guests = len(sides) - 1 if guests is None else guests
        if len(sides) < 2:
            raise InputError("it has only one army", setup.name, "Choose a battle of two or more.")
        if not 1 <= guests <= len(sides):
            remedy = f"Give 1 to {len(sides)}."
            raise InputError(f"{setup.name} has {len(sides)} sides", "--guests", remedy)
        if isinstance(source, Battle) and source.over:
            raise InputError("that battle is over", setup.name, "Choose another save.")
        has_host, seated = guests < len(sides), sides[: guests + 1]
        self._saved = source if isinstance(source, Battle) else None
        self.setup = setup if self._saved else _seated(setup, seated)
        self.seats = [
            Seat(
                side,
                has_host and n == 0,
                None if self._saved else ScenarioCouncil(self.setup, side),
            )
            for n, side in enumerate(seated)
        ]
        self.battle: Battle | None = None
        self._recovery: Recovery | None = None
        self._owed = 0.0  # game seconds

    @classmethod
    def open(cls, scenario: str | Path, guests: int | None, seed: int | None = None) -> "Table":
        """From a scenario or a save."""
        if not is_save(Path(scenario)):
            return cls(load_scenario(scenario, seed), guests)
        if seed is not None:
            raise InputError(
                "a saved battle keeps its own seed", str(scenario), "Leave out --seed."
            )
        return cls(Battle.load(scenario), guests)

    @property
    def over(self) -> bool:
        return self.battle is not None and self.battle.over

    @property
    def speed(self) -> float:
        return min((seat.speed for seat in self.seats if seat.present), default=SPEEDS[0])

    @property
    def held_by(self) -> Seat | None:
        return next((seat for seat in self.seats if seat.pausing or seat.awaited > 0), None)

    def why_held(self, asker: Seat) -> str:
        if (seat := self.held_by) is None or self.over:
            return ""
        if seat.awaited > 0:
            return (
                f"{capital(seat.side)} has dropped. A general takes over in {seat.awaited:.0f} s."
            )
        who = "You have" if seat is asker else f"{capital(seat.side)} has"
        return f"{who} paused, with {seat.allowance:.0f} s of pausing left."

    def toggle_pause(self, seat: Seat) -> None:
        if not seat.pausing and self.held_by:
            raise InputError(self.why_held(seat).rstrip("."))
        if not seat.pausing and seat.allowance <= 0:
            raise InputError("you have used all your pausing", remedy="Ask for 1× instead.")
        seat.pausing = not seat.pausing

    def arrive(self, seat: Seat) -> None:
        seat.present, seat.awaited = True, 0
        if seat.stood_in and self.battle and not self.over:
            seat.stood_in = False
            self._give_back(self.battle, seat)

    def leave(self, seat: Seat) -> None:
        seat.present = seat.pausing = seat.ready = False
        if self.battle and not self.over:
            seat.awaited = max(min(WAIT_SECONDS, seat.allowance), 1e-9)

    def begin(self) -> None:
        """A general takes each seat that is empty."""
        if self._saved is None:
            decided = {
                seat.side: seat.council.setup().sides[self.setup.side_index(seat.side)]
                for seat in self.seats
                if seat.council
            }
            sides = tuple(decided.get(side.name, side) for side in self.setup.sides)
            battle = Battle(replace(self.setup, sides=sides))
        else:
            battle = self._saved
            battle.hand_over({s.name: "ai" for s in battle.setup.sides if s.general == "player"})
            for seat in self.seats:
                self._give_back(battle, seat)
        start_recording(battle)
        self.battle, self._recovery = battle, Recovery(battle)
        for seat in self.seats:
            if not seat.present:
                self._stand_in(battle, seat)

    def run(self, seconds: float) -> float:
        """Spends wall time. Returns how long it may be until the next call."""
        if self._recovery:
            with suppress(InputError):  # a full disk is told of when the game closes
                self._recovery.keep_if_due()
        if (battle := self.battle) is None:
            if all(seat.ready for seat in self.seats):
                self.begin()
        elif battle.over:
            self.keep()
        elif self.held_by:
            self._charge(battle, seconds)
        elif any(seat.present for seat in self.seats):
            speed, deadline = self.speed, time.monotonic() + _SLICE_SECONDS
            self._owed = min(self._owed + max(seconds, 1e-6) * speed, _MOST_OWED * speed, 60)
            while self._owed >= TICK and not battle.over and time.monotonic() < deadline:
                battle.advance(TICK)
                self._owed -= TICK
            return max(0, TICK - self._owed) / speed
        return TICK

    def keep(self) -> Path | None:
        """Writes the recording, and a save if the battle is not over. Returns the save."""
        if self.battle is None or self._recovery is None:
            return None
        keep_recording(self.battle)
        path = None if self.over else save_battle(self.battle, automatic=True)
        self._recovery.discard()
        return path

    def _charge(self, battle: Battle, seconds: float) -> None:
        for seat in self.seats:
            if seat.pausing or seat.awaited > 0:
                seat.allowance = max(0, seat.allowance - seconds)
                seat.pausing &= seat.allowance > 0
            if seat.awaited > 0:
                seat.awaited = max(0, seat.awaited - seconds)
                if not seat.awaited:
                    self._stand_in(battle, seat)

    def _stand_in(self, battle: Battle, seat: Seat) -> None:
        seat.stood_in = True
        battle.hand_over({seat.side: LEVELS[-1]})

    def _give_back(self, battle: Battle, seat: Seat) -> None:
        if battle.outcome()["sides"][seat.side]["commander"] == "alive":
            battle.hand_over({seat.side: "player"})


def _seated(setup: Setup, seated: list[str]) -> Setup:
    """The same rules for every side: no scripted orders, and lieutenants who act unbidden."""
    sides = tuple(
        replace(
            side,
            general="player" if side.name in seated else "ai",
            groups=tuple(replace(group, initiative=True) for group in side.groups),
        )
        for side in setup.sides
    )
    return replace(setup, sides=sides, script=())
