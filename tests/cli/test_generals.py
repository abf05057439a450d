"""A user's class in `run`, `sweep` and `tournament`, and the page for researchers."""

import csv
import json
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from tests.cli.test_docs import DOCS, blocks

SCENARIO = """format = 1
duration = 20
map = { heights = "land.asc" }
[[side]]
name = "blue"
group = [{ name = "foot", troops = "spearman", count = 30, at = [30, 40] }]
[[side]]
name = "red"
group = [{ name = "mob", troops = "peasant", count = 30, at = [90, 40] }]
"""
MINE = """from words import WORDS
class Bold:
    def orders(self, view):
        print("thinking")
        return [WORDS] if view.time == 0 else []
"""


@pytest.fixture
def mine(cli, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    Path("a.toml").write_text(SCENARIO)
    Path("land.asc").write_text("ncols 2\nnrows 2\ncellsize 60\n0 9\n0 9\n")
    Path("mine.py").write_text(MINE)
    Path("words.py").write_text("WORDS = 'all: charge'")


def test_a_class_fights_the_same_battle_in_run_and_in_a_sweeps_workers(cli, mine):
    named = ("--general", "Blue=mine.py:Bold", "--general", "red=1", "--json")
    outcome = json.loads(cli("run", "a.toml", *named, "--timeline", "t.csv").out)
    assert outcome["orders"][0]["say"] == "all: charge"
    assert outcome["hash"] in cli("sweep", "a.toml", "--seeds", 2, "--jobs", 2, *named).out
    json.loads(cli("sweep", "a.toml", "--seeds", 1, "--jobs", 1, *named).out)
    rows = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    assert len(rows) == 42 and float(rows[-2]["x"]) > float(rows[0]["x"]) + 5


@pytest.mark.parametrize(
    ("option", "source", "cause"),
    [
        ("mine.py:Bold", MINE, "Write blue=mine.py:Bold"),
        ("green=mine.py:Bold", MINE, "no side 'green'"),
        ("blue=mine.py", MINE, "does not name a class"),
        ("blue=yours.py:Bold", MINE, "no such file"),
        ("blue=mine.py:Bolt", MINE, "Bold"),
        ("blue=9", MINE, "no level 9"),
        ("blue=mine.py:Bold", "class Bold: ...", "no method orders"),
        ("blue=mine.py:Bold", "\n1 / 0", "line 2: ZeroDivisionError"),
        ("blue=mine.py:Bold", "class Bold", "SyntaxError"),
    ],
)
def test_a_general_who_cannot_be_had_is_refused_with_the_cause(cli, mine, option, source, cause):
    Path("mine.py").write_text(source)
    result = cli("run", "a.toml", "--general", option)
    assert result.status == 2 and cause in result.err


def test_the_example_beats_level_1(cli):
    example = f"{DOCS.parent / 'examples' / 'cautious.py'}:Cautious"
    options = ("--battles", 6, "--soldiers", 400, "--jobs", 1, "--json")
    (pairing,) = json.loads(cli("tournament", example, 1, *options).out)["pairings"]
    assert pairing["wins"] >= 4


def test_the_researchers_page_works_as_written(cli, monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    shutil.copytree(DOCS.parent / "examples", "examples")
    for line in blocks("learning.md", "sh")[0].splitlines():
        assert cli(*shlex.split(line)[1:]).status == 0
    names = {}
    for example in blocks("learning.md", "python"):
        exec(example, names)
    assert Path("field.png").exists()
