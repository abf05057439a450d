import math
import random
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from pydantic import TypeAdapter

from command.base.errors import InputError
from command.campaign.worldmap import World, choices, hint, make_world, march, way_to
from command.campaign.worldmap.borders import flow, grid_of, owners
from command.campaign.worldmap.world import ENEMY, NOBODY, OWN
from command.rules.rules import load_rules

RULES = load_rules()
TYPES = {f"type-{n}": ("river", "hills", "fields", "forest", "village")[n % 5] for n in range(15)}


@cache
def fresh(seed):
    return make_world(seed, TYPES, RULES)


def journey(seed, won=True, rules=RULES):
    worlds, pick = [fresh(seed)], random.Random(seed).choice
    while offered := choices(worlds[-1]):
        worlds.append(march(worlds[-1], pick(offered), won, rules))
    return worlds


def held(world, side):
    return world.borders.owner.count(side)


@pytest.mark.parametrize("seed", range(6))
def test_every_site_leads_on_by_road_to_two_or_three_of_the_next_stage(seed):
    world = fresh(seed)
    for site in world.sites:
        if site.stage is not None:
            assert len(site.ways) in {8: (1,), 9: (0,)}.get(site.stage, (2, 3))
        for way in site.ways:
            assert world.sites[way[-1]].stage == site.stage + 1
            assert all(tuple(sorted(road)) in world.roads for road in pairwise((site.id, *way)))
    assert len({site.name for site in world.sites}) == len(world.sites)


@pytest.mark.parametrize("seed", range(3))
def test_the_roads_are_the_gabriel_graph(seed):
    world = fresh(seed)
    for a, b in combinations(world.sites, 2):
        middle, radius = np.add(a.at, b.at) / 2, math.dist(a.at, b.at) / 2
        empty = all(math.dist(c.at, middle) > radius - 1e-9 for c in world.sites)
        assert ((a.id, b.id) in world.roads) == empty


@pytest.mark.parametrize("seed", range(6))
def test_a_route_is_the_opening_eight_different_battles_and_the_castle(seed):
    worlds = journey(seed, won=seed % 2 == 0)
    types = [worlds[-1].sites[index].type for index in worlds[-1].route]
    assert (types[0], types[-1], len(types)) == ("opening", "castle", 10)
    assert len(set(types[1:-1]) & set(TYPES)) == 8
    for world in worlds[1:-1]:
        assert len({site.type for site in choices(world)}) == len(choices(world))
        assert all(way_to(world, site)[-1] == site for site in choices(world))


def test_a_stored_world_goes_on_as_it_would_have():
    world, adapter = journey(1)[4], TypeAdapter(World)
    loaded = adapter.validate_json(adapter.dump_json(world))
    site = choices(world)[0]
    assert march(loaded, site.id, True, RULES) == march(world, site, True, RULES)
    assert make_world(1, TYPES, RULES) == fresh(1) != fresh(2)


def test_a_march_needs_a_road():
    with pytest.raises(InputError, match="no road leads there"):
        march(journey(0)[2], 20, True, RULES)


def test_victories_push_the_border_and_make_later_battles_shallower():
    winning, losing = journey(3), journey(3, won=False)
    assert held(winning[0], OWN) < held(winning[2], OWN) < held(winning[8], OWN)
    assert held(losing[8], OWN) < held(winning[8], OWN) * 0.6
    depths = [sum(s.depth for world in run for s in choices(world)) for run in (winning, losing)]
    assert depths[0] < depths[1] - 3


def test_a_tie_keeps_the_owner():
    own, enemy = np.array([5, 5, 0, 6, 4]), np.array([5, 5, 0, 5, 5])
    before = np.array([OWN, ENEMY, NOBODY, ENEMY, OWN])
    assert owners(own, enemy, before).tolist() == [OWN, ENEMY, NOBODY, OWN, ENEMY]


def test_an_army_adds_to_its_own_border_and_wears_down_the_other():
    world = replace(journey(2)[3], hosts=())
    site = choices(world)[0]
    row, column = site.cell
    calm, pressed = (flow(replace(world, hosts=h), 2, RULES).borders for h in ((), (site.id,)))
    assert grid_of(pressed.enemy)[row, column - 1] > grid_of(calm.enemy)[row, column - 1]
    assert grid_of(pressed.own)[row, column - 1] < grid_of(calm.own)[row, column - 1]


def test_a_place_just_taken_gets_passes_at_once():
    slow = load_rules({"borders": {"taken_passes": 0}})
    assert held(journey(0, rules=slow)[1], OWN) < held(journey(0)[1], OWN)


def test_an_outpost_gives_up_after_two_marches_enveloped():
    steps = [step for seed in range(6) for step in pairwise(journey(seed))]
    fallen = [(old.sites[i], new.sites[i]) for old, new in steps for i in new.gave_up]
    assert fallen
    assert all(old.role == "outpost" and old.enveloped >= 1 and new.taken for old, new in fallen)


def test_more_is_known_inside_the_border():
    world = journey(0)[1]
    site = next(site for site in world.sites if site.spoils.kind == "cache")
    near, far = (
        hint(world, replace(site, inside=inside), {"archers": 420, "spearmen": 1810})
        for inside in (True, False)
    )
    assert near.enemy == "About 2,200: spearmen, archers"
    assert str(max(site.spoils.gear.values())) in near.spoils
    assert not any(char.isdigit() for char in far.enemy + far.spoils)


def test_a_cache_of_unknown_gear_is_refused_at_the_start():
    with pytest.raises(InputError, match="finds.late_cache: .* Did you mean 'sword'"):
        make_world(0, TYPES, load_rules({"finds": {"late_cache": ["swrod"]}}))
