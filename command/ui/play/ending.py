"""The end of a battle: who won, at what cost, and the field as it truly lies."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from tcod.console import Console

from command.base.errors import InputError
from command.base.words import capital, clock
from command.battle.battle import Battle
from command.recording.analysis.reasons import reasons
from command.recording.analysis.timeline import Chronicle
from command.recording.analysis.turning_points import turning_points
from command.recording.recorder import recorder_of
from command.ui.field.camera import Camera, frame_box
from command.ui.field.painter import FieldPainter
from command.ui.replay.branch import OpenBattle
from command.ui.replay.report_screen import ReportScreen
from command.ui.replay.screen import ReplayScreen
from command.ui.screen import (
    Event,
    Home,
    Key,
    Mouse,
    Onward,
    Push,
    Quit,
    Replace,
    Screen,
    Transition,
)
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.banner import BANNER_ROWS, draw_banner
from command.ui.toolkit.gestures import ZOOMS, movement
from command.ui.toolkit.text import (
    Hotspots,
    Rect,
    bottom_row,
    fill,
    key_bar,
    put,
    put_centred,
    whole,
    wrap,
)

# Each ending, as the winner and as the loser would tell it.
_STORIES = {
    "rout": ("The enemy broke and ran.", "Your army broke and ran."),
    "annihilation": ("Not one of the enemy is left standing.", "Not one of your men is left."),
    "surrender": ("The enemy laid down their arms.", "Your men laid down their arms."),
    "objective": ("You did what you came to do.", "The enemy did what they came to do."),
    "commander": ("Their commander has fallen.", "You fell, and the day was lost with you."),
    "time": ("You held until the end.", "Time ran out."),
}
_WIDTH = 76  # of the tally, and the words under it
_COLUMNS = {"start": "came", "killed": "killed", "fled": "fled", "surrendered": "gave up"}
_KEYS = [("+", "closer"), ("-", "wider"), ("q", "quit")]


class EndScreen:
    def __init__(
        self,
        battle: Battle,
        side: str,
        settings: Settings,
        again: Callable[[], Screen] | None,
        open_battle: OpenBattle | None,
        onward: Onward | None = None,
    ) -> None:
        self._side, self._settings = side, settings
        self._again, self._open_battle, self._onward = again, open_battle, onward
        self._chronicle = _chronicle_of(battle)
        conceded = self._chronicle and self._chronicle.recording.annals.concession
        self._conceded = bool(conceded and battle.setup.sides[conceded.side].name == side)
        self._reasons = _reasons_in(self._chronicle) if self._chronicle else []
        self._outcome: dict[str, Any] = battle.outcome()
        self._truth = battle.true_picture()
        self._painter = FieldPainter(battle.setup, list(self._outcome["sides"]).index(side))
        self._camera = Camera((self._truth[0].width, self._truth[0].height), Rect(0, 0, 80, 12))
        self._spots = Hotspots()
        self._moved = False

    def draw(self, console: Console) -> None:
        word, story, colour = self._verdict()
        width, y = console.width, 1
        banner = BANNER_ROWS + 1 if console.height >= 36 else 1
        head = Rect(0, 0, width, banner + len(self._outcome["sides"]) + 4)
        fill(console, head, theme.PANEL)
        if banner > 1:
            draw_banner(console, y, word, theme.mix(colour, theme.WHITE, 0.5), colour)
        else:
            put_centred(console, head, y - 1, " ".join(word), colour)
        when = clock(self._outcome["seconds"])
        put_centred(console, head, banner + (banner > 1), f"{when}  {story}")
        self._draw_tally(console, head.centred(_WIDTH, head.height).x, banner + 2)
        top = self._draw_reasons(console, head.bottom)
        self._camera.resize(Rect(0, top, width, console.height - top - 1))
        if self._chronicle and not self._moved:
            frame_box(self._camera, self._chronicle.action)
        self._painter.paint(self._camera.lens, *self._truth)[0].show(console)
        keys = [("enter", f"on to {self._onward.title}")] if self._onward else []
        keys += [("tab", "report"), ("r", "replay")] * bool(self._chronicle)
        keys += [("f", "fight again"), ("t", "title")] * bool(self._again) + _KEYS
        self._spots = key_bar(console, bottom_row(console), keys, keymap=self._settings.keys)

    def _draw_reasons(self, console: Console, y: int) -> int:
        """Draws as many of the reasons as leave room for the field. Returns the next row."""
        column, lines = whole(console).centred(_WIDTH, 1), list[tuple[str, theme.Colour]]()
        for sentence, colour in self._reasons:
            longer = lines + [(line, colour) for line in wrap(sentence, column.width)]
            if len(longer) > (console.height - y) // 3:
                break
            lines = longer
        fill(console, Rect(0, y, console.width, len(lines) + bool(lines)), theme.PANEL)
        for row, line in enumerate(lines, y):
            put(console, column.x, row, *line)
        return y + len(lines) + bool(lines)

    def _verdict(self) -> tuple[str, str, theme.Colour]:
        winner, ending = self._outcome["winner"], self._outcome["ending"]
        if len(self._outcome["sides"]) == 1:
            return "DISMISSED", "The drill is over.", theme.SKY
        if self._conceded:
            return "DEFEAT", "You conceded the field.", theme.BAD
        if winner is None:
            return "DRAW", "Neither side could claim the field.", theme.SKY
        won, lost = _STORIES.get(ending, ("", ""))
        return ("VICTORY", won, theme.GOLD) if winner == self._side else ("DEFEAT", lost, theme.BAD)

    def _draw_tally(self, console: Console, x: int, y: int) -> None:
        """A row to each side, with a bar of those who stood, ran and fell."""
        put(console, x + 14, y, "".join(f"{title:>9}" for title in _COLUMNS.values()), theme.DIM)
        sides, liveries = self._outcome["sides"], self._painter.uniforms.liveries
        largest = max(1, *(tally["start"] for tally in sides.values()))
        for row, (name, tally), livery in zip(count(y + 1), sides.items(), liveries):
            put(console, x, row, capital(name), livery.ink, right=x + 14)
            put(console, x + 14, row, "".join(f"{tally[key]:>9,}" for key in _COLUMNS))
            stood = tally["alive"] - tally["fled"] - tally["surrendered"] - tally["routing"]
            bars = (
                ("×", tally["start"], theme.BAD),
                ("░", tally["alive"], theme.DIM),
                ("■", stood, livery.ink),
            )
            for glyph, men, colour in bars:
                put(console, x + 53, row, glyph * round(22 * men / largest), colour)

    def handle(self, event: Event) -> Transition | None:
        if not isinstance(event, Key | Mouse):
            return None
        about = None
        key = self._settings.keys.meaning(event.name) if isinstance(event, Key) else event.action
        if isinstance(event, Mouse):
            about = self._camera.lens.tile_under(event.cell)
            key = self._spots.key_at(event.cell) or "" if key == "press" else key
        self._moved |= key in ZOOMS or movement(key) is not None
        if key in ZOOMS:
            self._camera.zoom(ZOOMS[key], about if key.startswith("wheel") else None)
        elif step := movement(key):
            self._camera.pan(step[0] * 6, step[1] * 3)
        elif key == "r" and (chronicle := self._chronicle):
            replay = ReplayScreen(chronicle.recording, self._settings, self._open_battle, chronicle)
            return Push(replay)
        elif key == "tab" and self._chronicle:
            return Push(ReportScreen(self._chronicle, self._settings))
        elif key == "enter" and self._onward:
            return Replace(self._onward.screen())
        elif key == "f" and self._again:
            return Replace(self._again())
        elif key == "q" or (key in ("t", "esc") and self._again):
            return Quit() if key == "q" else Home()
        return None


def _reasons_in(chronicle: Chronicle) -> list[tuple[str, theme.Colour]]:
    decisive = [(sentence, theme.GOLD) for sentence in turning_points(chronicle)]
    return decisive + [(sentence, theme.TEXT) for sentence in reasons(chronicle)[1:]]


def _chronicle_of(battle: Battle) -> Chronicle | None:
    """Returns the battle's timeline, or None if it was not recorded or is too large to read."""
    recorder = recorder_of(battle)
    with suppress(InputError):
        return Chronicle(recorder.recording()) if recorder else None
    return None
