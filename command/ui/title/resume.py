"""The title's list of saved battles and campaigns."""

from functools import partial
from pathlib import Path

from command.campaign.storage.slots import SUFFIX as CAMPAIGN_SUFFIX
from command.campaign.storage.slots import list_slots
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import Launcher
from command.ui.screen import Push, Screen
from command.ui.storage.folders import saved_at
from command.ui.storage.saves import list_saves
from command.ui.toolkit.phrases import date


def resumable() -> list[Path]:
    """Newest first."""
    return sorted([*list_saves(), *list_slots()], key=saved_at, reverse=True)


def resume_menu(launcher: Launcher, under: Screen) -> Menu:
    def items() -> list[Item]:
        return [
            Item("", _name(path), partial(_resume, launcher, path), str(path), date(saved_at(path)))
            for path in resumable()
        ]

    return Menu("Resume", items, under)


def _resume(launcher: Launcher, path: Path) -> Push:
    def campaign() -> Screen:
        from command.ui.campaign.menus import resume

        return resume(launcher, path).screen

    if path.suffix == CAMPAIGN_SUFFIX:
        return Push(LoadingScreen(launcher.warmup, campaign))
    return Push(launcher.resume(path))


def _name(path: Path) -> str:
    return f"Campaign: {path.stem}" if path.suffix == CAMPAIGN_SUFFIX else path.stem
