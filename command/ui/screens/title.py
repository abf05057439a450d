"""The title screen, and the menus that lead from it to a battle."""

import time
from functools import partial
from pathlib import Path

from tcod.console import Console

from command.battle.scenario import ShippedScenario, load_scenario, shipped_scenarios
from command.battle.setup import Setup, SideSetup
from command.ui import theme
from command.ui.campaign import campaign_menu
from command.ui.phrases import capital
from command.ui.saves import list_saves
from command.ui.screen import Event, Push, Quit, Tick, Transition, Wake
from command.ui.screens.backdrop import draw_backdrop
from command.ui.screens.banner import BANNER_ROWS, draw_banner
from command.ui.screens.help import help_screen
from command.ui.screens.launch import Launcher, setup_for
from command.ui.screens.menu import Chooser, Item, Menu
from command.ui.screens.options import options_menu
from command.ui.text import put, put_centred, whole

FIRST_BATTLE = "first-blood"
_FRAME_SECONDS = 1 / 12


class TitleScreen:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._chooser = Chooser(self._items)
        self._seconds = 0.0
        self._shows_progress = False

    def draw(self, console: Console) -> None:
        screen, rows = whole(console), len(self._items())
        top = max(1, (console.height - 24) // 4)
        y = top + BANNER_ROWS + 2 + (console.height > 30)
        seconds = 1 if self._launcher.settings.less_motion else self._seconds
        draw_backdrop(console, max(y + 8, console.height * 5 // 8), seconds)
        draw_banner(console, top, "COMMAND", (255, 240, 190), (214, 104, 44))
        motto = "Your orders go as far as your voice."
        put_centred(console, screen, top + BANNER_ROWS, motto, theme.DIM)
        self._chooser.draw(console, screen.centred(26, rows)._replace(y=y))
        done, total, _ = self._launcher.warmup.progress
        self._shows_progress = self._launcher.warmup.working and self._seconds > 3
        if self._shows_progress:
            put(console, 1, 0, f"Compiling for this machine: {done} of {total}", theme.DIM)

    def handle(self, event: Event) -> Transition | None:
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
        resume = Item("r", "Resume", lambda: Push(Menu("Resume", self._saves, self)))
        return [
            Item("f", "First battle", partial(self._fight, FIRST_BATTLE, None)),
            Item("c", "Campaign", lambda: Push(campaign_menu(launcher, self))),
            Item("b", "Battles", self._battles),
            *([resume] if list_saves() else []),
            Item("o", "Options", lambda: Push(options_menu(launcher.settings, self))),
            Item("?", "How to play", lambda: Push(help_screen(self))),
            Item("q", "Quit", Quit),
        ]

    def _fight(self, scenario: str | Path, side: str | None) -> Push:
        return Push(self._launcher.fight(partial(setup_for, scenario, None, side)))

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
        ]
        return Push(Menu("Battles", lambda: items, self))

    def _sides(self, scenario: ShippedScenario) -> Push:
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
            Item("", path.stem, partial(self._resume, path), str(path), _saved_at(path))
            for path in list_saves()
        ]

    def _resume(self, path: Path) -> Push:
        return Push(self._launcher.resume(path))


def _forces(setup: Setup, side: SideSetup) -> str:
    men: dict[str, int] = {}
    for group in side.groups:
        men[group.troops] = men.get(group.troops, 0) + group.count
    return ", ".join(f"{count:,} {setup.rules.troops[kind].plural}" for kind, count in men.items())


def _saved_at(path: Path) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
