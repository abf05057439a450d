"""Take command from here: fights the battle again up to a moment, and hands it to the player."""

import time
from collections.abc import Callable
from functools import partial

from tcod.console import Console

from command.base.errors import InputError
from command.base.words import capital, clock
from command.battle.battle import Battle
from command.recording.recording import Recording
from command.recording.rerun import Rerun
from command.rules.units import TICKS_PER_SECOND
from command.ui.dialogs.menu import Item, Menu
from command.ui.replay.viewer import Viewer
from command.ui.screen import Event, Key, Pop, Replace, Screen, Tick, Transition, Wake
from command.ui.storage.recordings import start_recording
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text, tick_clock
from command.ui.toolkit.text import dialog, draw_dimmed, progress_bar, put, put_wrapped, whole

_SLICE_SECONDS = 0.05

# Makes the battle screen from a battle, the player's side, and what "fight again" opens.
# It is handed in, because the battle screen leads to replays and so imports them.
OpenBattle = Callable[[Battle, str, Callable[[], Screen]], Screen]


def command_menu(viewer: Viewer, open_battle: OpenBattle, under: Screen) -> Menu:
    recording, tick = viewer.recording, int(viewer.tick)

    def take(side: int) -> Transition:
        _check(viewer, side)
        return Replace(Branching(recording, tick, side, open_battle, under))

    about = "The battle goes on from here as a new one, and you know only what he knew."
    items = [
        Item(str(number), f"Lead {capital(recording.sides[side])}", partial(take, side), about)
        for number, side in enumerate((eye for eye in viewer.choices if eye is not None), 1)
    ]
    row = viewer.choices.index(viewer.eyes[0]) % len(items)
    return Menu(f"Take command at {clock(viewer.time)}", lambda: items, under, row)


def _check(viewer: Viewer, side: int) -> None:
    if viewer.recording.header.ending and viewer.tick >= viewer.last:
        raise InputError("The battle is over by now", remedy="Go back to an earlier moment.")
    for moment in viewer.chronicle.moments:
        if (moment.kind, moment.side) == ("commander", side) and moment.tick <= viewer.tick:
            before = f"Go back to before {tick_clock(moment.tick)}."
            raise InputError("That commander has fallen", remedy=before)
    if not viewer.recording.frame_at(viewer.tick).has_commander(side):
        raise InputError("That side has no commander on the field", remedy="Try another moment.")


class Branching:
    """A progress box that re-simulates up to a tick, and says so if the result differs."""

    def __init__(
        self, recording: Recording, tick: int, side: int, open_battle: OpenBattle, under: Screen
    ) -> None:
        self._recording, self._tick, self._side = recording, tick, side
        self._open_battle, self._under = open_battle, under
        self._rerun: Rerun | None = None
        self._problem: str | None = None
        self._instead: int | None = None  # the last tick that did match

    def draw(self, console: Console) -> None:
        draw_dimmed(console, self._under)
        box, when = whole(console).centred(68, 9), tick_clock(self._tick)
        inside = dialog(console, box, f"Take command at {when}")
        if self._problem:
            y = put_wrapped(console, inside, inside.y + 1, self._problem, theme.WARN)
            if self._instead is not None:
                offer = f"[enter] Take command at {tick_clock(self._instead)} instead"
                put(console, inside.x, y + 1, offer, theme.GOLD)
            return
        first = self._recording.header.ticks[0]
        done = (self._rerun.tick - first) / max(1, self._tick - first) if self._rerun else 0
        progress_bar(console, inside, inside.y + 2, done)
        put(console, inside.x, inside.y + 4, f"Fighting it again up to {when}, and checking it.")

    def handle(self, event: Event) -> Transition | None:
        if event in (Key("esc"), Key("q")):
            return Pop()
        if event == Key("enter") and self._instead is not None:
            return Replace(self._again(self._instead))
        if not isinstance(event, Tick) or self._problem:
            return None
        try:
            return self._work() or Wake(0)
        except InputError as error:
            self._problem = error_text(error)
            return Wake(0)

    def _work(self) -> Transition | None:
        rerun = self._rerun = self._rerun or Rerun(self._recording, hashes=False)
        deadline = time.monotonic() + _SLICE_SECONDS
        while rerun.tick < self._tick and not rerun.difference and time.monotonic() < deadline:
            rerun.run_to(min(self._tick, rerun.tick + TICKS_PER_SECOND))
        if rerun.difference:
            why = "Another release made this, and it" if self._recording.is_foreign else "This"
            self._problem = (
                f"{why} cannot be re-simulated so far: by {clock(rerun.battle.time)} "
                f"{rerun.difference}. The replay still shows what really happened."
            )
            self._instead = rerun.matched
        elif rerun.tick >= self._tick:
            return Replace(self._battle_screen(rerun))
        return None

    def _battle_screen(self, rerun: Rerun) -> Screen:
        battle, side = rerun.battle, self._recording.sides[self._side]
        vacated = {each.name: "ai" for each in battle.setup.sides if each.general == "player"}
        battle.hand_over(vacated | {side: "player"})
        start_recording(battle)
        return self._open_battle(battle, side, partial(self._again, self._tick))

    def _again(self, tick: int) -> "Branching":
        return Branching(self._recording, tick, self._side, self._open_battle, self._under)
