"""The examples in docs/python.md run, and its tables name every field."""

import dataclasses
import re
from pathlib import Path

import pytest

from command.battle.judging.outcome import SOLDIER
from command.knowledge import view

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def documented(heading):
    """The names in the first column of the table with that heading."""
    (rows,) = re.findall(rf"^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    return {name for row in rows.splitlines() for name in re.findall(r"`(\w+)`", row.split("|")[1])}


def test_the_examples_run_in_turn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("picket.toml").write_text(*blocks("toml"))
    names = {}
    for example in blocks("python"):
        exec(example, names)
    assert names["twin"].over


@pytest.mark.parametrize(
    ("heading", "record"),
    [
        ("View", view.View),
        ("Each of `groups`", view.GroupReport),
        ("Each of `enemies`", view.Sighting),
        ("Each of `standards`", view.Standard),
        ("Each of `signs`", view.Signs),
        ("Each of `orders`", view.OrderReport),
        ("Each of `plans`", view.PlanReport),
        ("Each of `events`", view.Event),
        ("Each of `aims`", view.Aim),
        ("`picture`", view.Picture),
    ],
)
def test_a_table_names_the_fields_of_its_record(heading, record):
    assert documented(heading) == {field.name for field in dataclasses.fields(record)}


def test_the_fields_of_soldiers_are_listed():
    assert documented("Each row") == set(SOLDIER.names)
