import subprocess
import sys
import zlib

import numpy as np
import pytest

from benchmarks.terrain.map_soak import faults, random_needs, reachable
from command.base.errors import InputError
from command.rules.rules import load_rules
from command.terrain.castle import castle_plan
from command.terrain.generate import KINDS, SMALLEST_SIDE, Needs, generate
from command.terrain.ground import Ground, Tile
from command.terrain.making.land import Land
from command.terrain.making.repair import repair
from command.terrain.making.rivers import Watershed
from command.terrain.mapfile import map_text, parse_map
from command.terrain.regions import Regions

SIZES = [(SMALLEST_SIDE, SMALLEST_SIDE), (65, 301), (403, 63), (320, 240)]


def within(grid, box):
    left, top, right, bottom = box
    return grid[top : bottom + 1, left : right + 1]


def joins_west_to_east(mask):
    regions = Regions(np.pad(mask, ((0, 0), (1, 1)), constant_values=True))
    return regions.at(0, 0) == regions.at(mask.shape[1] + 1, 0)


def test_plain_is_flat_empty_grass():
    assert generate(" Plain", 30, 20, 5, Needs(linked=((1, 1),))) == Ground.plain(30, 20)


@pytest.mark.parametrize("kind", KINDS[1:])
def test_the_seed_decides_the_map(kind):
    assert generate(kind, 128, 96, 1) == generate(kind, 128, 96, 1) != generate(kind, 128, 96, -1)


def test_another_process_makes_the_same_maps():
    code = (
        "import zlib; from command.terrain.generate import *;"
        "print([zlib.crc32(generate(kind, 128, 96, 3).tiles) for kind in KINDS])"
    )
    there = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    here = [zlib.crc32(generate(kind, 128, 96, 3).tiles) for kind in KINDS]
    assert there.stdout.strip() == str(here)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS[1:])
def test_needs_are_met_wherever_they_fall(kind, size):
    for seed in range(4):
        needs = random_needs(*size, seed)
        ground = generate(kind, *size, seed, needs)
        assert ground.tiles.shape == ground.elevation.shape == size[::-1]
        assert faults(ground, needs) == []


def test_the_check_finds_a_blocked_box_and_a_way_too_narrow():
    needs = Needs(clear=((8, 0, 11, 1),), linked=((2, 2), (17, 2)))
    ground = Ground.plain(20, 12)
    ground.tiles[:9, 10] = Tile.WATER
    assert len(faults(ground, needs)) == 2
    ground.tiles[8, 10] = Tile.GATE
    assert reachable(ground, (2, 2))[2, 17]


@pytest.mark.parametrize(("barrier", "way"), [(Tile.WATER, Tile.FORD), (Tile.ROCK, Tile.GRASS)])
def test_a_repair_opens_one_small_natural_way(barrier, way):
    land = Land(100, 80, [0], load_rules())
    land.tiles[:, 40:60] = barrier
    needs = Needs(linked=((5, 10), (95, 70)))
    repair(land, needs)
    assert faults(land.finished(), needs) == []
    assert set(land.tiles[:, 40:60].ravel()) == {barrier, way}
    assert (land.tiles == barrier).sum() > 0.75 * 20 * 80


def test_a_house_in_the_way_goes_whole():
    land = Land(60, 60, [0], load_rules())
    land.build((10, 10, 20, 16))
    land.build((30, 10, 39, 19))
    repair(land, Needs(clear=((0, 0, 10, 10), (-9, 70, 5, 80)), linked=((-1, 999),)))
    assert (land.tiles == Tile.BUILDING).sum() == 100


def test_needs_that_are_already_met_change_nothing():
    needs = Needs(clear=((20, 20, 60, 200),), linked=((30, 30), (300, 200)))
    assert generate("forest", 320, 240, 2, needs) == generate("forest", 320, 240, 2)


@pytest.mark.parametrize(
    ("kind", "least"),
    [
        ("fields", {Tile.CROPS: 0.1, Tile.FOREST: 0.04, Tile.ROAD: 0.01}),
        ("forest", {Tile.FOREST: 0.45, Tile.GRASS: 0.25}),
        ("marsh", {Tile.MUD: 0.1, Tile.WATER: 0.05, Tile.FORD: 0.05}),
        ("village", {Tile.BUILDING: 0.008, Tile.ROAD: 0.04}),
    ],
)
def test_each_kind_has_its_character(kind, least):
    for seed in range(3):
        tiles = generate(kind, 320, 240, seed).tiles
        assert all((tiles == tile).mean() > share for tile, share in least.items())


@pytest.mark.parametrize("seed", range(5))
def test_hills_are_high_enough_to_matter_and_gentle_enough_to_climb(seed):
    elevation = generate("hills", 512, 384, seed).elevation
    assert 150 <= np.ptp(elevation) <= 250
    assert np.abs(np.diff(elevation)).max() <= 6


@pytest.mark.parametrize("size", SIZES)
def test_a_river_divides_the_field_but_for_its_crossings(size):
    for seed in range(6):
        ground = generate("river", *size, seed)
        dry = ground.passable() & (ground.tiles != Tile.FORD) & (ground.tiles != Tile.BRIDGE)
        assert not joins_west_to_east(dry)
        assert joins_west_to_east(ground.passable() & (ground.tiles != Tile.BRIDGE))
        assert (ground.tiles == Tile.BRIDGE).any()


@pytest.mark.parametrize("seed", range(5))
def test_mountains_leave_only_narrow_ways(seed):
    ground = generate("pass", 512, 384, seed)
    assert joins_west_to_east(ground.passable())
    assert (ground.tiles == Tile.ROCK).any(axis=1).mean() > 0.8


def shed_of(seed):
    land = Land(512, 384, [seed], load_rules())
    land.heights += land.noise(100)
    shed = Watershed(land)
    shed.springs[:] = shed.hills[:] = 0
    return shed


@pytest.mark.parametrize(("influence", "pull"), [("springs", 1), ("hills", -1), ("rivers", -1)])
def test_influences_steer_a_river(influence, pull):
    def mean_x(seed, strength):
        shed = shed_of(seed)
        felt = getattr(shed, influence)
        felt += np.clip(np.arange(felt.shape[1]) * shed.cell - 206, 0, 100) * strength
        return shed.grow((256, 384), -np.pi / 2, 200, 200)[:, 0].mean()

    assert pull * sum(mean_x(seed, 10) - mean_x(seed, 0) for seed in range(6)) > 6 * 3


@pytest.mark.parametrize("size", [*SIZES, (512, 384)])
def test_a_castle_stands_where_its_plan_says_and_only_its_gate_lets_anyone_in(size):
    plan = castle_plan(*size)
    needs = Needs(clear=(*plan.west_ramparts, plan.yard), linked=((2, 2), plan.centre))
    for seed in range(3):
        ground = generate("castle", *size, seed, needs)
        assert ground == generate("castle", *size, seed)
        assert (ground.tiles == Tile.GATE).sum() == 4
        assert (within(ground.tiles, plan.gate) == Tile.GATE).all()
        assert all((within(ground.tiles, box) == Tile.RAMPART).all() for box in plan.west_ramparts)
        regions = Regions(ground.passable())
        outside = regions.at(plan.gate[0] - 1, plan.gate[1])
        assert outside != regions.at(*plan.centre) == regions.at(*plan.west_ramparts[0][:2])


def test_the_keep_can_be_an_objective():
    left, top, right, bottom = castle_plan(512, 384).keep
    needs = Needs(linked=((5, 5), ((left + right) // 2, (top + bottom) // 2)))
    assert generate("castle", 512, 384, 1, needs) == generate("castle", 512, 384, 1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_generated_map_survives_being_written_as_text(kind):
    ground = generate(kind, 200, 150, 4)
    loaded = parse_map(map_text(ground))
    assert np.array_equal(loaded.passable(), ground.passable())
    grass = ground.tiles == Tile.GRASS
    assert np.abs(loaded.elevation - ground.elevation)[grass].max() <= 10


@pytest.mark.parametrize("end", [0, 1])
@pytest.mark.parametrize("kind", KINDS[1:])
def test_rules_at_their_limits_still_give_a_playable_field(kind, end):
    most = {"share": 1, "chance": 1, "high": 100, "m": 5000, "threshold": 1_000_000}
    overrides = {
        name: {key: end * most[key.split("_")[-1]] for key in load_rules().tables[name]}
        for name in ("mapmaking", "influence")
    }
    needs = random_needs(160, 120, 0)
    assert faults(generate(kind, 160, 120, 0, needs, load_rules(overrides)), needs) == []


@pytest.mark.parametrize(
    ("kind", "width", "message"),
    [
        ("rivr", 99, "'river'"),
        ("castle", 20, "48"),
        ("plain", 0, "small"),
        ("hills", 25_000, "24,000"),
    ],
)
def test_bad_requests_are_refused(kind, width, message):
    with pytest.raises(InputError, match=message):
        generate(kind, width, 100, 0)
