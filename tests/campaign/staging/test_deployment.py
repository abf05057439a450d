import copy

import pytest

from command.base.errors import InputError
from command.battle.battle import Battle
from tests.campaign.marches import at


def centre(battle, group):
    return battle.outcome()["sides"]["farmers"]["groups"][group]["centre"]


def test_a_group_starts_where_it_was_placed():
    campaign = at("opening")
    campaign.deployment.place("Reserve", (30, 25), facing=4, formation="wedge")
    campaign.deployment.place_commander((20, 100))
    battle = Battle(campaign.setup())
    group = battle.outcome()["sides"]["farmers"]["groups"]["reserve"]
    assert (group["facing"], group["formation"]) == ("south", "wedge")
    assert (round(group["centre"]["x"]), round(group["centre"]["y"])) == (30, 25)
    assert battle.view("farmers", picture=False).at == (20, 100)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda d: d.place("left", (150, 70)), "outside your ground"),
        (lambda d: d.place("left", d.decisions.postings["centre"].at), "'left' overlaps"),
        (lambda d: d.place("lift", (30, 30)), "Did you mean 'left'"),
        (lambda d: d.place_commander((150, 70)), "outside your ground"),
        (lambda d: d.brief("left, lift: hold"), "no group called"),
        (lambda d: d.brief("left: act as hero"), "no behaviour"),
        (lambda d: d.brief("left: advance to 900,900"), "off the map"),
        (lambda d: d.brief("left: split half as guard"), "must wait"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(change, why):
    deployment = at("opening").deployment
    before = copy.deepcopy(deployment.decisions)
    with pytest.raises(InputError, match=why):
        change(deployment)
    assert deployment.decisions == before


def test_there_is_no_deployment_in_an_ambush():
    deployment = at("ambushed").deployment
    with pytest.raises(InputError, match="ambushed"):
        deployment.brief("all: form box")
    assert {group.formation for group in deployment.groups} == {"column"}


def test_briefings_are_carried_out():
    campaign = at("night-raid")
    for say in ("centre: advance east 15", "left: on horn advance east 15", "right: act as guard"):
        campaign.deployment.brief(say)
    battle = Battle(campaign.setup())
    start = {name: centre(battle, name)["x"] for name in ("centre", "left")}
    assert battle.setup.sides[0].groups[2].behaviour == "guard"
    battle.advance(15)
    assert centre(battle, "centre")["x"] > start["centre"] + 8
    assert centre(battle, "left")["x"] < start["left"] + 2
    battle.order("farmers", "me: sound horn")
    battle.advance(15)
    assert centre(battle, "left")["x"] > start["left"] + 8


def test_ladders_and_rams_are_made_for_the_castle_only():
    campaign = at("castle")
    troops = {group.name: group.troops for group in campaign.deployment.groups}
    assert (troops["rams"], troops["left ladders"]) == ("sapper", "ladderman")
    campaign.conclude(Battle(campaign.setup()))
    assert campaign.roster.groups == ("left", "centre", "right", "reserve")
