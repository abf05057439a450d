"""`schema`: the JSON Schema of scenario files."""

import json
from typing import Annotated

from command.cli.options import argument
from command.cli.printing.output import check_writable, say_json, write_file


def schema_command(
    file: Annotated[str | None, argument("[FILE]", "By default, standard output.")] = None,
) -> None:
    """Write the JSON Schema of scenario files, for editors."""
    from command.authoring.schema import scenario_schema

    if file is None:
        say_json(scenario_schema())
    else:
        check_writable(file, "the schema")
        write_file(file, f"{json.dumps(scenario_schema(), indent=2)}\n".encode(), "the schema")
