"""Arguments and options that several subcommands take."""

from enum import StrEnum
from typing import Annotated, Any

import typer


def argument(metavar: str, about: str) -> Any:
    return typer.Argument(metavar=metavar, help=about)


def option(metavar: str, about: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, metavar=metavar, help=about, **limits)


def flag(name: str, about: str) -> Any:
    return typer.Option(name, help=about)


class Display(StrEnum):
    WINDOW = "window"
    TERMINAL = "terminal"


Scenario = Annotated[str, argument("SCENARIO", "A path, or a name such as first-blood.")]
Seed = Annotated[int | None, option("N", "Replaces the scenario's seed.")]
Auto = Annotated[bool, flag("--auto", "Give the player's side to the AI.")]
Generals = Annotated[
    list[str] | None,
    option(
        "SIDE=WHO", "Who commands a side: a level, or a class as in mine.py:Cautious.", "--general"
    ),
]
Ui = Annotated[Display | None, typer.Option(help="By default, a window where there is a display.")]
