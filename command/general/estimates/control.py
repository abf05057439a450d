"""The control map: who holds each part of the field, as far as one commander knows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, distance
from command.knowledge.matchup import matchups
from command.knowledge.view import GroupReport, Sighting, View
from command.rules.rules import Rules
from command.terrain.ground import Ground
from command.terrain.influence import FULL, Grid, blur, ground_decay, spread

NOBODY, OURS, THEIRS = 0, 1, 2
MOST_CELLS = 64  # along the longer side; a larger field gets larger cells
_SAMPLE = 4  # the ground is read at every fourth tile
_FULL_WORTH = 1000  # a group worth this many of the weakest men is a full source


@dataclass(frozen=True, eq=False)
class ControlMap:
    """Grids are indexed [y // cell, x // cell]."""

    cell: int  # metres
    owner: NDArray[np.uint8]  # NOBODY, OURS or THEIRS
    ours: Grid
    theirs: Grid

    @property
    def strength(self) -> Grid:
        """By how much the owner is the stronger; about FULL under a large group."""
        return np.abs(self.ours - self.theirs)

    @property
    def front(self) -> NDArray[np.bool_]:
        """Our cells that touch one of theirs."""
        theirs = np.pad(self.owner == THEIRS, 1)
        beside = theirs[:-2, 1:-1] | theirs[2:, 1:-1] | theirs[1:-1, :-2] | theirs[1:-1, 2:]
        return (self.owner == OURS) & beside

    def threat(self, place: Point) -> float:
        """The enemy's share of the influence at a place: near 0 where he is weak or absent."""
        height, width = self.owner.shape
        x = min(max(place[0] // self.cell, 0), width - 1)
        y = min(max(place[1] // self.cell, 0), height - 1)
        return float(self.theirs[y, x] / (self.theirs[y, x] + self.ours[y, x] + FULL / 10))

    def danger(self, start: Point, end: Point) -> float:
        """The worst threat on the straight way between two places."""
        steps = int(distance(start, end)) // self.cell + 1
        dx, dy = end[0] - start[0], end[1] - start[1]
        way = ((start[0] + dx * i // steps, start[1] + dy * i // steps) for i in range(steps + 1))
        return max(map(self.threat, way))

    def packed_owners(self) -> str:
        return (self.owner + ord("0")).tobytes().decode("ascii")


def control_map(view: View, rules: Rules, previous: str = "") -> ControlMap:
    """Builds the map. Where the sides tie, the owner in `previous` (`packed_owners()`) stays."""
    longest = max(view.ground.width, view.ground.height)
    cell = -(-max(rules.control.cell_m, longest // MOST_CELLS, 1) // _SAMPLE) * _SAMPLE
    every = np.s_[::_SAMPLE, ::_SAMPLE]
    coarse = Ground(view.ground.tiles[every], view.ground.elevation[every])
    decay = ground_decay(coarse, cell // _SAMPLE, rules)
    own = _sources(view.groups, decay.shape, cell, rules)
    other = _sources(view.enemies, decay.shape, cell, rules)
    ours, theirs = _influence(own, other, decay, rules), _influence(other, own, decay, rules)
    owner = np.zeros(decay.shape, np.uint8)
    if len(previous) == owner.size:
        owner += np.frombuffer(previous.encode("ascii"), np.uint8).reshape(owner.shape) - ord("0")
    owner[ours > theirs] = OURS
    owner[theirs > ours] = THEIRS
    return ControlMap(cell, owner, ours, theirs)


def _sources(
    reports: tuple[GroupReport, ...] | tuple[Sighting, ...],
    shape: tuple[int, ...],
    cell: int,
    rules: Rules,
) -> Grid:
    """Each group's power, in the cells that it covers. In a shared cell, later ones count less."""
    kind, step = matchups(rules).kind, rules.control.stack_step_share
    standing = (r for r in reports if r.morale not in ("routing", "gone"))
    powers = [(r.count * kind(r.troops).worth * FULL / _FULL_WORTH, r.bounds) for r in standing]
    sources, stacked = np.zeros(shape, np.int64), np.zeros(shape, np.int64)
    for power, box in sorted(powers, reverse=True):
        left, top, right, bottom = (max(0, edge) // cell for edge in box)
        covered = np.s_[top : bottom + 1, left : right + 1]
        sources[covered] += (power * np.maximum(0, 1 - step * stacked[covered])).round().astype(int)
        stacked[covered] += 1
    return sources


def _influence(sources: Grid, rivals: Grid, decay: Grid, rules: Rules) -> Grid:
    contested = blur(rivals, rivals, decay, 1) > 0
    rates = np.where(contested, (decay * rules.control.enemy_decay_share).astype(np.int64), decay)
    return spread(sources, rates, rules.influence.threshold, rules.control.passes)
