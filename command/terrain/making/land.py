"""A battlefield while it is being made. Smooth things are worked out on a grid of 4 m cells."""

from collections.abc import Collection, Sequence

import numpy as np
import tcod.noise
from numpy.typing import NDArray

from command.rules.rules import Rules
from command.terrain.exact import deviation, mean, precisely
from command.terrain.grids import Field, Mask, grown, softened, stretched
from command.terrain.ground import Ground, Tile
from command.terrain.making.shapes import Curve, Patch, block
from command.terrain.needs import Box

CELL = 4
FULL_SIZE = 384  # a field with a shorter side than this gets smaller features


class Land:
    def __init__(self, width: int, height: int, seed: Sequence[int], rules: Rules) -> None:
        self.width, self.height = width, height
        self.rules = rules
        self.plan = rules.mapmaking
        self.random = np.random.default_rng(seed)
        self.scale = min(1.0, max(0.3, min(width, height) / FULL_SIZE))
        self.tiles = np.full((height, width), Tile.GRASS, np.uint8)
        self.buildings: list[Box] = []
        self.stronghold: Box | None = None  # repairs spare its walls where they can
        # The middle of each cell, in metres, shaped to broadcast.
        self.xs = (np.arange(-(-width // CELL), dtype=np.float32)[None, :] + 0.5) * CELL
        self.ys = (np.arange(-(-height // CELL), dtype=np.float32)[:, None] + 0.5) * CELL
        self.heights: Field = np.zeros((self.ys.size, self.xs.size), np.float32)  # metres
        self.crags: Field | None = None  # added to the heights wherever rock remains

    def between(self, least: float, most: float) -> float:
        return least + (most - least) * self.random.random()

    def chance(self, chance: float) -> bool:
        return self.random.random() < chance

    def noise(self, size: float, octaves: int = 3) -> Field:
        """Cells of mean 0 and deviation 1, in blobs about `size` metres across."""
        size *= self.scale
        step = max(1, int(size / CELL / 2 ** (octaves + 0.5)))
        rows, columns = self.heights.shape
        source = tcod.noise.Noise(
            2,
            implementation=tcod.noise.Implementation.FBM,
            octaves=octaves,
            seed=int(self.random.integers(2**31)),
        )
        ys, xs = (
            np.arange(-(-count // step)) * (step * CELL / size / 2) + self.between(0, 99)
            for count in (rows, columns)
        )
        field = stretched(source.sample_ogrid([ys, xs]), step, columns, rows)
        field = softened(field, min(step - 1, 4))
        return (field - mean(field)) / max(deviation(field), 1e-6)

    def wander(self, count: int, wavelength: float) -> NDArray[np.float64]:
        """A smooth series between -1 and 1 that swings about once in `wavelength` items."""
        turns = np.arange(count) * (2 * np.pi / wavelength)
        waves = [
            weight * np.sin(turns * rate * self.between(0.8, 1.2) + self.between(0, 7))
            for weight, rate in ((0.5, 1), (0.3, 0.43), (0.2, 2.3))
        ]
        return np.sum(waves, axis=0)

    def middle(self, share: float) -> Field:
        """1 on the north-south midline, and half that `share` of the width to each side."""
        return precisely(np.exp2, -(((self.xs / self.width - 0.5) / share) ** 2))

    def above(self, cells: Field, level: float, fray: float = 0) -> Mask:
        """The tiles where a field of cells passes a level, give or take `fray` at random."""
        field = stretched(cells, CELL, self.width, self.height)
        if fray:
            shape = (-(-self.height // 2), -(-self.width // 2))
            grain = (self.random.random(shape, np.float32) - 0.5) * (2 * fray)
            field += stretched(grain, 2, self.width, self.height)
        return field > level

    def sampled(self) -> NDArray[np.uint8]:
        """The tile in the middle of each cell."""
        rows = np.minimum(self.ys[:, 0].astype(int), self.height - 1)
        columns = np.minimum(self.xs[0].astype(int), self.width - 1)
        return self.tiles[rows][:, columns]

    def nearness(self, curve: Curve, reach: float) -> Field:
        """For each cell: 1 on a curve's points, falling evenly to 0 at `reach` metres."""
        nearest = np.full(self.heights.shape, reach * reach, np.float32)
        for x, y in curve.tolist():
            rows, columns = (
                slice(max(0, int((at - reach) / CELL)), max(0, int((at + reach) / CELL) + 1))
                for at in (y, x)
            )
            squares = (self.xs[:, columns] - x) ** 2 + (self.ys[rows] - y) ** 2
            np.minimum(nearest[rows, columns], squares, out=nearest[rows, columns])
        return 1 - np.sqrt(nearest) / np.float32(reach)

    def under(self, patch: Patch) -> tuple[NDArray[np.uint8], Mask]:
        """A view of the tiles in a patch's rectangle, and its mask, both cut to the map."""
        mask = patch.mask[max(0, -patch.top) :, max(0, -patch.left) :]
        tiles = self.tiles[max(0, patch.top) :, max(0, patch.left) :]
        rows, columns = min(len(mask), len(tiles)), min(mask.shape[1], tiles.shape[1])
        return tiles[:rows, :columns], mask[:rows, :columns]

    def paint(self, where: Patch | Mask, tile: Tile, over: Collection[Tile] | None = None) -> None:
        """Lays a tile, on anything or only on the kinds in `over`."""
        tiles, mask = self.under(where) if isinstance(where, Patch) else (self.tiles, where)
        tiles[mask if over is None else mask & among(tiles, over)] = tile

    def holds_only(self, box: Box, kinds: Collection[Tile], margin: int = 0) -> bool:
        """Whether a box and its margin lie on the map, and on nothing but these kinds."""
        patch = block(box, margin)
        tiles, _ = self.under(patch)
        return tiles.shape == patch.mask.shape and bool(among(tiles, kinds).all())

    def build(self, box: Box) -> None:
        self.paint(block(box), Tile.BUILDING)
        self.buildings.append(box)

    def finished(self) -> Ground:
        heights = self.heights - self.heights.min()
        if self.crags is not None:
            # Only well inside the rock, so that the floor of a defile stays level.
            core = ~grown(self.sampled() != Tile.ROCK)
            heights += self.crags * softened(core, 10) ** 2 * softened(core) * core
        decimetres = stretched(heights * 10, CELL, self.width, self.height)
        return Ground(self.tiles, np.rint(decimetres, out=decimetres).astype(np.int16))


def among(tiles: NDArray[np.uint8], kinds: Collection[Tile]) -> Mask:
    found = np.zeros(tiles.shape, bool)
    for kind in kinds:
        found |= tiles == int(kind)
    return found


def level_for(cells: Field, share: float) -> float:
    """The level that this share of the cells lie above."""
    rank = min(cells.size - 1, max(0, round((1 - share) * cells.size)))
    return float(np.partition(cells.ravel(), rank)[rank])


def eased(field: Field) -> Field:
    """Cut to 0..1, and level at both ends."""
    field = np.clip(field, 0, 1)
    return field * field * (3 - 2 * field)
