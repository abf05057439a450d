"""All that each release offered is still offered. Never edit a surface-N.json to pass."""

import inspect
import json
import pkgutil
from pathlib import Path

import pytest

from command.authoring.schema import scenario_schema
from command.rules.rules import load_rules
from tests.released.contents import losses
from tests.released.surface import describe


@pytest.mark.parametrize("name", ["surface-1.json", "surface-3.json", "surface-4.json"])
def test_the_whole_released_surface_is_still_there(name):
    released = json.loads(Path(__file__).with_name(name).read_text())
    rules = released.pop("rules")
    assert list(losses(released, describe(released["sentences"]))) == []

    for name, known in released["callables"].items():
        parameters = inspect.signature(pkgutil.resolve_name(name)).parameters.values()
        added = [each for each in parameters if each.name not in known]
        assert all(each.default is not each.empty for each in added), f"{name} needs more"

    load_rules(rules)  # every key, with the value that it had
    assert list(not_in_schema(rules, scenario_schema()["properties"]["rules"])) == []


def not_in_schema(table, schema, path=""):
    for key, value in table.items():
        if key not in schema["properties"]:
            yield path + key
        elif isinstance(value, dict):
            yield from not_in_schema(value, schema["properties"][key], f"{path}{key}.")
