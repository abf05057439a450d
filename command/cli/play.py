"""`play`, and the title menu."""

from typing import Annotated

import typer

from command.cli.options import Seed, Ui


def play_command(
    scenario: Annotated[
        str,
        typer.Argument(metavar="SCENARIO", help="A path, a name such as first-blood, or a save."),
    ],
    seed: Seed = None,
    ui: Ui = None,
) -> None:
    """Play a battle, or resume a saved one."""
    from command.ui.game import play

    play(scenario, seed, ui)
