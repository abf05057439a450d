"""Saves: a zip of the setup and the ledger as JSON, and of the World's arrays by name.

Arrays are stored with their field names, so a later release can add fields and still read them.
"""

import hashlib
import json
import zipfile
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from command.base.archive import DAMAGE, open_archive, read_array, read_json, read_typed, replacing
from command.base.errors import InputError
from command.battle.enlist import empty_world
from command.battle.ledger import Ledger
from command.battle.raiders.soundness import check_raider_setup, check_raiding
from command.battle.setup import (
    Expect,
    Objective,
    RaiderSetup,
    ScriptedOrder,
    Setup,
    SideSetup,
    Weather,
)
from command.battle.soundness import check_setup, check_world
from command.battle.theatre import Theatre
from command.rules.lint import DIFFICULTIES
from command.rules.rules import Rules, load_rules
from command.sim.state.allocate import grow
from command.sim.state.surface import derive_surface
from command.sim.state.world import MEMBERS, Life, World
from command.terrain.glyphs import LARGEST_SQUARE
from command.terrain.ground import Ground

FORMAT = 1
_KIND = "command-battle save"
_LARGEST_UNPACKED = 4 << 30
_MOST_ROWS = 1 << 24  # of bodies, and of any list that grows


@dataclass
class _StoredSetup:
    """A Setup less its ground and rules."""

    name: str
    seed: int
    duration: float
    sides: tuple[SideSetup, ...]
    description: str
    weather: Weather
    objectives: tuple[Objective, ...]
    script: tuple[ScriptedOrder, ...]
    expectations: tuple[Expect, ...]
    behaviours: dict[str, str]
    raiders: RaiderSetup | None = None


_SETUP, _LEDGER = TypeAdapter(_StoredSetup), TypeAdapter(Ledger)


def state_hash(t: Theatre) -> str:
    digest = hashlib.sha256(_LEDGER.dump_json(t.ledger))
    for array in t.w.state().values():
        digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:32]


def write_save(t: Theatre, path: Path) -> None:
    stored = _StoredSetup(*(getattr(t.setup, field.name) for field in fields(_StoredSetup)))
    texts = {
        "save.json": json.dumps({"kind": _KIND, "format": FORMAT}).encode(),
        "setup.json": _SETUP.dump_json(stored),
        "rules.json": json.dumps(t.rules.tables).encode(),
        "ledger.json": _LEDGER.dump_json(t.ledger),
    }
    try:
        write_archive(path, texts, t.w.state() | {"ground": t.setup.ground.tiles})
    except OSError as error:
        cause = f"the battle could not be saved ({error.strerror})"
        raise InputError(cause, str(path), "Choose a folder that exists and has room.") from error


def write_archive(path: Path, texts: dict[str, bytes], arrays: dict[str, np.ndarray]) -> None:
    with (
        replacing(path) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
    ):
        for name, text in texts.items():
            archive.writestr(name, text)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_save(path: Path) -> Theatre:
    try:
        with open_archive(path, _LARGEST_UNPACKED) as archive:
            _check_format(archive)
            return _read_theatre(archive)
    except InputError as error:
        raise error.at(str(path)) from error
    except OSError as error:
        raise InputError(
            f"it cannot be read ({error.strerror})", str(path), "Check the path."
        ) from error
    except DAMAGE as error:
        remedy = "Use another save. This file has not been changed."
        raise InputError("this is not a save, or it is damaged", str(path), remedy) from error


def _check_format(archive: zipfile.ZipFile) -> None:
    header = read_json(archive, "save.json")
    if header["kind"] != _KIND:
        raise ValueError(header["kind"])
    if header["format"] != FORMAT:
        cause = f"it is in save format {header['format']}, and this release reads format {FORMAT}"
        raise InputError(cause, remedy="Upgrade command-battle to open it.")


def read_rules(saved: dict[str, dict[str, Any]]) -> Rules:
    """Catalogues keep their saved order, since soldiers hold indexes into them."""
    # A campaign that was begun before there were raiders goes on without them.
    peaceful = {"raiders": {"activity_by_difficulty_times": [0.0] * DIFFICULTIES}}
    tables = load_rules(peaceful | saved).tables
    return Rules(
        {name: dict.fromkeys(saved.get(name, ())) | table for name, table in tables.items()}
    )


def _read_theatre(archive: zipfile.ZipFile) -> Theatre:
    stored = read_typed(archive, "setup.json", _SETUP)
    ground = Ground(
        read_array(archive, "ground", LARGEST_SQUARE**2).astype(np.uint8),
        read_array(archive, "elevation", LARGEST_SQUARE**2).astype(np.int16),
    )
    rules = read_rules(read_json(archive, "rules.json"))
    setup = Setup(ground=ground, rules=rules, **vars(stored))
    rows = len(read_array(archive, "pace", _MOST_ROWS))
    if sum(group.count for side in setup.sides for group in side.groups) > rows:
        raise ValueError("more soldiers than rows")
    check_setup(setup)
    check_raider_setup(setup)
    w = empty_world(setup)
    for name, member in MEMBERS.items():
        if member.life is Life.STATE:
            _restore(w, name, read_array(archive, name, _most_items(w, name)))
    grow(w, "arrivals", len(w.addressees))
    t = Theatre(setup, w, read_typed(archive, "ledger.json", _LEDGER))
    check_world(t)
    check_raiding(t)
    derive_surface(w)
    return t


def _most_items(w: World, name: str) -> int:
    if name == "fields":
        return _LARGEST_UNPACKED // w.fields.itemsize
    return _MOST_ROWS if MEMBERS[name].axes == "growing" else w.arrays[name].size


def _restore(w: World, name: str, saved: np.ndarray) -> None:
    member = MEMBERS[name]
    if member.axes == "growing" or name == "fields":
        grow(w, name, len(saved))
    target = w.arrays[name][: len(saved)] if member.used or name == "fields" else w.arrays[name]
    if name == "broken":  # a later release may have more kinds of gear
        target = target[:, : saved.shape[1]]
    if target.shape != saved.shape or (member.used and len(saved) != w.now[member.used]):
        raise ValueError(f"{name} has the wrong shape")
    for field in saved.dtype.names or (...,):
        target[field] = saved[field]
