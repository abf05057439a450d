"""Finds scenario files: the user's by path, and the game's own by name."""

import os
from dataclasses import dataclass
from pathlib import Path

from command.base.errors import InputError, suggest
from command.base.shipped import shipped_folder
from command.base.textfile import read_text
from command.base.tomlfile import parse_toml
from command.orders.names import fold


@dataclass(frozen=True)
class ShippedScenario:
    name: str  # the file's stem, by which it is loaded
    title: str
    description: str
    path: Path
    folder: str  # within scenarios/: "" for the top level, "history", "drills"


def shipped_scenarios() -> list[ShippedScenario]:
    """Every scenario that comes with the game, top level first. No map is made."""
    listed = []
    for name, path in _shipped_paths().items():
        document = parse_toml(read_text(path))
        folder = "/".join(path.relative_to(shipped_folder("scenarios")).parts[:-1])
        title, description = document.get("name", name), document.get("description", "")
        if "side" in document:
            listed.append(ShippedScenario(name, title, description.strip(), path, folder))
    return listed


def find_scenario(path_or_name: str | os.PathLike[str]) -> Path:
    path = Path(path_or_name)
    if is_file(path):
        return path
    shipped = _shipped_paths()
    name = fold(path.as_posix()).removesuffix(".toml").replace(" ", "-")
    for stem, candidate in shipped.items():
        if name in (stem, f"{candidate.parent.name}/{stem}"):
            return candidate
    if is_file(with_suffix := Path(f"{path}.toml")):
        return with_suffix
    if os.path.exists(path) or len(path.parts) > 1:  # noqa: PTH110 (see is_file)
        return path  # a pipe can be read, and reading anything else explains what is wrong
    nearest = suggest(name, shipped)
    remedy = nearest if nearest.startswith("Did") else "Give a path, or a name such as first-blood."
    raise InputError("there is no such file or shipped scenario", os.fspath(path_or_name), remedy)


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (pathlib raises for names that are too long)


def _shipped_paths() -> dict[str, Path]:
    paths = shipped_folder("scenarios").rglob("*.toml")
    shipped: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (len(path.parts), path)):
        shipped.setdefault(path.stem, path)
    return shipped
