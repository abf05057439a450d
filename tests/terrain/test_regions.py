import numpy as np
import pytest
import tcod.path

from command.terrain.regions import Regions


@pytest.mark.parametrize("seed", range(10))
def test_regions_agree_with_a_flood(seed):
    mask = np.random.default_rng(seed).random((30, 40)) < 0.6
    tiles = np.argwhere(mask).tolist()
    start_y, start_x = tiles[len(tiles) // 2]
    distances = tcod.path.maxarray(mask.shape)
    distances[start_y, start_x] = 0
    tcod.path.dijkstra2d(distances, mask.astype(np.int8), 1, 0, out=distances)
    regions = Regions(mask)
    for y, x in tiles:
        assert (regions.at(x, y) == regions.at(start_x, start_y)) == (distances[y, x] < mask.size)
