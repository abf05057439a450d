"""`schema`: the JSON Schema of scenario files."""

import json
from typing import Annotated

from command.base.outputs import text_output, write_file
from command.cli.options import argument
from command.cli.printing.output import say_json


def schema_command(
    file: Annotated[str | None, argument("[FILE]", "By default, standard output.")] = None,
) -> None:
    """Write the JSON Schema of scenario files, for editors."""
    from command.authoring.schema import scenario_schema

    if file is None:
        say_json(scenario_schema())
    else:
        text = f"{json.dumps(scenario_schema(), indent=2)}\n"
        write_file(file, text.encode(), text_output("the schema"))
