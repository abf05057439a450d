"""A recording at any instant, as it truly was or as one commander knew it."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.compass import distance
from command.base.words import capital
from command.battle.belief.commander_news import CRIES
from command.knowledge.view import (
    ARROW,
    FIGURE,
    Event,
    Picture,
    RaiderReport,
    Ripple,
    Sighting,
    View,
)
from command.recording.playback.sight import Eyes
from command.recording.playback.true_groups import true_groups
from command.recording.recording import Recording
from command.recording.storage.frame import Frame
from command.recording.storage.layout import PATCH, Idea, State
from command.rules.units import TICKS_PER_SECOND
from command.terrain.ground import Ground, Tile

Mask = NDArray[np.bool_]

_RIPPLE_TICKS = 12
_LONGEST_FLIGHT = 300  # ticks


class Playback:
    """Builds Views and pictures from a recording. Times are ticks, and may lie between frames."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self._troops = list(recording.rules.troops)
        self._words = {order.id: order.words for order in recording.annals.orders}
        self._surroundings = lru_cache(maxsize=4)(self._work_out_surroundings)
        self._groups = lru_cache(maxsize=2)(self._count_groups)
        self.places = lru_cache(maxsize=1)(self._places)

    def truth(self, tick: float) -> tuple[Ground, Picture]:
        ground, visible, blood, dust = self._surroundings(self.recording.index_at(tick), None)
        return ground, self._picture(tick, visible, blood, dust, None)

    def true_groups(self, tick: float) -> list[Sighting]:
        return self._groups(self.recording.index_at(tick))

    def true_view(self, tick: float) -> View:
        """The truth in the form of a View, for code that draws from one."""
        frame = self.recording.frame_at(tick)
        raiders = RaiderReport("none", frame.note.places, None)
        view = self._view(self.recording.player or 0, tick, *self.truth(tick))
        return replace(view, groups=(), enemies=tuple(self.true_groups(tick)), raiders=raiders)

    def view(self, side: int, tick: float) -> View:
        """What a side's commander saw, without his orders, riders and log."""
        ground, visible, blood, dust = self._surroundings(self.recording.index_at(tick), side)
        return self._view(side, tick, ground, self._picture(tick, visible, blood, dust, side))

    def _view(self, side: int, tick: float, ground: Ground, picture: Picture) -> View:
        recording, index = self.recording, self.recording.index_at(tick)
        frame, header = recording.frame(index), recording.header
        belief, (xs, ys) = frame.note.beliefs[side], self.places(tick)
        return View(
            side=recording.sides[side],
            sides=recording.sides,
            time=frame.time,
            duration=recording.end,
            at=(int(xs[belief.row]), int(ys[belief.row])),
            going_to=None,
            alive=frame.has_commander(side),
            voice=belief.voice,
            horn=0,
            sight=header.sight,
            weather="",
            messengers=0,
            messengers_out=0,
            ground=ground,
            groups=belief.groups,
            enemies=belief.enemies,
            orders=(),
            events=(),
            aims=header.armies[side].aims,
            picture=picture,
            raiders=belief.raiders,
        )

    def log(self, side: int, tick: float) -> list[Event]:
        """His log so far, less each entry that a repeat has taken the place of."""
        log = self.recording.annals.logs[side]
        said = log[: bisect_right(log, tick / TICKS_PER_SECOND, key=lambda event: event.time)]
        kept: list[Event] = []
        repeated: set[str] = set()
        for event in reversed(said):
            gist = event.text.rpartition(': "')[2]
            kept += [] if gist in repeated else [event]
            (repeated.add if event.repeats > 1 else repeated.discard)(gist)
        return kept[::-1]

    def _places(self, tick: float) -> tuple[np.ndarray, np.ndarray]:
        """Where every body is, on the straight way from one frame to the next."""
        recording, index = self.recording, self.recording.index_at(tick)
        frame = recording.frame(index)
        following = recording.frame(min(index + 1, len(recording) - 1))
        if following.tick <= frame.tick or tick <= frame.tick:
            return frame["x"], frame["y"]
        stays = following["state"] != State.ABSENT
        share = stays * np.float32((tick - frame.tick) / (following.tick - frame.tick))
        xs, ys = (
            frame[axis] + np.floor((following[axis] - frame[axis]) * share + 0.5) for axis in "xy"
        )
        return xs.astype(np.int32), ys.astype(np.int32)

    def _count_groups(self, index: int) -> list[Sighting]:
        names = [army.groups for army in self.recording.header.armies]
        return true_groups(self.recording.frame(index), self.recording.setup, names)

    @cached_property
    def _eyes(self) -> Eyes:
        header = self.recording.header
        return Eyes((header.width, header.height), self.recording.rules, header.sight)

    def _work_out_surroundings(self, index: int, side: int | None) -> tuple[Ground, Mask, Any, Any]:
        """The ground, what of it is in sight, the blood and the dust."""
        frame = self.recording.frame(index)
        tiles, elevation, blood = (frame.grid(name) for name in ("tile", "elevation", "blood"))
        dust = frame.grid("dust").repeat(PATCH, 1).repeat(PATCH, 0)[: len(tiles), : tiles.shape[1]]
        if side is None:
            return Ground(tiles, elevation), np.ones(tiles.shape, np.bool_), blood, dust
        visible = np.zeros(tiles.shape, np.bool_)
        if frame.has_commander(side):
            visible = self._eyes.seen_by(frame, frame.note.beliefs[side].row)
        tiles = np.where(visible, tiles, frame.grid("known_tile", side))
        ground = Ground(tiles, elevation * (tiles != np.uint8(Tile.UNKNOWN)))
        blood = np.where(visible, blood, frame.grid("known_blood", side))
        return ground, visible, blood, dust * visible

    def _picture(
        self, tick: float, visible: Mask, blood: Any, dust: Any, side: int | None
    ) -> Picture:
        frame = self.recording.frame_at(tick)
        return Picture(
            visible=visible,
            figures=self._figures(frame, tick, visible, side),
            arrows=self._arrows(tick, visible),
            blood=blood,
            dust=dust,
            ripples=self._ripples(frame, tick, visible, side),
        )

    def _figures(self, frame: Frame, tick: float, visible: Mask, side: int | None) -> Any:
        (xs, ys), rows = self.places(tick), frame.present
        if side is not None:
            commander = frame.note.beliefs[side].row
            rows = rows[visible[ys[rows], xs[rows]] | (rows == commander)]
        figures = np.zeros(len(rows), FIGURE)
        figures["x"], figures["y"] = xs[rows], ys[rows]
        for name in ("size", "side", "troop", "mount", "role", "state", "group"):
            figures[name] = frame[name][rows]
        if side is not None:
            figures["group"][figures["side"] != side] = -1
        figures["facing"], figures["fighting"] = frame["pose"][rows] & 7, frame["pose"][rows] >= 8
        leads = np.zeros(len(xs), np.bool_)
        leads[frame.note.leaders] = True
        figures["leader"] = leads[rows]
        return figures

    def _arrows(self, tick: float, visible: Mask) -> Any:
        table = self.recording.tables["arrows"]
        lately = np.array([tick - _LONGEST_FLIGHT, tick], np.int32)
        rows = np.arange(*np.searchsorted(table["loosed"], lately, "right"))
        rows = rows[table["lands"][rows] > tick]
        loosed, lands, from_x, from_y, x, y = (column[rows] for column in table.values())
        flown, dx, dy = (tick - loosed) / (lands - loosed), x - from_x, y - from_y
        arrows = np.zeros(len(rows), ARROW)
        arrows["x"] = np.clip(np.rint(from_x + dx * flown), 0, visible.shape[1] - 1)
        arrows["y"] = np.clip(np.rint(from_y + dy * flown), 0, visible.shape[0] - 1)
        arrows["heading"] = np.rint(np.arctan2(dx, -dy) * 4 / np.pi) % 8
        return arrows[visible[arrows["y"], arrows["x"]]]

    def _ripples(self, frame: Frame, tick: float, visible: Mask, side: int | None) -> Any:
        table, ripples = self.recording.tables["shouts"], []
        lately = np.array([tick - _RIPPLE_TICKS, tick], np.int32)
        span = slice(*np.searchsorted(table["tick"], lately, "right"))
        listener = frame.place(frame.note.beliefs[side or 0].row)
        for shout in zip(*(column[span].tolist() for column in table.values()), strict=True):
            start, x, y, carries, voice, idea, subject, horn = shout
            near = visible[y, x] or distance(listener, (x, y)) <= carries
            if side is None or (voice == side and near):
                kind, words = self._shout_words(idea, subject)
                age = (tick - start) / TICKS_PER_SECOND
                ripples.append(Ripple((x, y), age, carries, words, "horn" if horn else kind))
        return tuple(ripples)

    def _shout_words(self, idea: int, subject: int) -> tuple[Any, str]:
        if idea == Idea.ORDER:
            return "order", self._words.get(subject, "")
        if idea == Idea.ANSWER:
            return "answer", "Aye!"
        if idea == Idea.SIGHTING:
            return "news", f"{capital(self.recording.rules.troops[self._troops[subject]].plural)}!"
        return "panic" if idea in (Idea.PANIC, Idea.FALLEN) else "news", CRIES[idea][1]
