"""A game that is killed has saved within the last minute. Here it is simply never closed."""

import pytest

from command import Battle
from command.campaign.storage import saves
from command.campaign.storage.slots import list_slots
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from command.ui.screen import Close, Tick
from command.ui.storage import recovery
from command.ui.storage.recordings import list_recordings, start_recording
from command.ui.storage.saves import list_saves, saves_folder
from tests.small import blue, group, start
from tests.ui.campaign.playing import fight_out, playing, read_on, screen, showing, small
from tests.ui.hosting.test_table import begun
from tests.ui.staged import Player


@pytest.fixture
def wall(monkeypatch):
    """The wall clock, which only the test moves."""
    now = [0.0]
    monkeypatch.setattr(recovery, "monotonic", lambda: now[0])
    return now


def spend(wall, seconds, turn):
    for _ in range(seconds * 5):
        wall[0] += 0.2
        turn(0.2)


def wait(player, wall, seconds):
    spend(wall, seconds, lambda step: player.app.send(Tick(step)))


def drilling(duration=900):
    men = group("foot", "spearman", 20, (40, 40))
    battle = start(blue((30, 40), men, general="player"), size=(100, 80), duration=duration)
    start_recording(battle)
    return Player(battle)


@pytest.mark.parametrize(("keys", "seconds"), [("space", 70), ("space > > > >", 10)])
def test_the_battle_and_its_recording_are_never_a_minute_behind(wall, keys, seconds):
    player = drilling()
    player.press(f"f b {keys}")
    wait(player, wall, seconds)
    (save,), (recording,) = list_saves(), list_recordings()
    assert player.battle.time > 60 > player.battle.time - Battle.load(save).time
    assert Rerun(read_recording(recording)).finish() is None


def test_orders_given_in_a_pause_are_kept_even_under_a_menu(wall):
    player = drilling()
    player.press("f b q")
    wait(player, wall, 31)
    assert Battle.load(*list_saves()).hash == player.battle.hash


def test_leaving_or_finishing_takes_away_that_save_and_no_other(wall):
    killed = drilling()
    killed.press("d")
    wait(killed, wall, 31)
    left = list_saves()
    for player, kept in ((drilling(40), []), (drilling(), ["battle-autosave.save"])):
        player.press("space")
        wait(player, wall, 45)
        player.send(Close())
        assert [path.name for path in list_saves() if path not in left] == kept
    assert left[0].name == "battle-recovered.save" and left[0].exists()


def test_a_full_disk_is_told_of_and_stops_nothing(wall):
    player = drilling()
    saves_folder().parent.mkdir()
    saves_folder().write_text("in the way")
    player.press("space")
    wait(player, wall, 32)
    player.app.draw()
    assert "Not saved" in player.text and player.battle.time > 30


def test_a_campaign_is_kept_in_its_council_and_its_battle(wall):
    player = playing(campaign := small())
    read_on(player)
    player.press("1 f")
    wait(player, wall, 31)
    kept, _ = saves.load(*list_slots())
    assert kept.deployment.decisions == campaign.deployment.decisions
    player.press("esc enter" if showing(player) != "CouncilScreen" else "enter")
    player.press("space")
    wait(player, wall, 31)
    assert saves.load(*list_slots())[1].time > 1 and list_saves() == []
    fight_out(player)
    wait(player, wall, 31)
    assert saves.load(*list_slots())[1] is None


def test_a_battle_left_to_a_general_is_kept_on_quitting(wall):
    player = playing(small())
    read_on(player)
    player.press("q g")
    player.send(Tick(0.05))
    battle = screen(player)._battle
    player.send(Close())
    assert saves.load(*list_slots())[1].hash == battle.hash


def test_a_hosted_battle_is_kept(wall):
    table = begun()[0]
    spend(wall, 32, table.run)
    (save,) = list_saves()
    assert Battle.load(save).time > 0 and list_recordings()
    assert [table.keep()] == list_saves() != [save]
