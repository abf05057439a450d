"""Saved campaigns: a zip of the campaign as JSON, the roster's arrays, and any battle in hand.

They live in slots in one folder. Each write is atomic, and keeps the slot's previous file.
"""

import json
import os
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from command.base.archive import (
    DAMAGE,
    check_format,
    open_archive,
    parse_typed,
    read_array,
    read_json,
    read_member,
    read_typed,
    read_untyped,
)
from command.base.atomic import replacing
from command.base.errors import InputError
from command.battle.battle import Battle, saved_bytes
from command.battle.saves.save_file import write_archive
from command.campaign.army.roster import PERSON, PIECE, Lieutenant, Roster
from command.campaign.campaign import Campaign, Ending, Phase
from command.campaign.results.summary import Summary
from command.campaign.storage.invariants import check_battle, check_campaign, check_decisions
from command.campaign.storage.migrations import to_format_3
from command.campaign.storage.slots import previous_of, slot_path
from command.campaign.worldmap import World
from command.rules.rules import Rules
from command.rules.stored import read_rules, without_first_defaults
from command.scenario.council import Decisions, Posting

FORMAT = 3
_KIND = "command-battle campaign"
_LARGEST_UNPACKED = 256 << 20
_MOST_RECORDS = 10_000_000  # people, or spare pieces of gear
_BATTLE, _JSON = "battle.save", "campaign.json"


@dataclass
class _Stored:
    seed: int
    difficulty: int
    world: World
    standing: tuple[str, ...]
    phase: Phase
    summaries: tuple[Summary, ...]
    ending: Ending | None
    chosen: int | None
    decisions: Decisions | None
    groups: tuple[str, ...]
    arrows: int
    lieutenants: tuple[Lieutenant, ...]
    order_of_battle: dict[str, Posting] = field(default_factory=dict)


_STORED = TypeAdapter(_Stored)


def save_slot(campaign: Campaign, name: str, battle: Battle | None = None) -> Path:
    """Saves under a name that the player gave, with the battle if it is in mid-fight."""
    path = slot_path(name)
    save(campaign, path, battle)
    return path


def autosave(campaign: Campaign, battle: Battle | None = None) -> Path:
    """Saves in the slot for this seed and difficulty, passing over any that cannot be read."""
    stem = f"autosave {campaign.seed}-{campaign.difficulty}"
    paths = (slot_path(f"{stem} {number}" if number > 1 else stem) for number in count(1))
    path = next(path for path in paths if _why_not_replace(path) is None)
    save(campaign, path, battle)
    return path


def save(campaign: Campaign, path: Path, battle: Battle | None = None) -> None:
    if problem := _why_not_replace(path):
        remedy = "It has been left as it is. Save under another name."
        raise InputError(problem.cause, str(path), remedy)
    roster = campaign.roster
    stored = _Stored(
        campaign.seed, campaign.difficulty, campaign.world, tuple(campaign.standing),
        campaign.phase, campaign.summaries, campaign.ending, campaign.chosen,
        None if campaign.chosen is None else campaign.deployment.decisions,
        roster.groups, roster.arrows, roster.lieutenants, campaign.order_of_battle,
    )  # fmt: skip
    header = {"kind": _KIND, "format": FORMAT, "about": _about(campaign, battle)}
    texts = {
        "save.json": json.dumps(header).encode(),
        _JSON: _STORED.dump_json(stored),
        "rules.json": json.dumps(campaign.rules.tables).encode(),
    }
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if battle is not None:
            texts[_BATTLE] = saved_bytes(battle)
        with replacing(path) as file:
            write_archive(file, texts, {"people": roster.people, "spare": roster.spare})
            if path.exists():
                with replacing(previous_of(path)) as previous:
                    previous.write(path.read_bytes())
    except OSError as error:
        cause = f"the campaign could not be saved ({error.strerror})"
        raise InputError(cause, str(path), "Make room there, or allow writing to it.") from error


def load(path: Path) -> tuple[Campaign, Battle | None]:
    """The campaign, and its battle if it was saved in mid-fight."""
    with _opened(path) as archive:
        stored = _stored(archive)
        roster = Roster(
            _rules(archive),
            _records(archive, "people", PERSON),
            stored.groups,
            _records(archive, "spare", PIECE),
            stored.arrows,
            stored.lieutenants,
        )
        campaign = Campaign(
            stored.seed, stored.difficulty, roster, stored.world, stored.standing,
            stored.phase, stored.summaries, stored.ending, order_of_battle=stored.order_of_battle,
        )  # fmt: skip
        check_decisions(Decisions(stored.order_of_battle))
        check_campaign(campaign)
        if stored.chosen is not None:
            check_decisions(stored.decisions or Decisions())
            campaign.choose(stored.chosen, stored.decisions)
            campaign.phase = stored.phase
        if _BATTLE not in archive.namelist():
            return campaign, None
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / _BATTLE).write_bytes(read_member(archive, _BATTLE, _LARGEST_UNPACKED))
            try:
                battle = Battle.load(Path(folder) / _BATTLE)
            except InputError as error:
                raise InputError(error.cause, remedy=error.remedy) from error
        check_battle(campaign, battle.setup)
        return campaign, battle


def about(path: Path) -> str:
    """One line for a list of saves: how far the campaign has come, or why it cannot be read."""
    try:
        with _opened(path) as archive:
            return str(_header(archive)["about"])
    except InputError as error:
        return error.cause


def _about(campaign: Campaign, battle: Battle | None) -> str:
    when = f"battle {campaign.stage + 1}" if battle else f"{campaign.stage} fought"
    when = campaign.ending or when
    return f"{campaign.site.name}, {when}, {len(campaign.roster):,} people"


def _why_not_replace(path: Path) -> InputError | None:
    try:
        if os.path.exists(path):  # noqa: PTH110, which does not raise in a closed folder
            with _opened(path) as archive:
                if archive.testzip():
                    raise ValueError("a checksum is wrong")
    except InputError as error:
        return error
    return None


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """Opens a save. Whatever goes wrong while it is open is reported as a fault of the file."""
    try:
        with open_archive(path, _LARGEST_UNPACKED) as archive:
            check_format(_header(archive)["format"], FORMAT, "campaign")
            yield archive
    except InputError as error:
        raise error.at(str(path)) from error
    except OSError as error:
        cause = f"it cannot be read ({error.strerror})"
        raise InputError(cause, str(path), "Check the path.") from error
    except DAMAGE as error:
        previous = previous_of(path)
        remedy = f"Try {previous.name}." if previous.exists() else "Use another save."
        cause = "this is not a saved campaign, or it is damaged"
        raise InputError(cause, str(path), f"{remedy} This file has not been changed.") from error


def _header(archive: zipfile.ZipFile) -> dict[str, Any]:
    header: dict[str, Any] = read_json(archive, "save.json")
    if header["kind"] != _KIND:
        raise ValueError(header["kind"])
    return header


def _stored(archive: zipfile.ZipFile) -> _Stored:
    if _header(archive)["format"] >= 3:
        return read_typed(archive, _JSON, _STORED)
    migrated = to_format_3(read_untyped(archive, _JSON))
    return parse_typed(json.dumps(migrated).encode(), _JSON, _STORED)


def _rules(archive: zipfile.ZipFile) -> Rules:
    saved = read_json(archive, "rules.json")
    return read_rules(without_first_defaults(saved) if _header(archive)["format"] == 1 else saved)


def _records(archive: zipfile.ZipFile, name: str, dtype: np.dtype[np.void]) -> np.ndarray:
    """Reads an array field by field, so that a later release can add fields."""
    saved = read_array(archive, name, _MOST_RECORDS)
    records = np.zeros(len(saved), dtype)
    for column in saved.dtype.names:  # type: ignore[union-attr]
        records[column] = saved[column]
    return records
