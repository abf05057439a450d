"""Tells whether a battle is one that comes with the game. Anyone can copy a title."""

from dataclasses import replace

from command.scenario.files.library import ShippedScenario, shipped_scenarios
from command.scenario.files.loading import load_scenario
from command.scenario.setup import Setup


def shipped_original(setup: Setup) -> ShippedScenario | None:
    """Returns the shipped scenario with this title, map, armies and objectives, if there is one."""
    for each in (each for each in shipped_scenarios() if each.title == setup.name):
        if _essence(load_scenario(each.path, setup.seed)) == _essence(setup):
            return each
    return None


def _essence(setup: Setup) -> tuple[object, ...]:
    """Leaves out who leads each side, which the player picks, and rules, which releases retune."""
    armies = [
        (side.name, side.commander, [replace(group, initiative=False) for group in side.groups])
        for side in setup.sides
    ]
    return setup.ground, armies, setup.objectives, setup.weather, setup.raiders
