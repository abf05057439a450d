"""The options menu, and the rebinding of keys."""

from functools import partial

from tcod.console import Console

from command.base.errors import InputError
from command.ui.dialogs.menu import Item, Menu
from command.ui.keymap import ACTIONS, Keymap
from command.ui.screen import Event, Key, Mouse, Pop, Push, Screen, Transition
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import error_text
from command.ui.toolkit.text import dialog, draw_dimmed, put, put_wrapped, whole

_OPTIONS = {
    "pause_on_contact": ("Pause on contact", "When you learn that a group has met the enemy."),
    "pause_on_report": ("Pause on a report", "When a rider brings news."),
    "pause_on_rout": ("Pause on a rout", "When you learn that a group has broken."),
    "pause_on_danger": ("Pause on danger to you", "When the enemy comes close to you."),
    "less_motion": ("Less motion", "No ripples or flicker; water, dust and rain stand still."),
    "font_scale": ("Font size", "In the window. It never grows past what 80×24 allows."),
    "colours": ("Colours", "In the terminal. Auto goes by COLORTERM, TERM and NO_COLOR."),
    "ascii_only": ("ASCII only", "In the terminal, for fonts that lack blocks and arrows."),
    "colour_blind": ("Colour-blind palette", "Blue against amber. Nothing rests on red and green."),
}


def options_menu(settings: Settings, under: Screen) -> Menu:
    def items() -> list[Item]:
        switches = [
            Item(str(key), label, partial(_change, settings, name), about, _shown(settings, name))
            for key, (name, (label, about)) in enumerate(_OPTIONS.items(), 1)
        ]
        about = "Give any order, or any control of time and the camera, another key."
        return [*switches, Item("0", "Keys…", lambda: Push(_keys_menu(settings, under)), about)]

    return Menu("Options", items, under)


def _shown(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return value if isinstance(value, str) else f"{value}×" if value else "auto"


def _change(settings: Settings, name: str) -> None:
    settings.cycle(name)
    theme.use_palette(settings.colour_blind)
    settings.save()


def _keys_menu(settings: Settings, under: Screen) -> Menu:
    def ask(name: str) -> Push:
        return Push(_KeyQuestion(settings, name, menu))

    def reset() -> str:
        settings.keys = Keymap()
        settings.save()
        return "Every key is as it came."

    def items() -> list[Item]:
        about = "Press Enter, then the new key. If that key has a job, the two change places."
        actions = [
            Item("", action.label, partial(ask, name), about, settings.keys.keys[name])
            for name, action in ACTIONS.items()
        ]
        return [*actions, Item("", "Put every key back", reset)]

    menu = Menu("Keys", items, under)
    return menu


class _KeyQuestion:
    def __init__(self, settings: Settings, name: str, under: Menu) -> None:
        self._settings, self._name, self._under = settings, name, under
        self._problem = ""

    def draw(self, console: Console) -> None:
        draw_dimmed(console, self._under)
        box = whole(console).centred(56, 8)
        inside = dialog(console, box, ACTIONS[self._name].label)
        now = self._settings.keys.keys[self._name]
        put(console, inside.x, inside.y + 1, f"Press its new key. It is now [{now}].", theme.WHITE)
        put_wrapped(console, inside, inside.y + 3, self._problem, theme.BAD)

    def handle(self, event: Event) -> Transition | None:
        if event == Key("esc") or (isinstance(event, Mouse) and event.action == "press"):
            return Pop()
        if not isinstance(event, Key):
            return None
        keymap = self._settings.keys
        try:
            if other := keymap.bind(self._name, event.name):
                self._under.tell(f"{ACTIONS[other].label} is now on [{keymap.keys[other]}].")
            self._settings.save()
        except InputError as error:
            self._problem = error_text(error)
            return None
        return Pop()
