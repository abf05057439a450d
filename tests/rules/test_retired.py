"""A retired key is accepted wherever a rule is, here from a made-up table."""

import json
from pathlib import Path

import jsonschema
import pytest

from command import InputError
from command.authoring.schema import scenario_schema
from command.rules import retired
from command.rules.retired import parse_retired, retired_rules
from command.rules.rules import load_rules
from command.rules.stored import read_rules
from tests.cli.conftest import cli  # noqa: F401
from tests.trials.skirmish import write_skirmish

MADE_UP = """
"march.stroll_mps" = { successor = "march.walk_mps", times = 2, default = 0.7 }
"march.swagger" = { default = 3 }
"weapons.*.length_m" = { successor = "weapons.*.reach", times = 0.5, default = 2 }
"omens.birds" = { default = true }
"""


@pytest.fixture(autouse=True)
def made_up(monkeypatch):
    monkeypatch.setattr(retired, "retired_rules", lambda: parse_retired(MADE_UP))


def test_the_shipped_table_retires_only_what_is_gone_in_favour_of_what_is_there():
    tables = load_rules().tables
    for rule in retired_rules():
        assert not list(retired._matches(tables, rule.key)), rule
        assert rule.successor is None or list(retired._matches(tables, rule.successor)), rule


def test_a_key_of_the_first_release_needs_no_default():
    assert parse_retired('["weapons.*.reach"]')[0].default == 1


def test_it_sets_its_successor_unless_that_is_given_too():
    given = {"march": {"stroll_mps": 1.5}}
    assert load_rules(given).march.walk_mps == 3
    assert given == {"march": {"stroll_mps": 1.5}}
    assert load_rules({"march": {"walk_mps": 1, "stroll_mps": 1.5}}).march.walk_mps == 1


def test_a_key_of_every_entry_is_converted_within_the_new_limits():
    weapons = load_rules({"weapons": {"axe": {"length_m": 4}, "pole": {"length_m": 90}}}).weapons
    assert (weapons["axe"].reach, weapons["pole"].reach) == (2, 3)


def test_with_no_successor_it_changes_nothing_even_if_its_table_is_gone():
    rules = load_rules({"march": {"swagger": 9}, "omens": {"birds": False}})
    assert rules.tables == load_rules().tables


def test_a_bad_value_is_refused_under_the_name_that_was_written():
    with pytest.raises(InputError, match="march.stroll_mps.*not a number"):
        load_rules({"march": {"stroll_mps": "slow"}})


def test_saved_rules_may_hold_it():
    saved = load_rules().tables
    saved["march"] |= {"stroll_mps": 1.5, "swagger": 3}
    del saved["march"]["walk_mps"]
    assert read_rules(saved).tables == load_rules({"march": {"walk_mps": 3}}).tables


def test_the_schema_accepts_it_and_says_so():
    schema = scenario_schema()["properties"]["rules"]
    given = {"march": {"swagger": 1}, "omens": {"birds": True}, "weapons": {"x": {"length_m": 2}}}
    jsonschema.validate(given, schema)
    described = schema["properties"]["march"]["properties"]["stroll_mps"]["description"]
    assert described == "Retired: it sets march.walk_mps."


def test_check_warns_only_of_one_that_no_longer_acts(cli):  # noqa: F811
    write_skirmish("[rules.march]\nswagger = 1\nstroll_mps = 1")
    Path("r.toml").write_text("[omens]\nbirds = false")
    for path, key in (("s.toml", "rules.march.swagger"), ("r.toml", "omens.birds")):
        result = cli("check", path)
        (warning,) = result.err.splitlines()
        assert result.status == 0 and f"{key}: this rule is retired, and no longer acts" in warning


def test_a_setting_may_name_it(cli):  # noqa: F811
    write_skirmish()

    def fought(*settings):
        words = [word for setting in settings for word in ("--set", setting)]
        return json.loads(cli("run", "s.toml", "--json", *words).out)["hash"]

    assert (
        fought("march.stroll_mps=2", "omens.birds=false") == fought("march.walk_mps=4") != fought()
    )
