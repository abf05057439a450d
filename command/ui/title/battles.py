"""The title's list of shipped battles, and the choice of a side and an opponent."""

from collections import Counter
from functools import partial

from command.base.words import capital
from command.scenario.files.library import ShippedScenario, shipped_scenarios
from command.scenario.setup import Setup, SideSetup
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import FIRST_BATTLE, TUTORIAL, TUTORIAL_2, Launcher, setup_for
from command.ui.puzzles.progress import PUZZLES
from command.ui.screen import Push, Screen

_FOLDERS = {"": 0, "history": 1, "drills": 3}  # any other comes before the drills
_LEVELS = (None, 1, 2, 3, 4, 5)
_ABOUT_LEVELS = "From 1, a beginner, to 5. A side that follows a script is given a general."


def battles_menu(launcher: Launcher, under: Screen) -> Menu:
    scenarios = sorted(
        filter(_is_listed, shipped_scenarios()),
        key=lambda each: (each.name != FIRST_BATTLE, _FOLDERS.get(each.folder, 2), each.folder),
    )
    items = [
        Item("", each.title, partial(_sides, launcher, each, under), each.description, each.folder)
        for each in scenarios
    ]
    return Menu("Battles", lambda: items, under)


def _is_listed(scenario: ShippedScenario) -> bool:
    """The tutorial and the puzzles have their own places on the title."""
    return scenario.name not in (TUTORIAL, TUTORIAL_2) and scenario.folder != PUZZLES


def _sides(launcher: Launcher, scenario: ShippedScenario, under: Screen) -> Push:
    launcher.warmup.await_imports()
    from command.scenario.files.loading import load_scenario

    setup, level = load_scenario(scenario.path), _LEVELS[0]

    def fight(side: str) -> Push:
        return Push(launcher.fight(partial(setup_for, scenario.path, None, side, level)))

    def next_level() -> None:
        nonlocal level
        level = _LEVELS[(_LEVELS.index(level) + 1) % len(_LEVELS)]

    def item(number: int, side: SideSetup) -> Item:
        label, men = f"Lead {capital(side.name)}", sum(group.count for group in side.groups)
        return Item(str(number), label, partial(fight, side.name), _forces(setup, side), f"{men:,}")

    def items() -> list[Item]:
        sides = [item(number, side) for number, side in enumerate(setup.sides, 1)]
        shown = f"level {level}" if level else "as written"
        return [*sides, Item("g", "The enemy's general", next_level, _ABOUT_LEVELS, shown)]

    if len(setup.sides) == 1:
        return fight(setup.sides[0].name)
    return Push(Menu(scenario.title, items, under))


def _forces(setup: Setup, side: SideSetup) -> str:
    men = Counter[str]()
    for group in side.groups:
        men[group.troops] += group.count
    return ", ".join(f"{count:,} {setup.rules.troops[kind].plural}" for kind, count in men.items())
