"""What is worked out from a recording: views, traces, key events and reasons."""

from pathlib import Path

import numpy as np

from command.recording.analysis.reasons import reasons
from command.recording.analysis.timeline import CAUSES, KILLED, Chronicle
from command.recording.analysis.tracing import NEVER, Trace
from command.recording.playback.player import Playback
from command.recording.recorder import Recorder, recorder_of
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from tests.recording.recorded import deaf_wing, skirmish, skirmish_recording
from tests.small import FEARLESS, NO_GALLOPERS, blue, group, red, start

SAMPLE = Path(__file__).with_name("samples") / "format-1.replay"


def toll(battle, side):
    chronicle = Chronicle(recording := recorder_of(battle).recording())
    table = chronicle.losses(recording.frame(len(recording) - 1))[side]
    return dict(zip(CAUSES, table.sum(axis=0).tolist(), strict=False))


def test_a_belief_is_what_the_commanders_screen_showed():
    playback = Playback(skirmish_recording())
    for tick, (_, real) in skirmish()[1].items():
        view = playback.view(0, tick)
        assert (view.at, view.voice) == (real.at, real.voice)
        assert (view.groups, view.enemies) == (real.groups, real.enemies)
        assert tuple(playback.log(0, tick)) == real.events
        assert (view.picture.visible == real.picture.visible).mean() > 0.99


def test_a_belief_hides_the_men_behind_a_wood_and_the_truth_does_not():
    battle = start(
        blue((10, 50), group("a", "spearman", 10, (20, 50))),
        red((190, 50), group("b", "spearman", 10, (170, 50), "west")),
        size=(200, 100),
        ground=[("T", 60, 0, 130, 99)],
    )
    real = battle.view("blue").picture
    playback = Playback(Recorder(battle).recording())
    believed = playback.view(0, 0).picture
    assert np.array_equal(believed.visible, real.visible)
    assert np.array_equal(believed.figures, real.figures)
    assert set(believed.figures["side"]) == {0}
    assert set(playback.view(1, 0).picture.figures["side"]) == {1}
    assert set(playback.truth(0)[1].figures["side"]) == {0, 1}


def test_men_and_arrows_move_between_frames():
    recording = skirmish_recording()
    playback, horse = Playback(recording), recording.frame(0).members(0, 2)
    strides = [(recording.frame(n + 1)["x"] - recording.frame(n)["x"])[horse[0]] for n in range(30)]
    tick = int(np.argmax(strides)) * 10
    before, between, after = (playback.places(tick + n)[0][horse[0]] for n in (0, 5, 10))
    assert before < between < after
    loosed = recording.tables["arrows"]["loosed"][0]
    assert len(playback.truth(loosed - 1)[1].arrows) == 0
    assert playback.truth(loosed + 1)[1].arrows[0] != playback.truth(loosed + 4)[1].arrows[0]


def test_a_trace_shows_who_heard_a_shout_and_where_it_died():
    recording = deaf_wing().recording()
    trace = Trace(recording, recording.annals.orders[0])
    near, far = trace.legs
    assert trace.origin == (20, 50)
    assert len(near.heard) == 40 and (near.heard > 20).all() and (near.heard <= 50).all()
    assert near.death is None
    assert (far.heard == NEVER).all() and far.part.miscarried
    assert far.death.at[0] < 40 and "m short" in far.death.how
    assert deaf_wing().battle.outcome()["orders"][0]["heard"] == 0.5


def test_a_trace_follows_a_rider_to_his_group():
    recording = deaf_wing().recording()
    (leg,) = Trace(recording, recording.annals.orders[1]).legs
    assert leg.ride[0][1][0] < 30 and leg.ride[-1][1][0] > 240
    assert leg.death is None and 620 + 150 < leg.heard.min() <= leg.heard.max() < NEVER


def test_an_order_dies_where_its_rider_is_killed():
    battle = start(
        blue((10, 10), group("far", "spearman", 10, (280, 10))),
        red((220, 2), group("cordon", "swordsman", 80, (150, 10), "west", depth=4)),
        size=(300, 20),
        rules=FEARLESS | NO_GALLOPERS,
    )
    recorder = Recorder(battle)
    battle.order("blue", "far: hold by messenger")
    battle.advance(60)
    recording = recorder.recording()
    (leg,) = Trace(recording, recording.annals.orders[0]).legs
    assert leg.death.how == "the messenger was killed" and 120 < leg.death.at[0] < 160
    assert any("went astray" in line for line in reasons(Chronicle(recording)))


def test_losses_add_up_to_the_outcome():
    battle = skirmish()[0]
    for side, facts in enumerate(battle.outcome()["sides"].values()):
        lost = toll(battle, side)
        assert sum(lost[cause] for cause in KILLED) == facts["killed"]
        assert (lost["fled"], lost["gave up"]) == (facts["fled"], facts["surrendered"])
    assert toll(battle, 1)["running"] > 0 == toll(battle, 1)["unknown"]


def test_men_who_are_only_shot_at_die_of_arrows():
    armies = (
        blue((5, 30), group("bows", "archer", 80, (30, 30), depth=3)),
        red((190, 30), group("levy", "peasant", 100, (80, 30), "west")),
    )
    battle = start(*armies, size=(200, 60), rules=FEARLESS)
    Recorder(battle)
    battle.advance(40)
    assert toll(battle, 1)["arrows"] == battle.outcome()["sides"]["red"]["killed"] > 0


def test_the_chronicle_tells_a_rout_in_order_and_finds_where_it_began():
    chronicle = Chronicle(skirmish_recording())
    kinds = [moment.kind for moment in chronicle.moments]
    assert kinds.index("arrows") < kinds.index("break") < kinds.index("end")
    broke = chronicle.breaks[1]
    frame = chronicle.recording.frame_at(broke.began)
    levy = frame.members(1, 0)
    assert np.hypot(frame["x"][levy] - broke.at[0], frame["y"][levy] - broke.at[1]).min() < 3
    assert chronicle.standing[0].tolist() == [88, 70]
    assert chronicle.morale[-1, 1] < chronicle.morale[0, 1] / 2 < chronicle.morale[-1, 0]
    result, first, *_ = reasons(chronicle)
    assert result.startswith("Blue won at") and first.startswith("Red's line first broke at")


def test_a_drill_is_not_told_as_a_defeat():
    lines = reasons(Chronicle(deaf_wing().recording()))
    assert len(lines) == 2 and "gave 2 orders, and 1 went astray" in lines[1]


def test_a_recording_of_format_1_still_shows_what_happened():
    recording = read_recording(SAMPLE)
    chronicle, playback = Chronicle(recording), Playback(recording)
    assert recording.sides == ("blue", "red") and recording.header.winner == 0
    assert chronicle.standing[0].tolist() == [88, 70] and 1 in chronicle.breaks
    assert [report.name for report in playback.view(0, 200).groups] == ["spears", "bows", "horse"]
    assert len(playback.truth(200)[1].figures) > 100
    order = next(order for order in recording.annals.orders if order.via == "messenger")
    assert (Trace(recording, order).legs[0].heard < NEVER).all()


def test_the_start_of_a_recording_of_format_1_still_loads():
    battle = Rerun(read_recording(SAMPLE)).battle
    assert battle.outcome()["sides"]["blue"]["start"] == 88
