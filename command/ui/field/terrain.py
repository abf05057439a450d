"""The ground: its kinds, its relief, and the light and weather on it."""

from typing import NamedTuple

import numpy as np

from command.knowledge.view import Picture
from command.scenario.setup import Weather
from command.terrain.ground import Ground, Tile
from command.ui.field.camera import TALL, Indices, Lens
from command.ui.field.layer import Floats, Layer, grain, greatest, mean, sample, samples
from command.ui.toolkit import theme
from command.ui.toolkit.text import codes
from command.ui.toolkit.theme import Colour


class Look(NamedTuple):
    name: str
    glyphs: str  # eight, of which each cell takes one by chance
    fg: Colour
    bg: Colour
    narrow: bool = False  # it matters although thin, so it claims any cell that it touches


# Of two narrow kinds in one cell, the later wins.
LOOKS = {
    Tile.UNKNOWN: Look("never seen", "░░░░░░░░", (19, 20, 28), (10, 11, 15)),
    Tile.GRASS: Look("grass", "      .'", (74, 102, 56), (46, 66, 38)),
    Tile.CROPS: Look("crops", '" "" " "', (98, 98, 48), (66, 72, 36)),
    Tile.FOREST: Look("forest", "♣♣♠♣♠♣  ", (48, 102, 54), (22, 46, 28)),
    Tile.MUD: Look("mud", "~ ,  .~ ", (112, 90, 60), (62, 50, 34)),
    Tile.WATER: Look("deep water", "≈≈~ ≈ ~ ", (66, 122, 168), (22, 58, 96)),
    Tile.ROCK: Look("rock", "▲^▲ ^ ▲^", (142, 138, 132), (78, 76, 76)),
    Tile.ROAD: Look("road", " ·  .  ·", (128, 112, 82), (94, 82, 58)),
    Tile.FORD: Look("ford", "~·~ ~·~ ", (136, 174, 182), (56, 98, 112)),
    Tile.DITCH: Look("ditch", "vvvvvvvv", (88, 76, 52), (36, 34, 24), True),
    Tile.BUILDING: Look("building", "∩∩∩∩∩∩∩∩", (142, 130, 108), (80, 72, 60), True),
    Tile.CART: Look("cart", "ôôôôôôôô", (226, 196, 140), (104, 76, 44), True),
    Tile.RAMPART: Look("rampart", "::::::::", (132, 128, 120), (90, 88, 86), True),
    Tile.WALL: Look("wall", "########", (196, 192, 182), (122, 120, 116), True),
    Tile.BRIDGE: Look("bridge", "========", (204, 164, 108), (114, 82, 48), True),
    Tile.RUBBLE: Look("rubble", "%;%,%:%;", (168, 148, 120), (78, 66, 52), True),
    Tile.LADDER: Look("ladder", "╫╫╫╫╫╫╫╫", (240, 204, 130), (122, 106, 84), True),
    Tile.GATE: Look("gate", "++++++++", (250, 204, 120), (122, 74, 32), True),
}
_GLYPHS = np.array([codes(LOOKS[kind].glyphs) for kind in Tile])
_FG = np.array([LOOKS[kind].fg for kind in Tile], np.float32)
BACKGROUNDS = np.array([LOOKS[kind].bg for kind in Tile], np.float32)
_NARROW = np.array([Tile.UNKNOWN, *(kind for kind in LOOKS if LOOKS[kind].narrow)], np.uint8)
_RANK = np.zeros(len(Tile), np.uint8)
_RANK[_NARROW] = np.arange(len(_NARROW))

_HIGH_GROUND = np.array([1.5, 1.0, 0.6], np.float32)  # added for each metre: heights are sunlit
_REMEMBERED = np.array(  # drains the colour, and leaves it cold
    [[0.42, 0.08, 0.12], [0.12, 0.46, 0.22], [0.04, 0.07, 0.42]], np.float32
)
_DUST = (150, 134, 104)
_FOG = (92, 98, 104)


def paint_ground(lens: Lens, ground: Ground) -> Layer:
    """Returns a layer of bare ground in full daylight."""
    spread = samples(ground.tiles, lens)
    kinds = sample(ground.tiles, lens)
    bg = mean([BACKGROUNDS.take(part, 0) for part in spread])
    if lens.scale >= 1:
        ranks = greatest(ground.tiles, lens, _RANK)
        claimed = ranks > 0
        kinds[claimed] = _NARROW[ranks[claimed]]
        bg[claimed] = (bg[claimed] + 2 * BACKGROUNDS[kinds[claimed]]) / 3
    known = kinds != Tile.UNKNOWN
    metres = sample(ground.elevation, lens) * np.float32(0.1)
    speckle = (grain(lens, 1) - 0.5) * 0.07 * known
    light = (_hillshade(metres, known, lens.scale) + speckle)[..., None]
    lift = (np.tanh(metres / 30) * 30 * known)[..., None] * _HIGH_GROUND
    ch = _GLYPHS[kinds, (grain(lens) * 8).astype(np.intp)]
    fg = (_FG.take(kinds, 0) + lift) * light
    return Layer(lens, ch, fg, (bg + lift) * light, np.zeros(lens.shape, bool))


def _hillshade(metres: Floats, known: np.ndarray, scale: float) -> Floats:
    """Returns each cell's brightness, lit from the northwest. Slopes are smoothed over metres."""
    slope = np.zeros(metres.shape, np.float32)
    across, down = max(1, round(2 / scale)), max(1, round(2 / (scale * TALL)))
    both = known[:, 2 * across :] & known[:, : -2 * across]
    rise = metres[:, 2 * across :] - metres[:, : -2 * across]
    slope[:, across:-across] += rise * both / (2 * across * scale)
    both = known[2 * down :] & known[: -2 * down]
    rise = metres[2 * down :] - metres[: -2 * down]
    slope[down:-down] += rise * both / (2 * down * scale * TALL)
    return 1 + 0.4 * np.tanh(slope * 4) * known


def paint_waves(layer: Layer, water: tuple[Indices, ...], beat: int) -> None:
    """Animates the water."""
    rows, columns = water
    phase = grain(layer.lens, 5)[water] * 2.5 + (columns + layer.lens.first[0]) * 0.35
    swell = np.sin(phase + (rows + layer.lens.first[1]) * 0.9 - beat // 2 * 0.45)
    layer.ch[water] = codes("  ~~≈")[((swell + 1) * 2.49).astype(np.intp)]
    layer.fg[water] *= (1 + 0.25 * swell)[:, None]
    layer.bg[water] *= (1 + 0.06 * swell)[:, None]


def open_water(bare: Layer, ground: Ground) -> tuple[Indices, ...]:
    waves = np.isin(bare.ch, _GLYPHS[Tile.WATER])  # and not a bridge that has claimed the cell
    return np.nonzero(waves & (sample(ground.tiles, bare.lens) == Tile.WATER))


def paint_light(layer: Layer, picture: Picture, weather: Weather, beat: int = 0) -> Floats:
    """Adds blood, dust and weather, and dims what is out of sight. Returns the shares seen."""
    lens = layer.lens
    _paint_blood(layer, picture)
    spread = samples(picture.visible, lens)
    seen = mean([part.astype(np.float32) for part in spread])
    dust = sample(picture.dust, lens)
    if dust.any():
        where = np.nonzero(dust > 8)
        thickness = dust[where] / 255 * (0.7 + 0.3 * np.roll(grain(lens, 2), beat // 4, 1)[where])
        layer.tint(where, _DUST, thickness * 0.42)
        thick = tuple(axis[thickness > 0.45] for axis in where)
        layer.ch[thick], layer.fg[thick] = ord("░"), layer.bg[thick] + 22
    hidden = np.repeat(1 - seen, 3).reshape(layer.bg.shape)
    for colours in (layer.fg, layer.bg):
        remembered = (colours.reshape(-1, 3) @ _REMEMBERED).reshape(colours.shape)
        colours += (remembered - colours) * hidden
        if weather.fog:
            colours += (np.array(_FOG, np.float32) - colours) * (0.18 + 0.2 * hidden)
        if weather.rain:
            colours *= np.array([0.82, 0.88, 1.0], np.float32)
        if weather.night:
            colours *= np.array([0.66, 0.7, 0.9], np.float32)
    return seen


def _paint_blood(layer: Layer, picture: Picture) -> None:
    lens = layer.lens
    if lens.scale < 1:
        deaths = sample(picture.blood, lens).astype(np.float32)
    else:
        stained = np.flatnonzero(picture.blood.ravel() > 0)
        ys, xs = np.divmod(stained, picture.blood.shape[1])
        columns, rows = lens.cells(xs, ys)
        inside = lens.within(columns, rows)
        cells = (rows * lens.area.width + columns)[inside]
        sums = np.bincount(cells, picture.blood.ravel()[stained[inside]], layer.ch.size)
        deaths = (sums.reshape(lens.shape) / lens.tiles_in_cell).astype(np.float32)
    where = np.nonzero(deaths)
    depth = np.minimum(0.9, np.sqrt(deaths[where]) * 0.6 + 0.08)
    layer.tint(where, theme.BLOOD, depth)
    litter = np.minimum(depth * 5 + grain(lens)[where] * 2, 5).astype(np.intp)
    layer.ch[where] = codes("..,;%%")[litter]
    layer.fg[where] = layer.bg[where] + np.outer(0.4 + depth, theme.BLOOD) * 0.65


def paint_rain(layer: Layer, weather: Weather, beat: int) -> None:
    rows, columns = np.nonzero(np.roll(grain(layer.lens, 3), beat, axis=0) < 0.015)
    slant = "|" if weather.wind in (None, 0, 4) else "\\" if weather.wind in (1, 2, 3) else "/"
    layer.mark(columns, rows, slant, (92, 116, 148), 0)
