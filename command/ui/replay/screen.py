"""The replay screen."""

from tcod.console import Console

from command.base.compass import Point
from command.base.words import capital, clock
from command.recording.analysis.timeline import Chronicle
from command.recording.recording import Recording
from command.recording.storage.layout import GivenOrder
from command.rules.units import TICKS_PER_SECOND
from command.ui.dialogs.menu import Item, Menu
from command.ui.dialogs.text_box import Line, TextBox, key_table
from command.ui.replay.bars import Timeline, draw_caption, draw_panel, draw_speed, draw_top
from command.ui.replay.branch import OpenBattle, command_menu
from command.ui.replay.help import REPLAY_HELP
from command.ui.replay.panes import Panes
from command.ui.replay.report_screen import ReportScreen
from command.ui.replay.traces import draw_trace, trace_rows
from command.ui.replay.viewer import Viewer
from command.ui.screen import Event, Key, Mouse, Pop, Push, Tick, Transition, Wake
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.gestures import SPEEDS, ZOOMS, movement
from command.ui.toolkit.phrases import tick_clock
from command.ui.toolkit.text import Hotspots, Rect, bottom_row, fill, key_bar, put, wrap

FOREIGN = "Made by another release: it shows what happened, but may not re-simulate."
_PANEL_WIDTH = 42
_PANE_WIDTH = 78  # that each pane must keep, for there to be a side panel
_FRAME_SECONDS = 1 / 30
_SEEKS = {"left": -10, "right": 10, ",": -1, ".": 1, "pageup": -60, "pagedown": 60}  # seconds
_SEEKS |= {"h": -10, "l": 10, "←→": 10}
_STEPS = {"up": -1, "k": -1, "p": -1, "down": 1, "j": 1, "n": 1}


class ReplayScreen:
    def __init__(
        self,
        recording: Recording,
        settings: Settings,
        open_battle: OpenBattle | None = None,
        chronicle: Chronicle | None = None,
    ) -> None:
        """Command can be taken only if there is an `open_battle`."""
        self.viewer = viewer = Viewer(recording, chronicle)
        self._settings, self._open_battle = settings, open_battle
        self._panes, self._timeline, self._spots = Panes(viewer), Timeline(viewer), Hotspots()
        self._notice = FOREIGN if recording.is_foreign else None
        self._dragged: Point | None = None
        self._scrubbing = False
        self._legs = Rect(0, 0, 0, 0)  # where a trace lists its groups
        if recording.armies > 1:
            viewer.toggle_split()

    def draw(self, console: Console) -> None:
        viewer, panes, spots, width = self.viewer, self._panes, self._spots, console.width
        panes.flickers = panes.ripples = not self._settings.less_motion
        spots.clear()
        rows = trace_rows(viewer.trace, console.height) if viewer.trace else 1
        words = Rect(0, console.height - 2 - rows, width, rows)
        panel = _PANEL_WIDTH * (width - _PANEL_WIDTH >= _PANE_WIDTH * len(viewer.eyes))
        panes.draw(console, Rect(0, 1, width - panel, words.y - 1), spots)
        if panel:
            side_area = Rect(width - panel, 1, panel, words.y - 1)
            draw_panel(console, side_area, viewer, panes.uniforms, spots)
        x = draw_top(console, Rect(0, 0, width, 1), viewer, panes.uniforms)
        draw_speed(console, x, 0, viewer, spots)
        if viewer.trace:
            side = viewer.recording.sides[viewer.trace.order.side]
            viewer.leg = draw_trace(console, words, viewer.trace, side, viewer.tick, viewer.leg)
            self._legs = words
            spots.add(words, "tab")
        elif self._notice:
            fill(console, words, theme.PANEL)
            put(console, 1, words.y, self._notice, theme.WARN)
        else:
            draw_caption(console, words, viewer)
        self._timeline.draw(console, Rect(0, words.bottom, width, 1), panes.uniforms)
        key_bar(console, bottom_row(console), self._keys(width), spots, self._settings.keys)

    def _keys(self, width: int) -> list[tuple[str, str]]:
        viewer, roomy = self.viewer, width >= 140
        pause = "space", "play" if viewer.paused else "pause"
        if viewer.trace:
            steps = [("n", "next"), ("p", "previous"), ("o", "orders"), ("esc", "done")]
            return [pause, *steps, ("←→", "seek"), ("+", "zoom"), ("?", "help")]
        return [
            pause,
            ("←→", "seek"),
            ("v", "view"),
            ("s", "single" if len(viewer.eyes) > 1 else "split"),
            ("o", "orders"),
            *[("c", "command from here" if roomy else "command")] * bool(self._open_battle),
            ("r", "report"),
            ("i", "overlay"),
            *([("I", "another idea")] if viewer.overlays.kind == "idea" else []),
            ("n", "next event"),
            (">", "faster"),
            ("+", "zoom"),
            ("q", "quit"),
            ("?", "help"),
        ]

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Tick):
            return self._tick(event.seconds)
        before, key = self.viewer.tick, None
        if isinstance(event, Key):
            self._notice, key = None, self._settings.keys.meaning(event.name)
        elif isinstance(event, Mouse):
            key = self._mouse(event)
        if key and not (self._steer_time(key) or self._steer_view(key)):
            return self._open(key)
        if self.viewer.tick != before:
            self._panes.clear_speech()
        return None

    def _tick(self, seconds: float) -> Wake | None:
        viewer = self.viewer
        if viewer.paused or self._scrubbing:
            return None
        seconds = min(seconds, 0.25)  # a slow machine plays slowly, and skips nothing
        viewer.run(seconds)
        self._panes.clock += seconds
        if self._panes.clock > 6:
            self._notice = None
        return Wake(_FRAME_SECONDS)

    def _mouse(self, event: Mouse) -> str | None:
        viewer, (x, y) = self.viewer, event.cell
        if event.action in ZOOMS and viewer.trace and self._legs.holds(event.cell):
            viewer.leg += ZOOMS[event.action]
        elif event.action in ZOOMS:
            pane = next((p for p in self._panes.areas if p.holds(event.cell)), self._panes.areas[0])
            viewer.framed, about = None, viewer.camera.lens.tile_under((x - pane.x, y))
            viewer.camera.zoom(ZOOMS[event.action], about)
        elif event.action == "press":
            self._scrubbing = y == self._timeline.track.y
            on_field = any(pane.holds(event.cell) for pane in self._panes.areas)
            self._dragged = event.cell if on_field else None
        elif event.action == "release":
            self._scrubbing, self._dragged = False, None
        elif self._dragged:
            viewer.framed = None
            viewer.camera.pan(self._dragged[0] - x, self._dragged[1] - y)
            self._dragged = event.cell
        if self._scrubbing:
            viewer.go_to(self._timeline.tick_under(x))
        return self._spots.key_at(event.cell) if event.action == "press" else None

    def _steer_time(self, key: str) -> bool:
        viewer = self.viewer
        if key == "space":
            viewer.toggle_pause()
        elif key in SPEEDS:
            viewer.change_speed(SPEEDS[key])
        elif key in _SEEKS:
            viewer.go_to(viewer.tick + _SEEKS[key] * TICKS_PER_SECOND)
        elif key in _STEPS:
            (viewer.step_order if viewer.trace else viewer.step_moment)(_STEPS[key])
        elif key in tuple("0123456789") or key in ("home", "end"):
            tenths = int({"home": "0", "end": "10"}.get(key, key))
            viewer.go_to(viewer.first + tenths * (viewer.last - viewer.first) / 10)
        elif key.startswith("go "):
            viewer.go_to(int(key[3:]))
        else:
            return False
        return True

    def _steer_view(self, key: str) -> bool:
        viewer = self.viewer
        if viewer.trace and key in ("tab", "shift+tab"):
            viewer.scroll_legs(1 if key == "tab" else -1, self._legs.height - 1)
        elif key in ("v", "tab", "V", "shift+tab"):
            viewer.next_eye(0 if key in ("v", "tab") else -1)
        elif key == "s":
            viewer.toggle_split()
        elif key in ("i", "I"):
            viewer.trace = None
            (viewer.overlays.cycle if key == "i" else viewer.overlays.next_idea)()
        elif key in ZOOMS:
            moment = viewer.latest() if viewer.framed else None
            viewer.framed = None
            viewer.camera.zoom(ZOOMS[key], moment.at if moment else None)
        elif key == "z":
            viewer.framed = viewer.chronicle.action
        elif step := movement(key):
            viewer.framed = None
            viewer.camera.pan(step[0] * 2, step[1])
        elif key == "esc" and (viewer.trace or viewer.overlays.kind):
            viewer.trace = viewer.overlays.kind = None
        else:
            return False
        return True

    def _open(self, key: str) -> Transition | None:
        viewer = self.viewer
        if key == "o":
            return self._orders()
        if key == "c" and self._open_battle:
            viewer.paused = True
            return Push(command_menu(viewer, self._open_battle, self))
        if key == "r":
            return Push(ReportScreen(viewer.chronicle, self._settings))
        if key == "b":
            return Push(TextBox("What he had heard", self._log, self, from_end=True))
        if key in ("?", "f1"):
            return Push(key_table("Replay", self._settings.keys.spell(REPLAY_HELP, "{}"), self))
        return Pop() if key in ("q", "esc") else None

    def _log(self, width: int) -> list[Line]:
        viewer = self.viewer
        eye = next((eye for eye in viewer.eyes if eye is not None), viewer.own)
        return [
            ("" if number else clock(event.time), part, theme.EVENTS[event.kind])
            for event in viewer.playback.log(eye, viewer.tick)
            for number, part in enumerate(wrap(viewer.worded(event.text), width - 8))
        ]

    def _orders(self) -> Transition | None:
        """Opens a menu of the orders of the side in view, or of everyone's if that is the truth."""
        viewer = self.viewer
        orders = [order for order in viewer.traceable if viewer.eyes[0] in (None, order.side)]
        orders = orders or viewer.traceable
        if not orders:
            self._notice = "No order was given to any group."
            return None
        items = [self._item(order) for order in orders]
        row = max(0, sum(order.tick <= viewer.tick for order in orders) - 1)
        return Push(Menu("Trace an order", lambda: items, self, row))

    def _item(self, order: GivenOrder) -> Item:
        def follow() -> Transition:
            self.viewer.follow(order)
            return Pop()

        side = capital(self.viewer.recording.sides[order.side])
        label = f"{tick_clock(order.tick)} {side}, {self.viewer.worded(order.say)}"
        lost = [part.reason or "" for part in order.parts if part.miscarried]
        about = (
            capital(self.viewer.worded("; ".join(dict.fromkeys(lost))))
            or "Shows who heard it when."
        )
        return Item("", label, follow, about, "† astray" * bool(lost))
