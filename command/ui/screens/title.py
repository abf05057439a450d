"""The title screen, and the menus that lead from it to a battle."""

import time
from functools import partial
from pathlib import Path

from tcod.console import Console

from command.battle.scenario_library import ShippedScenario, shipped_scenarios
from command.battle.setup import Setup, SideSetup
from command.campaign.slots import SUFFIX as CAMPAIGN_SUFFIX
from command.campaign.slots import list_slots
from command.ui import theme
from command.ui.campaign import campaign_menu
from command.ui.phrases import capital
from command.ui.saves import list_saves, saved_at
from command.ui.screen import Event, Key, Mouse, Push, Quit, Screen, Tick, Transition, Wake
from command.ui.screens.backdrop import draw_backdrop
from command.ui.screens.banner import BANNER_ROWS, draw_banner
from command.ui.screens.help import help_screen
from command.ui.screens.launch import FIRST_BATTLE, TUTORIAL, Launcher, setup_for
from command.ui.screens.loading import LoadingScreen
from command.ui.screens.menu import Chooser, Item, Menu
from command.ui.screens.options import options_menu
from command.ui.text import Hotspots, Rect, key_bar, put, put_centred, whole

_FRAME_SECONDS = 1 / 12


class TitleScreen:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._chooser = Chooser(self._items)
        self._chooser.row = int(launcher.settings.tutorial_done)
        self._spots = Hotspots()
        self._seconds = 0.0
        self._shows_progress = False

    def draw(self, console: Console) -> None:
        screen, items = whole(console), self._items()
        top = max(0, (console.height - 24) // 4) + 1
        y = top + BANNER_ROWS + 2 + (console.height > 30)
        seconds = 1 if self._launcher.settings.less_motion else self._seconds
        draw_backdrop(console, max(y + len(items) + 1, console.height * 5 // 8), seconds)
        draw_banner(console, top, "COMMAND", (255, 240, 190), (214, 104, 44))
        motto = "Your orders go as far as your voice."
        put_centred(console, screen, top + BANNER_ROWS, motto, theme.DIM)
        self._chooser.draw(console, screen.centred(26, len(items))._replace(y=y))
        self._draw_foot(console, Rect(0, screen.bottom - 1, screen.width, 1), items)

    def _draw_foot(self, console: Console, row: Rect, items: list[Item]) -> None:
        self._spots.clear()
        key_bar(console, row, [("enter", "choose"), ("?", "help")], self._spots)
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
            return Push(help_screen(self, self._launcher.settings.keys))
        if not isinstance(event, Tick):
            return self._chooser.handle(event)
        warmup = self._launcher.warmup
        warmup.start()
        self._seconds += event.seconds
        if self._launcher.settings.less_motion:
            return Wake(1) if warmup.working or self._shows_progress else None
        return Wake(_FRAME_SECONDS)

    def _items(self) -> list[Item]:
        launcher = self._launcher
        about = "A saved battle or campaign."
        resume = Item("r", "Resume", lambda: Push(Menu("Resume", self._saves, self)), about)
        return [
            Item(
                "t",
                "Tutorial",
                partial(self._fight, TUTORIAL, None),
                "New here? Learn by doing, in five minutes.",
            ),
            Item(
                "f",
                "First battle",
                partial(self._fight, FIRST_BATTLE, None),
                "8,000 farmers against 8,000 levies.",
            ),
            *([resume] if list_saves() or list_slots() else []),
            Item(
                "c",
                "Campaign",
                lambda: Push(campaign_menu(launcher, self)),
                "Ten battles, and one dwindling army.",
            ),
            Item("b", "Battles", self._battles, "Cannae, Hastings, Agincourt and more."),
            Item("w", "Recordings", self._recordings, "Watch what really happened."),
            Item(
                "o",
                "Options",
                lambda: Push(options_menu(launcher.settings, self)),
                "Pauses, colours and keys.",
            ),
            Item("q", "Quit", Quit),
        ]

    def _fight(self, scenario: str | Path, side: str | None) -> Push:
        return Push(self._launcher.fight(partial(setup_for, scenario, None, side)))

    def _recordings(self) -> Push:
        self._launcher.warmup.await_imports()
        from command.ui.replay.shelf import recordings_menu

        return Push(recordings_menu(self._launcher, self))

    def _battles(self) -> Push:
        scenarios = sorted(
            shipped_scenarios(),
            key=lambda each: (
                each.name != FIRST_BATTLE,
                each.folder not in ("", "history"),
                each.folder,
            ),
        )
        items = [
            Item("", each.title, partial(self._sides, each), each.description, each.folder)
            for each in scenarios
            if each.name != TUTORIAL
        ]
        return Push(Menu("Battles", lambda: items, self))

    def _sides(self, scenario: ShippedScenario) -> Push:
        self._launcher.warmup.await_imports()
        from command.battle.scenario import load_scenario

        setup = load_scenario(scenario.path)
        if len(setup.sides) == 1:
            return self._fight(scenario.path, None)
        items = [
            Item(
                str(number),
                f"Lead {capital(side.name)}",
                partial(self._fight, scenario.path, side.name),
                _forces(setup, side),
                f"{sum(group.count for group in side.groups):,}",
            )
            for number, side in enumerate(setup.sides, 1)
        ]
        return Push(Menu(scenario.title, lambda: items, self))

    def _saves(self) -> list[Item]:
        return [
            Item("", _save_name(path), partial(self._resume, path), str(path), _saved_at(path))
            for path in sorted([*list_saves(), *list_slots()], key=saved_at, reverse=True)
        ]

    def _resume(self, path: Path) -> Push:
        def campaign() -> Screen:
            from command.ui.campaign.menus import resume

            onward = resume(self._launcher, path)
            assert isinstance(onward, Push)
            return onward.screen

        if path.suffix == CAMPAIGN_SUFFIX:
            return Push(LoadingScreen(self._launcher.warmup, campaign))
        return Push(self._launcher.resume(path))


def _save_name(path: Path) -> str:
    return f"Campaign: {path.stem}" if path.suffix == CAMPAIGN_SUFFIX else path.stem


def _forces(setup: Setup, side: SideSetup) -> str:
    men: dict[str, int] = {}
    for group in side.groups:
        men[group.troops] = men.get(group.troops, 0) + group.count
    return ", ".join(f"{count:,} {setup.rules.troops[kind].plural}" for kind, count in men.items())


def _saved_at(path: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_at(path)))
