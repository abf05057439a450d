"""Groups that arrive later."""

import numpy as np
import pytest

from command import Battle, InputError
from command.battle.saves.invariants import check_world
from command.recording.analysis.timeline import Chronicle
from command.recording.recorder import Recorder
from command.recording.rerun import Rerun
from tests.small import army, blue, centre, facts, group, log, men, moments, red, start, until

ABSENT = 6
FOOT = group("foot", "spearman", 40, (50, 100))
MOB = red((260, 100), group("mob", "peasant", 40, (250, 100), "west"))


def late(troops="horseman", count=20, at=(50, 40), arrives=5, **keys):
    return group("late", troops, count, at, arrives=arrives, **keys)


def test_it_is_absent_until_its_time_and_then_begins_its_plan():
    battle = start(blue((40, 100), late(plan="advance to 90,40"), FOOT), MOB)
    battle.advance(4.9)
    counts = [facts(battle, "late")[key] for key in ("alive", "absent", "fled", "centre")]
    assert counts == [20, 20, 0, None] and army(battle)["absent"] == 20
    assert (battle.soldiers()["state"][:20] == ABSENT).all()
    assert battle.view("blue").groups[0].awaited and not battle.outcome()["orders"]

    battle.advance(0.1)
    report = battle.view("blue").groups[0]
    assert (report.awaited, report.count, army(battle)["absent"]) == (False, 20, 0)
    assert "Late: come on to the field" in log(battle)
    assert np.allclose(centre(battle, "late"), (50, 40), atol=1.5)
    assert until(battle, lambda: centre(battle, "late")[0] > 85, 40) < 45


def test_no_order_reaches_it_before_it_comes():
    battle = start(blue((40, 100), late(), FOOT), say=["all: advance east"])
    assert battle.view("blue").orders[0].groups == ("foot",)
    for say in ("late: charge", "foot: send 5 to late", "foot: split 5 as late"):
        with pytest.raises(InputError, match="not come yet|still to come"):
            battle.order("blue", say)
    battle.advance(5)
    battle.order("blue", "late: face north by messenger")
    assert until(battle, lambda: facts(battle, "late")["facing"] == "north", 40) < 45


def test_it_can_wait_for_a_condition_and_others_can_wait_for_it():
    foot = FOOT | {"plan": ["advance to 60,100", "when late is steady then face north"]}
    battle = start(blue((40, 100), foot, late(at=(60, 60), arrives="blue.foot.centre.x > 58")))
    cue = until(battle, lambda: facts(battle, "foot")["centre"]["x"] > 58, 20)
    assert len(men(battle, "late")) == 20 and facts(battle, "foot")["facing"] == "east"
    assert until(battle, lambda: facts(battle, "foot")["facing"] == "north", 20) > cue


def test_where_somebody_stands_it_comes_on_beside_him_in_its_own_shape():
    battle, clear = (start(blue((40, 100), FOOT, late(at=at))) for at in ((50, 100), (50, 40)))
    for each in (battle, clear):
        each.advance(5)
    check_world(battle._state)
    assert 0 < np.hypot(*(centre(battle, "late") - (50, 100))) < 8
    moved = [men(battle, "late")[axis] - men(clear, "late")[axis] for axis in "xy"]
    assert not np.ptp(moved, axis=1).any()


def test_with_no_room_anywhere_it_waits_until_there_is():
    crowd = group("foot", "spearman", 36, (10, 5), depth=6)
    wide = late("spearman", 100, (5, 5), depth=10)
    battle = start(blue((19, 0), crowd, wide), size=(20, 11))
    battle.advance(8)
    assert army(battle)["absent"] == 100
    battle.order("blue", "foot: advance to 16,5")
    assert until(battle, lambda: army(battle)["absent"] == 0, 30) < 38


@pytest.mark.parametrize("general", ["script", "ai"])
def test_an_army_whose_only_men_are_still_to_come_has_not_lost(general):
    battle = start(blue((10, 10), late(arrives=90), general=general), MOB)
    battle.advance(89)
    assert not battle.over
    battle.advance(30)
    assert len(men(battle, "late")) == 20 and not battle.over
    assert bool(battle.outcome()["orders"]) == (general == "ai")


def test_an_army_is_not_kept_waiting_for_a_group_that_cannot_come_in_time():
    battle = start(blue((10, 10), late(arrives=90)), MOB, duration=60)
    battle.advance(2)
    assert battle.outcome()["winner"] == "red"


def test_an_escort_that_is_still_to_come_has_not_failed():
    escort = {"side": "blue", "kind": "escort", "group": "late", "at": (50, 40)}
    battle = start(blue((40, 100), FOOT, late()), MOB, objective=[escort])
    battle.advance(9)
    assert (battle.outcome()["winner"], battle.time) == ("blue", 5)


def test_saves_from_before_and_after_go_on_alike_and_a_recording_verifies(tmp_path):
    battle = start(blue((40, 100), FOOT, late(at=(50, 100), plan="wait 2 then charge")), MOB)
    recorder = Recorder(battle)
    for number, _ in enumerate(moments(battle, 7.5, 2.5)):
        battle.save(tmp_path / str(number))
    battle.advance(5)
    for number in range(3):
        twin = Battle.load(tmp_path / str(number))
        twin.advance(battle.time - twin.time)
        assert twin.hash == battle.hash
    rerun = Rerun(recorder.recording())
    rerun.finish()
    assert rerun.difference is None
    story = [(moment.tick, moment.text) for moment in Chronicle(recorder.recording()).moments]
    assert (50, "Blue's late came") in story


def test_a_save_in_which_late_men_share_a_tile_is_refused(tmp_path):
    battle = start(blue((40, 100), late()))
    battle._state.xs[:20], battle._state.ys[:20] = 50, 40
    battle.save(tmp_path / "s")
    with pytest.raises(InputError, match="damaged"):
        Battle.load(tmp_path / "s")


def test_the_enemy_learns_nothing_until_he_could_have_seen_it():
    wall = [("#", 180, 0, 181, 70)]
    in_view = {"at": (230, 140), "arrives": 8}
    hidden = {"at": (160, 20), "arrives": 2, "plan": "wait 6 then run to 170,90"}
    for place in (in_view, hidden):
        twins = [
            start(blue((40, 100), FOOT, late(troops, count, **place)), MOB, ground=wall)
            for troops, count in (("horseman", 20), ("spearman", 60))
        ]
        alike = []
        for _ in range(40):
            for each in twins:
                each.advance(1)
            alike.append(twins[0].view("red") == twins[1].view("red"))
        assert all(alike[:7]) and not alike[-1]


def test_a_plan_that_can_no_longer_be_given_is_recorded_as_refused():
    other = group("other", "spearman", 10, (50, 80), arrives=50)
    battle = start(blue((40, 100), FOOT, other, late(plan="send 5 to other")))
    battle.advance(5)
    (order,) = battle.outcome()["orders"]
    assert (order["status"], order["reason"]) == ("refused", "'other' has not come yet")
