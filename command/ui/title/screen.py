"""The title screen."""

from collections.abc import Callable
from functools import partial

from tcod.console import Console

from command.rules.rules import load_rules
from command.ui.dialogs.loading import LoadingScreen
from command.ui.dialogs.menu import Chooser, Item, Menu
from command.ui.dialogs.options import options_menu
from command.ui.launch import FIRST_BATTLE, TUTORIAL, TUTORIAL_2, Launcher
from command.ui.play.help import help_screen
from command.ui.puzzles.progress import puzzle_names, tally
from command.ui.screen import Event, Key, Mouse, Push, Quit, Screen, Tick, Transition, Wake
from command.ui.title.battles import battles_menu
from command.ui.title.friends import friends_menu
from command.ui.title.puzzles import puzzles_menu
from command.ui.title.resume import resumable, resume_menu
from command.ui.toolkit import theme
from command.ui.toolkit.backdrop import draw_backdrop
from command.ui.toolkit.banner import BANNER_ROWS, draw_banner
from command.ui.toolkit.text import Hotspots, Rect, bottom_row, key_bar, put, put_centred, whole

_FRAME_SECONDS = 1 / 12

_MakeMenu = Callable[[Launcher, Screen], Screen]


class TitleScreen:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._puzzles = puzzle_names()
        self._chooser = Chooser(self._items)
        self._past_tutorial = False
        self._spots = Hotspots()
        self._seconds = 0.0
        self._shows_progress = False

    def draw(self, console: Console) -> None:
        if self._launcher.settings.tutorial_done and not self._past_tutorial:
            self._past_tutorial, self._chooser.row = True, 1  # the first battle is what comes next
        screen, items = whole(console), self._items()
        top = max(0, (console.height - 24) // 4) + 1
        y = top + BANNER_ROWS + 2 + (console.height > 30)
        seconds = 1 if self._launcher.settings.less_motion else self._seconds
        draw_backdrop(console, max(y + len(items) + 1, console.height * 5 // 8), seconds)
        draw_banner(console, top, "COMMAND", (255, 240, 190), (214, 104, 44))
        motto = "Your orders go as far as your voice."
        put_centred(console, screen, top + BANNER_ROWS, motto, theme.DIM)
        self._chooser.draw(console, screen.centred(26, len(items))._replace(y=y))
        self._draw_foot(console, bottom_row(console), items)

    def _draw_foot(self, console: Console, row: Rect, items: list[Item]) -> None:
        self._spots = key_bar(console, row, [("enter", "choose"), ("?", "help")])
        note, colour = self._chooser.result or (items[self._chooser.row].about, theme.SKY)
        done, total, _ = self._launcher.warmup.progress
        self._shows_progress = self._launcher.warmup.working and self._seconds > 3
        if self._shows_progress and not self._chooser.result:
            note, colour = f"Compiling for this machine, once: {done} of {total}", theme.DIM
        put(console, max(27, row.right - len(note) - 1), row.y, note, colour)

    def handle(self, event: Event) -> Transition | None:
        if isinstance(event, Mouse) and event.action == "press":
            event = Key(key) if (key := self._spots.key_at(event.cell)) else event
        if event in (Key("?"), Key("f1")):
            return Push(help_screen(self, self._launcher.settings.keys, load_rules()))
        if not isinstance(event, Tick):
            return self._chooser.handle(event)
        warmup = self._launcher.warmup
        warmup.start()
        self._seconds += event.seconds
        if self._launcher.settings.less_motion:
            return Wake(1) if warmup.working or self._shows_progress else None
        return Wake(_FRAME_SECONDS)

    def _items(self) -> list[Item]:
        def menu(key: str, label: str, make: _MakeMenu, about: str) -> Item:
            return Item(key, label, lambda: Push(make(self._launcher, self)), about)

        def fight(key: str, label: str, name: str, about: str) -> Item:
            return Item(key, label, lambda: Push(self._launcher.shipped(name)), about)

        settings = self._launcher.settings
        tutorial = fight("t", "Tutorial", TUTORIAL, "New here? Learn by doing, in five minutes.")
        if settings.tutorial_done:
            tutorial = menu("t", "Tutorial", _tutorial_menu, "Either of its two parts.")
        puzzles = menu("p", "Puzzles", puzzles_menu, "Small battles, each won by one idea.")
        options = partial(options_menu, settings, self)
        resume = menu("r", "Resume", resume_menu, "A saved battle or campaign.")
        return [
            tutorial,
            fight("f", "First battle", FIRST_BATTLE, "8,000 farmers against 8,000 levies."),
            *([resume] if resumable() else []),
            puzzles._replace(value=tally(self._puzzles, settings)),
            menu("c", "Campaign", campaign_menu, "Ten battles, and one dwindling army."),
            menu("b", "Battles", battles_menu, "Cannae, Hastings, Agincourt and more."),
            menu("a", "Play a friend", friends_menu, "Who needs nothing but ssh."),
            menu("w", "Recordings", _recordings_menu, "Watch what really happened."),
            Item("o", "Options", lambda: Push(options()), "Pauses, colours and keys."),
            Item("q", "Quit", Quit),
        ]


def campaign_menu(launcher: Launcher, title: Screen) -> Screen:
    def menu() -> Screen:
        from command.ui.campaign.menus import main_menu  # which brings numba

        return main_menu(launcher, title)

    return menu() if launcher.warmup.ready() else LoadingScreen(launcher.warmup, menu)


def _tutorial_menu(launcher: Launcher, under: Screen) -> Menu:
    def part(key: str, label: str, name: str, about: str) -> Item:
        return Item(key, label, lambda: Push(launcher.shipped(name)), about)

    items = [
        part("1", "Being heard", TUTORIAL, "Ride, shout, send a rider, form a box and rally."),
        part("2", "Saying it beforehand", TUTORIAL_2, "The council, a flank march and the horn."),
    ]
    return Menu("Tutorial", lambda: items, under)


def _recordings_menu(launcher: Launcher, under: Screen) -> Menu:
    launcher.warmup.await_imports()
    from command.ui.title.recordings import recordings_menu

    return recordings_menu(launcher, under)
