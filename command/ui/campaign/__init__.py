"""The campaign's screens. They are imported late, so that the title does not wait for numba."""

from typing import TYPE_CHECKING

from command.ui.screen import Screen
from command.ui.screens.launch import Launcher
from command.ui.screens.loading import LoadingScreen

if TYPE_CHECKING:
    from command.campaign.campaign import Campaign


def campaign_menu(launcher: Launcher, title: Screen) -> Screen:
    def menu() -> Screen:
        from command.ui.campaign.menus import main_menu

        return main_menu(launcher, title)

    return menu() if launcher.warmup.ready() else LoadingScreen(launcher.warmup, menu)


def play_campaign(campaign: "Campaign | None" = None, ui: str | None = None) -> None:
    """Opens a campaign, or else the campaign's menu. `ui` is window, terminal, or None."""
    from command.campaign.assignment.gear import gear_kinds
    from command.ui.campaign.flow import March
    from command.ui.game import play_screens
    from command.ui.screens.title import TitleScreen
    from command.ui.storage.settings import load_settings

    if campaign:
        gear_kinds(campaign.rules)  # a faulty query is refused now, not after the first battle
    launcher = Launcher(load_settings())
    title = TitleScreen(launcher)
    first = March(campaign, launcher).screen() if campaign else campaign_menu(launcher, title)
    play_screens([title, first], ui, launcher)
