import json
from pathlib import Path

import pytest
from PIL import Image

from command.battle.claim_check import outcome_shape

SKIRMISH = """
name = "Skirmish"
duration = 20
map = {width = 96, height = 64}
order = [{side = "Bleu", at = 1, say = "Épées: advance east"}]
expect = [{that = "bleu.épées.centre.x > 25", by = 20}]

[[side]]
name = "Bleu"
group = [{name = "Épées", troops = "swordsmen", count = 30, at = [20, 32]}]

[[side]]
name = "red"
general = "script"
group = [{name = "foot", troops = "peasants", count = 30, at = [80, 32]}]
"""


@pytest.fixture(autouse=True)
def scenarios(cli):
    Path("good.toml").write_text(SKIRMISH, encoding="utf-8")
    Path("false.toml").write_text(SKIRMISH.replace("> 25", "> 95"), encoding="utf-8")


def test_the_summary(cli):
    result = cli("run", "good.toml", "--png", "field.png")
    assert result.status == 0
    assert result.out.startswith("Skirmish (seed 0): a draw by time at 00:20\n")
    assert "00:01  Bleu  " in result.out
    assert "passed  bleu.épées.centre.x > 25" in result.out
    assert Image.open("field.png").width > 500


def test_json_is_the_only_output_and_follows_the_seed(cli):
    first, again, other = (
        json.loads(cli("run", "good.toml", "--json", "--seed", seed).out)
        for seed in (5, 5, 2**63 - 1)
    )
    assert first == again
    assert (first["seed"], other["seed"]) == (5, 2**63 - 1)
    assert first["hash"] != other["hash"]


UNNAMED = ("hash", "expectations")


def fields(value):
    if isinstance(value, dict):
        return {key: fields(item) for key, item in value.items() if key not in UNNAMED}
    return [fields(value[0])] if isinstance(value, list) else None


def test_expectations_can_name_exactly_the_fields_of_an_outcome(cli):
    outcome = json.loads(cli("run", "good.toml", "--json").out)
    assert fields(outcome) == fields(outcome_shape({"Bleu": ["Épées"], "red": ["foot"]}))


def test_a_failed_expectation_exits_with_1(cli):
    result = cli("run", "false.toml", "--json")
    assert (result.status, json.loads(result.out)["expectations"][0]["passed"]) == (1, False)
    assert "bleu.épées.centre.x was " in result.err


def test_a_folder_is_tested_to_the_end_whatever_fails(cli):
    assert cli("test", "good.toml").status == 0
    assert cli("test", ".").status == 1
    Path("broken.toml").write_text("[[side]")
    result = cli("test", ".")
    assert result.status == 2
    assert result.out.endswith("1 passed, 1 failed, 1 invalid\n")


def test_a_picture_that_cannot_be_saved_is_refused_before_the_battle(cli):
    result = cli("run", "good.toml", "--png", "nowhere/field.png")
    assert (result.status, result.out) == (2, "")
