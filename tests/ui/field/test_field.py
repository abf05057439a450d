"""What the field shows."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from command.base.errors import InputError
from command.knowledge.view import ARROW, Aim, Ripple
from command.scenario.setup import Weather
from command.terrain.ground import Ground, Tile
from command.ui.field.camera import Camera
from command.ui.field.terrain import LOOKS, paint_ground
from command.ui.screen import Mouse
from command.ui.snapshot import save_png
from command.ui.toolkit.text import Rect
from tests.ui.staged import Player, StagedBattle


def background(player, tile):
    x, y = player.cell(tile)
    return player.app.console.bg[y, x].astype(int)


def show(player, **changes):
    player.battle.arrange(picture=replace(player.battle.known.picture, **changes))
    player.state.session.view = player.battle.view("blue")
    player.app.draw()


def close_in(player, tile):
    player.press("+ " * 9)
    player.state.show(tile)
    player.app.draw()


def test_sides_differ_in_glyph_and_colour_at_every_zoom(player):
    for _ in player.state.camera.ladder:
        seen = []
        for tile in ((100, 180), (160, 120), (100, 110)):
            player.state.show(tile)
            player.app.draw()
            x, y = player.cell(tile)
            cells = player.app.console.ch[y - 2 : y + 3, x - 4 : x + 5]
            seen.append(set(map(chr, cells.ravel())))
        assert "h" in seen[0] and "S" in seen[1] and "p" in seen[2]
        red, _, blue = background(player, (100, 110))
        assert blue > red + 30
        player.press("+")


def test_a_formation_keeps_its_proportions_on_tall_cells(player):
    player.press("+ +")
    field = player.app.console.ch[player.state.camera.lens.area.slices]
    rows, columns = np.nonzero((field == ord("p")) & (np.roll(field, 1, 0) == ord("p")))
    assert 2 * (np.ptp(rows) + 2) / (np.ptp(columns) + 1) == pytest.approx(45 / 20, rel=0.2)


def test_ground_in_sight_is_brighter_than_remembered_and_that_than_unseen(player):
    seen, remembered, never = (background(player, (x, 200)).sum() for x in (50, 220, 390))
    assert seen > remembered + 20 > never + 40


def test_the_screen_does_not_show_what_the_view_lacks(player):
    assert player.glyph((260, 55)) in "A?"
    player.battle.arrange(enemies=())
    show(player)
    assert player.glyph((260, 55)) not in "A?" and "bows" not in player.text.lower()


def test_ghosts_are_dated(player):
    player.battle.time = 40.0
    show(player)
    assert "Bows, 40 s ago" in player.text and "1 Left, 40 s ago" in player.text


@pytest.mark.parametrize(
    ("tile", "words"),
    [
        ((160, 120), "enemy spearmen ×"),
        ((100, 110), "centre: peasants ×"),
        ((260, 60), "enemy bows, ~300, seen now"),
        ((220, 200), "grass, seen before the battle"),
        ((390, 200), "never seen"),
        ((80, 120), " you "),
    ],
)
def test_pointing_at_a_cell_says_what_is_there(player, tile, words):
    player.press("- - -")
    player.send(Mouse("move", player.cell(tile)))
    assert words in player.text


def test_an_elephant_is_one_body_with_one_rider():
    battle = StagedBattle()
    beast = battle.truth[battle.truth["size"] == 3][:1]
    player, corner = Player(battle), (int(beast["x"][0]), int(beast["y"][0]))
    show(player, figures=beast)
    close_in(player, corner)
    x, y = player.cell(corner)
    body = "".join(row[x : x + 6] for row in player.text.splitlines()[y : y + 3])
    assert body.count("E") == 1 and sum(char in "█▄▌▐▙▟▛▜▗▖" for char in body) >= 12


def test_an_order_spreads_as_a_ripple_with_no_words(player):
    quiet = background(player, (40, 150)).sum()
    show(player, ripples=(Ripple((40, 190), 0.1, 40, "form box!", "order"),))
    assert background(player, (40, 150)).sum() == quiet and "box!" not in player.text
    show(player, ripples=(Ripple((40, 190), 0.85, 40, "form box!", "order"),))
    assert background(player, (40, 151)).sum() > quiet


def test_the_ring_lies_where_the_voice_ends(player):
    assert player.glyph((80, 80)) == "·"
    player.battle.arrange(voice=60)
    show(player)
    assert player.glyph((80, 60)) == "·" != player.glyph((80, 80))


def test_blood_dust_arrows_and_objectives_show(player):
    blood, dust = np.zeros((2, 240, 400), np.uint8)
    blood[60:80, 40:60], dust[160:180, 40:60] = 1, 255
    player.battle.arrange(aims=(Aim("take", "Take the hill.", (300, 200), 20),))
    show(player, blood=blood, dust=dust, arrows=np.array([(130, 80, 2)], ARROW))
    red, green, _ = background(player, (50, 70))
    assert red > 2 * green
    assert [player.glyph(tile) for tile in ((50, 170), (130, 80), (300, 200))] == ["░", "-", "♦"]


@pytest.mark.parametrize("weather", ["night", "fog", "rain"])
def test_weather_changes_the_light(player, weather):
    other = Player(StagedBattle(replace(player.battle.setup, weather=Weather(**{weather: True}))))
    assert np.abs(background(other, (50, 60)) - background(player, (50, 60))).sum() > 10


def test_the_control_overlay_tints_held_ground(player):
    before = background(player, (172, 100))
    player.press("i")
    assert background(player, (172, 100))[0] > before[0]


def test_every_kind_of_ground_has_a_look():
    assert set(LOOKS) == set(Tile) and {len(look.glyphs) for look in LOOKS.values()} == {8}


def test_a_thin_wall_shows_from_afar_and_slopes_are_shaded():
    ground = Ground.plain(800, 400)
    ground.tiles[:, 701] = Tile.WALL
    ground.elevation[:] = np.maximum(0, 200 - np.abs(np.arange(800) - 300) * 2)
    layer = paint_ground(Camera((800, 400), Rect(0, 0, 80, 20)).lens, ground)
    assert (layer.ch[:, 70] == ord("#")).all()
    assert layer.bg[:, 24].mean() > 1.3 * layer.bg[:, 35].mean()


def test_a_png_shows_both_armies(tmp_path):
    save_png(StagedBattle(), tmp_path / "field.png")
    pixels = np.asarray(Image.open(tmp_path / "field.png"))[16:].astype(int)
    redness = pixels[..., 0] - pixels[..., 2]
    assert (redness > 100).sum() > 5000 and (redness < -100).sum() > 5000
    with pytest.raises(InputError, match="the picture cannot be written"):
        save_png(StagedBattle(), tmp_path / "missing" / "field.png")
