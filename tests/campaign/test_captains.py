"""The enemy's captains, and what the player is told before a battle."""

import re
from dataclasses import replace

import pytest

from command.campaign.campaign import Campaign
from command.campaign.captains import new_captain, next_captain
from command.campaign.single import single_battle
from command.campaign.staging.battle_types import battle_types
from command.campaign.storage import saves
from tests.campaign.marches import at, fight, small


def march(*fates):
    met, rules = [], small().rules
    for fate in (*fates, None):
        met.append(replace(next_captain(7, met, rules), fate=fate, met_at="Thorpe"))
    return [captain.name for captain in met]


def test_one_who_escapes_comes_back_and_one_who_does_not_never_does():
    names = march(
        "escaped", "dead", "victorious", "taken", "dead", "dead", "dead", "escaped", "dead"
    )
    assert (names[3], names[5]) == (names[0], names[2])
    assert names[9] == names[7]  # he holds the castle, with no time to rest
    assert len(set(names)) == 7


def test_a_captain_keeps_his_character_is_known_again_and_has_learned(tmp_path):
    campaign = at("opening", small(enemy={"captains_rest": 0, "level_by_stage": [2]}))
    first, battle = campaign.captain, fight(campaign, 1)
    assert first.title in battle.setup.description and battle.setup.sides[1].level == 2
    battle.concede("farmers")
    assert f"{first.title} has the field." in campaign.conclude(battle).sections()[0][1]
    saves.save(campaign, tmp_path / "a.campaign")
    campaign, _ = saves.load(tmp_path / "a.campaign")
    campaign.choose(campaign.choices()[0])
    enemy = campaign.setup().sides[1]
    assert (enemy.character, enemy.level) == (first.character, 3)
    assert f"at {campaign.summaries[0].place}" in campaign.deployment.briefing()


def test_every_character_is_met_in_a_campaign():
    assert len({new_captain(3, stage).character for stage in range(1, 9)}) == 4


@pytest.mark.parametrize("name", battle_types())
def test_a_briefing_gives_the_true_numbers_and_the_prose_claims_none(name):
    setup = single_battle(name, 4, 2, {"campaign": {"scale_share": 0.1}})
    own, enemy = (sum(group.count for group in side.groups) for side in setup.sides)
    told = re.search(r"make them ([\d,]+), to your ([\d,]+)", setup.description)
    assert not re.search(r"\b(more|fewer) (than|are)\b", battle_types()[name].introduction, re.I)
    assert battle_types()[name].question in setup.description
    if battle_types()[name].ambushed:
        assert told is None
    else:
        said, yours = (int(figure.replace(",", "")) for figure in told.groups())
        assert (said, yours) == (pytest.approx(enemy, rel=0.05), own)


def test_the_map_does_not_announce_an_ambush_though_scouts_may_hint_at_one():
    campaign, warned = Campaign.begin(1, 3, {"campaign": {"scale_share": 0.05}}), {}
    for kind in ("ambushed", "lay-an-ambush", "open-field"):
        hints = [campaign.hint(replace(site, type=kind)) for site in campaign.world.sites]
        warned[kind] = sum("scouts" in hint.ground for hint in hints) / len(hints)
        if kind == "ambushed":
            trap = battle_types()["lay-an-ambush"]
            assert {(hint.title, hint.task) for hint in hints} == {(trap.title, trap.task)}
    assert 1 > warned["ambushed"] > warned["lay-an-ambush"] > warned["open-field"] == 0
