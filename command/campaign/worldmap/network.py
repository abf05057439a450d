"""Where the sites lie, the roads between them, and the ways from each stage to the next."""

import heapq
import math
from dataclasses import dataclass

import numpy as np

from command.campaign.worldmap.world import COLUMNS, LAST_STAGE, ROWS
from command.terrain.making.shapes import Curve

_STAGE_SIZES = (1, 2, 3, 4, 3, 4, 3, 4, 3, 1)
_MARGIN, _APART, _JITTER, _BEND = 2.2, 4.1, 0.75, 1.3  # cells
_FORT_STAGES = (2.4, 5.0, 7.9)  # how far along the map each fort stands

Way = tuple[int, ...]


@dataclass(frozen=True)
class Network:
    points: Curve
    stages: list[int | None]
    roads: list[tuple[int, int]]
    ways: list[tuple[Way, ...]]


def gabriel_graph(points: Curve) -> list[tuple[int, int]]:
    """The pairs whose circle, with the pair as its diameter, holds no other point."""
    squares = ((points[:, None] - points[None]) ** 2).sum(axis=2)
    blocked = (squares[:, None, :] + squares[None, :, :] < squares[:, :, None]).any(axis=2)
    return [(int(a), int(b)) for a, b in np.argwhere(np.triu(~blocked, 1))]


def make_network(random: np.random.Generator) -> Network:
    """Scatters the sites until all can be reached, and each has its choice of ways on."""
    while True:
        points, stages = _scatter(random)
        roads = gabriel_graph(points)
        lengths: list[dict[int, float]] = [{} for _ in stages]
        for a, b in roads:
            lengths[a][b] = lengths[b][a] = math.dist(points[a], points[b])
        ways = [_ways_on(site, stages, lengths) for site in range(len(stages))]
        reached = {0} | {way[-1] for onward in ways for way in onward}
        if all(
            site in reached and len(ways[site]) >= min(2, LAST_STAGE - stage)
            for site, stage in enumerate(stages)
            if stage is not None
        ):
            return Network(points, stages, roads, ways)


def _scatter(random: np.random.Generator) -> tuple[Curve, list[int | None]]:
    step = (COLUMNS - 2 * _MARGIN) / LAST_STAGE
    phase, north = random.uniform(0, math.tau), bool(random.integers(2))
    places: list[tuple[float, float]] = []
    stages: list[int | None] = []
    for stage, size in enumerate(_STAGE_SIZES):
        middle = ROWS / 2 + _BEND * math.sin(phase + stage * 0.7)
        places += [
            (_MARGIN + stage * step, middle + (rank - (size - 1) / 2) * _APART)
            for rank in range(size)
        ]
        stages += [stage] * size
    points = np.array(places) + random.uniform(-_JITTER, _JITTER, (len(places), 2))
    forts = [
        (_MARGIN + stage * step, 1.5 if (index % 2 == 0) == north else ROWS - 1.5)
        for index, stage in enumerate(_FORT_STAGES)
    ]
    return np.vstack([points, forts]).round(2), stages + [None] * len(forts)


def _ways_on(
    start: int, stages: list[int | None], lengths: list[dict[int, float]]
) -> tuple[Way, ...]:
    """The direct roads to the next stage; where those are too few, the shortest others."""
    if (stage := stages[start]) is None:
        return ()
    found: dict[int, Way] = {}
    frontier: list[tuple[float, Way]] = [(0.0, (start,))]
    while frontier:
        length, way = heapq.heappop(frontier)
        if way[-1] in found:
            continue
        found[way[-1]] = way[1:]
        if stages[way[-1]] == stage:  # nobody marches through a place where a battle waits
            for site, more in lengths[way[-1]].items():
                if stages[site] in (stage, stage + 1):
                    heapq.heappush(frontier, (length + more, (*way, site)))
    onward = sorted((way for end, way in found.items() if stages[end] != stage), key=len)
    direct = sum(len(way) == 1 for way in onward)
    return tuple(sorted(onward[: min(3, max(2, direct))], key=lambda way: way[-1]))
