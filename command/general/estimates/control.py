"""The control map: who holds each part of the field, as far as one commander knows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, distance
from command.general.estimates.unit import Unit, enemy_unit, own_unit
from command.knowledge.matchup import matchups
from command.knowledge.view import View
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
    usual: int  # the enemy's mean influence in the cells where he stands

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

    def presence(self, xs: NDArray[np.int64], ys: NDArray[np.int64]) -> NDArray[np.float64]:
        """The enemy's influence on a grid of places, from 0 to 1 among his own men."""
        rows, columns = self.theirs.shape
        cells = np.ix_(
            np.minimum(ys // self.cell, rows - 1), np.minimum(xs // self.cell, columns - 1)
        )
        return np.minimum(self.theirs[cells] / max(1, self.usual), 1)

    def packed_owners(self) -> str:
        return (self.owner + ord("0")).tobytes().decode("ascii")


def control_map(view: View, rules: Rules, previous: str = "") -> ControlMap:
    """Builds the map. Where the sides tie, the owner in `previous` (`packed_owners()`) stays."""
    kinds = matchups(rules)
    own = [own_unit(group, kinds, view.time) for group in view.groups]
    other = [enemy_unit(enemy, kinds, view.time) for enemy in view.enemies]
    return control_between(own, other, view.ground, rules, previous)


def control_between(
    army: Sequence[Unit], foes: Sequence[Unit], ground: Ground, rules: Rules, previous: str = ""
) -> ControlMap:
    longest = max(ground.width, ground.height)
    cell = -(-max(rules.control.cell_m, longest // MOST_CELLS, 1) // _SAMPLE) * _SAMPLE
    every = np.s_[::_SAMPLE, ::_SAMPLE]
    coarse = Ground(ground.tiles[every], ground.elevation[every])
    decay = ground_decay(coarse, cell // _SAMPLE, rules)
    own, other = (_sources(units, decay.shape, cell, rules) for units in (army, foes))
    ours, theirs = _influence(own, other, decay, rules), _influence(other, own, decay, rules)
    owner = np.zeros(decay.shape, np.uint8)
    if len(previous) == owner.size:
        owner += np.frombuffer(previous.encode("ascii"), np.uint8).reshape(owner.shape) - ord("0")
    owner[ours > theirs] = OURS
    owner[theirs > ours] = THEIRS
    return ControlMap(cell, owner, ours, theirs, int(other.sum()) // max(1, int((other > 0).sum())))


def _sources(units: Sequence[Unit], shape: tuple[int, ...], cell: int, rules: Rules) -> Grid:
    """Each group's power, in the cells that it covers. In a shared cell, later ones count less."""
    step = rules.control.stack_step_share
    powers = [(unit.worth * FULL / _FULL_WORTH, unit.bounds) for unit in units if unit.standing]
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
