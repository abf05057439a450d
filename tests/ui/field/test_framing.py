"""The camera keeps to the action until the player moves it."""

from dataclasses import replace

import numpy as np
import pytest

from command import Battle
from command.ui.field.camera import Camera
from command.ui.field.framing import Framer
from command.ui.screen import Mouse
from command.ui.toolkit.text import Rect
from tests.ui.fought import MOMENTS, arrange, standard, watching


def on_screen(player, at):
    return player.state.camera.lens.area.holds(player.cell(at))


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.parametrize("moment", MOMENTS)
def test_the_fight_and_the_commander_are_in_view_and_closer_than_the_whole_map(moment, size):
    player = watching(*moment, size)
    camera, view = player.state.camera, player.state.view
    men = view.picture.figures[view.picture.figures["fighting"]]
    assert camera.lens.within(*camera.lens.cells(men["x"], men["y"])).mean() > 0.9
    assert on_screen(player, view.at) and camera.scale < 0.8 * camera.ladder[-1]
    assert camera.lens.area.width >= 0.95 * camera.viewport.width


def test_it_cuts_seldom():
    battle = Battle.from_scenario("hastings", seed=1)
    camera = Camera((battle.setup.ground.width, battle.setup.ground.height), Rect(0, 1, 90, 32))
    framer, lenses = Framer(camera, battle.setup.rules), []
    while not battle.over:
        framer.follow(battle.view("Normans", picture=False))
        lenses.append(camera.lens)
        battle.advance(1)
    cuts = np.flatnonzero([a != b for a, b in zip(lenses, lenses[1:], strict=False)])
    assert 1 <= len(cuts) <= len(lenses) / 25


def fight_in_the_centre(player):
    player.battle.time += 10
    now, known = player.battle.time, player.battle.known
    left, centre, riders = known.groups
    standards = (standard("centre", centre.at, engaged=True, time=now),)
    arrange(player, standards=standards, enemies=(replace(known.enemies[0], time=now),))


def test_it_closes_in_when_the_fighting_begins(player):
    before = player.state.camera.scale
    assert on_screen(player, (100, 20)) and on_screen(player, (260, 60))
    fight_in_the_centre(player)
    assert player.state.camera.scale < before / 1.5 and on_screen(player, (160, 120))


@pytest.mark.parametrize("keys", ["+", "-", "left", "@"])
def test_once_he_has_moved_it_it_stays_until_he_asks_for_the_action(player, keys):
    player.press(keys)
    lens = player.state.camera.lens
    fight_in_the_centre(player)
    assert player.state.camera.lens == lens
    for _ in range(2):
        player.press("z" * player.state.camera.moved)
    assert not player.state.camera.moved and player.state.camera.scale <= 2.25


def test_it_holds_still_while_he_aims(player):
    player.press("1")
    player.send(Mouse("move", player.cell((120, 60))))
    lens = player.state.camera.lens
    fight_in_the_centre(player)
    assert player.state.camera.lens == lens
    player.press("esc")
    assert player.state.camera.lens != lens


def test_with_no_enemy_known_it_shows_the_whole_field(player):
    player.battle.time = 10.0
    arrange(player, enemies=())
    assert player.state.camera.widest
