"""`command-battle map`: writes a generated battlefield as a text map or a picture."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from command.base.cache_folder import writable_cache
from command.base.errors import InputError
from command.base.outputs import PICTURE, check_output, text_output, write_file, writing
from command.cli.options import argument, option

# Spelled out so that --help need not load the generators; a test keeps it complete.
_KINDS = "plain, fields, hills, forest, river, marsh, pass, village or castle."
_MAP = text_output("the map")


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
    elif out.suffix.casefold() == ".png":
        with writing(out, PICTURE) as file:
            ground_image(ground).save(file, "PNG")
    else:
        _write_text(out, map_text(ground).encode())


def _write_text(path: Path, text: bytes) -> None:
    """Replaces only a map that this command wrote, and that nobody has drawn on since.

    A text map has no room for a mark, so the cache holds a digest of each one written.
    """
    check_output(path, _MAP)
    old = path.read_bytes() if path.is_file() and os.access(path, os.R_OK) else None
    if path.is_file() and old not in (b"", text) and not (old and _receipt(old).exists()):
        cause = "the map would be written over one that may have been drawn by hand"
        raise InputError(cause, str(path), "Name another file, or delete that one first.")
    write_file(path, text, _MAP)
    with suppress(OSError):
        _receipt(text).parent.mkdir(exist_ok=True)
        _receipt(text).touch()


def _receipt(text: bytes) -> Path:
    return writable_cache() / "maps" / hashlib.sha256(text).hexdigest()[:32]
