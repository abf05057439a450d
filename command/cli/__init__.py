"""The command line. Each subcommand imports what it needs only when it runs."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from command.base.errors import InputError
from command.cli.options import flag
from command.cli.printing.output import BAD_INPUT, INTERRUPTED, complain, prepare_streams, say

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

# Each is a module here, with a function NAME_command. --help lists them in this order.
_COMMANDS = "play host run replay test check sweep new schema campaign map bench query tournament"
for _name in _COMMANDS.split():
    app.command(_name)(getattr(import_module(f"command.cli.{_name}"), f"{_name}_command"))


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
def _start(
    context: typer.Context,
    version: Annotated[bool, flag("--version", "Print the version.")] = False,
) -> None:
    """Command: one commander among thousands, whose orders travel as shouts.

    With no command, opens the title menu.
    """
    if version:
        say(f"command-battle {_version()}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        from command.ui.game import play

        play()


def _version() -> str:
    import tomllib
    from importlib import metadata
    from pathlib import Path

    try:
        return metadata.version("command-battle")
    except metadata.PackageNotFoundError:  # a checkout that was never installed
        project = Path(__file__).resolve().parents[2] / "pyproject.toml"
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])


def main(arguments: list[str] | None = None) -> None:
    prepare_streams()
    try:
        app(arguments, prog_name="command-battle")
    except InputError as error:
        complain(error)
        sys.exit(BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
