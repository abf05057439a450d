"""The puzzles, their menu and its ticks. tests/test_scenarios.py runs their solutions."""

import json

import pytest

from benchmarks.figures.starting import WON, by_one_order, result
from command.rules.rules import load_rules
from command.scenario.files.loading import load_scenario
from command.ui.launch import setup_for
from command.ui.puzzles.progress import next_puzzle, puzzle_names
from command.ui.storage.settings import Settings, load_settings, settings_path
from tests.ui.play.test_real_battles import load
from tests.ui.staged import Player


def at_the_causeway():
    player = Player(size=(80, 24))
    player.press("p 3")
    load(player)
    return player


def finish(player):
    player.app.stack[-1].state.session.battle.advance(600)
    player.press("enter")


@pytest.mark.parametrize("name", puzzle_names())
def test_it_keeps_the_rules_hides_its_solution_and_is_lost_by_a_charge(name):
    written, played = load_scenario(name), setup_for(name)
    assert written.rules.tables == load_rules().tables
    assert any(order.side == "blue" for order in written.script)
    assert not any(order.side == "blue" for order in played.script)
    assert not any(group.plan for group in played.sides[0].groups)
    assert [result(by_one_order(name, "all: charge", seed)) for seed in (0, 1)] != [WON, WON]


def test_a_win_is_ticked_off_for_good_and_leads_to_the_next():
    player = at_the_causeway()
    player.press("1 p ( enter enter")
    finish(player)
    assert "V I C T O R Y" in player.text and "Your rearguard gave" in player.text
    assert load_settings().puzzles_won == ["puzzle-3"]
    player.click("on to the next puzzle")
    load(player)
    assert "The quiet wood" in player.text
    player.press("q t")
    assert "1 of 6" in player.text
    player.press("p")
    (ticked,) = [row for row in player.text.splitlines() if "√ won" in row]
    assert "The causeway" in ticked


def test_a_defeat_is_not():
    player = at_the_causeway()
    player.press("enter c enter")
    finish(player)
    assert "D E F E A T" in player.text and "next puzzle" not in player.text
    assert player.settings.puzzles_won == []


def test_nor_is_a_win_with_a_generals_help():
    player = at_the_causeway()
    player.press("1 p ( enter enter f8")
    assert "will not tick" in player.text
    player.press("f8")
    finish(player)
    assert "V I C T O R Y" in player.text and player.settings.puzzles_won == []


def test_the_next_is_the_first_unwon_going_round():
    settings = Settings(puzzles_won=["puzzle-1", "puzzle-5", "puzzle-6"])
    assert [next_puzzle(settings, f"puzzle-{n}") for n in (2, 4)] == ["puzzle-3", "puzzle-2"]
    assert next_puzzle(Settings(puzzles_won=puzzle_names())) is None


@pytest.mark.parametrize(("stored", "won"), [(["puzzle-2", 7, None], ["puzzle-2"]), ("all", [])])
def test_a_spoilt_list_of_wins_costs_no_other_option(stored, won):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(json.dumps({"puzzles_won": stored, "less_motion": True}))
    assert load_settings() == Settings(puzzles_won=won, less_motion=True)
