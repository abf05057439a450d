"""Saves: a zip of the setup and the ledger as JSON, and of the World's arrays by name.

Arrays are stored with their field names, which is how `migrations/` finds them in an old save.
"""

import copy
import json
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from typing import IO

import numpy as np
from pydantic import TypeAdapter

from command.base.archive import (
    DAMAGE,
    check_format,
    open_archive,
    parse_typed,
    read_array,
    read_json,
    read_typed,
    read_untyped,
)
from command.base.errors import InputError
from command.base.require import require
from command.battle.build_world import empty_world
from command.battle.judging import timeline
from command.battle.saves.digests import STAFF_JSON
from command.battle.saves.invariants import check_setup, check_world
from command.battle.saves.invariants.raiders import check_raider_setup, check_raiding
from command.battle.saves.migrations import FORMAT, StoredBattle, migrate
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import StaffState
from command.rules.rules import Rules
from command.rules.stored import read_rules
from command.scenario.setup import (
    MOST_SIDES,
    Expect,
    Objective,
    RaiderSetup,
    ScriptedOrder,
    Setup,
    SideSetup,
    Weather,
)
from command.sim.state.allocate import grow, is_growing
from command.sim.state.codes import NEVER
from command.sim.state.surface import derive_surface
from command.sim.state.world import MEMBERS, Life, World
from command.terrain.glyphs import LARGEST_SQUARE
from command.terrain.ground import Ground

_KIND = "command-battle save"
_LARGEST_UNPACKED = 4 << 30
_MOST_ROWS = 1 << 24  # of bodies, and of any list that grows
_MOST_OLD_ITEMS = max(_MOST_ROWS, (MOST_SIDES + 1) * LARGEST_SQUARE**2)

# Gives an array by its name and the most items that it may have; None if it is to start blank.
_Arrays = Callable[[str, int], np.ndarray | None]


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


_SETUP = TypeAdapter(_StoredSetup)


def write_save(state: BattleState, file: IO[bytes]) -> None:
    stored = _StoredSetup(*(getattr(state.setup, field.name) for field in fields(_StoredSetup)))
    texts = {
        "save.json": json.dumps({"kind": _KIND, "format": FORMAT}).encode(),
        "setup.json": _SETUP.dump_json(stored),
        "rules.json": json.dumps(state.rules.tables).encode(),
        "ledger.json": STAFF_JSON.dump_json(state.staff),
    }
    arrays = state.w.state() | {"ground": state.setup.ground.tiles}
    write_archive(file, texts, arrays | {"timeline": timeline.stored_rows(state)})


def write_archive(file: IO[bytes], texts: dict[str, bytes], arrays: dict[str, np.ndarray]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in texts.items():
            archive.writestr(name, text)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read_save(path: Path) -> BattleState:
    try:
        with open_archive(path, _LARGEST_UNPACKED) as archive:
            written_in = _format_of(archive)
            return _read_new(archive) if written_in == FORMAT else _read_old(archive, written_in)
    except InputError as error:
        raise error.at(str(path)) from error
    except OSError as error:
        raise InputError(
            f"it cannot be read ({error.strerror})", str(path), "Check the path."
        ) from error
    except DAMAGE as error:
        remedy = "Use another save. This file has not been changed."
        raise InputError("this is not a save, or it is damaged", str(path), remedy) from error


def _format_of(archive: zipfile.ZipFile) -> int:
    header = read_json(archive, "save.json")
    if header["kind"] != _KIND:
        raise ValueError(header["kind"])
    return check_format(header["format"], FORMAT, "save")


def _read_new(archive: zipfile.ZipFile) -> BattleState:
    """One array at a time, so that a large battle is never held twice."""
    return _assemble(
        read_typed(archive, "setup.json", _SETUP),
        read_rules(read_json(archive, "rules.json")),
        read_typed(archive, "ledger.json", STAFF_JSON),
        partial(read_array, archive),
    )


def _read_old(archive: zipfile.ZipFile, written_in: int) -> BattleState:
    names = {name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")}
    limits = dict.fromkeys(names, _MOST_OLD_ITEMS) | {"fields": _LARGEST_UNPACKED}
    save = StoredBattle(
        {name: read_array(archive, name, most) for name, most in limits.items()},
        read_untyped(archive, "setup.json"),
        read_untyped(archive, "ledger.json"),
        read_json(archive, "rules.json"),
    )
    migrate(save, written_in)

    def array(name: str, most_items: int) -> np.ndarray | None:
        found = save.arrays.get(name)
        require(found is None or found.size <= most_items, f"{name} is huge")
        return found

    return _assemble(
        parse_typed(json.dumps(save.setup).encode(), "setup.json", _SETUP),
        read_rules(save.rules),
        parse_typed(json.dumps(save.ledger).encode(), "ledger.json", STAFF_JSON),
        array,
    )


def _assemble(
    stored: _StoredSetup, rules: Rules, staff: StaffState, arrays: _Arrays
) -> BattleState:
    def needed(name: str, most_items: int) -> np.ndarray:
        if (found := arrays(name, most_items)) is None:
            raise ValueError(f"{name} is missing")
        return found

    ground = Ground(
        needed("ground", LARGEST_SQUARE**2).astype(np.uint8),
        needed("elevation", LARGEST_SQUARE**2).astype(np.int16),
    )
    setup = Setup(ground=ground, rules=rules, **vars(stored))
    rows = len(needed("men", _MOST_ROWS))
    if sum(group.count for side in setup.sides for group in side.groups) > rows:
        raise ValueError("more soldiers than rows")
    check_setup(setup)
    check_raider_setup(setup)
    state = BattleState(setup, _filled_world(setup, arrays), staff)
    check_world(state)
    check_raiding(state)
    if (history := arrays("timeline", _LARGEST_UNPACKED // 4)) is not None:
        timeline.restore_rows(state, history)
    derive_surface(state.w)
    return state


def copy_state(state: BattleState) -> BattleState:
    """What saving and loading would give, without the file."""
    arrays = state.w.state()
    w = _filled_world(state.setup, lambda name, _: arrays.get(name))
    derive_surface(w)
    twin = BattleState(state.setup, w, copy.deepcopy(state.staff))
    twin.history = list(state.history)
    return twin


def _filled_world(setup: Setup, arrays: _Arrays) -> World:
    w = empty_world(setup)
    for name, member in MEMBERS.items():
        if member.life is Life.STATE and (saved := arrays(name, _most_items(w, name))) is not None:
            _restore(w, name, saved)
    grow(w, "arrivals", len(w.addressees))
    return w


def _most_items(w: World, name: str) -> int:
    if name in ("fields", "pages"):
        return _LARGEST_UNPACKED // w.arrays[name].itemsize
    return _MOST_ROWS if is_growing(name) else w.arrays[name].size


def _restore(w: World, name: str, saved: np.ndarray) -> None:
    member = MEMBERS[name]
    if is_growing(name) or name == "fields":
        grow(w, name, len(saved))
    target = w.arrays[name][: len(saved)] if member.used or name == "fields" else w.arrays[name]
    if name == "cries":
        target[["born", "heard", "told"]] = NEVER
    if name in ("broken", "cries"):  # a later release may have more kinds of gear, or of cry
        target = target[:, : saved.shape[1]]
    if target.shape != saved.shape or (member.used and len(saved) != w.now[member.used]):
        raise ValueError(f"{name} has the wrong shape")
    for field in saved.dtype.names or (...,):
        target[field] = saved[field]
