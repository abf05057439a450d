"""Words on the field keep off the men, and shouts have words only when they are news."""

from dataclasses import replace

import numpy as np
import pytest
from tcod.console import Console

from command.knowledge.view import Ripple
from command.terrain.ground import Ground
from command.ui.field.camera import Camera
from command.ui.field.captions import label_enemies
from command.ui.field.labels import LEADERS, Labeller, Words
from command.ui.field.terrain import paint_ground
from command.ui.field.uniforms import Uniforms
from command.ui.play.panels import scene
from command.ui.toolkit import theme
from command.ui.toolkit.text import Rect
from tests.general.field import RULES, enemy, friend, view
from tests.ui.fought import MOMENTS, field, repaint, watching


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("moment", MOMENTS)
def test_no_word_hides_men_who_are_fighting(moment, size, monkeypatch):
    layers = []
    monkeypatch.setattr(scene, "Labeller", lambda *all: layers.append(all[1]) or Labeller(*all))
    player = watching(*moment, size)
    for keys in ("", "2", "- - -", "+ + + +"):
        player.press(keys)
        layer, figures = layers[-1], player.state.view.picture.figures
        fighters = figures[figures["fighting"] & (figures["size"] == 1)]
        columns, rows = layer.lens.cells(fighters["x"], fighters["y"])
        inside = layer.lens.within(columns, rows)
        covered = player.app.console.ch[layer.lens.area.slices] != layer.ch
        assert not covered[rows[inside], columns[inside]].any()
        if not keys:
            assert inside.any() and covered.any() and not (covered & layer.ranks).any()


def crowd(*blocks):
    layer = paint_ground(Camera((120, 40), Rect(0, 0, 60, 10)).lens, Ground.plain(120, 40))
    for whose, columns in enumerate(blocks, 1):
        layer.taken[:, columns] = layer.ranks[:, columns] = True
        layer.whose[:, columns] = whose
    return layer


def label(layer, *texts, sides=None):
    console = Console(60, 10)
    choices = [[Words(text, theme.WHITE)] for text in texts]
    area = Labeller(console, layer, sides).caption((80, 20), 2, choices, 1, "key")
    return area, "".join(map(chr, console.ch[5]))


def test_a_label_stands_behind_its_group_with_a_line_to_it():
    area, row = label(crowd(np.r_[38:43]), "2 Centre")
    assert area.right < 38 and f"2 Centre{LEADERS[6]}" in row


def test_it_is_not_put_behind_a_second_line():
    assert label(crowd(np.r_[38:43], np.r_[31:37]), "2 Centre")[0].x > 42


def test_with_little_room_it_says_less_and_with_none_it_is_dropped():
    assert " 2" in label(crowd(np.r_[38:43], np.r_[:33, 43:60]), "2 Centre", "2")[1]
    assert label(crowd(np.r_[:60]), "2 Centre", "2")[0] is None


def test_it_keeps_to_its_side_when_there_is_little_to_choose():
    kept, layer = {}, crowd(np.r_[38:43], np.r_[36:37])
    first = label(crowd(np.r_[38:43]), "2 Centre", sides=kept)[0]
    assert label(crowd(np.r_[38:42]), "2 Centre", sides=kept)[0] == first
    assert label(layer, "2 Centre")[0].x > 42
    assert label(layer, "2 Centre", sides=kept)[0].right < 37


@pytest.mark.parametrize(("name", "shown"), [("foot", "Enemy Foot"), ("mob", "Mob")])
def test_an_enemy_is_called_one_if_a_group_of_the_players_has_his_name(name, shown):
    seen = view([friend("foot", "spearman", 50, (10, 20))], [enemy(name, "peasant", 50, (80, 20))])
    console, uniforms = Console(60, 10), Uniforms(RULES, seen.sides, 0)
    label_enemies(Labeller(console, crowd()), seen, uniforms)
    rows = ["".join(map(chr, row)).strip(" " + LEADERS) for row in console.ch]
    assert shown in rows


def test_a_cry_has_words_when_it_is_news_and_not_while_it_goes_on(player):
    cry = Ripple((120, 80), 0.1, 40, "They run! They run!", "news")

    def shown(ripples):
        player.wait(1)
        repaint(player, ripples=ripples)
        return "They run!" in field(player)

    player.press("space > > >")
    assert shown((cry, replace(cry, at=(130, 160)))) and field(player).count("They run!") == 2
    assert [shown((cry,)) for _ in range(9)][2:] == [False] * 7
    for _ in range(7):
        shown(())
    assert shown((cry,))


def test_an_enemy_whom_he_knows_of_is_no_news(player):
    cries = (Ripple((120, 80), 0.1, 40, words, "news") for words in ("Spearmen!", "Knights!"))
    repaint(player, ripples=tuple(cries))
    assert "Knights!" in field(player) and "Spearmen!" not in field(player)
