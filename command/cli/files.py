"""Finds the game's files in what a user names, and tells their kinds apart."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from command.base.errors import InputError
from command.base.textfile import read_text
from command.base.tomlfile import MOST_TOML_BYTES, parse_toml
from command.general.behaviour.library import SUFFIX
from command.rules.retired import with_retired
from command.rules.rules import load_rules
from command.scenario.files.field import MAP_SUFFIXES
from command.scenario.files.library import find_scenario, is_file
from command.scenario.files.tables import ScenarioTable
from command.terrain.glyphs import GLYPHS

Kind = Literal["scenario", "rules", "map", "behaviour"]

_TELLTALE_KEYS = {"side", "sides", "map", "order", "expect", "objective"}


def find_files(given: str, kinds: Collection[Kind]) -> list[tuple[Path, Kind]]:
    """A file or shipped scenario, taken at its word; or a folder's files of these kinds."""
    if not os.path.isdir(given):  # noqa: PTH112 (pathlib raises for names that are too long)
        path = find_scenario(given)
        taken = _kind_of(path) or ("map" if path.suffix.lower() in MAP_SUFFIXES else "scenario")
        return [(path, taken if taken in kinds else "scenario")]
    found = [(path, kind) for path in _walk(given) if (kind := _kind_of(path)) and kind in kinds]
    if not found:
        cause = f"this folder holds no {' or '.join(kinds)} files"
        raise InputError(cause, given, "Name a file, or another folder.")
    return found


def _walk(folder: str) -> list[Path]:
    paths = []
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [name for name in folders if not (name.startswith(".") or is_environment)]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(filter(is_file, paths))


def _kind_of(path: Path) -> Kind | None:
    """Guesses a file's kind. None if it is not the game's, as with pyproject.toml or notes.txt."""
    suffix = path.suffix.lower()
    try:
        if suffix == ".toml":
            return _kind_of_toml(path)
        if suffix == ".txt":
            return "map" if _looks_like_map(read_text(path)) else None
    except InputError:  # loading it will say what is wrong
        return "scenario" if suffix == ".toml" else "map"
    return "behaviour" if suffix == SUFFIX else "map" if suffix in MAP_SUFFIXES else None


def _kind_of_toml(path: Path) -> Kind | None:
    keys = parse_toml(read_text(path, MOST_TOML_BYTES)).keys()
    rule_tables = with_retired(load_rules().tables).keys()
    if keys - {"format"} == {"rules"} or (keys and keys <= rule_tables):
        return "rules"
    if keys & _TELLTALE_KEYS:
        return "scenario"
    if keys & rule_tables:
        return "rules"
    return "scenario" if keys and keys <= ScenarioTable.model_fields.keys() else None


def _looks_like_map(text: str) -> bool:
    start = "".join(text.lstrip()[:2000].split())
    return start.startswith("typeoctile") or 2 * sum(char in GLYPHS for char in start) > len(start)
