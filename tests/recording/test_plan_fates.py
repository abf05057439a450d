"""What the report says became of each plan."""

from command import Battle
from command.recording.analysis.plan_fates import plan_fates
from command.recording.analysis.timeline import Chronicle
from command.recording.recorder import Recorder, recorder_of
from tests.small import NO_GALLOPERS, NO_RELAY, blue, group, start

MARCH = "advance east 10 then wait for horn 2 then advance east 10"


def drill(*plan, far=()):
    near = group("near", "spearman", 12, (30, 20), plan=plan)
    army = blue((20, 20), near, group("far", "spearman", 12, (280, 20), plan=far))
    battle = start(army, size=(300, 40), rules=NO_RELAY | NO_GALLOPERS)
    Recorder(battle)
    battle.advance(20)
    return battle


def fates(battle):
    battle.advance(30)
    return plan_fates(Chronicle(recorder_of(battle).recording()), 0)


def test_a_plan_from_the_council_that_is_carried_out():
    battle = drill(MARCH)
    battle.order("blue", "me: sound horn 2")
    ((who, plan, verdict, story),) = fates(battle)
    assert (who, plan, verdict) == ("Near", MARCH, "carried out")
    assert story == 'The last step, "advance east 10", began at 00:20.'


def test_one_that_is_left_waiting():
    (fate,) = fates(drill(MARCH))
    assert fate.verdict == "dropped" and 'step 2 of 3, "wait for horn 2"' in fate.story


def test_one_that_gives_way_names_what_took_its_place():
    battle = drill(MARCH)
    battle.order("blue", "near: withdraw")
    assert fates(battle)[0].story.endswith('for the order "near: withdraw".')
    battle = drill(MARCH, "on horn 3 withdraw")
    battle.order("blue", "me: sound horn 3")
    plan, reaction = fates(battle)
    assert plan.story.endswith('for "on horn 3 withdraw".')
    assert reaction.story == "Set off at 00:20."


def test_one_that_was_shouted_from_too_far_off():
    battle = drill()
    battle.order("blue", f"far: {MARCH}")
    (fate,) = fates(battle)
    assert fate.verdict == "failed" and fate.story.startswith("It never reached them")


def test_like_reactions_that_were_never_used_are_told_once_and_last():
    *used, unused = fates(drill("on horn 2 charge", "face north", far=["on horn 2 charge"]))
    assert [fate.verdict for fate in used] == ["carried out"]
    assert (unused.who, unused.story) == ("Near and far", "Horn 2 was never sounded.")


def test_a_resumed_battle_tells_of_those_still_in_hand(tmp_path):
    drill(MARCH, far=["face north"]).save(tmp_path / "midway.save")
    Recorder(battle := Battle.load(tmp_path / "midway.save"))
    assert [fate.who for fate in fates(battle)] == ["Near"]
