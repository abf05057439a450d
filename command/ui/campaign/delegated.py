"""A campaign's battle that has been left to a general, fought at full speed with only a tally."""

import time
from collections.abc import Callable
from contextlib import suppress

from tcod.console import Console

from command.base.errors import InputError
from command.base.words import clock
from command.battle.battle import Battle
from command.campaign.staging.battlefield import OWN
from command.scenario.setup import LEVELS
from command.ui.campaign.page import CampaignHost
from command.ui.screen import Close, Event, Key, Replace, Screen, Tick, Transition, Wake
from command.ui.storage.recordings import keep_recording, start_recording
from command.ui.storage.recovery import Recovery
from command.ui.toolkit import theme
from command.ui.toolkit.backdrop import draw_backdrop
from command.ui.toolkit.text import dialog, progress_bar, put, put_keyed, whole

_SLICE = 0.08  # wall seconds of fighting between two frames
_NEWS = 5  # lines of the general's log


class DelegatedBattle:
    def __init__(
        self, flow: CampaignHost, battle: Battle, watch: Callable[[Battle], Screen]
    ) -> None:
        self._flow, self._battle, self._watch = flow, battle, watch
        self._recovery = Recovery(battle)
        start_recording(battle)
        battle.hand_over({OWN: LEVELS[-1]})

    def draw(self, console: Console) -> None:
        draw_backdrop(console, console.height * 2 // 3, 0)
        view = self._battle.view(OWN, picture=False)
        box = whole(console)._replace(height=console.height * 3 // 4).centred(72, 8 + _NEWS)
        inside = dialog(console, box, self._battle.setup.name)
        put(console, inside.x, inside.y + 1, f"A general has command. {clock(view.time)}")
        progress_bar(console, inside, inside.y + 2, view.time / view.duration)
        for y, event in enumerate(view.events[-_NEWS:], inside.y + 4):
            put(
                console,
                inside.x,
                y,
                f"{clock(event.time)} {event.text}",
                theme.DIM,
                right=inside.right,
            )
        words = "[Esc] goes to the field, where you can watch or take command back."
        put_keyed(console, inside.x, inside.bottom - 1, words, theme.TEXT, inside.right)

    def keep_progress(self) -> None:
        with suppress(InputError):  # the next screen tells of a full disk
            self._recovery.keep_if_due(self._flow.save_battle)

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Close) and not event.crashed:
            keep_recording(self._battle)
            self._flow.save_battle(self._battle)
        if event in (Key("esc"), Key("q")):
            return Replace(self._watch(self._battle))
        if not isinstance(event, Tick):
            return None
        deadline = time.monotonic() + _SLICE
        while not self._battle.over and time.monotonic() < deadline:
            self._battle.advance(1)
        if not self._battle.over:
            return Wake(0)
        keep_recording(self._battle)
        self._flow.conclude(self._battle)
        return Replace(self._flow.screen())
