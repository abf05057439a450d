"""Starts the game: picks a back end, and runs the screens on it."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from command.base.errors import InputError, printable
from command.ui import app
from command.ui.crash_report import rescue
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.text_box import Line, TextBox
from command.ui.launch import Launcher, setup_for
from command.ui.screen import Screen
from command.ui.storage.saves import is_save
from command.ui.storage.settings import Settings, load_settings
from command.ui.title.screen import TitleScreen, campaign_menu
from command.ui.toolkit import theme
from command.ui.toolkit.text import wrap

if TYPE_CHECKING:
    from command.campaign.campaign import Campaign
    from command.recording.recording import Recording

_CRASHED = 1
_MOST_PROBLEMS = 10
_HANG_UP = 1  # SIGHUP's number, which Windows lacks


def play(scenario: str | None = None, seed: int | None = None, ui: str | None = None) -> None:
    """Opens the title, or a scenario or save. `ui` is window, terminal, or None for either."""
    launcher = Launcher(load_settings())
    screens: list[Screen] = [TitleScreen(launcher)]
    if scenario is not None and is_save(Path(scenario)):
        if seed is not None:
            raise InputError("a saved battle keeps its own seed", scenario, "Leave out --seed.")
        screens.append(launcher.resume(Path(scenario), must_start=True))
    elif scenario is not None:
        setup = setup_for(scenario, seed)
        screens.append(launcher.fight(lambda: setup))
    _play_screens(screens, ui, launcher)


def play_campaign(campaign: "Campaign | None" = None, ui: str | None = None) -> None:
    """Opens a campaign, or else the campaign's menu."""
    from command.campaign.assignment.gear import gear_kinds
    from command.ui.campaign.flow import CampaignFlow

    if campaign:
        gear_kinds(campaign.rules)  # a faulty query is refused now, not after the first battle
    launcher = Launcher(load_settings())
    title = TitleScreen(launcher)
    flow = campaign and CampaignFlow(campaign, launcher)
    _play_screens([title, flow.screen() if flow else campaign_menu(launcher, title)], ui, launcher)


def watch(recording: "Recording", eyes: list[int | None], tick: int | None, ui: str | None) -> None:
    """Opens a replay, paused if a `tick` is given."""

    def screen() -> Screen:
        replay = launcher.replay(recording)
        replay.viewer.eyes = eyes or replay.viewer.eyes
        replay.viewer.paused = tick is not None
        replay.viewer.go_to(tick or 0)
        return replay

    launcher = Launcher(load_settings())
    _play_screens([LoadingScreen(launcher.warmup, screen)], ui, launcher)


def _play_screens(screens: Sequence[Screen], ui: str | None, launcher: Launcher) -> None:
    status = run_screens(screens, ui, launcher.settings)
    if launcher.warmup.working:
        # The compiler cannot be stopped, and may crash if Python is torn down round it.
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)
    if status:
        sys.exit(status)


@contextmanager
def noting_signals() -> Iterator[list[int]]:
    """A signal is only noted, so that no battle is saved in mid-tick."""
    caught: list[int] = []
    with ExitStack() as undo:
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if number := getattr(signal, name, None):
                usual = signal.signal(number, lambda number, _: caught.append(number))
                undo.callback(signal.signal, number, usual)
        yield caught


def run_screens(screens: Sequence[Screen], ui: str | None, settings: Settings) -> int:
    """Runs the game and returns its exit status."""
    with noting_signals() as caught, ExitStack() as undo:
        backend = _open(undo, ui, settings)
        game = app.App([*screens, *_warnings(settings, screens[-1])], backend.size())
        status, messages = _run_to_the_end(game, backend, caught)
    with suppress(OSError):  # there may be no terminal left to tell
        for line in [*map(str, settings.problems[:_MOST_PROBLEMS]), *messages]:
            print(printable(line), file=sys.stderr, flush=True)
    return status


def _warnings(settings: Settings, under: Screen) -> list[Screen]:
    """A box that says what is wrong with the options' file, if anything is."""

    def lines(width: int) -> list[Line]:
        texts = [*map(str, settings.problems[:_MOST_PROBLEMS])]
        parts = [part for text in texts for part in (*wrap(text, width - 2), "")]
        onward = "", "The usual options stand in. Press Enter.", theme.TEXT
        return [*(("", part, theme.WARN) for part in parts), onward]

    return [TextBox("Options not read", lines, under)] if settings.problems else []


def _run_to_the_end(
    game: app.App, backend: app.Backend, caught: list[int]
) -> tuple[int, list[str]]:
    """Runs the screens and has them save, however it ends. Returns the status and messages."""
    try:
        try:
            app.run(game, backend, lambda: bool(caught))
        except app.DisplayLost:
            caught.append(_HANG_UP)
        if game.interrupted:  # a terminal in raw mode sends Ctrl+C as a key, and no signal
            caught.append(signal.SIGINT)
        if game.stack:
            game.close()
    except InputError:
        game.close()
        raise
    except Exception as error:
        return _CRASHED, rescue(game, error)
    return 128 + caught[0] if caught else 0, [f"Not saved: {error}" for error in game.unsaved]


def _open(undo: ExitStack, ui: str | None, settings: Settings) -> app.Backend:
    if ui != "terminal":
        from command.ui.backends.window import open_window

        try:
            return undo.enter_context(open_window(settings))
        except InputError:
            if ui == "window":
                raise
    from command.ui.backends.terminal import open_terminal

    return undo.enter_context(open_terminal(settings))
