"""A scenario with some keys changed, packed with all that it needs to be fought elsewhere."""

import hashlib
import json
import math
import os
import tempfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from command.base.errors import InputError
from command.base.textfile import read_bytes, read_text
from command.base.tomlfile import MOST_TOML_BYTES
from command.scenario.files.field import find_map
from command.scenario.files.library import find_scenario
from command.scenario.files.loading import check_seed, read_scenario
from command.scenario.files.reader import Reader
from command.scenario.files.tables import LARGEST_SEED
from command.scenario.setup import Expect, Setup
from command.trials.workers.settings import Change, apply_changes, parse_setting

MOST_VARIANTS = 1_000


@dataclass(frozen=True)
class Parcel:
    """A scenario with all that it needs, naming no file of the machine that packed it."""

    document: str  # the scenario as JSON, with every rule and behaviour written in
    map_file: bytes  # compressed; empty if the map is generated
    auto: bool

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.auto}{self.document}".encode() + self.map_file).hexdigest()

    def unpack(self, seed: int) -> Setup:
        reader = Reader("")
        reader.document = json.loads(self.document)
        if not self.map_file:
            return read_scenario(reader, Path(), "", seed, self.auto)
        with tempfile.TemporaryDirectory(prefix="command-battle-") as folder:
            Path(folder, reader.document["map"]["file"]).write_bytes(zlib.decompress(self.map_file))
            return read_scenario(reader, Path(folder), "", seed, self.auto)


@dataclass(frozen=True)
class Variant:
    """A scenario with one combination of `--set` values."""

    changes: tuple[Change, ...]
    parcel: Parcel
    name: str
    first_seed: int
    sides: tuple[str, ...]
    armies: int  # how many of the sides are armies. Raiders come after them, and cannot win
    expectations: tuple[Expect, ...]

    @property
    def label(self) -> str:
        return "  ".join(map(str, self.changes))

    @property
    def values(self) -> dict[str, Any]:
        return {change.key: change.value for change in self.changes}

    def seeds(self, count: int) -> range:
        if self.first_seed + count - 1 > LARGEST_SEED:
            raise InputError(f"the seeds run past {LARGEST_SEED:,}", "seed", "Start lower.")
        return range(self.first_seed, self.first_seed + count)


class Source:
    """A scenario file, read once."""

    def __init__(self, scenario: str | os.PathLike[str]) -> None:
        self.path = find_scenario(scenario)
        self._text = read_text(self.path, MOST_TOML_BYTES)

    def read(
        self, changes: tuple[Change, ...] = (), seed: int | None = None, auto: bool = False
    ) -> tuple[Setup, Reader]:
        try:
            reader = Reader(self._text)
        except InputError as error:
            raise error.at(str(self.path)) from None
        apply_changes(reader.document, changes)
        try:
            return read_scenario(reader, self.path.parent, self.path.stem, seed, auto), reader
        except InputError as error:
            changed = f" with {' '.join(map(str, changes))}" if changes else ""
            raise error.at(f"{self.path}{changed}") from None

    def variant(
        self, changes: tuple[Change, ...] = (), seed: int | None = None, auto: bool = False
    ) -> Variant:
        setup, reader = self.read(changes, seed, auto)
        whole = {"name": setup.name, "rules": setup.rules.tables, "behaviours": setup.behaviours}
        document: dict[str, Any] = reader.document | whole
        map_file = b""
        if name := document.get("map", {}).get("file"):
            path = find_map(name.strip(), self.path.parent)
            map_file = zlib.compress(read_bytes(path), 1)
            document["map"] = document["map"] | {"file": f"map{path.suffix}"}
        parcel = Parcel(json.dumps(document), map_file, auto)
        sides, armies = setup.side_names, len(setup.sides)
        return Variant(changes, parcel, setup.name, setup.seed, sides, armies, setup.expectations)


def load_variants(
    scenario: str, settings: Sequence[str], seed: int | None = None, *, auto: bool = False
) -> list[Variant]:
    """One for each combination of the values, all of them checked."""
    check_seed(seed)
    choices = [parse_setting(setting) for setting in settings]
    if (count := math.prod(map(len, choices))) > MOST_VARIANTS:
        cause = f"{count:,} combinations are too many"
        raise InputError(cause, "--set", f"Keep to {MOST_VARIANTS:,}.")
    source = Source(scenario)
    return [source.variant(changes, seed, auto) for changes in product(*choices)]


def load_variant(
    scenario: str, settings: Sequence[str], seed: int | None = None, *, auto: bool = False
) -> Setup:
    """The Setup for a single battle, where each key has one value."""
    check_seed(seed)
    changes: list[Change] = []
    for setting in settings:
        change, *others = parse_setting(setting)
        if others:
            remedy = "Use sweep to compare values. Put text with commas in quotes."
            raise InputError("one battle takes one value", f"--set {setting}", remedy)
        changes.append(change)
    return Source(scenario).read(tuple(changes), seed, auto)[0]
