"""The JSON Schema of a scenario, made from the models that read one and from the rule tables."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from command.base import compass
from command.rules.lint import limits_of
from command.rules.released import CATALOGUES
from command.rules.retired import Retired, with_retired
from command.rules.rules import load_rules
from command.scenario.files import tables
from command.scenario.setup import MOST_GROUPS, MOST_PLACES, MOST_SIDES

Schema = dict[str, Any]

# The models leave nested tables raw. These are the models that read them, by the key's name.
_TABLES: dict[str, type[BaseModel]] = {
    "map": tables.MapTable,
    "weather": tables.WeatherTable,
    "raiders": tables.RaidersTable,
}
_REPEATED: dict[str, tuple[type[BaseModel], int]] = {
    "side": (tables.SideTable, MOST_SIDES),
    "group": (tables.GroupTable, MOST_GROUPS),
    "place": (tables.PlaceTable, MOST_PLACES),
    "objective": (tables.ObjectiveTable, tables.MOST_OBJECTIVES),
    "order": (tables.OrderTable, tables.MOST_ORDERS),
    "expect": (tables.ExpectTable, tables.MOST_EXPECTATIONS),
}
_DIRECTIONS = ("facing", "wind")  # written as words, and held as numbers
_NEEDED = {"side", "group"}
_KINDS = {bool: "boolean", str: "string", list: "array"}


def scenario_schema() -> Schema:
    meanings = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text(encoding="utf-8"))
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "A Command scenario"}
    return heading | _of_model(tables.ScenarioTable, "scenario", meanings)


def _of_model(model: type[BaseModel], name: str, meanings: dict[str, dict[str, str]]) -> Schema:
    schema = model.model_json_schema()
    properties, required = {}, schema.get("required", [])
    for key, field in schema["properties"].items():
        if key in _REPEATED and model.model_fields[key].annotation is Any:
            inner, most = _REPEATED[key]
            field = {"type": "array", "items": _of_model(inner, key, meanings), "maxItems": most}
            if key in _NEEDED:
                field["minItems"] = 1
                required.append(key)
        elif key in _TABLES:
            field = _of_model(_TABLES[key], key, meanings)
        else:
            field = _of_rules() if key == "rules" else _of_value(key, field)
        meaning = meanings.get(name, {}).get(key)
        properties[key] = field | ({"description": meaning} if meaning else {})
    return _table(properties) | ({"required": required} if required else {})


def _of_value(key: str, field: Schema) -> Schema:
    """Pydantic's schema, less what TOML cannot say and what editors cannot read."""
    field = {name: value for name, value in field.items() if name != "title" and value is not None}
    if {"type": "null"} in field.get("anyOf", ()):
        field |= field.pop("anyOf")[0]
    if "prefixItems" in field:
        field["items"] = field.pop("prefixItems")[0]
    if key in _DIRECTIONS:
        return _words(compass.NAMES, "|[nNsS]?[eEwW]|[nNsS]")
    if key == "troops":
        field["examples"] = [*load_rules().troops]
    return field | _words(field.pop("enum")) if "enum" in field else field


def _words(choices: Iterable[str], also: str = "") -> Schema:
    """A schema for one of some words: editors offer the list, and other spellings also pass."""
    letters = (re.findall("[^_ -]", choice) for choice in choices)
    loose = "|".join("[ _-]*".join(f"[{c}{c.upper()}]" for c in word) for word in letters)
    return {
        "type": "string",
        "anyOf": [{"enum": [*choices]}, {"pattern": f"^ *({loose}{also}) *$"}],
    }


def _of_rules() -> Schema:
    described = {}
    for name, table in with_retired(load_rules().tables).items():
        if name in CATALOGUES:
            entry = _of_rule("", next(iter(table.values())), with_default=False)
            entry["properties"]["like"] = {"type": "string", "examples": [*table]}
            # Naming the shipped entries has editors offer them.
            described[name] = _table(dict.fromkeys(table, entry), others=entry)
        else:
            described[name] = _of_rule(name, table)
    return _table(described)


def _of_rule(key: str, default: Any, with_default: bool = True) -> Schema:
    if isinstance(default, Retired):
        note = {"deprecated": True, "description": f"Retired: it {default.fate}."}
        return _of_rule(key, default.default, with_default=False) | note
    if isinstance(default, dict):
        return _table({name: _of_rule(name, each, with_default) for name, each in default.items()})
    schema: Schema = {"default": default} if with_default else {}
    if isinstance(default, list) and default:
        schema["items"] = _of_rule(key, default[0], with_default=False)
    if type(default) in _KINDS:
        return schema | {"type": _KINDS[type(default)]}
    least, most, whole = limits_of(key, default)
    return schema | {"type": "integer" if whole else "number", "minimum": least, "maximum": most}


def _table(properties: Schema, others: Schema | bool = False) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": others}
