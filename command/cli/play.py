"""`play`, and the title menu."""

from typing import Annotated

from command.cli.options import Seed, Ui, argument


def play_command(
    scenario: Annotated[
        str, argument("SCENARIO", "A path, a name such as first-blood, or a save.")
    ],
    seed: Seed = None,
    ui: Ui = None,
) -> None:
    """Play a battle, or resume a saved one."""
    from command.ui.game import play

    play(scenario, seed, ui)
