"""Builds one battle's ground, objectives and enemy. Nothing here knows of the player's army."""

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from command.base.compass import Point
from command.campaign.captains import Captain
from command.campaign.scale import lengths
from command.campaign.staging.battle_types import Band, BattleType, Goal, Place
from command.campaign.staging.enemy import Strength, raise_band
from command.campaign.staging.features import with_feature
from command.orders.names import find_direction
from command.rules.rules import Rules
from command.rules.units import unit_of
from command.scenario.deployment import Field, group_box, post_behind, usual_depth
from command.scenario.placing import find_room
from command.scenario.setup import LEVELS, GroupSetup, Objective, PlaceSetup, SideSetup
from command.scenario.veterans import Veterans, usual_kind
from command.terrain.castle import RAMPART_DEPTH, castle_plan
from command.terrain.generate import generate
from command.terrain.ground import Ground
from command.terrain.needs import Box, Needs

OWN, ENEMY = "farmers", "enemy"  # the sides' names
FULL_SIZE = (512, 384)
_SHARES = re.compile(r"@([\d.]+),([\d.]+)")


@dataclass(frozen=True)
class Battlefield:
    kind: BattleType
    seed: int
    ground: Ground
    zone: Box  # where the player may deploy
    enemy: SideSetup
    objectives: tuple[Objective, ...]
    duration: float
    captain: Captain
    places: tuple[PlaceSetup, ...] = ()  # that raiders come for


def make_battlefield(
    kind: BattleType, power: Strength, captain: Captain, seed: int, rules: Rules
) -> Battlefield:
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
        ground = with_feature(ground, feature, point_on(feature.at, size), field.free(), seed)
    general: Any = "script" if kind.asleep else "ai"
    level = min(LEVELS[-1], power.level + rules.enemy.returning_levels * bool(captain.fate))
    enemy = SideSetup(ENEMY, general, level, post, tuple(bands), captain.character)
    duration = round(kind.seconds * lengths(rules))
    return Battlefield(kind, seed, ground, zone, enemy, objectives, duration, captain)


def rules_of(kind: BattleType, rules: Rules) -> Rules:
    """The campaign's rules as they apply in one of its battles."""
    morale = rules.tables["morale"]
    dulled = {key: _scaled(key, morale[key], times) for key, times in kind.morale.items()}
    ending = rules.tables["ending"] | {
        "broken_share": rules.campaign.broken_share,
        "pursuit_s": round(rules.campaign.pursuit_s * lengths(rules)),
    }
    return Rules(rules.tables | {"morale": morale | dulled, "ending": ending})


def _scaled(key: str, value: float, times: float) -> float:
    scaled = min(value * times, unit_of(key).most)
    return round(scaled) if isinstance(value, int) else round(scaled, 3)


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
    x, y = box_middle(box)
    return {"gate": (box[0], y), "north yard": (x, box[1]), "south yard": (box[2], box[3])}.get(
        place, (x, y)
    )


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


def _in_metres(size: Point, shares: re.Match[str]) -> str:
    return "{},{}".format(*point_on((float(shares[1]), float(shares[2])), size))


def _band(band: Band, power: Strength, size: Point, seed: int, rules: Rules) -> GroupSetup:
    people = raise_band(band, power, seed, rules)
    depth = usual_depth(band.formation, len(people))
    if band.at in ("north rampart", "south rampart") and (walk := _landmark_box(band.at, size)):
        people, depth = people[: RAMPART_DEPTH * (walk[3] - walk[1] + 1)], RAMPART_DEPTH
    at, facing = point_on(band.at, size), find_direction(band.facing)
    group = GroupSetup(band.name, usual_kind(people, rules), len(people), at, facing, depth)
    plan = tuple(_SHARES.sub(partial(_in_metres, size), words) for words in band.plan)
    if band.waits == "attacked":
        plan += ("hold then wait until attacked",)
    elif band.waits:
        plan += (f"hold then wait {round(band.waits * lengths(rules))}",)
    group = replace(group, formation=band.formation, initiative=True, plan=plan)
    return replace(group, veterans=Veterans.of(people))
