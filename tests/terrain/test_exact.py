"""A seed gives the same ground on every processor, and with every numpy and Pillow.

CI runs this with the lowest versions too, and with numpy's vector instructions off.
"""

import math
import zlib

import numpy as np
import pytest

from command.terrain.exact import deviation, mean
from command.terrain.generate import generate

# Checksums of the tiles, which are those of the first release, and of the heights.
GROUNDS = {
    ("fields", 512, 384, 0): (3096802733, 3158735093),
    ("fields", 700, 530, 18): (3431232849, 1545025065),
    ("hills", 512, 384, 0): (3128175635, 3010504553),
    ("hills", 700, 530, 10): (2078375016, 3758194713),
    ("forest", 512, 384, 0): (2245410268, 2527515541),
    ("forest", 384, 256, 5): (641396692, 1651331693),
    ("river", 512, 384, 0): (2898534046, 850798469),
    ("river", 384, 256, 13): (4083442745, 498601966),
    ("marsh", 512, 384, 0): (4206578941, 810296903),
    ("marsh", 384, 256, 45): (171478130, 4073485210),
    ("pass", 512, 384, 0): (3294882916, 2918537739),
    ("pass", 700, 530, 2): (843948373, 230420952),
    ("village", 512, 384, 0): (1975938699, 577693264),
    ("village", 700, 530, 14): (2314878929, 21755530),
    ("castle", 512, 384, 0): (3104258207, 521277002),
    ("castle", 384, 256, 25): (2691298194, 2617243628),
}


@pytest.mark.parametrize("recipe", GROUNDS, ids=str)
def test_a_seed_gives_its_ground(recipe):
    ground = generate(*recipe)
    assert (zlib.crc32(ground.tiles), zlib.crc32(ground.elevation)) == GROUNDS[recipe]


@pytest.mark.parametrize("seed", range(20))
def test_means_and_deviations_are_right_at_any_size(seed):
    dice = np.random.default_rng(seed)
    field = dice.normal(3, 2, dice.integers(1, 20 + 10 * seed, 2)).astype(np.float32)
    assert mean(field) == pytest.approx(math.fsum(field.flat) / field.size, rel=1e-6)
    assert deviation(field) == pytest.approx(field.astype(float).std(), rel=1e-5)
