"""Rebinding keys, and keyboards of other lands."""

import json
import shutil
from pathlib import Path

import pytest

from command.ui.keymap import ACTIONS, Keymap
from command.ui.storage.settings import Settings, load_settings, settings_path


def rebind(player, label, key):
    player.press("q o 0")
    player.click(label)
    player.press(key)


def test_a_rebound_key_works_shows_and_persists(player):
    rebind(player, "Defend this ground", "ö")
    player.press("esc esc esc d")
    assert player.battle.said == []
    player.press("ö 2 Ö")
    assert player.battle.said == ["all: hold", "centre: hold by messenger"]
    player.click("[ö] defend")
    assert player.battle.said[-1] == "centre: hold"
    player.press("?")
    assert "ö  r  t" in player.text
    assert load_settings().keys.changes == {"defend": "ö"}


def test_a_key_that_has_a_job_changes_places(player):
    rebind(player, "Rally", "d")
    assert "Defend this ground is now on [r]" in player.text
    player.press("esc esc esc d r")
    assert player.battle.said == ["all: rally", "all: hold"]


@pytest.mark.parametrize("key", ["enter", "3", "A", "up", "?"])
def test_keys_with_fixed_jobs_are_refused(player, key):
    rebind(player, "Rally", key)
    assert "cannot be used" in player.text and player.settings.keys == Keymap()


def test_typing_lists_and_the_compass_keep_their_letters(player):
    player.settings.keys = Keymap({"form": "b", "log": "y", "next": "u", "charge": "e"})
    player.press("b b e e : a l l : h o l d enter")
    assert player.battle.said == ["all: form box", "all: charge east", "all: hold"]


def test_the_camera_can_be_put_on_wasd(player):
    player.settings.keys = Keymap({"up": "w", "left": "a", "down": "s", "right": "d"})
    player.press("z")
    x, y = player.state.camera.centre
    player.press("d s")
    assert player.state.camera.centre[0] > x and player.state.camera.centre[1] > y
    player.press("h w w w enter")
    assert player.battle.said[0].startswith("all: advance to")


def test_a_russian_keyboard_gives_orders_and_types_its_own_letters(player):
    player.press("а и 2 В : я")
    assert player.battle.said == ["all: form box", "centre: hold by messenger"]
    assert player.state.prompt.text.endswith("я")


def test_any_bindings_leave_every_action_its_own_key_and_survive_storing():
    keymap, names = Keymap(), list(ACTIONS)
    for number, key in enumerate("wasdqezxcf;'awd"):
        keymap.bind(names[number * 7 % len(names)], key)
    usual = [action.usual for action in ACTIONS.values()]
    assert [keymap.meaning(keymap.shown(key)) for key in usual] == usual
    assert Keymap(keymap.changes) == keymap


def test_settings_of_the_first_release_load_whole():
    settings_path().parent.mkdir()
    shutil.copy(Path(__file__).with_name("settings-1.json"), settings_path())
    on = dict.fromkeys(("pause_on_contact", "pause_on_rout", "less_motion", "ascii_only"), True)
    assert load_settings() == Settings(**on, pause_on_danger=False, colours="256", font_scale=2)


def test_stored_keys_that_make_no_sense_are_passed_over():
    keys = {"rally": "`", "fly": "p", "save": 7, "look": "\x1b", "menu": "enter"}
    settings_path().parent.mkdir()
    settings_path().write_text(json.dumps({"keys": keys}), "utf-16")
    assert load_settings().keys.changes == {"rally": "`"}


def test_a_stored_key_is_kept_when_a_newer_action_usually_has_it():
    keymap = Keymap({"rally": "y", "save": "/"})
    assert [keymap.meaning(key) for key in "y/rs"] == ["r", "s", "y", "/"]


def test_options_that_cannot_be_stored_still_apply(player):
    settings_path().parent.write_text("in the way")
    player.press("q o 5")
    assert "cannot be written" in player.text and player.settings.less_motion
