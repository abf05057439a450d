import json
from pathlib import Path

import pytest
from PIL import Image

from command.scenario.expectation_language.type_check import outcome_shape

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


@pytest.mark.parametrize(
    "arguments",
    [
        ("schema", "false.toml"),
        ("test", "--junit", "false.toml"),
        ("run", "good.toml", "--record", "false.toml"),
        ("sweep", "good.toml", "--seeds", 1, "--csv", "false.toml"),
        ("sweep", "good.toml", "--seeds", 1, "--csv", "a.png", "--plot", "a.png"),
    ],
)
def test_no_output_is_written_over_a_scenario_or_another_output(cli, arguments):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = cli(*arguments)
    assert result.status == 2 and "would be written over" in result.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_drill_with_raiders_is_no_draw_and_they_have_no_win_rate(cli):
    drill = SKIRMISH.rpartition("[[side]]")[0] + "[raiders]\n"
    Path("drill.toml").write_text(drill, encoding="utf-8")
    assert "the drill ends" in cli("run", "drill.toml").out
    lines = cli("sweep", "drill.toml", "--seeds", 1).out.splitlines()
    rows = {line.split()[0]: line for line in lines if line}
    assert "%" in rows["Bleu"] and "%" not in rows["raiders"] and "draw" not in rows


@pytest.mark.parametrize("side", ["Bleu", "bleu", " BLEU"])
def test_a_query_finds_its_side_in_any_letter_case(cli, side):
    result = cli("query", "* WITH side = 'own'", "--scenario", "good.toml", "--side", side)
    assert result.status == 0 and "épées" in result.out.casefold()
