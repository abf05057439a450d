"""Saved battles, in the user's data folder."""

import os
import zipfile
from pathlib import Path
from typing import TYPE_CHECKING

from command.base.errors import InputError
from command.ui.storage.folders import data_folder, file_stem, newest_first, unused_path

if TYPE_CHECKING:
    from command.battle.battle import Battle

SUFFIX = ".save"


def saves_folder() -> Path:
    return data_folder() / "saves"


def is_save(path: Path) -> bool:
    """Whether a file has a save's suffix or, since a script may use any name, is an archive."""
    return path.suffix == SUFFIX or (os.path.isfile(path) and zipfile.is_zipfile(path))  # noqa: PTH113


def list_saves() -> list[Path]:
    return newest_first(saves_folder(), SUFFIX)


def save_battle(battle: "Battle", automatic: bool = False) -> Path:
    """Writes a save and returns its path. Only a battle's one autosave is ever replaced."""
    label = "autosave" if automatic else "{:02}m{:02}s".format(*divmod(int(battle.time), 60))
    return _write(battle, label, replace=automatic)


def rescue_battle(battle: "Battle") -> Path:
    """Saves under a new name after a crash, since the battle may be unsound."""
    return _write(battle, "rescue", replace=False)


def save_for_recovery(battle: "Battle", earlier: Path | None) -> Path:
    """Replaces only this battle's own `earlier` one, and not one that a killed game left."""
    if earlier is None:
        return _write(battle, "recovered", replace=False)
    battle.save(earlier)
    return earlier


def _write(battle: "Battle", label: str, replace: bool) -> Path:
    folder = saves_folder()
    stem = f"{file_stem(battle.setup.name)}-{label}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / (stem + SUFFIX) if replace else unused_path(folder, stem, SUFFIX)
        battle.save(path)
    except OSError as error:
        cause = f"cannot save ({error.strerror or error})"
        raise InputError(cause, str(folder), "Make room there, or allow writing to it.") from None
    return path
