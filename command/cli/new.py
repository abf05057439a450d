"""`new`: writes a scenario to start from."""

import os
from pathlib import Path
from typing import Annotated

from command.base.atomic import replacing
from command.base.errors import InputError
from command.base.words import as_unicode
from command.cli.options import argument
from command.cli.printing.output import command_line, say


def new_command(
    file: Annotated[str, argument("[FILE]", "It is never written over.")] = "scenario.toml",
) -> None:
    """Write a commented scenario to start from."""
    from command.authoring.starter import starter_text

    path = Path(file if file.lower().endswith(".toml") else f"{file}.toml")
    if path.name.startswith("."):
        raise InputError("the file needs a name", file, f"Try {Path(path.parent, 'ford.toml')}.")
    if os.path.lexists(path):
        raise InputError("it is already there", str(path), "Choose another name.")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as written:
            written.write(starter_text(as_unicode(path.stem)).encode())
    except FileExistsError as error:
        raise InputError("it is already there", error.filename, "Choose another name.") from None
    except OSError as error:
        cause = f"it cannot be written ({error.strerror})"
        raise InputError(cause, str(path), "Choose a folder that you can write to.") from None
    say(
        f"Wrote {path}. Edit it, and try:",
        *(f"  {command_line(verb, path)}" for verb in ("check", "test", "play")),
        f"  {command_line('sweep', path, '--seeds', 20)}",
    )
