"""Swapping groups, remembering how they stood, and what is built on a battle's ground."""

from dataclasses import replace

import numpy as np
import pytest

from command import Battle, InputError
from command.battle.movement.gates import owned_gates
from command.campaign.single import single_battle, single_deployment
from command.campaign.storage import saves
from command.scenario.council import Decisions
from command.terrain.ground import Tile
from tests.campaign.marches import at, small


def north_to_south(deployment):
    line = (group for group in deployment.groups if group.name != "reserve")
    return [group.name for group in sorted(line, key=lambda group: group.at[1])]


def next_battle(campaign, kind="open-field"):
    campaign.conclude(Battle(campaign.setup()))
    site = campaign.choices()[0]
    sites = tuple(replace(s, type=kind) if s is site else s for s in campaign.world.sites)
    campaign.world = replace(campaign.world, sites=sites)
    campaign.choose(site.id)
    return campaign.deployment


@pytest.mark.parametrize(
    "pair", [("left", "centre"), ("left", "reserve"), ("riders", "right"), ("bows", "centre")]
)
def test_two_groups_change_places_and_nobody_else_moves(pair):
    deployment, _ = single_deployment("open-field", 2, 3)
    deployment.brief(f"{pair[0]}: on horn charge")
    before = deployment.decisions.postings
    deployment.swap(*pair)
    after = deployment.decisions.postings
    for name, other in (pair, pair[::-1]):
        assert abs(after[name].at[1] - before[other].at[1]) < 15
        assert after[name].plan == before[name].plan
    assert all(after[name] == before[name] for name in before.keys() - set(pair))
    Battle(deployment.setup("It stands", ""))


def test_a_swap_that_makes_no_sense_changes_nothing():
    deployment = at("open-field").deployment
    before = deployment.decisions
    for pair in (("left", "Left"), ("left", "nobody")):
        with pytest.raises(InputError):
            deployment.swap(*pair)
    assert deployment.decisions == before


def test_the_last_order_of_battle_is_taken_up_again_through_a_save_but_not_its_plans(tmp_path):
    campaign = at("open-field")
    campaign.deployment.swap("left", "right")
    campaign.deployment.brief("left: advance east 20")
    assert north_to_south(campaign.deployment) == ["right", "centre", "left"]
    next_battle(campaign, "ambushed")
    saves.save(campaign, tmp_path / "a.campaign")
    deployment = next_battle(saves.load(tmp_path / "a.campaign")[0], "hold-the-hill")
    assert north_to_south(deployment) == ["right", "centre", "left"]
    assert not any(group.plan for group in deployment.groups)
    deployment.reset()
    assert north_to_south(deployment) == ["left", "centre", "right"]


def test_a_saved_deployment_that_no_longer_fits_the_ground_keeps_its_plans():
    campaign = at("open-field")
    campaign.deployment.brief("left: on horn charge")
    postings = campaign.deployment.decisions.postings
    clash = replace(postings["left"], at=postings["centre"].at)
    campaign.choose(0, Decisions(postings | {"left": clash}))
    assert campaign.deployment.decisions.postings["left"].plan == clash.plan
    Battle(campaign.setup())


@pytest.mark.parametrize("seed", range(3))
def test_raiders_hamlets_and_baggage_stand_on_the_ground(seed):
    campaign = at("opening", small(seed, campaign={"scale_share": 0.3}))
    next_battle(campaign)
    setup = campaign.setup()
    for place in setup.raiders.places:
        (x, y), r = place.at, place.radius + 6
        near = setup.ground.tiles[max(0, y - r) : y + r, max(0, x - r) : x + r]
        assert {"baggage": Tile.CART, "hamlet": Tile.BUILDING}.get(place.kind, near[0, 0]) in near


@pytest.mark.parametrize("seed", range(3))
def test_the_castle_has_two_gates_that_are_the_garrisons_and_a_breach(seed):
    setup = single_battle("castle", seed, 3, {"campaign": {"scale_share": (1, 0.4, 0.1)[seed]}})
    assert [gate.owner for gate in owned_gates(Battle(setup)._state)] == [1, 1]
    assert np.count_nonzero(setup.ground.tiles == Tile.RUBBLE) > 8
