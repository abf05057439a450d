import re
from pathlib import Path

import pytest

from command.scenario.files.loading import load_scenario


def test_a_new_scenario_is_clean_and_passes(cli):
    assert cli("new").status == 0
    checked = cli("check", "scenario.toml")
    assert (checked.status, checked.err) == (0, "")
    fought = cli("run", "scenario.toml")
    assert fought.status == 0 and "blue wins" in fought.out and "never heard" not in fought.out


def test_the_lines_that_are_commented_out_work(cli):
    cli("new", "a.toml")
    text, count = re.subn(r"(?m)^# ([\w.]+ = )", r"\1", Path("a.toml").read_text())
    Path("a.toml").write_text(text)
    assert count and cli("check", "a.toml").err == ""


def test_it_is_named_after_its_file(cli):
    assert cli("new", 'mine/gué_de "la" mort').status == 0
    assert load_scenario('mine/gué_de "la" mort.toml').name == 'Gué de "la" mort'


@pytest.mark.parametrize("name", ["a.toml", "a", "a.toml/b.toml", "", "x" * 5000], ids=len)
def test_nothing_is_written_over(cli, name):
    Path("a.toml").write_text("mine")
    assert cli("new", name).status == 2
    assert Path("a.toml").read_text() == "mine"
