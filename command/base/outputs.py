"""Writes the files that users ask for, and never over one that they made."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from command.base.atomic import replacing
from command.base.errors import InputError
from command.base.textfile import was_read

_AUTHORED = (".toml", ".behaviour", ".map", ".xp", ".asc", ".py", ".txt")
_STORED = (".save", ".campaign", ".replay")
_ELSEWHERE = "Name a file in a folder that exists, has room, and can be written to."


class Output(NamedTuple):
    name: str  # as messages call it
    suffix: str = ""  # under which it may replace what others may not
    begins: bytes = b""  # by which an earlier one is known, whatever it is called


PICTURE = Output("the picture", begins=b"\x89PNG")
FILM = Output("the film", begins=b"GIF8")
SAVE = Output("the save", ".save", b"PK\x03\x04")
RECORDING = Output("the recording", ".replay", b"PK\x03\x04")


def text_output(name: str) -> Output:
    return Output(name, ".txt")


def check_output(path: str | os.PathLike[str], output: Output) -> None:
    """Raises InputError if it cannot go there. Call it before long work, so that nobody waits."""
    name = os.fspath(path)
    # Not pathlib, which raises for a name that is too long.
    exists, is_file = os.path.exists(name), os.path.isfile(name)  # noqa: PTH110, PTH113
    writable = name if exists else os.path.join(os.path.dirname(name), ".")  # noqa: PTH118, PTH120
    if "\0" in name or os.path.isdir(name or ".") or not os.access(writable, os.W_OK):  # noqa: PTH112
        raise InputError(f"{output.name} cannot be written there", name, _ELSEWHERE)
    if is_file and (victim := _what_would_be_lost(Path(name), output)):
        raise InputError(
            f"{output.name} would be written over {victim}", name, "Name another file."
        )


def _what_would_be_lost(path: Path, output: Output) -> str | None:
    if was_read(path):
        return "a scenario or one of its files"
    suffixes = {path.suffix.lower(), path.resolve().suffix.lower()} - {output.suffix}
    if not path.stat().st_size:
        return None
    if suffixes.intersection(_STORED):
        return "a save or a recording"
    if suffixes.intersection(_AUTHORED) and not _begins_with(path, output.begins):
        return "a scenario or one of its files"
    return None


def _begins_with(path: Path, start: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return bool(start) and file.read(len(start)) == start
    except OSError:
        return False


@contextmanager
def writing(path: str | os.PathLike[str], output: Output) -> Iterator[IO[bytes]]:
    """A file to write. If anything fails, InputError is raised and any old file stays whole."""
    check_output(path, output)
    try:
        with replacing(Path(path)) as file:
            yield file
    except OSError as error:
        cause = f"{output.name} cannot be written ({error.strerror or error})"
        raise InputError(cause, os.fspath(path), _ELSEWHERE) from None


def write_file(path: str | os.PathLike[str], data: bytes, output: Output) -> None:
    with writing(path, output) as file:
        file.write(data)
