"""A square field on which one fight can be laid out at any facing, and measured in metres."""

import numpy as np
import pytest

from command.base.compass import NAMES, STEP_X, STEP_Y
from tests.small import EAST, SOUTHWEST, blue, group, men, red, rows_of, start

CHARGE, RED_CHARGES = "all: charge by horn", "red/all: charge by horn"
BOTH_CHARGE = (CHARGE, RED_CHARGES)


class Arena:
    """Blue faces `way` and red faces blue. Places are metres ahead and right of the middle."""

    def __init__(self, way=EAST, side=240):
        self.way, self.side = way, side
        self.forward = np.array([STEP_X[way], STEP_Y[way]]) / np.hypot(STEP_X[way], STEP_Y[way])
        self.rightward = np.array([-self.forward[1], self.forward[0]])

    def at(self, ahead, right=0):
        place = self.side // 2 + ahead * self.forward + right * self.rightward
        return tuple(np.rint(place).astype(int).tolist())

    def compass(self, eighths=0):
        return NAMES[(self.way + eighths) % 8]

    def ours(self, name, count, depth, front=-3, right=0, troops="spearman", **keys):
        """A blue group on foot, with its front rank about `front` metres ahead of the middle."""
        at = self.at(front - depth / 2, right)
        return group(name, troops, count, at, self.compass(), depth=depth, **keys)

    def theirs(self, name, count, depth, front=3, right=0, troops="spearman", **keys):
        at = self.at(front + depth / 2, right)
        return group(name, troops, count, at, self.compass(4), depth=depth, **keys)

    def start(self, ours, theirs=(), commander=(-50, 25), blue_keys=None, **keys):
        """The commanders stand clear of the fight, and within a shout of it."""
        sides = [blue(self.at(*commander), *ours, **blue_keys or {})]
        if theirs:
            sides.append(red(self.at(55, -25), *theirs))
        return start(*sides, size=(self.side, self.side), **keys)

    def tiles_ahead(self):
        """How far ahead of the middle each tile lies."""
        down, across = np.mgrid[: self.side, : self.side] - self.side // 2
        return across * self.forward[0] + down * self.forward[1]

    def draw(self, glyph, tiles):
        return [(glyph, x, y, x, y) for y, x in np.argwhere(tiles).tolist()]

    def measure(self, people):
        """How far ahead of the middle each stands, and how far to its right."""
        offsets = np.stack([people["x"], people["y"]], axis=1) - self.side // 2
        return offsets @ self.forward, offsets @ self.rightward

    def ahead(self, battle, name, side="blue"):
        return self.measure(men(battle, name, side))[0]

    def middle(self, battle, name, side="blue"):
        return float(np.median(self.ahead(battle, name, side)))

    def gap(self, battle, behind, before):
        """Metres from one blue group's front to the back of another."""
        back = np.percentile(self.ahead(battle, before), 5)
        return float(back - np.percentile(self.ahead(battle, behind), 95))


both_facings = pytest.mark.parametrize(
    "arena", [Arena(EAST), Arena(SOUTHWEST)], ids=["straight", "diagonal"]
)


def column(battle, array, field, name, side="blue"):
    """A field of the core's state for each man of a group, for what the outcome does not show."""
    return battle._state.w.arrays[array][field][rows_of(battle, name, side)]
