"""Watches a battle, and keeps a recording of it."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from command.base.release import release_digest
from command.battle.battle import Battle, PathLike, Watcher, saved_bytes
from command.battle.observing.sampler import Columns, Detail
from command.orders.grammar import GRAMMAR
from command.recording.order_history import OrderHistory
from command.recording.probe import Probe
from command.recording.recording import Recording
from command.recording.storage import archive
from command.recording.storage.codec import Arrays, pack_frame, pack_table, squeeze
from command.recording.storage.layout import (
    TABLES,
    TRACKS,
    Annals,
    Army,
    Concession,
    HandOver,
    Header,
    Note,
)
from command.rules.units import TICKS_PER_SECOND
from command.scenario.aims import aims_of
from command.scenario.setup import Setup

_CHUNK_FRAMES, _CHUNK_BYTES = 32, 1 << 20
_DETAILS = (Detail.ALL, Detail.BRISK, *[Detail.USUAL, Detail.BRISK] * 3)  # of frames, in turn
_HASH_TICKS = 300 * TICKS_PER_SECOND
_FRAMES_AT_ONE_PACE = 900  # after each such run, frames come half as often


def frame_seconds(bodies: int) -> int:
    """Playback fills in between frames, and a large battle is watched from farther off."""
    return 1 if bodies <= 4_000 else min(10, 2 + bodies // 50_000)


class Recorder(Watcher):
    """Records a battle, new or resumed, from now on. The battle goes exactly as it would have."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self._probe = battle, Probe(battle)
        self._sampler, self._observer = self._probe.sampler, self._probe.observer
        self._history = OrderHistory(self._observer, len(battle.setup.all_sides))
        self._members = {archive.START_NAME: saved_bytes(battle)}
        self._last: Arrays = {}
        self._ticks: list[int] = []
        self._chunks: list[int] = []
        self._frames: list[bytes] = []
        self._notes: list[Note] = []
        self._arrows: list[Columns] = []
        self._shouts: list[np.ndarray] = []
        self._hearings: list[tuple[int, int, np.ndarray]] = []
        self._add_hash(self._history.annals)
        self._take_frame()
        battle.watchers.append(self)

    def on_order(self, number: int) -> None:
        self._history.outside.add(number)

    def on_hand_over(self, side: int, choice: int | str) -> None:
        when = self._observer.tick, self._observer.order_count
        self._history.annals.hand_overs.append(HandOver(*when, side, choice))

    def on_concede(self, side: int) -> None:
        when = self._observer.tick, self._observer.order_count
        self._history.annals.concession = Concession(*when, side)

    @property
    def recorded_seconds(self) -> float:
        return (self._observer.tick - self._ticks[0]) / TICKS_PER_SECOND

    def write(self, path: PathLike) -> None:
        """Writes the recording so far. The battle can go on, and be written again."""
        archive.write_members(Path(path), self._finished())

    def recording(self) -> Recording:
        """The recording so far, as if it had been written and read."""
        return Recording(self._finished(), self.battle.setup.name)

    def on_second(self) -> None:
        tick = self._observer.tick
        self._shouts.append(self._sampler.listen())
        pace = frame_seconds(self._sampler.bodies) << (len(self._ticks) // _FRAMES_AT_ONE_PACE)
        if tick % (pace * TICKS_PER_SECOND) == 0:
            self._take_frame()
        if tick % _HASH_TICKS == 0:
            self._add_hash(self._history.annals)

    def _take_frame(self, last: bool = False) -> None:
        tick, sampler = self._observer.tick, self._sampler
        arrays = sampler.arrays(Detail.ALL if last else _DETAILS[len(self._ticks) % len(_DETAILS)])
        if not self._ticks:
            arrays["elevation"] = self.battle.setup.ground.elevation.reshape(-1)
        self._ticks.append(tick)
        self._frames.append(pack_frame(self._last, arrays))
        self._notes.append(self._probe.note())
        if arrows := sampler.arrows():
            self._arrows.append(arrows)
        self._hearings += [(tick, order, rows) for order, rows in sampler.hearers()]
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

    def _add_hash(self, annals: Annals) -> None:
        annals.hashes.append((self._observer.tick, self._observer.order_count, self.battle.hash))
        annals.digests.append(self._observer.digests())

    def _finished(self) -> dict[str, bytes]:
        if self._ticks[-1] != self._observer.tick:
            self._take_frame(last=True)
        self._close_chunk()
        self._history.catch_up()
        annals = self._history.annals
        annals = replace(annals, hashes=annals.hashes[:], digests=annals.digests[:])
        self._add_hash(annals)
        texts = {
            "annals": archive.ANNALS.dump_json(annals, warnings=False),
            "rules": json.dumps(self.battle.setup.rules.tables).encode(),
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
            "shouts": self._sampler.shouts(self._shouts),
            "hearings": tuple(np.array(hearings, np.int32).reshape(-1, 3).T),
            "hearers": (np.concatenate([nothing, *(rows for _, _, rows in self._hearings)]),),
        }

    def _header(self) -> Header:
        setup, names = self.battle.setup, self._observer.group_names
        player = self._observer.player  # it is his battle, even if a general finished it
        armies = [
            Army(
                each.name,
                "player" if side == player else each.general,
                names(side),
                aims_of(setup, side),
            )
            for side, each in enumerate(setup.sides)
        ]
        armies += [Army(s.name, None, names(s.index)) for s in setup.all_sides[len(armies) :]]
        winner, ending = self._observer.result
        return Header(
            name=setup.name,
            seed=setup.seed,
            engine=release_digest(),
            width=setup.ground.width,
            height=setup.ground.height,
            weather=setup.weather,
            sight=self._sampler.sight,
            armies=armies,
            tracks=list(TRACKS),
            ticks=self._ticks,
            chunks=self._chunks,
            winner=winner,
            ending=ending,
            grammar=GRAMMAR,
        )


def recorder_of(battle: Battle) -> Recorder | None:
    """The recorder that is watching a battle, if one is."""
    return next((each for each in battle.watchers if isinstance(each, Recorder)), None)


def record_battle(setup: Setup, path: PathLike, seconds: float | None = None) -> Battle:
    """Fights a battle to its end, or for some seconds, and writes its recording."""
    recorder = Recorder(Battle(setup))
    recorder.battle.advance(setup.duration + 1 if seconds is None else seconds)
    recorder.write(path)
    return recorder.battle
