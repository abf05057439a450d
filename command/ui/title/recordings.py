"""The title's list of recordings, and the way from a file to the replay screen."""

from functools import partial
from pathlib import Path

from command.base.errors import InputError
from command.base.words import capital
from command.recording.storage.archive import read_header
from command.recording.storage.layout import Header
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import Launcher
from command.ui.screen import Pop, Push, Screen
from command.ui.storage.recordings import AUTOMATIC, MOST_KEPT, list_recordings, recordings_folder
from command.ui.toolkit.phrases import date, error_text, tick_clock

_NONE_YET = "Every battle that you play is recorded, and will be listed here."
_PRUNED = f"Only the newest {MOST_KEPT} are kept, unless you rename the file: "


def recordings_menu(launcher: Launcher, under: Screen) -> Menu:
    items = [_item(launcher, path) for path in list_recordings()]
    items = items or [Item("", "No recordings yet", Pop, f"{_NONE_YET} {recordings_folder()}")]
    return Menu("Recordings", lambda: items, under)


def _item(launcher: Launcher, path: Path) -> Item:
    act = partial(_watch, launcher, path)
    try:
        header, saved = read_header(path), path.stat().st_mtime
    except (InputError, OSError) as error:
        trouble = error_text(error) if isinstance(error, InputError) else ""
        return Item("", path.stem, act, f"{trouble} {path}", "unreadable")
    start, end = (tick_clock(header.ticks[index]) for index in (0, -1))
    about = f"{start} to {end}. {_PRUNED * path.name.startswith(AUTOMATIC)}{path}"
    label = f"{header.name}: {_result(header)}"
    return Item("", label, act, about, date(saved))


def _result(header: Header) -> str:
    if header.ending is None:
        return "unfinished"
    generals = [army.general for army in header.armies]
    if header.winner is None:
        return "draw" if any(generals[1:]) else "drill"
    if "player" not in generals:
        return f"{capital(header.armies[header.winner].name)} won"
    return "victory" if generals[header.winner] == "player" else "defeat"


def _watch(launcher: Launcher, path: Path) -> Push:
    def screen() -> Screen:
        from command.recording.recording import read_recording

        return launcher.replay(read_recording(path))

    return Push(LoadingScreen(launcher.warmup, screen))
