"""Whose men are whose, and how their fight is going, on the field and in the panel."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from command.rules.rules import load_rules
from command.ui.backends.ansi import _character
from command.ui.field.figures import LULL, RAGGED
from command.ui.field.flanks import OPEN, open_flanks
from command.ui.field.labels import Labeller
from command.ui.field.legend import legend
from command.ui.field.uniforms import Uniforms
from command.ui.play.panels import scene
from command.ui.toolkit import font, theme
from tests.ui.fought import MOMENTS, arrange, field, panel, repaint, signs, standard, watching
from tests.ui.staged import Player, StagedBattle


def colours_behind(player, text):
    """Of the first letter, wherever it stands on the screen."""
    rows = enumerate(player.text.splitlines())
    cells = [(y, x) for y, row in rows for x in range(len(row)) if row.startswith(text, x)]
    return [tuple(player.app.console.bg[cell].tolist()) for cell in cells]


@pytest.mark.parametrize("colour_blind", [False, True])
@pytest.mark.parametrize("own", [0, 1])
def test_shades_differ_from_each_other_and_far_more_from_the_enemy(own, colour_blind):
    theme.use_palette(colour_blind)
    uniforms = Uniforms(load_rules(), ("blue", "red"), own)
    cloths = np.array([shade.cloth for shade in uniforms.shades])
    assert min(np.linalg.norm(a - b) for a, b in combinations(cloths, 2)) > 25
    assert np.linalg.norm(cloths - uniforms.liveries[1 - own].cloth, axis=1).min() > 110


def test_a_standard_is_the_same_on_the_field_and_in_the_panel_and_the_picked_one_is_lit(player):
    def cloth():
        x, y = player.cell((100, 105))
        return player.app.console.bg[y, x].sum()

    flags = [colours_behind(player, f"{number}►") for number in (1, 2, 3)]
    assert (
        all(len(pair) == 2 and pair[0] == pair[1] for pair in flags) and len({*sum(flags, [])}) == 3
    )
    dull = cloth()
    player.click("2►")
    assert colours_behind(player, "2►") == [theme.WHITE] * 2 and cloth() > dull + 80


def test_a_standard_shows_where_a_hidden_group_has_got_to(player):
    player.battle.time = 60.0
    arrange(player, standards=(standard("left", (200, 30), time=60.0),))
    assert (
        player.glyph((200, 30)) in "1►"
        and "s" in field(player).splitlines()[player.cell((200, 23))[1] - 1][50:]
    )
    assert "by its standard" in panel(player) and "2?" in field(player)
    arrange(player, standards=(standard("left", (200, 30), time=60.0, state="down"),))
    assert "1▼" in field(player) and "ROUTING" in panel(player).splitlines()[4]


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"breaking": True}, "BREAKING"),
        ({"flanked_at": (100, 140)}, "flanked"),
        ({"disordered": True}, "disordered"),
        ({"lull": True}, "in a lull"),
    ],
)
def test_how_a_group_is_bearing_up_is_said_beside_it_and_in_the_panel(size, changes, words):
    player = Player(StagedBattle(), size)
    engaged = (standard("centre", (100, 120), engaged=True),)
    assert words not in player.text
    arrange(player, standards=engaged, signs=(signs("blue", "centre", **changes),))
    assert f"Centre {words}" in field(player) and words in panel(player)


def test_an_enemy_who_is_about_to_break_is_marked(player):
    arrange(player, signs=(signs("red", "pikes", breaking=True, flanked_at=(160, 135)),))
    assert "Pikes BREAKING" in field(player) and player.glyph((160, 135)) == "!"


def with_centre(player, **columns):
    figures = player.battle.known.picture.figures.copy()
    front = (figures["group"] == 1) & (figures["x"] > 106)
    for name, value in columns.items():
        figures[name][front] = value
    repaint(player, figures=figures)


@pytest.mark.parametrize(("way", "arrow", "words"), [(1, "→", "gaining"), (-1, "←", "yielding")])
def test_arrows_on_the_front_show_who_is_gaining_ground(player, way, arrow, words):
    with_centre(player, fighting=True)
    moving = standard("centre", (100, 120), engaged=True, gaining=way, gained=12 * way)
    arrange(player, standards=(moving,))
    assert colours_behind(player, arrow).count(theme.GOOD if way > 0 else theme.BAD) >= 2
    assert f"{words} {arrow} 12 m" in panel(player)


@pytest.mark.parametrize("zoom", ["", "+ + + + + +"])
def test_a_burst_a_lull_and_disorder_look_different(player, zoom):
    player.press(zoom)
    player.state.show((100, 120))

    def shown(**columns):
        with_centre(player, **{"fighting": False, "resting": False, "disordered": False} | columns)
        return {glyph for glyph in ("*", LULL, RAGGED) if glyph in field(player)}

    assert shown() == set()
    assert shown(fighting=True) == {"*"}
    assert shown(fighting=True, resting=True) == {LULL}
    assert shown(disordered=True) == {RAGGED}


def test_a_flank_is_open_only_while_an_enemy_is_free_to_come_round_it(player):
    view, rules = player.state.view, player.state.setup.rules
    left, centre, riders = view.groups
    beasts = view.enemies[1]

    def mine(**changes):
        found = open_flanks(replace(view, **{"groups": (centre,)} | changes), rules)
        return [flank.at for flank in found if flank.own]

    assert mine() == [pytest.approx((100, 152), abs=2)]
    assert mine(enemies=(replace(beasts, activity="fighting"),)) == []
    assert mine(groups=(replace(centre, formation="box"),)) == []
    assert mine(groups=(centre, replace(riders, at=(100, 170), bounds=(96, 155, 104, 185)))) == []
    assert mine(picture=replace(view.picture, visible=view.picture.visible & False)) == []
    player.battle.time = 1.0
    arrange(player, groups=(centre,))
    assert player.glyph(mine()[0]) == OPEN and "your open flank" in field(player)


def known_glyphs(rules):
    letters = "".join(troop.glyph for troop in rules.troops.values())
    entries = "".join(glyphs + words for glyphs, words in legend(rules) if glyphs)
    drawn = {glyph for glyph in entries if not glyph.isascii()}
    return drawn | {*"".join(glyphs for glyphs, _ in legend(rules)), *letters, *letters.upper()}


@pytest.mark.parametrize("moment", [*MOMENTS, ("hamlet-burning", 90), ("agincourt", 200)])
def test_the_legend_has_every_glyph_that_is_drawn(moment, monkeypatch):
    drawn = set()

    def spy(console, layer, sides):
        drawn.update(map(chr, np.unique(layer.ch)))
        return Labeller(console, layer, sides)

    monkeypatch.setattr(scene, "Labeller", spy)
    player = watching(*moment, (120, 40))
    player.press("1 i + + + + + + + left left - - - - - - - - -")
    drawn |= {glyph for glyph in panel(player) if not glyph.isascii()}
    assert drawn - known_glyphs(player.state.setup.rules) - {*"0123456789"} == set()


def test_the_help_ends_with_the_legend_and_every_screen_can_draw_it(player):
    player.press("?")
    pages = []
    for _ in range(12):
        pages.append(player.text)
        player.press("pagedown")
    assert all(words[:20] in "".join(pages) for _, words in legend(load_rules()))
    for glyph in known_glyphs(load_rules()) - {"?"}:
        assert ord(glyph) in font.bitmaps() and _character(ord(glyph), True) != "?", glyph
