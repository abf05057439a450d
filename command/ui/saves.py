"""Saved battles, in the user's data folder."""

import os
import re
import zipfile
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

from command.base.errors import InputError

if TYPE_CHECKING:
    from command.battle.battle import Battle

SUFFIX = ".save"


def saves_folder() -> Path:
    return platformdirs.user_data_path("command-battle", appauthor=False) / "saves"


def is_save(path: Path) -> bool:
    """By its name or, since a script may save under any name, by being an archive."""
    return path.suffix == SUFFIX or (os.path.isfile(path) and zipfile.is_zipfile(path))  # noqa: PTH113


def list_saves() -> list[Path]:
    """Newest first."""
    paths = [path for path in saves_folder().glob(f"*{SUFFIX}") if path.is_file()]
    return sorted(paths, key=lambda path: (-path.stat().st_mtime, path.name))


def save_battle(battle: "Battle", automatic: bool = False) -> Path:
    """A save that the player asked for never replaces another. Each battle has one autosave."""
    folder = saves_folder()
    stem = re.sub(r"\W+", "-", battle.setup.name.casefold())[:50].strip("-") or "battle"
    stem += "-autosave" if automatic else "-{:02}m{:02}s".format(*divmod(int(battle.time), 60))
    names = (f"{stem}-{n}{SUFFIX}" if n > 1 else stem + SUFFIX for n in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(folder / name for name in names if automatic or not (folder / name).exists())
        battle.save(path)
    except OSError as error:
        cause = f"cannot save ({error.strerror or error})"
        raise InputError(cause, str(folder), "Make room there, or allow writing to it.") from None
    return path
