"""`play`, and the title menu."""

from enum import StrEnum
from typing import Annotated

import typer


class Display(StrEnum):
    WINDOW = "window"
    TERMINAL = "terminal"


def play_command(
    scenario: Annotated[
        str,
        typer.Argument(metavar="SCENARIO", help="A path, a name such as first-blood, or a save."),
    ],
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Replaces the scenario's seed.")
    ] = None,
    ui: Annotated[
        Display | None, typer.Option(help="By default, a window where there is a display.")
    ] = None,
) -> None:
    """Play a battle, or resume a saved one."""
    from command.ui.game import play

    play(scenario, seed, ui)


def menu() -> None:
    from command.ui.game import play

    play()
