"""Arguments and options that several subcommands take."""

from enum import StrEnum
from typing import Annotated

import typer


class Display(StrEnum):
    WINDOW = "window"
    TERMINAL = "terminal"


Scenario = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A path, or a name such as first-blood.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Replaces the scenario's seed.")]
Auto = Annotated[bool, typer.Option("--auto", help="Give the player's side to the AI.")]
Ui = Annotated[Display | None, typer.Option(help="By default, a window where there is a display.")]
