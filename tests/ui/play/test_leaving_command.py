"""Conceding, and handing the battle to a general. Both lead to the report."""

from dataclasses import replace

from command.battle.battle import Battle
from command.ui.storage.recordings import list_recordings
from tests.recording.recorded import skirmish_start
from tests.ui.play.test_real_battles import load
from tests.ui.staged import Player


def playing(battle=None):
    player = Player(size=(80, 24))
    player.app.stack.append(player.launcher.screen_for(battle or skirmish_start()))
    player.state = player.app.stack[-1].state
    player.battle = player.state.session.battle
    player.app.draw()
    return player


def orders_of(player):
    return [order for order in player.battle.outcome()["orders"] if order["side"] == "blue"]


def test_conceding_asks_first_and_leads_to_the_report():
    player = playing()
    player.battle.advance(5)
    player.press("q g n")
    assert not player.battle.over
    player.press("q g y")
    player.wait(0.05)
    assert "D E F E A T" in player.text and "You conceded the field." in player.text
    player.press("tab")
    assert "blue conceded" in player.text and len(list_recordings()) == 1


def test_a_battle_can_be_conceded_before_the_clock_starts():
    player = playing()
    player.press("q g y")
    player.wait(0.05)
    player.press("tab")
    assert "Red won at 00:00" in player.text
    player.press("esc r right end")
    assert "00:00 of 00:00" in player.text


def test_a_general_gives_the_orders_until_the_player_takes_it_back():
    player = playing()
    player.press("f8")
    player.wait(3)
    assert orders_of(player) and "A general commands in your place" in player.text
    player.press("a")
    assert "[f8] takes it back" in player.text and not player.state.busy
    player.press("q h")
    assert player.state.session.paused and "You have command" in player.text
    given = len(orders_of(player))
    player.battle.advance(20)
    player.press("d")
    assert [order["say"] for order in orders_of(player)[given:]] == ["all: hold"]


def test_a_battle_that_a_general_finishes_is_still_the_players():
    player = playing()
    player.press("q h")
    player.battle.advance(300)
    player.wait(0.05)
    player.press("enter")
    assert "V I C T O R Y" in player.text
    player.press("tab")
    assert "Blue won at" in player.text


def test_a_save_remembers_whose_side_was_handed_over(tmp_path):
    blue, red = (setup := skirmish_start().setup).sides
    sides = replace(blue, general="ai"), replace(red, general="player")
    player = playing(Battle(replace(setup, sides=sides)))
    player.press("f8")
    player.battle.save(tmp_path / "handed.save")
    player = playing(Battle.load(tmp_path / "handed.save"))
    assert player.state.session.side == "red" and player.state.session.handed_over
    player.press("q g y")
    player.wait(0.05)
    player.press("f")
    load(player)
    assert [side.general for side in player.app.stack[-1].host.setup().sides] == ["ai", "player"]
