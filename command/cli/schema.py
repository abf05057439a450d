"""`schema`: the JSON Schema of scenario files."""

import json
from typing import Annotated

import typer

from command.cli.output import say, write_file


def schema_command(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="By default, standard output.")
    ] = None,
) -> None:
    """Write the JSON Schema of scenario files, for editors."""
    from command.authoring.schema import scenario_schema

    text = json.dumps(scenario_schema(), indent=2)
    if file is None:
        say(*text.split("\n"))
    else:
        write_file(file, f"{text}\n".encode(), "the schema")
