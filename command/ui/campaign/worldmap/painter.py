"""Paints the world map: land, rivers, roads, and the two borders as tints."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from tcod.console import Console

from command.base.compass import Point
from command.base.dice import draw
from command.campaign.worldmap import Site, World
from command.campaign.worldmap.borders import grid_of
from command.campaign.worldmap.country import HILLS, MOUNTAINS, WOODS, Country
from command.campaign.worldmap.world import COLUMNS, ENEMY, OWN, ROWS
from command.terrain.grids import Field, softened
from command.terrain.making.shapes import Curve, spaced
from command.ui.toolkit.text import Rect, codes
from command.ui.toolkit.theme import Colour

_LEVELS = (0, 0.45, HILLS, MOUNTAINS, 1)
_TONES = np.array([(34, 52, 34), (44, 60, 36), (62, 64, 42), (72, 68, 58), (96, 94, 94)])
_TINTS = {OWN: (44, 104, 226), ENEMY: (206, 34, 48)}
_RIMS = {OWN: (62, 74, 156), ENEMY: (132, 40, 42)}
_DARK = 83
_RIVER, _RIPPLE, _ROAD = (20, 74, 100), (104, 176, 204), (206, 180, 128)

Cells = tuple[NDArray[np.intp], NDArray[np.intp]]  # rows and columns


class MapPainter:
    """The whole map, stretched over one part of the screen."""

    def __init__(self, country: Country, world: World, area: Rect) -> None:
        self.area, self._world = area, world
        self._ch, self._fg, self._bg = self._land(country)
        self._wet = np.zeros(self._ch.shape, bool)
        for river in country.rivers:
            self._wet[self._cells(river)] = True
        self._ch[self._wet], self._fg[self._wet], self._bg[self._wet] = ord("≈"), _RIPPLE, _RIVER
        for road in world.roads:
            cells = self._road(*road)
            self._ch[cells] = np.where(self._wet[cells], ord("="), ord("·"))
            self._fg[cells] = _ROAD
            self._bg[cells] += (np.array(_ROAD) - self._bg[cells]) * 0.1

    def draw(self, console: Console, before: World, now: World, blend: float) -> None:
        """Draws the map, with borders `blend` of the way from one world's to the other's."""
        ch, bg, fg = self._ch.copy(), self._bg.copy(), self._fg.copy()
        rims = {}
        for side, colour in _TINTS.items():
            held = self._resized((1 - blend) * _held(before, side) + blend * _held(now, side))
            inside = np.clip((held - 0.36) / 0.24, 0, 1)
            share = (inside * (0.08 + 0.17 * self._resized(_influence(now, side))))[..., None]
            bg += (np.array(colour) - bg) * share
            fg += (np.array(colour) * 0.5 + 90 - fg) * share
            rims[side] = self._rim(held)
        # With few colours, a terminal shows all that is this dark as grey: only the rims stand out.
        bg *= np.minimum(1, _DARK / bg.max(axis=-1, keepdims=True))
        for side, rim in rims.items():
            bg += (np.array(_RIMS[side]) - bg) * rim[..., None]
            edge = (rim > 0.5) & (ch == ord(" "))
            ch[edge], fg[edge] = ord("░"), bg[edge] * 0.6 + np.array(_TINTS[side]) * 0.4
        bg[self._wet] = _RIVER
        where = self.area.slices
        console.ch[where], console.fg[where] = ch, np.clip(fg, 0, 255)
        console.bg[where] = np.clip(bg, 0, 255)

    def _rim(self, held: Field) -> Field:
        """A glow just inside a border, never thinner than a cell."""
        down, across = (np.gradient(held, axis=axis) for axis in (0, 1))
        cells = (held - 0.5) / np.maximum(np.hypot(down, across * 1.5), 1e-3)
        width = max(0.7, self.area.height / 40)
        return 0.72 * np.exp(-np.minimum(((cells - 0.7 * width) / width) ** 2, 50)) * (cells > -0.1)

    def draw_way(self, console: Console, sites: list[Site], glyph: str, colour: Colour) -> None:
        for start, end in pairwise(sites):
            rows, columns = self._road(start.id, end.id)
            cells = rows + self.area.y, columns + self.area.x
            console.ch[cells], console.fg[cells] = ord(glyph), colour

    def on_screen(self, site: Site) -> Point:
        x, y = site.at[0] * self.area.width / COLUMNS, site.at[1] * self.area.height / ROWS
        return self.area.x + int(x), self.area.y + int(y)

    def _land(self, country: Country) -> tuple[np.ndarray, Field, Field]:
        heights, trees = self._resized(country.heights), self._resized(country.trees)
        noise = np.random.default_rng(0).random(heights.shape)
        bg = np.stack([np.interp(heights, _LEVELS, tone) for tone in _TONES.T], axis=-1)
        wooded = np.clip((trees - WOODS) * 3 + 0.5, 0, 1) * (heights < HILLS)
        bg += (np.array([20, 42, 26]) - bg) * wooded[..., None] * 0.8
        down, across = (np.gradient(softened(heights), axis=axis) for axis in (0, 1))
        slope = across * self.area.width + down * self.area.height
        bg *= (1 + np.clip(slope * 0.014, -0.2, 0.2))[..., None]  # lit from the north-west
        kinds = np.select([heights > MOUNTAINS, heights > HILLS, wooded > 0.5], [3, 2, 1], 0)
        glyphs = np.array([codes(row) for row in ("      ", "♣♠♣   ", "∩     ", "▲^▲^  ")])
        lights = np.array([(0, 0, 0), (18, 42, 18), (30, 28, 20), (48, 48, 50)])
        return glyphs[kinds, (noise * 6).astype(int)], bg + lights[kinds], bg

    def _resized(self, field: np.ndarray) -> Field:
        size = self.area.width, self.area.height
        image = Image.fromarray(np.ascontiguousarray(field, np.float32))
        return np.asarray(image.resize(size, Image.Resampling.BICUBIC))

    def _road(self, one: int, other: int) -> Cells:
        """A gentle arc, the same whichever way it is travelled."""
        first, last = sorted((one, other))
        start, end = (np.array(self._world.sites[site].at) for site in (first, last))
        along = np.linspace(0, 1, 12)[:, None]
        bend = (draw(self._world.seed, first, last) % 21 - 10) / 110
        aside = (end - start)[::-1] * (1, -1) * bend * np.sin(along * np.pi)
        return self._cells(start + (end - start) * along + aside, step=1)

    def _cells(self, curve: Curve, step: float = 0.4) -> Cells:
        width, height = self.area.width, self.area.height
        columns, rows = np.floor(spaced(curve * (width / COLUMNS, height / ROWS), step)).T
        within = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        return rows[within].astype(np.intp), columns[within].astype(np.intp)


def _held(world: World, side: int) -> Field:
    return softened(grid_of(world.borders.owner) == side)


def _influence(world: World, side: int) -> Field:
    felt = grid_of(world.borders.own if side == OWN else world.borders.enemy)
    return softened(np.minimum(felt / 900, 1))
