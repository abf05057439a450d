"""Builds one battle's ground, objectives and enemy. Nothing here knows of the player's army."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from command.base.compass import Point
from command.base.dice import draw, draws
from command.campaign.scale import lengths
from command.campaign.staging.battle_types import Band, BattleType, Feature, Goal, Place
from command.campaign.staging.enemy import Strength, raise_band
from command.campaign.staging.placing import find_room
from command.general.characters import CHARACTERS
from command.orders.names import find_direction
from command.rules.rules import Rules
from command.scenario.deployment import Field, group_box, post_behind, usual_depth
from command.scenario.setup import GroupSetup, Objective, SideSetup
from command.scenario.veterans import Veterans, usual_kind
from command.terrain.castle import RAMPART_DEPTH, castle_plan
from command.terrain.generate import generate
from command.terrain.ground import Ground, Tile
from command.terrain.needs import Box, Needs

OWN, ENEMY = "farmers", "enemy"  # the sides' names
FULL_SIZE = (512, 384)
_HILL_SLOPE = 0.1  # height for radius
_TENT_GAP, _TENT_SIDE = 10, 2


@dataclass(frozen=True)
class Battlefield:
    kind: BattleType
    seed: int
    ground: Ground
    zone: Box  # where the player may deploy
    enemy: SideSetup
    objectives: tuple[Objective, ...]
    duration: float


def make_battlefield(kind: BattleType, power: Strength, seed: int, rules: Rules) -> Battlefield:
    size = round(FULL_SIZE[0] * lengths(rules)), round(FULL_SIZE[1] * lengths(rules))
    zone = (*point_on(kind.zone[:2], size), *point_on(kind.zone[2:], size))
    objectives = tuple(_objective(goal, size, rules) for goal in kind.objective)
    bands = [_band(band, power, size, seed, rules) for band in kind.band]
    afield = [b for b, band in zip(bands, kind.band, strict=True) if not isinstance(band.at, str)]
    needs = Needs(
        clear=(zone, *(group_box(group, rules) for group in afield)),
        linked=(box_middle(zone), *(g.at for g in afield), *(o.at for o in objectives if o.at)),
    )
    ground = generate(kind.map, *size, seed, needs, rules)
    field = Field(ground, rules)
    for index, band in enumerate(kind.band):
        bands[index] = find_room(field, bands[index], _landmark_box(band.at, size), rules)
        field.place_group(ENEMY, bands[index])
    post = field.free_tile_near(post_behind(bands, rules, (0, 0, size[0] - 1, size[1] - 1)))
    field.place_commander(ENEMY, post)
    for feature in kind.feature:
        ground = _with_feature(ground, feature, field, seed)
    general: Any = "script" if kind.asleep else "ai"
    character = CHARACTERS[draw(seed, "character") % len(CHARACTERS) if power.level > 1 else 0]
    enemy = SideSetup(ENEMY, general, power.level, post, tuple(bands), character)
    duration = round(kind.seconds * lengths(rules))
    return Battlefield(kind, seed, ground, zone, enemy, objectives, duration)


def rules_of(kind: BattleType, rules: Rules) -> Rules:
    """The campaign's rules as they apply in one of its battles."""
    morale = rules.tables["morale"]
    dulled = {key: round(morale[key] * kind.dread) for key in ("death", "routers", "panic")}
    ending = rules.tables["ending"] | {
        "broken_share": rules.campaign.broken_share,
        "pursuit_s": round(rules.campaign.pursuit_s * lengths(rules)),
    }
    return Rules(rules.tables | {"morale": morale | dulled, "ending": ending})


def box_middle(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def _landmark_box(place: Place, size: Point) -> Box | None:
    """The part of the castle that a landmark names."""
    if not isinstance(place, str):
        return None
    plan = castle_plan(*size)
    north, south = plan.west_ramparts
    return {"north rampart": north, "south rampart": south}.get(place, plan.yard)


def point_on(place: Place, size: Point) -> Point:
    if not isinstance(place, str):
        return round(place[0] * (size[0] - 1)), round(place[1] * (size[1] - 1))
    box = _landmark_box(place, size)
    assert box is not None
    return (box[0], box_middle(box)[1]) if place == "gate" else box_middle(box)


def _objective(goal: Goal, size: Point, rules: Rules) -> Objective:
    return Objective(
        side=OWN if goal.side == "own" else ENEMY,
        kind=goal.kind,
        at=None if goal.at is None else point_on(goal.at, size),
        radius=round(goal.radius * size[1]),
        seconds=goal.seconds and round(goal.seconds * lengths(rules)),
        group=goal.group,
        share=goal.share,
    )


def _band(band: Band, power: Strength, size: Point, seed: int, rules: Rules) -> GroupSetup:
    people = raise_band(band, power, seed, rules)
    depth = usual_depth(band.formation, len(people))
    if band.at in ("north rampart", "south rampart") and (walk := _landmark_box(band.at, size)):
        people, depth = people[: RAMPART_DEPTH * (walk[3] - walk[1] + 1)], RAMPART_DEPTH
    at, facing = point_on(band.at, size), find_direction(band.facing)
    group = GroupSetup(band.name, usual_kind(people, rules), len(people), at, facing, depth)
    return replace(group, formation=band.formation, initiative=True, veterans=Veterans.of(people))


def _with_feature(ground: Ground, feature: Feature, field: Field, seed: int) -> Ground:
    tiles, elevation = ground.tiles.copy(), ground.elevation
    x, y = point_on(feature.at, (ground.width, ground.height))
    radius = feature.radius * len(tiles)
    ys, xs = np.ogrid[: ground.height, : ground.width]
    phases = draws(2, seed, feature.kind, x, y) % 628 / 100
    angle = np.arctan2(ys - y, xs - x)
    lobes = 1 + 0.12 * np.sin(2 * angle + phases[0]) + 0.08 * np.sin(5 * angle + phases[1])
    out = np.hypot(xs - x, ys - y) / (radius * lobes)  # 0 at the middle, 1 at the edge
    grassy = np.isin(tiles, (Tile.GRASS, Tile.CROPS))
    if feature.kind == "hill":
        dome = (1 + np.cos(np.pi * np.minimum(out, 1))) / 2
        summit = elevation.mean() + 10 * _HILL_SLOPE * radius
        summit = max(summit, elevation[out < 1].max())
        elevation = (elevation + (summit - elevation) * dome).round().astype(np.int16)
        tiles[(out < 0.6) & np.isin(tiles, (Tile.FOREST, Tile.MUD, Tile.ROCK))] = Tile.GRASS
    elif feature.kind == "wood":
        tiles[(out < 1) & grassy] = Tile.FOREST
    else:
        pitch = (xs % _TENT_GAP < _TENT_SIDE) & (ys % _TENT_GAP < _TENT_SIDE)
        tiles[(out < 1) & grassy] = Tile.GRASS
        tiles[(out > 0.3) & (out < 1) & grassy & pitch & field.free()] = Tile.BUILDING
    return Ground(tiles, elevation)
