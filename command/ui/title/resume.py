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
    def item(path: Path) -> Item:
        name = "Campaign: " * (path.suffix == CAMPAIGN_SUFFIX) + path.stem
        return Item("", name, partial(_resume, launcher, path), str(path), date(saved_at(path)))

    return Menu("Resume", lambda: [*map(item, resumable())], under)


def _resume(launcher: Launcher, path: Path) -> Push:
    def campaign() -> Screen:
        from command.ui.campaign.menus import resume

        return resume(launcher, path).screen

    if path.suffix == CAMPAIGN_SUFFIX:
        return Push(LoadingScreen(launcher.warmup, campaign))
    return Push(launcher.resume(path))
