"""What can be seen from where, as far as the known lie of the land tells."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.rules.rules import Rules
from command.terrain.ground import Ground, Tile

_SAMPLES = 40  # along each line of sight


def sightlines(
    ground: Ground, eyes: Sequence[Point], eye_high: float, men: Sequence[Point], rules: Rules
) -> NDArray[np.bool_]:
    """Indexed [eye, man]: whether slopes, walls and growth leave a man there in sight."""
    kinds = [rules.tables["ground"][(tile or Tile.GRASS).name.lower()] for tile in Tile]
    rises = np.array([round(10 * kind["rise_high"]) for kind in kinds])
    tall = [kind["veil_high"] > eye_high and kind["veil_m"] for kind in kinds]
    veils = np.array([1000 // metres if metres else 0 for metres in tall])

    start, end = np.array(eyes)[:, None, None], np.array(men)[None, :, None]
    steps = np.arange(_SAMPLES + 1)
    points = start + (end - start) * steps[:, None] // _SAMPLES
    xs, ys = points[..., 0].clip(0, ground.width - 1), points[..., 1].clip(0, ground.height - 1)
    tiles = ground.tiles[ys, xs]
    surface = ground.elevation[ys, xs] + rises[tiles]
    eye, head = surface[..., :1] + round(10 * eye_high), surface[..., -1:]
    ray = eye + (head + round(10 * rules.sight.foot_high) - eye) * steps // _SAMPLES
    metres = np.abs(end - start).max(axis=-1)[..., 0]
    cover = veils[tiles].sum(axis=-1) * metres // _SAMPLES
    return np.asarray((surface <= ray).all(axis=-1) & (cover < 1000))
