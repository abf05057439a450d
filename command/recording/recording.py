"""A recording that has been read: its frames at any time, its annals and its tables."""

import json
import os
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from command.base.archive import parse_typed
from command.base.errors import InputError
from command.base.release import release_digest
from command.base.require import require
from command.recording.storage import archive, checks
from command.recording.storage.codec import Arrays, Unpacker, expand
from command.recording.storage.frame import Frame
from command.recording.storage.layout import TABLES
from command.rules.rules import Rules
from command.rules.stored import read_rules
from command.rules.units import TICKS_PER_SECOND
from command.scenario.setup import Setup, SideSetup
from command.terrain.ground import Ground

_LARGEST_TEXT = 32 << 20
_LARGEST_PART = 256 << 20
_LARGEST_TABLE = 128 << 20
_LARGEST_WHOLE = 2 << 30
_TEXT_COST = 16  # a byte of JSON is this many times as slow to read as a byte of frames
_KEPT_BYTES = 256 << 20  # of frames to seek from


def read_recording(path: str | os.PathLike[str]) -> "Recording":
    """Raises InputError if any part of it is damaged."""
    with archive.reading(os.fspath(path)):
        members = archive.read_members(Path(path))
    return Recording(members, os.fspath(path))


class Recording:
    def __init__(self, members: dict[str, bytes], place: str) -> None:
        self.place, self._members = place, members
        self._chunk = lru_cache(maxsize=2)(self._read_chunk)
        with archive.reading(place):
            self.header = header = archive.parse_header(members)
            checks.check_header(header)
            self.rules = _rules_to_show(json.loads(expand(members["rules"], _LARGEST_TEXT)))
            self._firsts = [0, *accumulate(header.chunks)]
            self._before: dict[int, Arrays] = {0: {}}  # the arrays that some chunks start from
            bodies = self._check_frames()
            annals = expand(members["annals"], _LARGEST_TEXT)
            self.annals = parse_typed(annals, "annals", archive.ANNALS)
            checks.check_annals(header, self.annals, bodies)
            self.tables = {
                name: Unpacker(expand(members[name], _LARGEST_TABLE)).table(columns)
                for name, columns in TABLES.items()
            }
            checks.check_tables(header, self.rules, self.tables, bodies)
            self.start_save = members[archive.START_NAME]

    @property
    def start(self) -> float:
        """Game seconds. A resumed battle's recording begins where it was resumed."""
        return self.header.ticks[0] / TICKS_PER_SECOND

    @property
    def end(self) -> float:
        return self.header.ticks[-1] / TICKS_PER_SECOND

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(army.name for army in self.header.armies)

    @property
    def armies(self) -> int:
        """How many of the sides have a commander. Raiders, who have not, come after them."""
        return sum(army.general is not None for army in self.header.armies)

    @property
    def player(self) -> int | None:
        generals = [army.general for army in self.header.armies]
        return generals.index("player") if "player" in generals else None

    @property
    def is_foreign(self) -> bool:
        """Whether another release made it, so that it may not be fought again alike."""
        return self.header.engine != release_digest()

    @cached_property
    def setup(self) -> Setup:
        """As much of one as it takes to draw the battle."""
        header, first = self.header, self.frame(0)
        sides = tuple(
            SideSetup(army.name, army.general or "script", 1, (0, 0), ()) for army in header.armies
        )
        ground = Ground(first.grid("tile"), first.grid("elevation"))
        return Setup(
            header.name, header.seed, self.end, ground, self.rules, sides, weather=header.weather
        )

    def __len__(self) -> int:
        return len(self.header.ticks)

    def __iter__(self) -> Iterator[Frame]:
        return map(self.frame, range(len(self)))

    def index_at(self, tick: float) -> int:
        """Of the last frame that is not later."""
        return max(0, bisect_right(self.header.ticks, tick) - 1)

    def frame_at(self, tick: float) -> Frame:
        return self.frame(self.index_at(tick))

    def frame(self, index: int) -> Frame:
        chunk = bisect_right(self._firsts, index) - 1
        return self._chunk(chunk)[index - self._firsts[chunk]]

    def _read_chunk(self, chunk: int) -> list[Frame]:
        nearest = max(number for number in self._before if number <= chunk)
        arrays = self._before[nearest]
        for number in range(nearest, chunk):
            for frame in self._unpack(number, arrays, *self._parts(number)):
                arrays = frame.arrays
        return list(self._unpack(chunk, arrays, *self._parts(chunk)))

    def _parts(self, chunk: int) -> tuple[bytes, bytes]:
        frames = expand(self._members[f"frames-{chunk}"], _LARGEST_PART)
        return frames, expand(self._members[f"notes-{chunk}"], _LARGEST_TEXT)

    def _unpack(self, chunk: int, arrays: Arrays, frames: bytes, notes: bytes) -> Iterator[Frame]:
        header, unpacker = self.header, Unpacker(frames)
        ticks = header.ticks[self._firsts[chunk] : self._firsts[chunk + 1]]
        for tick, note in zip(ticks, parse_typed(notes, "notes", archive.NOTES), strict=True):
            arrays = unpacker.frame(arrays, header.tracks, partial(checks.longest, header))
            yield Frame(tick, (header.width, header.height), arrays, note)

    def _check_frames(self) -> int:
        """Goes through them all once, keeping some to seek from. Returns the number of bodies."""
        arrays: Arrays = {}
        work, chunks = 0, len(self.header.chunks)
        for chunk in range(chunks):
            frames, notes = self._parts(chunk)
            work, held = work + len(frames) + _TEXT_COST * len(notes), 0
            require(work <= _LARGEST_WHOLE, "the size")
            for frame in self._unpack(chunk, arrays, frames, notes):
                checks.check_frame(self.header, self.rules, frame, arrays)
                held += sum(a.nbytes for n, a in frame.arrays.items() if a is not arrays.get(n))
                require(held <= _LARGEST_WHOLE // 2, "a chunk's size")
                arrays = frame.arrays
            stride = 1 + chunks * sum(a.nbytes for a in arrays.values()) // _KEPT_BYTES
            if (chunk + 1) % stride == 0:
                self._before[chunk + 1] = arrays
        return len(arrays["x"])


def _rules_to_show(saved: dict[str, Any]) -> Rules:
    """Rules that this release does not accept still say what the troops look like."""
    try:
        return read_rules(saved)
    except InputError:
        looks = {
            name: {key: troop[key] for key in ("glyph", "plural")}
            for name, troop in saved["troops"].items()
        }
        return read_rules({"troops": looks, "mounts": {name: {} for name in saved["mounts"]}})
