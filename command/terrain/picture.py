"""A picture of the ground, one pixel a tile, lit from the northwest."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from command.terrain.grids import Field, softened
from command.terrain.ground import Ground, Tile

# Colour, how far it is speckled, and the metres that it stands above the ground.
_LOOKS: dict[Tile, tuple[tuple[int, int, int], float, float]] = {
    Tile.UNKNOWN: ((14, 14, 18), 0, 0),
    Tile.GRASS: ((112, 146, 80), 0.03, 0),
    Tile.FOREST: ((50, 94, 54), 0.2, 2),
    Tile.WALL: ((226, 222, 210), 0.03, 5),
    Tile.WATER: ((52, 98, 150), 0.02, 0),
    Tile.MUD: ((112, 100, 68), 0.07, 0),
    Tile.FORD: ((112, 156, 172), 0.06, 0),
    Tile.ROAD: ((190, 172, 130), 0.03, 0),
    Tile.BRIDGE: ((156, 112, 68), 0.05, 1),
    Tile.GATE: ((112, 62, 24), 0, 4),
    Tile.BUILDING: ((164, 84, 62), 0.05, 4),
    Tile.RAMPART: ((152, 148, 140), 0.03, 4),
    Tile.DITCH: ((76, 76, 52), 0.05, -1),
    Tile.ROCK: ((134, 128, 122), 0.07, 1),
    Tile.CROPS: ((192, 176, 92), 0.06, 0),
    Tile.LADDER: ((200, 150, 80), 0, 5),
    Tile.RUBBLE: ((128, 116, 102), 0.2, 0),
    Tile.CART: ((236, 190, 120), 0.05, 1),
}
_COLOURS, _SPECKLE, _RISE = (
    np.array([_LOOKS[kind][column] for kind in Tile], np.float32) for column in range(3)
)
_UPLAND_TINT = np.array([2.2, 1.1, 1.3], np.float32)  # added to grass for each metre of height
_BAND = 256  # rows at a time, to bound the memory that a huge map takes
_OVERLAP = 8  # rows that a band's shading reads from its neighbours


def ground_image(ground: Ground) -> Image.Image:
    image = Image.new("RGB", (ground.width, ground.height))
    for top in range(0, ground.height, _BAND):
        first = max(0, top - _OVERLAP)
        rows = slice(first, top + _BAND + _OVERLAP)
        pixels = _pixels(ground.tiles[rows], ground.elevation[rows] / np.float32(10), top)
        image.paste(Image.fromarray(pixels[top - first :][:_BAND]), (0, top))
    return image


def _pixels(tiles: NDArray[np.uint8], metres: Field, seed: int) -> NDArray[np.uint8]:
    colours = _COLOURS[tiles]
    colours += (np.clip(metres, 0, 25) * (tiles == Tile.GRASS))[..., None] * _UPLAND_TINT
    slopes = 0.45 * np.tanh(2.2 * _rise_southeast(softened(metres, 4)))
    slopes[(tiles == Tile.WATER) | (tiles == Tile.UNKNOWN)] = 0
    edges = np.clip(_rise_southeast(_RISE[tiles]) * 0.11, -0.4, 0.1)
    speckle = np.random.default_rng(seed).uniform(-1, 1, tiles.shape) * _SPECKLE[tiles]
    colours *= (1 + slopes + edges + speckle)[..., None]
    return np.clip(colours, 0, 255).astype(np.uint8)


def _rise_southeast(heights: Field) -> Field:
    """How much higher each tile is than the one to its northwest."""
    return heights - np.pad(heights, ((1, 0), (1, 0)), "edge")[:-1, :-1]
