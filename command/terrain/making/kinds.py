"""The recipe for each kind of battlefield. Obstacles gather in the middle, between the armies."""

from collections.abc import Callable

import numpy as np

from command.terrain.castle import castle_plan
from command.terrain.exact import precisely
from command.terrain.grids import Field, softened
from command.terrain.making import nature, rivers, roads, settlements, stronghold
from command.terrain.making.farmland import lay_fields
from command.terrain.making.land import Land
from command.terrain.making.shapes import Curve, rounded, spaced


def fields(land: Land) -> None:
    nature.raise_hills(land, 0.3, 190)
    road = roads.highway(land)
    lanes = [roads.side_lane(land, road, side) for side in ("north", "south") if land.chance(0.75)]
    nature.plant_woods(land, 0.06, 90, _flanks(land))
    lay_fields(land, land.noise(150, 1) + 1.3)
    roads.lay_road(land, road)
    settlements.farmstead(land, road, 0.35, 0.65)
    for lane in lanes:
        roads.lay_track(land, lane)
        settlements.farmstead(land, lane, 0.4, 0.9)


def hills(land: Land) -> None:
    nature.raise_hills(land, 1, 100)
    slopes, high = nature.steepness(land), nature.relative_height(land)
    nature.soak_hollows(land, 0.025)
    nature.plant_woods(land, 0.15, 55, 0.6 * slopes - 1.5 * high + _flanks(land))
    nature.bare_rocks(land, 0.008, 3.5 * high + 0.5 * slopes)
    nature.scatter_trees(land, 5)
    roads.lay_road(land, roads.highway(land))


def forest(land: Land) -> None:
    nature.raise_hills(land, 0.45, 150)
    brook = rivers.course_across(rivers.Watershed(land), land.between(0.38, 0.62))
    rivers.dig_brook(land, brook)
    road = roads.highway(land)
    # The road runs through a string of glades, with woods close on either hand.
    glades = land.nearness(road[::2], 45 * land.scale) * (1.3 + land.noise(60, 1))
    liking = 1.3 * land.middle(0.22) + _flanks(land) - glades
    nature.plant_woods(land, land.plan.forest_share, 42, liking)
    nature.scatter_trees(land, 18)
    for side in ("north", "south"):
        roads.lay_track(land, roads.side_lane(land, road, side))
    roads.lay_road(land, road)


def river(land: Land) -> None:
    nature.raise_hills(land, 0.55, 140)
    land.heights *= 1 - 0.5 * land.middle(0.15)
    shed = rivers.Watershed(land)
    course = rivers.course_across(shed, land.between(0.46, 0.54))
    span = rivers.dig_river(land, course)
    first_side = 1 if land.chance(0.5) else -1
    for count in range(round(land.between(0.6, 2) * max(1, land.height / 500))):
        rivers.dig_brook(land, rivers.tributary(shed, course, first_side * (-1) ** count))
    valley = land.nearness(course[::2], span + 55 * land.scale)
    nature.plant_woods(land, 0.12, 55, 1.2 * valley + _flanks(land))
    road = _cross_river(land, course, span)
    lay_fields(land, land.noise(130, 1) - 0.3 - 9 * valley, 0.8)
    nature.scatter_trees(land, 4)
    settlements.farmstead(land, road, *((0.36, 0.43) if land.chance(0.5) else (0.57, 0.64)))


def _cross_river(land: Land, course: Curve, span: float) -> Curve:
    """A bridge near the middle and fords elsewhere. Returns the road over the bridge."""
    gap = max(30, land.plan.crossing_gap_m * land.scale)
    count = max(2, round(land.height / gap + land.between(-0.3, 0.9)))
    shares = [(index + land.between(0.3, 0.7)) / count for index in range(count)]
    shares.sort(key=lambda share: abs(share - 0.5))
    bridge = rivers.crossing(land, course, shares[0], span + 8)
    road = roads.route_over(land, roads.edge(land, "west"), bridge, roads.edge(land, "east"))
    for share in shares[1:]:
        ends = rivers.crossing(land, course, share, span)
        rivers.make_ford(land, ends)
        if abs(ends[0, 1] - bridge[0, 1]) < 1.5 * gap:
            roads.lay_track(land, _track_over_ford(land, road, ends))
    roads.lay_road(land, road)
    return road


def _track_over_ford(land: Land, road: Curve, ford: Curve) -> Curve:
    """A track that leaves the road on one bank, takes a ford and goes off the map."""
    share = ford[0, 1] / land.height
    if land.chance(0.5):
        away = roads.edge(land, "east", share - 0.1, share + 0.1)
        return roads.route_over(land, road[len(road) // 5], ford, away)
    away = roads.edge(land, "west", share - 0.1, share + 0.1)
    return roads.route_over(land, away, ford, road[len(road) * 4 // 5])


def marsh(land: Land) -> None:
    nature.raise_hills(land, 0.3, 140)
    wet = nature.flood(land)
    nature.plant_woods(land, 0.13, 35, -0.7 * np.abs(wet + 0.3) + _flanks(land))
    nature.scatter_trees(land, 8)
    roads.lay_road(land, roads.highway(land))


def mountain_pass(land: Land) -> None:
    nature.raise_hills(land, 0.35, 110)
    depth = nature.raise_mountains(land)
    share = land.between(0.42, 0.58)
    main = nature.cut_defile(land, land.height * share, land.plan.pass_width_m * land.scale)
    # A goat track lets a few men turn the flank of those who hold the pass.
    track = share + land.between(0.26, 0.34) * (1 if land.chance(0.5) else -1)
    nature.bare_rocks(land, 0.02, -4 * np.abs(depth + 0.1) - 9 * land.nearness(main[::3], 30))
    nature.cut_defile(land, land.height * track, 6)
    floor = land.nearness(main[::2], 90 * land.scale)
    land.heights *= 1 - 0.45 * softened(floor, 4)
    nature.plant_woods(land, 0.2, 45, -1.3 * np.minimum(np.abs(depth + 0.35), 2) - 1.2 * floor)
    nature.scatter_trees(land, 5)
    roads.lay_road(land, rounded(main, 12))


def village(land: Land) -> None:
    nature.raise_hills(land, 0.3, 190)
    centre = np.array([land.width, land.height]) * land.random.uniform(0.46, 0.54, 2)
    reach = min(0.22 * land.width, 0.4 * land.height, 220)
    streets = [
        roads.find_route(land, roads.edge(land, start), centre, roads.edge(land, end))
        for start, end in (("west", "east"), ("north", "south"))
    ]
    remote = precisely(np.hypot, land.xs - centre[0], land.ys - centre[1]) / reach
    nature.plant_woods(land, 0.07, 80, np.minimum(remote, 2) + _flanks(land))
    lay_fields(land, np.minimum(remote - 0.85, land.noise(150, 1) + 2.6 - remote), 0.75)
    for street in streets:
        roads.lay_road(land, street, 6)
    lanes = _back_lanes(land, streets, centre, reach * 0.62) if reach > 45 else []
    for lane in lanes:
        roads.lay_road(land, lane, 4)
    settlements.market_place(land, centre)
    settlements.pond(land, centre, reach * 0.7)
    for street in streets + lanes:
        settlements.line_street(land, street, centre, max(reach, 30))
    nature.scatter_trees(land, 8)


def _back_lanes(land: Land, streets: list[Curve], centre: Curve, reach: float) -> list[Curve]:
    """Lanes that join each arm of a crossroads to the next, about `reach` metres out."""
    arms = []
    for half in (0, 1):
        for street in streets:
            away = np.hypot(*(street - centre).T)
            arms.append(np.split(street, [max(1, int(away.argmin()))])[half])
    lanes = []
    for index in land.random.permutation(4)[:3]:
        start, end = (
            arm[np.abs(np.hypot(*(arm - centre).T) - reach * land.between(0.7, 1.2)).argmin()]
            for arm in (arms[index], arms[index - 1])
        )
        bend = centre + (start + end - 2 * centre) * land.between(0.75, 1)
        lanes.append(rounded(spaced(np.array([start, bend, end]), 5), 8))
    return lanes


def castle(land: Land) -> None:
    plan = castle_plan(land.width, land.height)
    nature.raise_hills(land, 0.25, 170)
    stronghold.raise_mound(land, plan)
    # The ground within bowshot of the walls is kept bare.
    beyond = stronghold.beyond_walls(land, plan) / (60 * land.scale)
    nature.plant_woods(land, 0.1, 70, 4 * np.minimum(beyond, 1) + _flanks(land))
    lay_fields(land, np.minimum(beyond - 1, land.noise(130, 1) + _flanks(land) - 0.3), 0.8)
    nature.scatter_trees(land, 3)
    gate = np.array([plan.gate[0] - 12 * land.scale - 4, plan.centre[1] - 0.5])
    outwork = gate - (20 * land.scale, 0)
    road = roads.find_route(land, roads.edge(land, "west", 0.4, 0.6), outwork)
    road = rounded(spaced(np.vstack([road, gate]), 5), 3)
    roads.lay_road(land, road, 4)
    stronghold.build_castle(land, plan)
    if land.scale > 0.5:
        settlements.farmstead(land, road, 0.1, 0.3)


def _flanks(land: Land) -> Field:
    """A liking for the north and south edges, where woods hide an ambush and hinder no army."""
    return 5 * (land.ys / land.height - 0.5) ** 2


RECIPES: dict[str, Callable[[Land], None]] = {
    "fields": fields,
    "hills": hills,
    "forest": forest,
    "river": river,
    "marsh": marsh,
    "pass": mountain_pass,
    "village": village,
    "castle": castle,
}
