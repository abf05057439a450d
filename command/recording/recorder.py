"""A battle that keeps a recording of itself."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from command.base.release import release_digest
from command.battle.battle import Battle, PathLike
from command.battle.judging.objectives import aims_of
from command.orders.order import Order
from command.recording.order_history import OrderHistory
from command.recording.probe import Columns, Detail, Probe
from command.recording.recording import Recording
from command.recording.storage import archive
from command.recording.storage.codec import Arrays, pack_frame, pack_table, squeeze
from command.recording.storage.layout import TABLES, TRACKS, Army, Header, Note
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.setup import Setup

_CHUNK_FRAMES, _CHUNK_BYTES = 32, 1 << 20
_DETAILS = (Detail.ALL, Detail.BRISK, *[Detail.USUAL, Detail.BRISK] * 3)  # of frames, in turn
_HASH_TICKS = 300 * TICKS_PER_SECOND
_FRAMES_AT_ONE_PACE = 900  # after each such run, frames come half as often


def frame_seconds(bodies: int) -> int:
    """Playback fills in between frames, and a large battle is watched from farther off."""
    return 1 if bodies <= 4_000 else min(10, 2 + bodies // 50_000)


class RecordedBattle(Battle):
    """Takes over a battle, new or resumed, and goes on exactly as it would have."""

    def __init__(self, battle: Battle) -> None:
        self._attach(battle._state)
        self._probe, self._history = Probe(self._state), OrderHistory(self._state)
        self._members = {archive.START_NAME: _saved(self)}
        self._last: Arrays = {}
        self._ticks: list[int] = []
        self._chunks: list[int] = []
        self._frames: list[bytes] = []
        self._notes: list[Note] = []
        self._arrows: list[Columns] = []
        self._shouts: list[np.ndarray] = []
        self._hearings: list[tuple[int, int, np.ndarray]] = []
        self._history.annals.hashes.append(self._hash_now())
        self._take_frame()

    def order(self, side: str, say: str | Order) -> int:
        number = super().order(side, say)
        self._history.outside.add(number)
        return number

    def advance(self, seconds: float) -> None:
        super().advance(seconds if _is_refused(seconds) else 0)
        state = self._state
        until = state.tick + to_ticks(min(float(seconds), self.setup.duration + 1))
        while state.tick < until and not self.over:
            ticks = min(until - state.tick, TICKS_PER_SECOND - state.tick % TICKS_PER_SECOND)
            super().advance(ticks / TICKS_PER_SECOND)
            if state.tick % TICKS_PER_SECOND == 0:
                self._each_second()

    @property
    def recorded_seconds(self) -> float:
        return (self._state.tick - self._ticks[0]) / TICKS_PER_SECOND

    def write(self, path: PathLike) -> None:
        """Writes the recording so far. The battle can go on, and be written again."""
        archive.write_members(Path(path), self._finished())

    def recording(self) -> Recording:
        """The recording so far, as if it had been written and read."""
        return Recording(self._finished(), self.setup.name)

    def _each_second(self) -> None:
        tick = self._state.tick
        self._shouts.append(self._probe.listen())
        pace = frame_seconds(self._probe.bodies) << (len(self._ticks) // _FRAMES_AT_ONE_PACE)
        if tick % (pace * TICKS_PER_SECOND) == 0:
            self._take_frame()
        if tick % _HASH_TICKS == 0:
            self._history.annals.hashes.append(self._hash_now())

    def _take_frame(self, last: bool = False) -> None:
        tick, probe = self._state.tick, self._probe
        arrays = probe.arrays(Detail.ALL if last else _DETAILS[len(self._ticks) % len(_DETAILS)])
        if not self._ticks:
            arrays["elevation"] = self.setup.ground.elevation.reshape(-1)
        self._ticks.append(tick)
        self._frames.append(pack_frame(self._last, arrays))
        self._notes.append(probe.note())
        if arrows := probe.arrows():
            self._arrows.append(arrows)
        self._hearings += [(tick, order, rows) for order, rows in probe.hearers()]
        self._history.catch_up()
        if len(self._frames) >= _CHUNK_FRAMES or sum(map(len, self._frames)) > _CHUNK_BYTES:
            self._close_chunk()

    def _close_chunk(self) -> None:
        if self._frames:
            number = len(self._chunks)
            self._members[f"frames-{number}"] = squeeze(b"".join(self._frames))
            notes = archive.NOTES.dump_json(self._notes, warnings=False)
            self._members[f"notes-{number}"] = squeeze(notes, text=True)
            self._chunks.append(len(self._frames))
            self._frames, self._notes = [], []

    def _hash_now(self) -> tuple[int, int, str]:
        return self._state.tick, len(self._state.staff.orders), self.hash

    def _finished(self) -> dict[str, bytes]:
        if self._ticks[-1] != self._state.tick:
            self._take_frame(last=True)
        self._close_chunk()
        self._history.catch_up()
        annals = self._history.annals
        annals = replace(annals, hashes=[*annals.hashes, self._hash_now()])
        texts = {
            "annals": archive.ANNALS.dump_json(annals, warnings=False),
            "rules": json.dumps(self.setup.rules.tables).encode(),
        }
        packed = {name: squeeze(text, text=True) for name, text in texts.items()}
        packed |= {name: squeeze(pack_table(columns)) for name, columns in self._tables().items()}
        return archive.members_with(self._header(), self._members | packed)

    def _tables(self) -> dict[str, Columns]:
        nothing = np.zeros(0, np.int32)
        arrows = zip((nothing,) * len(TABLES["arrows"]), *self._arrows, strict=True)
        hearings = [(tick, order, len(rows)) for tick, order, rows in self._hearings]
        return {
            "arrows": tuple(map(np.concatenate, arrows)),
            "shouts": self._probe.shouts(self._shouts),
            "hearings": tuple(np.array(hearings, np.int32).reshape(-1, 3).T),
            "hearers": (np.concatenate([nothing, *(rows for _, _, rows in self._hearings)]),),
        }

    def _header(self) -> Header:
        state, setup = self._state, self.setup
        armies = [
            Army(
                each.name,
                each.general,
                [g.name for g in state.groups_of(side)],
                aims_of(setup, side),
            )
            for side, each in enumerate(setup.sides)
        ]
        if setup.raiders:
            armies.append(
                Army(state.side_names[-1], None, [g.name for g in state.groups_of(state.armies)])
            )
        return Header(
            name=setup.name,
            seed=setup.seed,
            engine=release_digest(),
            width=setup.ground.width,
            height=setup.ground.height,
            weather=setup.weather,
            sight=self._probe.sight,
            armies=armies,
            tracks=list(TRACKS),
            ticks=self._ticks,
            chunks=self._chunks,
            winner=state.staff.winner,
            ending=state.staff.ending,
        )


def _is_refused(seconds: object) -> bool:
    """Whether a Battle would raise its own error for this."""
    return not (isinstance(seconds, int | float | np.number) and seconds >= 0)


def _saved(battle: Battle) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        battle.save(Path(folder) / archive.START_NAME)
        return (Path(folder) / archive.START_NAME).read_bytes()


def record_battle(setup: Setup, path: PathLike, seconds: float | None = None) -> RecordedBattle:
    """Fights a battle to its end, or for some seconds, and writes its recording."""
    battle = RecordedBattle(Battle(setup))
    battle.advance(setup.duration + 1 if seconds is None else seconds)
    battle.write(path)
    return battle
