"""Naming and listing files in the user's data folder."""

import os
import re
from itertools import count
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("command-battle", appauthor=False)


def file_stem(name: str) -> str:
    """A battle's name, with nothing in it that could lead out of a folder."""
    return re.sub(r"\W+", "-", name.casefold())[:50].strip("-") or "battle"


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    names = (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))
    return next(path for name in names if not (path := folder / name).exists())


def newest_first(folder: Path, suffix: str) -> list[Path]:
    paths = filter(os.path.isfile, folder.glob(f"*{suffix}"))
    return sorted(paths, key=lambda path: (-saved_at(path), path.name))


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # it has just been deleted
        return 0
