"""A recording holds each change of controller, and what a user's controller said."""

import pytest

from command.recording.analysis.reasons import reasons
from command.recording.analysis.timeline import Chronicle
from command.recording.recorder import Recorder, recorder_of
from command.recording.rerun import Rerun
from tests.battle.test_controllers import Timetable
from tests.recording.recorded import skirmish_start

ANSWERS = {0: ["spears: form box"], 4: ["nobody: hold", "all: charge"], 8: ["all: hold"]}


def verified(recorder):
    rerun = Rerun(recorder.recording())
    rerun.finish()
    return rerun.difference, rerun.battle.hash


@pytest.mark.parametrize("seconds", [0, 3.3, 4])
@pytest.mark.parametrize("choice", [5, "ai", "script", "player", Timetable(ANSWERS)])
def test_hand_overs_and_orders_in_one_tick_verify(choice, seconds):
    recorder = Recorder(battle := skirmish_start())
    battle.advance(seconds)
    battle.order("blue", "bows: hold fire")
    battle.hand_over({"blue": choice, "red": "player"})
    battle.order("red", "levy: form loose")
    battle.advance(10)
    battle.hand_over({"red": 2})
    assert verified(recorder) == (None, battle.hash)
    battle.advance(5)
    assert verified(recorder) == (None, battle.hash)


def test_a_battle_begun_under_a_users_controller_verifies_without_it():
    battle = skirmish_start()
    battle.hand_over({"blue": Timetable(ANSWERS)})
    recorder = Recorder(battle)
    battle.advance(12)
    assert sum(order.outside for order in recorder.recording().annals.orders) == 4
    assert verified(recorder) == (None, battle.hash)


def test_a_copy_is_not_recorded():
    recorder = Recorder(battle := skirmish_start())
    twin = battle.copy()
    twin.order("blue", "all: charge")
    twin.advance(3)
    assert (recorder_of(battle), recorder_of(twin)) == (recorder, None)
    assert verified(recorder) == (None, battle.hash)


@pytest.mark.parametrize("seconds", [0, 3.3, 4])
def test_a_concession_verifies_and_the_battle_stays_the_players(seconds):
    recorder = Recorder(battle := skirmish_start())
    battle.advance(seconds)
    battle.order("blue", "bows: hold fire")
    battle.hand_over({"blue": 3})
    battle.concede("blue")
    assert verified(recorder) == (None, battle.hash)
    recording = recorder.recording()
    assert (recording.player, recording.header.winner) == (0, 1)
    assert "blue conceded" in reasons(Chronicle(recording))[0]
