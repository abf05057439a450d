"""The state of a replay: its time, speed, camera and points of view."""

import math

from command.base.compass import Point
from command.knowledge.view import Box
from command.orders.titles import with_titles
from command.recording.analysis.timeline import Chronicle, Moment
from command.recording.analysis.tracing import Trace
from command.recording.playback.player import Playback
from command.recording.recording import Recording
from command.recording.storage.layout import GivenOrder
from command.rules.units import TICKS_PER_SECOND
from command.ui.field.camera import Camera, frame_box
from command.ui.replay.overlays import Overlays
from command.ui.toolkit.text import Rect

Eye = int | None  # a side, for what its commander believed; None for what was true

SPEEDS = (0.5, 1, 2, 4, 8, 16, 32, 64)
_JUST_NOW = 2 * TICKS_PER_SECOND  # going back while playing skips what was passed this lately


class Viewer:
    def __init__(self, recording: Recording, chronicle: Chronicle | None = None) -> None:
        self.recording, self.playback = recording, Playback(recording)
        self.chronicle = chronicle or Chronicle(recording)
        self.own = recording.player or 0
        self.first, self.last = recording.header.ticks[0], recording.header.ticks[-1]
        self.tick: float = self.first
        self.speed: float = 8
        self.paused = False
        self.eyes: list[Eye] = [None]  # one to a pane
        self.overlays = Overlays()
        self.trace: Trace | None = None
        self.leg = 0  # the first of its groups that is listed
        self.camera = Camera((recording.header.width, recording.header.height), Rect(0, 0, 80, 20))
        self.framed: Box | None = self.chronicle.action  # kept in view until the camera is moved

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def choices(self) -> list[Eye]:
        """The points of view: the player's belief, each other side's, and the truth."""
        sides = sorted(range(self.recording.armies), key=lambda side: side != self.own)
        return [*sides, None]

    def title(self, eye: Eye) -> str:
        if eye is None:
            return "What was true"
        who = "you" if eye == self.recording.player else self.recording.sides[eye]
        return f"What {who} believed"

    def next_eye(self, pane: int = 0) -> None:
        free = [eye for eye in self.choices if eye == self.eyes[pane] or eye not in self.eyes]
        self.eyes[pane] = free[(free.index(self.eyes[pane]) + 1) % len(free)]

    def toggle_split(self) -> None:
        eye = self.eyes[0]
        self.eyes = [eye] if len(self.eyes) > 1 else [self.own if eye is None else eye, None]

    def go_to(self, tick: float) -> None:
        self.tick = min(max(tick, self.first), self.last)

    def run(self, seconds: float) -> None:
        self.go_to(self.tick + seconds * self.speed * TICKS_PER_SECOND)
        self.paused |= self.tick >= self.last

    def toggle_pause(self) -> None:
        if self.paused and self.tick >= self.last:
            self.tick = self.first
        self.paused = not self.paused

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def latest(self) -> Moment | None:
        return next((m for m in reversed(self.chronicle.moments) if m.tick <= self.tick), None)

    def step_moment(self, way: int) -> None:
        moments, slack = self.chronicle.moments, 0 if self.paused else _JUST_NOW * self.speed
        if way > 0:
            moment = next((each for each in moments if each.tick > self.tick), None)
        else:
            moment = next((m for m in reversed(moments) if m.tick < self.tick - slack), None)
        self.go_to(moment.tick if moment else way * math.inf)
        if moment and moment.at:
            self.reveal(moment.at)

    def reveal(self, at: Point) -> None:
        if self.framed is None and not self.camera.lens.area.holds(self.camera.lens.on_screen(at)):
            self.camera.look_at(at)

    @property
    def traceable(self) -> list[GivenOrder]:
        """The orders that can be traced: those to groups, and not a commander's own moves."""
        return [order for order in self.recording.annals.orders if order.parts]

    def follow(self, order: GivenOrder) -> None:
        """Plays an order's journey from its start, slowly enough to see."""
        self.trace, self.leg = Trace(self.recording, order), 0
        self.overlays.kind, self.paused = None, False
        self.speed = 2 if self.trace.settled - order.tick < 20 * TICKS_PER_SECOND else 4
        self.eyes = self.eyes if None in self.eyes else [None]
        self.go_to(order.tick)
        self.reveal(self.trace.origin)

    def step_order(self, way: int) -> None:
        assert self.trace is not None
        orders = [order for order in self.traceable if order.side == self.trace.order.side]
        self.follow(orders[(orders.index(self.trace.order) + way) % len(orders)])

    def scroll_legs(self, way: int, room: int) -> None:
        """Turns a page of the trace's groups, and from the last goes round to the first."""
        assert self.trace is not None
        last = max(0, len(self.trace.legs) - room)
        if self.leg == (last if way > 0 else 0):
            self.leg = last - self.leg
        else:
            self.leg += way * room

    def worded(self, text: str) -> str:
        """With each group's name as a person would write it."""
        armies = self.recording.header.armies
        return with_titles(text, tuple(name for army in armies for name in army.groups))

    def fit(self, pane: Rect) -> None:
        self.camera.resize(pane)
        if self.framed is not None:
            frame_box(self.camera, self.framed)
