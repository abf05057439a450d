"""`command-battle map`: writes a generated battlefield as a text map or a picture."""

import sys
from pathlib import Path
from typing import Annotated

from command.base.errors import InputError
from command.cli.options import argument, option

# Spelled out so that --help need not load the generators; a test keeps it complete.
_KINDS = "plain, fields, hills, forest, river, marsh, pass, village or castle."


def map_command(
    kind: Annotated[str, argument("KIND", _KINDS)],
    seed: Annotated[int, option("N", "The same seed gives the same map.")] = 0,
    width: Annotated[int, option("METRES", "From west to east.")] = 512,
    height: Annotated[int, option("METRES", "From north to south.")] = 384,
    out: Annotated[
        Path | None, option("FILE", "A .txt or .png to write, in place of printing text.")
    ] = None,
) -> None:
    """Generate a battlefield, as a text map or a picture."""
    from command.terrain.generate import generate
    from command.terrain.mapfile import map_text
    from command.terrain.picture import ground_image

    if out is not None and out.suffix.casefold() not in (".txt", ".png"):
        remedy = "End the name in .txt or .png."
        raise InputError("a map is written as text or as a picture", str(out), remedy)
    ground = generate(kind, width, height, seed)
    if out is None:
        sys.stdout.write(map_text(ground))
        return
    try:
        if out.suffix.casefold() == ".png":
            ground_image(ground).save(out, "PNG")
        else:
            out.write_text(map_text(ground), encoding="utf-8")
    except OSError as error:
        cause = f"it cannot be written ({error.strerror or error})"
        raise InputError(cause, str(out), "Choose a folder that exists and has room.") from None
