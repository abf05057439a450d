"""Colour blindness, 256 colours and less motion."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from command.knowledge.view import Ripple
from command.terrain.ground import Tile
from command.ui.backends.palette256 import COLOURS, to_256
from command.ui.field.terrain import LOOKS
from command.ui.screen import Tick
from command.ui.toolkit import theme

# Machado, Oliveira and Fernandes's model (2009), in linear light.
EYES = {
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def nearest_pair(colours, eye):
    seen = np.clip((np.array(colours) / 255) ** 2.2 @ np.transpose(EYES[eye]), 0, 1) ** (1 / 2.2)
    return min(255 * np.linalg.norm(one - other) for one, other in combinations(seen, 2))


def on_the_field():
    return [LOOKS[Tile.GRASS].bg, *(livery.cloth for livery in theme.LIVERIES.values())]


@pytest.mark.parametrize("eye", EYES)
def test_the_colour_blind_palette_keeps_sides_and_morale_apart(eye):
    theme.use_palette(colour_blind=True)
    assert nearest_pair(on_the_field(), eye) > 55
    assert nearest_pair([theme.GOOD, theme.WARN, theme.BAD], eye) > 55


def test_the_usual_palette_would_not():
    assert nearest_pair(on_the_field(), "deutan") < 55


def test_the_palette_changes_in_mid_battle(player):
    x, y = player.cell((160, 120))
    red, green, _ = player.app.console.bg[y, x].tolist()
    player.press("q o 9 esc esc")
    amber = player.app.console.bg[y, x].tolist()
    assert amber[1] / amber[0] > 1.5 * green / red


@pytest.mark.parametrize("shades", [True, False])
def test_grass_in_sight_is_green_in_256_colours(player, shades):
    player.press("- - -")
    console = player.app.console
    ch, fg, bg = to_256(console.ch, console.fg.astype("i4"), console.bg.astype("i4"), shades)
    share = np.select([ch == ord("▒"), ch == ord("░")], [0.5, 0.25], 0)[..., None]
    mixed = COLOURS[fg - 16] * share + COLOURS[bg - 16] * (1 - share)
    (left, top), (right, bottom) = player.cell((10, 100)), player.cell((30, 140))
    red, green, blue = mixed[top:bottom, left:right].reshape(-1, 3).T
    assert (green > np.maximum(red, blue) + 12).mean() > 0.9
    assert (ch[-4:] == console.ch[-4:]).all()  # the writing under the field stays plain


@pytest.mark.parametrize("still", [True, False])
def test_less_motion_stills_water_fighting_and_shouts(player, still):
    known = player.battle.known
    known.ground.tiles[100:140, 20:60] = Tile.WATER
    known.picture.figures["fighting"] = True
    shout = Ripple((80, 120), 0.2, 60, "", "order")
    player.battle.arrange(picture=replace(known.picture, ripples=(shout,)))
    player.battle.arrange(groups=(), enemies=())  # whose ghosts would fade
    player.settings.less_motion = still
    player.press("space")
    frames = set()
    for _ in range(4):
        player.send(Tick(0.31))
        frames.add(str(player.app.console.rgb[player.state.camera.viewport.slices].tolist()))
    assert len(frames) == (1 if still else 4)
