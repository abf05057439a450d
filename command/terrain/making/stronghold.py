"""Builds the castle of a CastlePlan: mound, ditch, walls, towers, gate, keep and outbuildings."""

import numpy as np

from command.terrain.castle import RAMPART_DEPTH, CastlePlan
from command.terrain.exact import precisely
from command.terrain.grids import Field, grown
from command.terrain.ground import Tile
from command.terrain.making.land import Land, eased
from command.terrain.making.shapes import Curve, Patch, block, disc, stroke

_TOWER_GAP = 55  # metres of wall for each tower, at most


def beyond_walls(land: Land, plan: CastlePlan) -> Field:
    """How far each cell lies outside the curtain wall."""
    dx = np.maximum(np.abs(land.xs - plan.centre[0]) - plan.half, 0)
    dy = np.maximum(np.abs(land.ys - plan.centre[1]) - plan.half, 0)
    return precisely(np.hypot, dx, dy)


def raise_mound(land: Land, plan: CastlePlan) -> None:
    mound = eased(1 - (beyond_walls(land, plan) - 10) / (70 * land.scale))
    level = float(land.heights.max()) + land.plan.hill_high * land.scale * 0.1
    land.heights += (level - land.heights) * mound


def build_castle(land: Land, plan: CastlePlan) -> None:
    radius = min(7, max(2, plan.half // 9))
    left, top, right, bottom = plan.walls
    land.paint(block(plan.walls, radius + 4), Tile.GRASS, (Tile.CROPS, Tile.FOREST, Tile.MUD))
    out = radius + 5
    land.paint(stroke(_closed_ring(plan, out), 2 + 2 * land.scale), Tile.DITCH)
    _raise_walls(land, plan, radius)
    _, gate_top, _, gate_bottom = plan.gate
    land.paint(block((left - out - 4, gate_top, plan.yard[2], gate_bottom)), Tile.ROAD)
    land.paint(block(plan.gate), Tile.GATE)
    _build_keep(land, plan)
    _build_sheds(land, plan)
    land.stronghold = (left - radius, top - radius, right + radius, bottom + radius)


def _closed_ring(plan: CastlePlan, out: int) -> Curve:
    """A line `out` metres outside the wall, round at the corners."""
    points = []
    for quarter, corner in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        angles = (quarter + np.linspace(0, 1, 6)) * np.pi / 2
        arc = np.column_stack([np.cos(angles), np.sin(angles)]) * out
        points.append(arc + plan.centre + np.array(corner) * plan.half)
    return np.concatenate([*points, points[0][:1]])


def _raise_walls(land: Land, plan: CastlePlan, radius: int) -> None:
    margin = radius + 1
    middle = plan.half + margin
    inside = np.zeros((2 * middle + 1,) * 2, bool)
    inside[margin:-margin, margin:-margin] = True
    courtyard = ~grown(~inside, 1 + RAMPART_DEPTH)
    tower = disc(0, 0, radius + 0.5).mask | land.chance(0.4)  # round, or else square
    for dx, dy in _tower_places(plan, radius):
        x, y = middle + dx, middle + dy
        inside[y - radius : y + radius + 1, x - radius : x + radius + 1] |= tower
    corner = plan.centre[0] - middle, plan.centre[1] - middle
    # The wall is every tile that touches the outside, so that nobody slips through on a diagonal.
    land.paint(Patch(*corner, inside), Tile.WALL)
    land.paint(Patch(*corner, ~grown(~inside)), Tile.RAMPART)
    land.paint(Patch(*corner, courtyard), Tile.GRASS)


def _tower_places(plan: CastlePlan, radius: int) -> list[tuple[int, int]]:
    """Offsets from the centre: the corners, along each wall, and a pair that flank the gate."""
    half = plan.half
    marks = np.linspace(-half, half, 2 + 2 * half // _TOWER_GAP).round().astype(int).tolist()
    places = [place for at in marks for place in ((at, -half), (at, half), (half, at))]
    places += [(-half, at) for at in marks if abs(at) > 4 * radius + 6]
    return [*places, (-half, -radius - 4), (-half, radius + 3)]


def _build_keep(land: Land, plan: CastlePlan) -> None:
    left, top, right, bottom = plan.keep
    land.build(plan.keep)
    if right - left < 12:
        return
    turret = (right - left) // 12
    for x in (left, right):
        for y in (top, bottom):
            land.build((x - turret, y - turret, x + turret, y + turret))
    land.paint(block(plan.keep, -3), Tile.ROAD)
    land.paint(block((plan.yard[2], plan.gate[1], left + 3, plan.gate[3])), Tile.ROAD)


def _build_sheds(land: Land, plan: CastlePlan) -> None:
    """Stables and stores along the north and south walls."""
    (x, y), half = plan.centre, plan.half
    inner = half - RAMPART_DEPTH - 5  # a lane stays open behind the ramparts
    depth = min(inner - (plan.yard[3] - y) - 1, 9)
    for side in (-1, 1) if depth >= 3 else ():
        start = x - inner + int(land.between(0, half / 2))
        while (end := start + int(land.between(9, 22))) <= x + inner:
            rows = y + side * inner, y + side * (inner - int(land.between(0.6, 1) * depth))
            if land.chance(0.8):
                land.build((start, min(rows), end, max(rows)))
            start = end + int(land.between(6, 12))
