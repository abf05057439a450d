"""What the report says decided a battle, in small battles that differ in one thing."""

import re
from pathlib import Path

import pytest

from command.base.compass import NAMES
from command.general.estimates.geometry import Frame
from command.recording.analysis.timeline import Chronicle
from command.recording.analysis.turning_points import turning_points
from command.recording.recorder import Recorder
from command.recording.recording import read_recording
from tests.small import blue, group, red, start


def chronicle_of(battle):
    recorder = Recorder(battle)
    battle.advance(400)
    return Chronicle(recorder.recording())


def told(battle):
    return " ".join(turning_points(chronicle_of(battle)))


def armies(way, ours, theirs, **keys):
    """Each group is a name, troops, a count, metres ahead and to the right, a turn and a plan."""
    frame = Frame((150, 150), way)

    def placed(name, troops, count, ahead, right, turn, plan):
        facing = NAMES[(way + turn) % 8]
        return group(name, troops, count, frame.place(ahead, right), facing, depth=5, plan=plan)

    own = blue(frame.place(-100, 0), *(placed(*each) for each in ours), general="player")
    other = red(frame.place(100, 30), *(placed(*each) for each in theirs))
    return start(own, other, size=(300, 300), **keys)


LINE = "line", "spearman", 150, -10, 0, 0, "charge"
LEFT = "left", "spearman", 150, 10, 0, 4, "charge"


@pytest.mark.parametrize("way", [2, 0, 5])
@pytest.mark.parametrize(("place", "where"), [((3, 45, 6), "flank"), ((40, 0, 4), "rear")])
def test_a_blow_is_told_by_its_side_with_its_time_and_what_came_of_it(way, place, where):
    hook = "hook", "swordsman", 60, *place, "wait 5 then charge"
    chronicle = chronicle_of(armies(way, [LINE, hook], [LEFT]))
    words = " ".join(turning_points(chronicle))
    found = re.search(
        rf"Your hook.* struck their left in the {where} at 00:(\d+), .* (\d+) s", words
    )
    assert found, words
    assert 10 * int(found[1]) == pytest.approx(chronicle.fought[0, 1], abs=60)
    assert 10 * (int(found[1]) + int(found[2])) == pytest.approx(chronicle.breaks[1].tick, abs=10)
    assert [moment.side for moment in chronicle.moments if moment.kind == "flank"] == [0]


def test_a_fight_face_to_face_has_no_blow_feint_or_reserve():
    words = told(armies(2, [LINE], [("left", "peasant", *LEFT[2:])]))
    assert words and not re.search("struck|lapped|feigned|fresh|high ground", words)


def test_a_reserve_is_told():
    reserve = "reserve", "swordsman", 150, -40, 0, 0, "wait 50 then relieve line"
    assert "Your reserve went in fresh" in told(armies(2, [LINE, reserve], [LEFT]))


@pytest.mark.parametrize("is_drawn", [True, False])
def test_a_flight_is_a_feint_only_if_it_draws_an_enemy_who_was_standing(is_drawn):
    bait = "bait", "horseman", 10, -20, 0, 0, "wait 20 then advance east 55 then advance west 120"
    line = "line", "swordsman", 150, -50, 0, 0, "when enemy within 30 m then charge"
    plan = "wait until enemy within 40 m then " * is_drawn + "charge west"
    words = told(armies(2, [line, bait], [("mob", "peasant", 150, 70, 0, 4, plan)]))
    assert ("Your bait feigned flight" in words) == is_drawn, words


def test_a_slope_is_told():
    hill = [(str(step), 0, 0, 190 - 10 * step, 299) for step in range(1, 10)]
    assert "Your line had the high ground" in told(armies(2, [LINE], [LEFT], ground=hill))


def test_a_recording_from_before_plans_were_kept_still_has_a_story():
    recording = read_recording(Path(__file__).with_name("samples") / "format-1.replay")
    assert recording.annals.plans == [] and turning_points(Chronicle(recording))
