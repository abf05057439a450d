import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from command import InputError
from command.authoring import schema as schema_module
from command.authoring.schema import scenario_schema
from command.authoring.starter import starter_text
from command.base.shipped import shipped_folder
from command.rules.rules import load_rules
from command.scenario.files.loading import parse_scenario

STARTER = starter_text("a")


@pytest.fixture(scope="module")
def faults():
    validator = Draft7Validator(scenario_schema())
    return lambda document: [error.message for error in validator.iter_errors(document)]


def test_the_command_writes_a_valid_schema(cli):
    printed = json.loads(cli("schema").out)
    Draft7Validator.check_schema(printed)
    assert cli("schema", "s.json").status == 0
    assert json.loads(Path("s.json").read_text()) == printed


def test_every_shipped_scenario_and_rule_fits(faults):
    paths = sorted(shipped_folder("scenarios").rglob("*.toml"))
    found = {path.name: faults(tomllib.loads(path.read_text(encoding="utf-8"))) for path in paths}
    assert "first-blood.toml" in found and not any(found.values()), found
    assert faults(tomllib.loads(STARTER) | {"rules": load_rules().tables}) == []


@pytest.mark.parametrize(
    ("old", "new", "is_sound"),
    [
        ('facing = "west"', 'facing = " North-West"', True),
        ('facing = "west"', 'facing = "NW"', True),
        ('"script"', '"AI"', True),
        ("count = 300", "count = 300.0", True),
        ("# morale.enabled = false", "troops.pikeman.like = 'spearman'", True),
        ('facing = "west"', 'facing = "up"', False),
        ('facing = "west"', "facing = 6", False),
        ('"fields"', '"moon"', False),
        ("count = 300", "count = 0", False),
        ("count = 300", "", False),
        ("count = 300", "count = 300\ncolour = 1", False),
        ("at = [180, 80]", "at = [180]", False),
        ("rate = 0.8", "rate = 80", False),
        ("fog = false", "fog = 'no'", False),
        ("# morale.enabled = false", "morale.enabld = false", False),
        ("# morale.enabled = false", "troops.pikeman.melee_skill = 9", False),
    ],
)
def test_the_schema_and_the_game_agree(faults, old, new, is_sound):
    assert old in STARTER
    text = STARTER.replace(old, new)
    assert (faults(tomllib.loads(text)) == []) == is_sound
    if is_sound:
        parse_scenario(text)
    else:
        pytest.raises(InputError, parse_scenario, text)


def test_every_meaning_is_of_a_key_that_exists():
    meanings = Path(schema_module.__file__).with_name("meanings.toml").read_text(encoding="utf-8")
    schema = json.dumps(scenario_schema())
    for table in tomllib.loads(meanings).values():
        assert [key for key, text in table.items() if json.dumps(text) not in schema] == []
