"""The title's list of puzzles, with a tick by each that has been won."""

from command.scenario.files.library import ShippedScenario, shipped_scenarios
from command.ui.dialogs.menu import Item, Menu
from command.ui.launch import Launcher
from command.ui.puzzles.progress import PUZZLES, next_puzzle
from command.ui.screen import Push, Screen
from command.ui.toolkit.phrases import group_key


def puzzles_menu(launcher: Launcher, under: Screen) -> Menu:
    puzzles = [each for each in shipped_scenarios() if each.folder == PUZZLES]

    def item(index: int, puzzle: ShippedScenario) -> Item:
        def fight() -> Push:
            return Push(launcher.shipped(puzzle.path))

        tick = "√ won" * (puzzle.name in launcher.settings.puzzles_won)
        return Item(group_key(index), puzzle.title, fight, puzzle.description, tick)

    following = next_puzzle(launcher.settings)
    row = next((index for index, each in enumerate(puzzles) if each.name == following), 0)
    return Menu("Puzzles", lambda: [item(*each) for each in enumerate(puzzles)], under, row)
