"""The title's way to host a battle: which one, and who may connect."""

from functools import partial
from pathlib import Path

from command.scenario.files.library import shipped_scenarios
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import Launcher
from command.ui.screen import Push, Replace, Screen
from command.ui.storage.saves import list_saves

_FOLDERS = ("friends", "history")
_FIRST, _MOST_SAVES = "two-woods", 5
_HERE = "Your friend must be logged in here, or have an ssh tunnel to this machine."
_ANYWHERE = (
    "Anyone who can reach this machine can try to log in, and needs a seat's password. "
    "From outside your network, your router must pass the port on."
)


def friends_menu(launcher: Launcher, under: Screen) -> Menu:
    def item(path: Path, label: str, about: str, kind: str) -> Item:
        return Item("", label, lambda: Push(_reach_menu(launcher, path, under)), about, kind)

    shipped = sorted(shipped_scenarios(), key=lambda each: each.name != _FIRST)
    items = [
        item(each.path, each.title, each.description, "even" if folder == "friends" else folder)
        for folder in _FOLDERS
        for each in shipped
        if each.folder == folder
    ]
    saves = list_saves()[:_MOST_SAVES]
    items += [item(path, path.stem, "Go on with this battle.", "saved") for path in saves]
    return Menu("Play a friend", lambda: items, under)


def _reach_menu(launcher: Launcher, path: Path, under: Screen) -> Menu:
    def serve(address: str) -> Screen:
        from command.ui.hosting.host import Host  # which brings numba
        from command.ui.hosting.screen import HostScreen
        from command.ui.hosting.table import Table

        return HostScreen(Host(Table.open(path, None), address), launcher.settings)

    def choice(key: str, label: str, address: str, about: str) -> Item:
        loading = partial(LoadingScreen, launcher.warmup, partial(serve, address))
        return Item(key, label, lambda: Replace(loading(), closes=2), about)

    items = [
        choice("1", "Only this machine", "127.0.0.1", _HERE),
        choice("2", "Other machines too", "0.0.0.0", _ANYWHERE),
    ]
    return Menu("Who may connect?", lambda: items, under)
