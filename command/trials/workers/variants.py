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
from command.scenario.files.field import find_heights, find_map
from command.scenario.files.library import find_scenario
from command.scenario.files.loading import check_seed, read_scenario
from command.scenario.files.reader import Reader
from command.scenario.files.tables import LARGEST_SEED
from command.scenario.setup import Expect, Setup
from command.trials.workers.settings import Change, apply_changes, parse_setting
from command.trials.workers.user_generals import Named, read_generals

MOST_VARIANTS = 1_000


@dataclass(frozen=True)
class Parcel:
    """A scenario with all that it needs. Only a user's class is named by its path."""

    document: str  # the scenario as JSON, with every rule and behaviour written in
    files: tuple[tuple[str, bytes], ...]  # its map and its heights, by name, compressed
    auto: bool
    generals: Named = ()

    @property
    def digest(self) -> str:
        text = f"{self.auto}{self.generals}{self.document}".encode()
        return hashlib.sha256(text + b"".join(data for _, data in self.files)).hexdigest()

    def unpack(self, seed: int) -> Setup:
        reader = Reader("")
        reader.document = json.loads(self.document)
        if not self.files:
            return read_scenario(reader, Path(), "", seed, self.auto)
        with tempfile.TemporaryDirectory(prefix="command-battle-") as folder:
            for name, data in self.files:
                Path(folder, name).write_bytes(zlib.decompress(data))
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
        self,
        changes: tuple[Change, ...] = (),
        seed: int | None = None,
        auto: bool = False,
        generals: Sequence[str] = (),
    ) -> Variant:
        setup, reader = self.read(changes, seed, auto)
        whole = {"name": setup.name, "rules": setup.rules.tables, "behaviours": setup.behaviours}
        document: dict[str, Any] = reader.document | whole
        files = []
        for key, find in (("file", find_map), ("heights", find_heights)):
            if name := document.get("map", {}).get(key):
                path = find(name.strip(), self.path.parent)
                files.append((key + path.suffix, zlib.compress(read_bytes(path), 1)))
                document["map"] = document["map"] | {key: key + path.suffix}
        named = read_generals(generals, [side.name for side in setup.sides])
        parcel = Parcel(json.dumps(document), tuple(files), auto, named)
        sides, armies = setup.side_names, len(setup.sides)
        return Variant(changes, parcel, setup.name, setup.seed, sides, armies, setup.expectations)


def load_variants(
    scenario: str,
    settings: Sequence[str],
    seed: int | None = None,
    *,
    auto: bool = False,
    generals: Sequence[str] = (),
) -> list[Variant]:
    """One for each combination of the values, all of them checked."""
    check_seed(seed)
    choices = [parse_setting(setting) for setting in settings]
    if (count := math.prod(map(len, choices))) > MOST_VARIANTS:
        cause = f"{count:,} combinations are too many"
        raise InputError(cause, "--set", f"Keep to {MOST_VARIANTS:,}.")
    source = Source(scenario)
    return [source.variant(changes, seed, auto, generals) for changes in product(*choices)]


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
