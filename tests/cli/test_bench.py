import json

import pytest

from command.battle.tick import TICK
from command.cli import main


def bench(*arguments):
    with pytest.raises(SystemExit) as stopped:
        main(["bench", *arguments])
    return stopped.value.code


def test_it_times_a_real_melee_and_its_figures_agree(capsys):
    assert bench("--soldiers", "2000", "--json") == 0
    figures = json.loads(capsys.readouterr().out)
    assert figures["share_fighting"] > 0.01 and figures["killed"] > 0
    decisions = 2 * figures["mean_living"] * figures["game_seconds"]
    expected = 1e9 * figures["wall_seconds"] / decisions
    assert figures["ns_per_decision"] == pytest.approx(expected, rel=0.02)
    assert list(figures["phases_ns_per_decision"]) == [phase.name for phase in TICK]


def test_two_threads_fight_the_same_battle(capsys):
    runs = []
    for threads in "12":
        assert bench("--soldiers", "600", "--threads", threads, "--json") == 0
        runs.append(json.loads(capsys.readouterr().out))
    assert [run["threads"] for run in runs] == [1, 2] and runs[0]["hash"] == runs[1]["hash"]


def test_the_smallest_size_prints_a_table(capsys):
    assert bench("--soldiers", "400") == 0
    assert "ns a decision" in capsys.readouterr().out


def test_a_size_out_of_range_is_bad_input(capsys):
    assert bench("--soldiers", "3") == 2
    assert "--soldiers" in capsys.readouterr().err
