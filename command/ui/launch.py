"""From a scenario or a save to the battle screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from command.scenario.setup import Setup, SideSetup
from command.ui.dialogs.loading import LoadingScreen
from command.ui.puzzles.progress import PUZZLES
from command.ui.screen import Onward, Screen
from command.ui.storage.recordings import start_recording
from command.ui.storage.settings import Settings
from command.ui.toolkit import theme
from command.ui.warmup import Warmup

if TYPE_CHECKING:
    from command.battle.battle import Battle
    from command.recording.recording import Recording
    from command.scenario.files.library import ShippedScenario
    from command.ui.play.battle_screen import BattleScreen
    from command.ui.replay.screen import ReplayScreen

FIRST_BATTLE, TUTORIAL, TUTORIAL_2 = "first-blood", "tutorial", "tutorial-2"


def player_side(setup: Setup) -> str:
    return next((side for side in setup.sides if side.general == "player"), setup.sides[0]).name


def setup_for(
    scenario: str | Path, seed: int | None = None, side: str | None = None, level: int | None = None
) -> Setup:
    """A scenario with the player at the head of one side, by default the one it is written for.

    With a `level`, every other side is led by an AI general of that level.
    """
    from command.scenario.files.loading import load_scenario  # which brings numba and pydantic

    setup = load_scenario(scenario, seed)
    side = side or player_side(setup)
    if any(other.general == "player" and other.name != side for other in setup.sides):
        handed_over = load_scenario(scenario, seed, auto=True).sides
        pairs = zip(setup.sides, handed_over, strict=True)
        setup = replace(setup, sides=tuple(own if own.name == side else ai for own, ai in pairs))
    if level is not None:
        led = (each if each.name == side else _led_by_general(each, level) for each in setup.sides)
        setup = replace(setup, sides=tuple(led), script=())
    return replace(
        setup,
        sides=tuple(_led_by_player(each) if each.name == side else each for each in setup.sides),
        # Those orders stand in for a player when there is none.
        script=tuple(order for order in setup.script if order.side != side),
    )


def _led_by_general(side: SideSetup, level: int) -> SideSetup:
    groups = side.groups
    if side.general != "ai":
        groups = tuple(replace(group, initiative=True) for group in groups)
    return replace(side, general="ai", level=level, groups=groups)


def _led_by_player(side: SideSetup) -> SideSetup:
    """Gives a side to the player. If it was the AI's, only groups with a behaviour act unbidden."""
    groups = side.groups
    if side.general == "ai":
        groups = tuple(replace(group, initiative=bool(group.behaviour)) for group in groups)
    return replace(side, general="player", groups=groups)


def _as_written(setup: Setup) -> "ShippedScenario | None":
    """The shipped scenario that this is, if the player leads its first side against a script."""
    from command.ui.play.shipped import shipped_original

    first, *others = setup.sides
    scripted = first.general == "player" and all(side.general == "script" for side in others)
    return shipped_original(setup) if scripted else None


class Launcher:
    """Opens battles and replays. It imports them late, so that the title need not load numba."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.warmup = Warmup()
        theme.use_palette(settings.colour_blind)

    def fight(self, make_setup: Callable[[], Setup]) -> LoadingScreen:
        """Opens a battle's council, or the tutorial's first part, which has none."""

        def first_screen() -> Screen:
            from command.battle.battle import Battle
            from command.scenario.council import ScenarioCouncil
            from command.ui.council.lone_battle import LoneBattle
            from command.ui.tutorial.council import TutorialHost

            setup = make_setup()
            name = (original := _as_written(setup)) and original.name
            if name == TUTORIAL:
                return self.screen_for(Battle(setup))
            council = ScenarioCouncil(setup, player_side(setup))
            if name == TUTORIAL_2:
                sequels = self._sequels(TUTORIAL_2)
                return TutorialHost(council, self.settings, self.screen_for, sequels).screen()
            return LoneBattle(council, council.setup, self.settings, self.screen_for).screen()

        return LoadingScreen(self.warmup, first_screen)

    def resume(self, path: Path, must_start: bool = False) -> LoadingScreen:
        def battle_screen() -> Screen:
            from command.battle.battle import Battle

            return self.screen_for(Battle.load(path))

        return LoadingScreen(self.warmup, battle_screen, must_start)

    def replay(self, recording: "Recording") -> "ReplayScreen":
        from command.ui.play.battle_screen import battle_opener
        from command.ui.replay.screen import ReplayScreen

        return ReplayScreen(recording, self.settings, battle_opener(self.settings))

    def screen_for(
        self, battle: "Battle", again: Callable[[], Screen] | None = None
    ) -> "BattleScreen":
        """`again` makes the screen that fighting it again leads to; by default its council."""
        from command.ui.play.battle_screen import BattleScreen
        from command.ui.play.shipped import as_played
        from command.ui.puzzles.screen import PuzzleBattle
        from command.ui.tutorial.lessons import COMMANDING
        from command.ui.tutorial.plan_lessons import PLANNING
        from command.ui.tutorial.screen import Tutorial

        start_recording(battle)
        setup = as_played(battle)
        side = player_side(setup)
        again = again or partial(self.fight, lambda: setup)
        original, courses = _as_written(setup), {TUTORIAL: COMMANDING, TUTORIAL_2: PLANNING}
        if original and original.name in courses:
            course, sequels = courses[original.name], self._sequels(original.name)
            return Tutorial(battle, side, self.settings, again, course, sequels)
        if original and original.folder == PUZZLES:
            return PuzzleBattle(battle, side, self.settings, again, original.name, self.shipped)
        return BattleScreen(battle, side, self.settings, again)

    def shipped(self, name: str | Path) -> LoadingScreen:
        """Opens a scenario as it is written."""
        return self.fight(partial(setup_for, name))

    def _sequels(self, part: str) -> list[Onward]:
        """What comes after a part of the tutorial."""
        part_two = Onward("part two", partial(self.shipped, TUTORIAL_2), "p")
        first_battle = Onward("the first battle", partial(self.shipped, FIRST_BATTLE), "f")
        return [part_two, first_battle] if part == TUTORIAL else [first_battle]
