"""`--set KEY=A,B`: reads the values, and finds the key in a scenario."""

import json
import re
from dataclasses import dataclass
from typing import Any

from command.base.errors import InputError, suggest
from command.base.textfile import check_unicode
from command.base.tomlfile import KeyPath, parse_toml
from command.orders.names import fold
from command.rules.additions import is_addition
from command.rules.retired import with_retired
from command.rules.rules import load_rules
from command.scenario.files.tables import RaidersTable, ScenarioTable, SideTable, WeatherTable

_PIECE = re.compile(r""""(?:\\.|[^"\\])*"|(?<!\w)'[^']*'|.""", re.DOTALL)
_STEP = re.compile(r"""[^.\[\]"']+""")
_AS_IN_OUTCOMES = {"sides": "side", "groups": "group"}
# Names of both a scenario's table and a rule table. The scenario's keys come first.
_ALSO_TABLES = {"weather": WeatherTable.model_fields, "raiders": RaidersTable.model_fields}
_FORM = "Write KEY=A,B, as in morale.enabled=true,false."


@dataclass(frozen=True)
class Change:
    key: str
    text: str  # the value as it was typed

    def __str__(self) -> str:
        return f"{self.key}={self.text}"

    @property
    def value(self) -> Any:
        """As TOML reads it. Anything that is not TOML is text, so words need no quotes."""
        typed = self.text.lower() if self.text.lower() in ("true", "false") else self.text
        try:
            (value,) = parse_toml(f"value = {typed}").values()
            json.dumps(value, allow_nan=False)
        except (ValueError, TypeError):
            return self.text
        return value


def parse_setting(setting: str) -> list[Change]:
    """One change for each value."""
    key, equals, values = (part.strip() for part in setting.partition("="))
    place = f"--set {setting}"
    check_unicode(setting, place)
    if not (equals and _steps(key)):
        raise InputError("this needs a key and its values", place, _FORM)
    changes = [Change(key, text.strip()) for text in _split(values)]
    if not all(change.text for change in changes):
        raise InputError("a value is missing", place, _FORM)
    if len({json.dumps(change.value) for change in changes}) < len(changes):
        raise InputError("a value is given twice", place, "Give each once.")
    return changes


def _split(values: str) -> list[str]:
    """Splits at the commas that are outside brackets and quotes."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(values):
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if piece == "," and depth <= 0:
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def _steps(key: str) -> list[str]:
    steps = [step.strip() for step in _STEP.findall(key) if step.strip()]
    return [_AS_IN_OUTCOMES.get(step, step) for step in steps]


def apply_changes(document: dict[str, Any], changes: tuple[Change, ...]) -> None:
    """Edits a scenario's TOML. Whether the values suit their keys is for its reader to say."""
    places: dict[KeyPath, tuple[Any, Change]] = {}
    for change in changes:
        try:
            path, holder = _locate(document, _full_key(document, _steps(change.key)))
            if path in places:
                raise InputError("this key is set twice", remedy=_FORM)
        except InputError as error:
            raise error.at(f"--set {change.key}") from None
        places[path] = holder, change
    for path, (holder, change) in places.items():
        holder[path[-1]] = change.value


def _full_key(document: dict[str, Any], steps: list[str]) -> list[str]:
    """Spells out the short forms: `blue.spears.count` and `morale.enabled`."""
    first, last, rule_tables = steps[0], steps[-1], with_retired(load_rules().tables)
    if steps == ["seed"]:
        raise InputError("seeds have options of their own", remedy="Use --seed.")
    is_rule = len(steps) > 1 and (
        last in rule_tables.get(first, ()) or steps[1] in rule_tables.get(first, ())
    )
    if is_rule and last not in _ALSO_TABLES.get(first, ()):
        return ["rules", *steps]
    sides = _names(document.get("side"))
    if first in ScenarioTable.model_fields:
        return steps
    if fold(first) in sides:
        return ["side", *steps]
    if first in rule_tables:
        return ["rules", *steps]
    rules = (f"{name}.{key}" for name, table in rule_tables.items() for key in table)
    if len(steps) == 1 and (full := next((r for r in rules if r.endswith(f".{first}")), None)):
        raise InputError("a rule needs its table's name", remedy=f"Did you mean '{full}'?")
    remedy = suggest(first, [*sides, *ScenarioTable.model_fields, *rule_tables])
    raise InputError(f"there is no key, side or rule table called '{first}'", remedy=remedy)


def _locate(document: dict[str, Any], steps: list[str]) -> tuple[KeyPath, Any]:
    """The key's full path, and the table or list that holds it."""
    path: KeyPath = ()
    holder: Any = document
    while True:
        in_side = len(path) == 2 and path[0] == "side"
        if in_side and len(steps) > 1 and steps[0] not in SideTable.model_fields:
            steps = ["group", *steps]
        step, *steps = steps
        if not isinstance(holder, dict | list):
            raise InputError(f"'{path[-1]}' is a single value", remedy="End the key there.")
        key: Any = _index(holder, step, str(path[-1])) if isinstance(holder, list) else step
        path = (*path, key)
        if not steps:
            return path, holder
        if isinstance(holder, dict):
            holder.setdefault(key, [] if steps[0].isdecimal() else _new_table(path))
        holder = holder[key]


def _new_table(path: KeyPath) -> dict[str, Any]:
    """A table that the scenario lacks. One named for shipped troops or gear starts as a copy."""
    match path:
        case ("rules", str(catalogue), str(name)):
            return {"like": name} if is_addition(catalogue, name, load_rules().tables) else {}
    return {}


def _index(entries: list[Any], step: str, what: str) -> int:
    names = _names(entries)
    if fold(step) in names:
        return names[fold(step)]
    if step in map(str, range(len(entries))):
        return int(step)
    numbers = f"Give a number from 0 to {len(entries) - 1}." if entries else "Add one to the file."
    raise InputError(f"there is no {what} '{step}'", remedy=suggest(step, names) or numbers)


def _names(entries: Any) -> dict[str, int]:
    listed = enumerate(entries if isinstance(entries, list) else [])
    named = {index: entry.get("name") for index, entry in listed if isinstance(entry, dict)}
    return {fold(name): index for index, name in named.items() if isinstance(name, str)}
