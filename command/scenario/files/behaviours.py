"""Reads the behaviours that a scenario brings with it."""

import os
from pathlib import Path

from command.base.errors import InputError
from command.base.textfile import read_text
from command.base.tomlfile import MOST_TOML_BYTES
from command.base.words import as_unicode
from command.general.behaviour.library import SUFFIX, load_behaviours
from command.scenario.files.library import is_file
from command.scenario.files.reader import Reader

MOST_BEHAVIOURS = 1000


def read_behaviours(
    reader: Reader, given: str | dict[str, str], folder: Path
) -> tuple[dict[str, str], list[str] | None]:
    """Returns their sources, and the names that groups may use (None after an error)."""
    with reader.checking("behaviours"):
        sources = read_folder(folder / given) if isinstance(given, str) else given
        _check_count(len(sources))
        return sources, list(load_behaviours(sources))
    return {}, None


def read_folder(folder: Path) -> dict[str, str]:
    """The source of each behaviour file in a folder, by its stem."""
    exists = os.path.isdir(folder)  # noqa: PTH112 (pathlib raises for names that are too long)
    paths = sorted(filter(is_file, folder.glob(f"*{SUFFIX}"))) if exists else []
    if not paths:
        cause = f"there is no folder '{folder}' with {SUFFIX} files in it"
        raise InputError(cause, remedy="Give the folder's path from the scenario.")
    _check_count(len(paths))
    if sum(path.stat().st_size for path in paths) > MOST_TOML_BYTES:
        remedy = f"Keep them to {MOST_TOML_BYTES:,} bytes in all."
        raise InputError(f"the behaviours in '{folder}' are too large", remedy=remedy)
    return {as_unicode(path.stem): read_text(path, MOST_TOML_BYTES) for path in paths}


def _check_count(count: int) -> None:
    if count > MOST_BEHAVIOURS:
        cause = f"{count:,} behaviours are too many"
        raise InputError(cause, remedy=f"Keep to {MOST_BEHAVIOURS:,}.")
