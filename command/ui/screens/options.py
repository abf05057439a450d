"""The options menu."""

from functools import partial

from command.base.errors import InputError
from command.ui.screen import Screen
from command.ui.screens.menu import Item, Menu
from command.ui.settings import Settings, settings_path

_OPTIONS = {
    "pause_on_contact": ("Pause on contact", "When you learn that a group has met the enemy."),
    "pause_on_report": ("Pause on a report", "When a rider brings news."),
    "pause_on_rout": ("Pause on a rout", "When you learn that a group has broken."),
    "pause_on_danger": ("Pause on danger to you", "When the enemy comes close to you."),
    "less_motion": ("Less motion", "No ripples, flicker or falling rain."),
    "font_scale": ("Font size", "In the window. It never grows past what 80×24 allows."),
    "colours": ("Colours", "In the terminal. Auto goes by COLORTERM, TERM and NO_COLOR."),
    "ascii_only": ("ASCII only", "In the terminal, for fonts that lack blocks and arrows."),
}


def options_menu(settings: Settings, under: Screen) -> Menu:
    def items() -> list[Item]:
        return [
            Item(str(key), label, partial(_change, settings, name), about, _shown(settings, name))
            for key, (name, (label, about)) in enumerate(_OPTIONS.items(), 1)
        ]

    return Menu("Options", items, under)


def _shown(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{value}×" if value else "auto"


def _change(settings: Settings, name: str) -> None:
    settings.cycle(name)
    try:
        settings.save()
    except OSError as error:
        cause = f"cannot be written ({error.strerror})"
        raise InputError(cause, str(settings_path()), "The change lasts until you quit.") from None
