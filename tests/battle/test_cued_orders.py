"""Scripted orders that wait for a condition."""

from command import Battle
from command.battle.judging import outcome
from command.recording.recorder import Recorder
from command.recording.rerun import Rerun
from tests.small import blue, facts, group, red, start, until

PAST_60 = "blue.foot.centre.x > 60"


def marching(*cued):
    foot = group("foot", "spearman", 20, (50, 50), plan="advance to 80,50")
    return start(
        blue((40, 50), foot),
        red((260, 50), group("mob", "peasant", 20, (250, 50), "west")),
        order=[{"when": PAST_60} | each for each in cued],
    )


def times_of(battle, say):
    return [each["time"] for each in battle.outcome()["orders"] if each["say"] == say]


def test_an_order_is_given_once_and_so_long_after_its_cue():
    battle = marching(
        {"side": "red", "say": "mob: hold"}, {"side": "red", "say": "mob: report", "after": 2.5}
    )
    cue = until(battle, lambda: facts(battle, "foot")["centre"]["x"] > 60, 30)
    battle.advance(10)
    assert times_of(battle, "mob: hold") == [cue]
    assert times_of(battle, "mob: report") == [cue + 2.5]


def test_a_save_between_the_cue_and_the_order_goes_on_alike(tmp_path):
    battle = marching({"side": "red", "say": "mob: charge", "when": "seconds == 3", "after": 4})
    recorder = Recorder(battle)
    battle.advance(5)
    battle.save(tmp_path / "s")
    twin = Battle.load(tmp_path / "s")
    for each in (battle, twin):
        each.advance(5)
    assert times_of(twin, "mob: charge") == [7] and twin.hash == battle.hash
    rerun = Rerun(recorder.recording())
    rerun.finish()
    assert rerun.difference is None


def test_a_hand_over_drops_that_sides_cues_and_no_others(tmp_path):
    battle = marching(
        {"side": "red", "say": "mob: report", "when": "true"},
        {"side": "red", "say": "mob: charge", "when": "true", "after": 4},
        {"side": "blue", "say": "foot: hold", "when": "seconds >= 1", "after": 5},
    )
    battle.advance(2)
    battle.hand_over({"red": "player"})
    battle.save(tmp_path / "s")
    battle = Battle.load(tmp_path / "s")
    battle.advance(8)
    given = [times_of(battle, say) for say in ("mob: report", "mob: charge", "foot: hold")]
    assert given == [[0], [], [6]]


def test_only_the_group_that_a_cue_names_is_worked_out(monkeypatch):
    battle = marching(*[{"side": "red", "say": "mob: hold"}] * 2)
    counted, count = [], outcome._group
    monkeypatch.setattr(outcome, "_group", lambda *a: counted.append(a[1].name) or count(*a))
    battle.advance(3)
    assert counted == ["foot"] * 3
