"""Reads a scenario file into a Setup, or reports everything that is wrong with it."""

import json
import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

from command.base.errors import InputError
from command.base.textfile import read_text
from command.base.tomlfile import MOST_TOML_BYTES, KeyPath
from command.base.words import as_unicode
from command.knowledge.view import RAIDERS, WARLORD
from command.scenario.deployment import check_on_map
from command.scenario.files import tables
from command.scenario.files.armies import Army, complete_armies, read_armies
from command.scenario.files.behaviours import read_behaviours
from command.scenario.files.field import deploy, read_ground
from command.scenario.files.library import ShippedScenario, find_scenario, shipped_scenarios
from command.scenario.files.plans import read_plans
from command.scenario.files.raiders import outcome_fields, read_raiders
from command.scenario.files.reader import Reader
from command.scenario.files.script import (
    check_cues,
    read_expectations,
    read_objectives,
    read_script,
)
from command.scenario.files.sentences import check_targets, spelling_of
from command.scenario.setup import Objective, Setup, Weather
from command.scenario.vocabulary import Vocabulary
from command.terrain.ground import Ground

__all__ = ["ShippedScenario", "load_scenario", "parse_scenario", "shipped_scenarios"]

PathLike = str | os.PathLike[str]


def load_scenario(
    path_or_name: PathLike | Mapping[str, Any], seed: int | None = None, *, auto: bool = False
) -> Setup:
    """Reads a file, a shipped scenario by name, or a dict that has a file's keys.

    `seed` replaces the file's own. `auto` gives the player's side to the AI.
    """
    check_seed(seed)
    if isinstance(path_or_name, Mapping):
        reader = Reader("")
        reader.document = _as_document(path_or_name)
        return read_scenario(reader, Path(), "Battle", seed, auto)
    path = find_scenario(path_or_name)
    text = read_text(path, MOST_TOML_BYTES)
    try:
        return read_scenario(Reader(text), path.parent, path.stem, seed, auto)
    except InputError as error:
        raise error.at(str(path)) from None


def parse_scenario(text: str, folder: PathLike | None = None, seed: int | None = None) -> Setup:
    """Reads a scenario from text. Maps and behaviours that it names are sought in `folder`."""
    check_seed(seed)
    return read_scenario(Reader(text), Path(folder or "."), "Battle", seed, auto=False)


def _as_document(scenario: Mapping[str, Any]) -> dict[str, Any]:
    """A copy, in the types that TOML gives. As there, a key may be dotted; None is left out."""

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        if hasattr(value, "tolist"):
            return value.tolist()
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        raise TypeError(f"{value!r:.60} is not text, a number, a list or a dict")

    def given(table: dict[str, Any]) -> dict[str, Any]:
        nested: dict[str, Any] = {}
        for key, value in table.items():
            *outer, last = key.split(".")
            if value is not None:
                reduce(lambda inner, part: inner.setdefault(part, {}), outer, nested)[last] = value
        return nested

    try:
        text = json.dumps(scenario, default=plain, ensure_ascii=False).encode()
        document: dict[str, Any] = json.loads(text, object_hook=given)
    except (AttributeError, TypeError, ValueError, RecursionError) as error:
        raise InputError(str(error), "the scenario", "Give what a scenario file could.") from None
    return document


def check_seed(seed: int | None) -> None:
    try:
        if seed is not None:
            tables.checked_number(getattr(seed, "item", lambda: seed)(), 0, tables.LARGEST_SEED)
    except InputError as error:
        raise error.at("seed") from None


def read_scenario(
    reader: Reader, folder: Path, usual_name: str, seed: int | None, auto: bool
) -> Setup:
    top = _read_top(reader)
    seed = top.seed if seed is None else int(seed)
    rules = reader.read_rules(top.rules, ("rules",))
    weather = reader.read(tables.WeatherTable, top.weather, ("weather",))
    sources, behaviours = read_behaviours(reader, top.behaviours, folder)
    armies = read_armies(reader, top.side)
    objectives = read_objectives(reader, top.objective, armies)
    names = [name for army in armies for name in army.group_names]
    vocabulary = Vocabulary(names, rules, behaviours or ())
    plans = read_plans(reader, armies, vocabulary)
    script, said = read_script(reader, top.order, armies, vocabulary)
    complete_armies(armies, {scripted.side for scripted in script.values()}, auto)

    goals = [objective.at for objective in objectives.values() if objective.at]
    map_table = reader.read(tables.MapTable, top.map, ("map",))
    ground = read_ground(reader, map_table, folder, seed, armies, goals) if map_table else None
    sides = deploy(reader, armies, ground) if ground else ()
    raiders, others = None, {}
    if top.raiders is not None:
        raiders = read_raiders(reader, top.raiders, armies, sides, ground, seed)
        others[RAIDERS] = outcome_fields(raiders, armies, rules)
    expectations = read_expectations(reader, top.expect, armies, others)
    check_cues(reader, script, armies, others)
    outlaws = (RAIDERS, WARLORD) if raiders else ()
    check_targets(reader, plans + said, armies, ground, behaviours, outlaws)
    _check_objectives(reader, objectives, ground, top.duration)
    if behaviours is not None:
        _check_group_behaviours(reader, armies, behaviours)

    reader.finish()
    assert ground and weather
    return Setup(
        name=top.name or as_unicode(usual_name),
        seed=seed,
        duration=top.duration,
        ground=ground,
        rules=rules,
        sides=sides,
        description=top.description,
        weather=Weather(**dict(weather)),
        objectives=tuple(objectives.values()),
        script=tuple(script.values()),
        expectations=expectations,
        behaviours=sources,
        raiders=raiders,
    )


def _read_top(reader: Reader) -> tables.ScenarioTable:
    version = reader.document.get("format")
    if isinstance(version, int) and tables.FORMAT < version < 1000:
        cause = f"this game reads scenario format {tables.FORMAT}, not {version}"
        reader.report(("format",), cause, "Upgrade the game.")
        reader.finish()
    return reader.salvage(tables.ScenarioTable, reader.document, ()) or tables.ScenarioTable()


def _check_objectives(
    reader: Reader, objectives: dict[KeyPath, Objective], ground: Ground | None, duration: float
) -> None:
    for path, objective in objectives.items():
        if ground and objective.at:
            with reader.checking(*path, "at"):
                check_on_map(objective.at, ground)
        if (objective.seconds or 0) > duration:
            cause = f"the battle lasts only {duration:g} s"
            reader.report((*path, "seconds"), cause, "Shorten this, or raise 'duration'.")


def _check_group_behaviours(reader: Reader, armies: list[Army], known: list[str]) -> None:
    for army in armies:
        for path, group in army.groups.items():
            if group.behaviour is not None:
                with reader.checking(*path, "behaviour"):
                    spelling_of("behaviour", group.behaviour, known)
