import numpy as np

from command.terrain.ground import Ground, Tile
from command.terrain.picture import ground_image


def test_every_kind_of_tile_has_its_own_colour():
    tiles = np.array([list(Tile)], np.uint8).repeat(5, axis=1).repeat(300, axis=0)
    image = ground_image(Ground(tiles, np.zeros(tiles.shape, np.int16)))
    assert image.size == (5 * len(Tile), 300)
    colours = np.array(image)[:, 3::5].mean(axis=0)
    gaps = np.abs(colours[:, None] - colours).sum(axis=2) + 999 * np.eye(len(Tile))
    assert gaps.min() > 20


def test_a_ridge_is_lit_from_the_west():
    ground = Ground.plain(41, 20)
    ground.elevation[:] = 60 - 3 * np.abs(np.arange(41) - 20)
    pixels = np.array(ground_image(ground))
    assert pixels[:, 5:15].mean() > 1.3 * pixels[:, 26:36].mean()
