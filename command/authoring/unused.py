"""Finds what an author wrote that can have no effect, and gathers all of `check`'s warnings."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from command.authoring.misfires import Finding, Said, all_said, misfires
from command.base.errors import InputError
from command.base.tomlfile import KeyPath
from command.general.behaviour.library import AUTO, behaviour_name, load_behaviours
from command.general.behaviour.parser import ACT_AS
from command.orders.order import ActAs, steps_of
from command.rules import rules as rule_book
from command.rules.additions import is_addition
from command.rules.retired import retired_in
from command.rules.rules import Rules, load_rules
from command.scenario.files.reader import Reader
from command.scenario.setup import Setup
from command.terrain.ground import Tile

_GEAR = {
    "weapons": ("weapon", "sidearm"),
    "armours": ("armour",),
    "shields": ("shield",),
    "mounts": ("mount",),
}
_STAFF = {"knight", "horseman"}  # commanders and messengers are equipped as these
_MADE_IN_BATTLE = {Tile.WALL: Tile.LADDER, Tile.GATE: Tile.RUBBLE}


def warnings_of_scenario(setup: Setup, reader: Reader) -> list[InputError]:
    overrides = reader.document.get("rules", {})
    fielded = {group.troops for side in setup.sides for group in side.groups} | _STAFF
    raiders_gear = _words_in(setup.rules, _tables_in("raiders")) if setup.raiders else set()
    is_drawn = "file" in reader.document.get("map", {})
    rules = (
        *_unused_entries(overrides, setup.rules, fielded, raiders_gear),
        *_unused_tables(overrides, setup, is_drawn),
        *_retired_keys(overrides),
        *_accidental_replacements(overrides, setup.rules, fielded),
    )
    said = all_said(setup, reader.document)
    return _located(
        reader,
        *((("rules", *path), cause, remedy) for path, cause, remedy in rules),
        *_unused_behaviours(setup, said),
        *misfires(setup, reader.document, said),
    )


def warnings_of_rules(
    reader: Reader, overrides: Mapping[str, Any], within: KeyPath
) -> list[InputError]:
    """Warnings for a rules file alone, where any troops may be in use."""
    rules = reader.rules
    raiders_gear = _words_in(rules, _tables_in("raiders"))
    found = [*_unused_entries(overrides, rules, {*rules.troops}, raiders_gear)]
    found += _retired_keys(overrides)
    return _located(reader, *(((*within, *path), cause, remedy) for path, cause, remedy in found))


def _located(reader: Reader, *found: Finding) -> list[InputError]:
    """The findings as errors with their lines, by way of a reader that has no other problems."""
    try:
        for finding in found:
            reader.report(*finding)
        reader.finish()
    except InputError as error:
        return [*error.problems]
    return []


def _unused_entries(
    overrides: Mapping[str, Any], rules: Rules, fielded: set[str], other_gear: set[str]
) -> Iterator[Finding]:
    for name in _unused_names(overrides.get("troops", {}), fielded):
        yield ("troops", name), "no group has these troops", "Field them, or remove this."
    for catalogue, slots in _GEAR.items():
        carried = {getattr(rules.troops[troops], slot) for troops in fielded for slot in slots}
        # Anyone's gear can break, and leave him with none.
        for name in _unused_names(overrides.get(catalogue, {}), carried | other_gear | {"none"}):
            remedy = f"Make it some troops' {slots[0]}, or remove this."
            yield (catalogue, name), "no troops have it", remedy


def _unused_names(entries: Mapping[str, Any], used: set[str]) -> list[str]:
    """The entries that are neither used nor copied by a later one that is."""
    used = set(used)
    spare = []
    for name, entry in reversed([*entries.items()]):
        if name in used:
            used.add(entry.get("like", name))
        else:
            spare.append(name)
    return spare


def _retired_keys(overrides: Mapping[str, Any]) -> Iterator[Finding]:
    for key, _, rule in retired_in(overrides):
        if rule.successor is None:
            yield key, "this rule is retired, and no longer acts", "Remove it."


def _accidental_replacements(
    overrides: Mapping[str, Any], rules: Rules, fielded: set[str]
) -> Iterator[Finding]:
    """Entries that look meant to change shipped troops or their weapon, but replace them."""
    shipped, own = load_rules().tables, overrides.get("troops", {})
    # An author who gives his troops a model or a weapon is making his own.
    unarmed = {name for name in fielded if not {"like", "weapon"} & own.get(name, {}).keys()}
    suspects = {
        "troops": unarmed,
        "weapons": {
            rules.troops[name].weapon for name in unarmed if is_addition("troops", name, shipped)
        },
    }
    for catalogue, names in suspects.items():
        for name, entry in overrides.get(catalogue, {}).items():
            if name in names and "like" not in entry and is_addition(catalogue, name, shipped):
                first = next(iter(shipped[catalogue]))
                cause = f"this starts as a copy of '{first}', not of the game's own '{name}'"
                yield (catalogue, name), cause, f'Add like = "{name}", or like = "{first}".'


def _unused_tables(overrides: Mapping[str, Any], setup: Setup, is_drawn: bool) -> Iterator[Finding]:
    for name in sorted(_tables_in("assignment", "campaign", "worldmap") & overrides.keys()):
        yield (name,), "only the campaign uses these rules", "Remove them."
    if not setup.raiders:
        for name in sorted(_tables_in("raiders") & overrides.keys()):
            yield (name,), "this scenario has no raiders", "Add [raiders], or remove these rules."
    if is_drawn:
        if "mapmaking" in overrides:
            yield ("mapmaking",), "this map is not generated", "Remove these rules."
        present = {Tile(kind) for kind in np.unique(setup.ground.tiles)}
        present |= {made for kind, made in _MADE_IN_BATTLE.items() if kind in present}
        for name in overrides.get("ground", {}):
            if Tile[name.upper()] not in present:
                yield ("ground", name), "the map has no such ground", "Remove it."


def _tables_in(*stems: str) -> set[str]:
    folder = Path(rule_book.__file__).with_name("tables")
    texts = ((folder / f"{stem}.toml").read_text(encoding="utf-8") for stem in stems)
    return {name for text in texts for name in tomllib.loads(text)}


def _words_in(rules: Rules, tables: set[str]) -> set[str]:
    values = (value for name in tables for value in rules.tables[name].values())
    items = (item for value in values for item in (value if isinstance(value, list) else [value]))
    return {item for item in items if isinstance(item, str)}


def _unused_behaviours(setup: Setup, said: list[Said]) -> Iterator[Finding]:
    library = load_behaviours(setup.behaviours)
    waiting, reached = set(_behaviours_named(setup, said)), set()
    while waiting:
        reached |= waiting
        actions = (rule.deeds[0] for name in waiting for rule in library[name].rules)
        waiting = {action.word for action in actions if action.verb == ACT_AS} - reached
    for given in setup.behaviours:
        if (name := behaviour_name(given)) not in reached:
            cause = f"no group, order or behaviour in use names '{name}'"
            yield ("behaviours", given), cause, f'Give a group behaviour = "{name}", or remove it.'


def _behaviours_named(setup: Setup, said: list[Said]) -> Iterable[str]:
    for side in setup.sides:
        if side.general == "ai":  # he hands out the shipped ones by name
            yield from load_behaviours({})
        for group in side.groups:
            if group.behaviour or group.initiative:
                yield group.behaviour or AUTO
    for step in (step for each in said for step in steps_of(each.order.action)):
        if isinstance(step, ActAs):
            yield behaviour_name(step.behaviour)
