"""Tells whether a battle is one that comes with the game. Anyone can copy a title."""

from dataclasses import fields, replace

from command.battle.battle import Battle
from command.battle.observing.observer import Observer
from command.scenario.council import Posting
from command.scenario.files.library import ShippedScenario, shipped_scenarios
from command.scenario.files.loading import load_scenario
from command.scenario.setup import Setup


def as_played(battle: Battle) -> Setup:
    """A battle's setup with the player at the head of his side, even if he has handed it over."""
    player, sides = Observer(battle).player, list(battle.setup.sides)
    if player is not None:
        sides[player] = replace(sides[player], general="player")
    return replace(battle.setup, sides=tuple(sides))


def shipped_original(setup: Setup) -> ShippedScenario | None:
    """Returns the shipped scenario with this title, map, armies and objectives, if there is one."""
    for each in (each for each in shipped_scenarios() if each.title == setup.name):
        original = load_scenario(each.path, setup.seed)
        if _essence(original) == _essence(_before_council(setup, original)):
            return each
    return None


def _before_council(setup: Setup, original: Setup) -> Setup:
    """The setup with the player's side placed and briefed as the original's is."""
    sides = list(setup.sides)
    for index, (side, written) in enumerate(zip(setup.sides, original.sides, strict=False)):
        if side.general == "player" and len(side.groups) == len(written.groups):
            groups = tuple(
                replace(group, **{each.name: getattr(was, each.name) for each in fields(Posting)})
                for group, was in zip(side.groups, written.groups, strict=True)
            )
            sides[index] = replace(side, commander=written.commander, groups=groups)
    return replace(setup, sides=tuple(sides))


def _essence(setup: Setup) -> tuple[object, ...]:
    """Leaves out who leads each side, which the player picks, and rules, which releases retune."""
    armies = [
        (side.name, side.commander, [replace(group, initiative=False) for group in side.groups])
        for side in setup.sides
    ]
    return setup.ground, armies, setup.objectives, setup.weather, setup.raiders
