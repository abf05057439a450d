"""Where campaigns are saved. A slot's name can never lead out of the folder."""

import re
from pathlib import Path

import platformdirs

from command.base.errors import InputError
from command.orders.names import fold

SUFFIX = ".campaign"
LONGEST_NAME = 40
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # not files, on Windows


def slots_folder() -> Path:
    return platformdirs.user_data_path("command-battle", appauthor=False) / "campaigns"


def slot_path(name: str) -> Path:
    """The file for a slot. Names match in any letter case, as they would on some disks anyway."""
    stem = fold(name)
    if not re.fullmatch(rf"\w[\w '-]{{0,{LONGEST_NAME - 1}}}", stem) or _DEVICES.fullmatch(stem):
        remedy = f"Use up to {LONGEST_NAME} letters, digits, spaces and hyphens."
        raise InputError(f"'{name[: 2 * LONGEST_NAME]}' cannot name a save", remedy=remedy)
    return slots_folder() / (stem + SUFFIX)


def previous_of(path: Path) -> Path:
    """Where the file that a save replaced is kept. It loads like any other."""
    return path.with_name(f"{path.stem}.previous{path.suffix}")


def list_slots(previous: bool = False) -> list[Path]:
    """The saved campaigns, newest first. Each one's `stem` is its name."""
    paths = [path for path in slots_folder().glob(f"*{SUFFIX}") if path.is_file()]
    paths = [path for path in paths if previous or not path.stem.endswith(".previous")]
    return sorted(paths, key=lambda path: (-path.stat().st_mtime_ns, path.name))
