"""A recording's file: writing it whole or not at all, and opening it with care."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pydantic import TypeAdapter

from command.base.archive import DAMAGE, open_archive, parse_typed, read_member
from command.base.errors import InputError
from command.base.outputs import RECORDING, writing
from command.recording.storage.layout import FORMAT, KIND, Annals, Header, Note

HEADER, ANNALS, NOTES = TypeAdapter(Header), TypeAdapter(Annals), TypeAdapter(list[Note])
HEADER_NAME, START_NAME = "recording.json", "start.save"

_LARGEST_FILE = 1 << 30
_LARGEST_HEADER = 4 << 20


def members_with(header: Header, members: Mapping[str, bytes]) -> dict[str, bytes]:
    fields = {"kind": KIND, "format": FORMAT} | HEADER.dump_python(header, mode="json")
    return {HEADER_NAME: json.dumps(fields).encode(), **members}


def write_members(path: Path, members: Mapping[str, bytes]) -> None:
    with writing(path, RECORDING) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turns whatever is wrong with a recording into an InputError."""
    try:
        yield
    except InputError as error:
        raise error.at(place) from error
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
        raise InputError(cause, place, "Check the path.") from error
    except DAMAGE as error:
        remedy = "Use another recording. This file has not been changed."
        raise InputError("this is not a recording, or it is damaged", place, remedy) from error


def read_members(path: Path, only_header: bool = False) -> dict[str, bytes]:
    if not path.exists():
        raise InputError("there is no such file", remedy="Check the path.")
    if not path.is_file():
        raise InputError("this is not a file", remedy="Name a recording.")
    with open_archive(path, _LARGEST_FILE) as archive:
        if HEADER_NAME not in archive.namelist() and "save.json" in archive.namelist():
            raise InputError("this is a saved battle, not a recording", remedy="Open it with play.")
        header = {HEADER_NAME: read_member(archive, HEADER_NAME, _LARGEST_HEADER)}
        others = [] if only_header else [name for name in archive.namelist() if name not in header]
        return header | {
            name: read_member(archive, name, _LARGEST_FILE) for name in dict.fromkeys(others)
        }


def parse_header(members: Mapping[str, bytes]) -> Header:
    fields = json.loads(members[HEADER_NAME])
    if fields["kind"] != KIND:
        raise ValueError(fields["kind"])
    if fields["format"] != FORMAT:
        cause = f"it is in recording format {fields['format']}, and this release reads {FORMAT}"
        raise InputError(cause, remedy="Upgrade command-battle to open it.")
    return parse_typed(members[HEADER_NAME], HEADER_NAME, HEADER)


def read_header(path: Path) -> Header:
    with reading(str(path)):
        return parse_header(read_members(path, only_header=True))
