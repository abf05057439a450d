"""Time, panels, menus, saving and options."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from command.knowledge.view import Event, Ripple
from command.ui.backends.ansi import Renderer
from command.ui.dialogs.loading import LoadingScreen
from command.ui.launch import setup_for
from command.ui.screen import Close, Key, Mouse, Tick, Wake
from command.ui.storage.saves import list_saves, saves_folder
from command.ui.storage.settings import Settings, load_settings, settings_path
from command.ui.toolkit.text import wrap
from command.ui.warmup import Warmup
from tests.ui.campaign.playing import at_title
from tests.ui.pseudo_terminal import ROOT
from tests.ui.staged import SCENARIO, Player, StagedBattle


def test_a_battle_starts_paused_and_then_costs_nothing(player):
    assert "PAUSED" in player.text
    assert player.send(Tick(1)) is None
    assert (player.battle.time, player.battle.views) == (0, 1)


@pytest.mark.parametrize(("keys", "speed"), [("", 1), (">", 2), ("> > > > <", 8)])
def test_the_clock_keeps_pace_with_the_wall(player, keys, speed):
    player.press(f"space {keys}")
    player.wait(3)
    assert player.battle.time == pytest.approx(3 * speed, abs=0.11)


def test_views_are_fetched_at_most_twenty_times_a_second(player):
    player.press("space > > > >")
    for _ in range(200):
        player.app.send(Tick(0.005))
    assert 15 <= player.battle.views <= 22 and player.battle.time > 14


def test_the_battle_slows_while_an_order_is_typed(player):
    player.press("space > > > :")
    player.wait(2)
    assert player.battle.time == pytest.approx(2, abs=0.11)


@pytest.mark.parametrize("wanted", [True, False])
def test_contact_pauses_only_if_asked(player, wanted):
    player.settings.pause_on_contact = wanted
    player.press("space")
    player.battle.arrange(events=(Event(0.1, "contact", "The left is fighting."),))
    player.wait(1)
    assert ("Paused: The left is fighting." in player.text) == wanted
    assert (player.battle.time < 0.5) == wanted


def test_running_ahead_stops_at_the_next_event(player):
    player.press("n")
    player.wait(0.5)
    assert player.battle.time > 5 and player.state.session.running
    player.battle.arrange(events=(Event(player.battle.time, "sighting", "Horse!"),))
    player.wait(0.1)
    assert "Paused: Horse!" in player.text


def test_running_ahead_does_not_stop_twice_for_the_same_report(player):
    for group, stops in (("left", True), ("centre", False)):
        player.press("n")
        news = Event(player.battle.time, "report", f"A rider from {group}: enemy in sight")
        player.battle.arrange(events=(news,))
        player.wait(0.1)
        assert player.state.session.paused == stops


def test_a_commander_who_is_left_behind_is_shown_how_to_catch_up(player):
    player.battle.arrange(at=(10, 120))
    player.press("d space x x")
    assert "[m] [enter] rides after it" in player.text
    player.press("m enter")
    assert player.battle.said[-1] == "me: move to 78,120"


@pytest.mark.parametrize("rate", [30, 60])
def test_a_shout_is_drawn_afresh_in_every_frame_of_the_display(player, rate):
    shouts = (Ripple((80, 120), 0.1, 75, "Hold!", "order"),)
    player.battle.arrange(picture=replace(player.battle.known.picture, ripples=shouts))
    player.press("d space > >")
    wakes = {player.app.send(Tick(1 / rate, 1 / rate)) for _ in range(rate)}
    assert wakes == {Wake(1 / rate)} and player.battle.time == pytest.approx(4, abs=0.11)


def test_the_log_sums_repeats_and_leads_to_the_place(player):
    player.battle.arrange(events=(Event(0, "rumour", "Horse behind us!", (300, 200), 12),))
    player.press("d z")
    player.click("Horse behind us! ×12")
    assert player.state.camera.lens.area.holds(player.cell((300, 200)))


def test_the_camera_follows_the_commander_until_it_is_panned(player):
    player.press("z")
    player.battle.arrange(at=(250, 100))
    player.press("d")
    assert player.state.camera.centre == (250, 100)
    player.press("left left")
    assert player.state.camera.centre[0] < 250
    player.press("@")
    assert player.state.camera.centre == (250, 100)
    player.send(Mouse("press", player.state.minimap.on_screen((100, 100)), "left"))
    assert player.state.camera.centre[0] == pytest.approx(100, abs=15)


def test_a_long_army_scrolls_to_the_chosen_group():
    battle = StagedBattle()
    many = [replace(battle.known.groups[0], name=f"band {number}") for number in range(40)]
    battle.arrange(groups=tuple(many))
    player = Player(battle, (80, 24))
    player.press("shift+tab")
    assert "Band XXXIX" in player.text


def test_too_small_a_screen_says_so_and_stops_the_clock(player):
    player.press("space")
    player.app.resize((79, 24))
    player.wait(1)
    assert "needs 80×24" in player.text and player.battle.time == 0


def test_saves_never_replace_each_other(player):
    player.press("s s")
    assert sorted(path.name for path in list_saves()) == [
        "staged-00m00s-2.save",
        "staged-00m00s.save",
    ]
    player.press("q t r")
    assert "staged-00m00s-2" in player.text


@pytest.mark.parametrize("ending", [[Close()], [Key("ctrl+c")], [Key("q"), Key("q")]])
def test_leaving_keeps_the_battle(player, ending):
    player.press("d")
    for event in ending:
        player.send(event)
    assert not player.app.stack
    assert [path.name for path in list_saves()] == ["staged-autosave.save"]


def test_a_failed_save_is_told_before_the_battle_is_left(player):
    saves_folder().parent.write_text("in the way")
    player.press("d q q")
    assert "Cannot save" in player.text
    player.press("q")
    assert not player.app.stack


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_the_end_screen_shows_the_cost_and_the_truth(size):
    player = Player(StagedBattle(), size)
    player.battle.arrange(enemies=())
    player.battle.over = True
    player.press("enter")
    assert "The enemy broke and ran." in player.text and "1,340" in player.text
    assert "A" in "".join(player.text.splitlines()[12 if size[1] > 24 else 7 : -1])
    player.press("t")
    assert "First battle" in player.text


def test_closing_with_no_room_to_save_asks_first_and_the_game_goes_on(player):
    saves_folder().parent.write_text("in the way")
    player.press("d s")
    assert "Cannot save" in player.text
    player.press("ctrl+c")
    assert "Not saved" in player.text
    player.press("b 2 r")
    assert player.battle.said[-1] == "centre: rally"
    player.press("ctrl+c ctrl+c")
    assert not player.app.stack and "cannot save" in str(player.app.unsaved[0])


@pytest.mark.parametrize("name", ["../../up", "/etc/x", "..", "C:\\x", "a\0b", "é" * 500])
def test_a_battles_name_cannot_lead_a_save_out_of_its_folder(name, tmp_path):
    battle = StagedBattle()
    battle.setup = replace(battle.setup, name=name)
    Player(battle).press("s")
    assert [path.parent for path in tmp_path.rglob("*") if path.is_file()] == [saves_folder()]


def test_a_group_that_is_off_the_screen_is_pointed_to(player):
    player.press("z")
    player.click("↑ 1 Left")
    assert player.state.composer.chosen == [0]


def test_running_ahead_is_offered_on_the_smallest_screen():
    player = Player(StagedBattle(), (80, 24))
    assert "[n]ext" in player.text and "[n] runs on to the action" in player.text


def test_options_persist():
    player = Player()
    player.press("o 1")
    player.click("ASCII only")
    assert load_settings() == Settings(pause_on_contact=True, ascii_only=True)


@pytest.mark.parametrize(
    ("stored", "expected"),
    [
        ({"format": 1, "colours": "16", "font_scale": 2}, Settings(colours="16", font_scale=2)),
        ({"colours": 7, "font_scale": 99, "less_motion": True}, Settings(less_motion=True)),
        ([1, 2], Settings()),
    ],
)
def test_stored_options_load_as_far_as_they_make_sense(stored, expected):
    settings_path().parent.mkdir()
    settings_path().write_text(json.dumps(stored))
    assert load_settings() == expected


def test_either_side_can_be_led(tmp_path):
    orders = '[[order]]\nat = 1\nside = "blue"\nsay = "all: hold"\n'
    (path := tmp_path / "staged.toml").write_text(SCENARIO + orders)
    assert setup_for(path).script == ()
    blue, red = (setup := setup_for(path, side="red")).sides
    assert (blue.general, red.general, len(setup.script)) == ("ai", "player", 1)
    assert blue.groups[0].initiative and not red.groups[0].initiative


def test_the_enemys_general_can_be_chosen():
    player = at_title()
    player.press("b enter g g")
    assert "level 2" in player.text
    player.press("1")
    player.wait(0.1)
    player.press("enter")
    sides = player.app.stack[-1].state.setup.sides
    assert [side.general for side in sides] == ["player", "ai"] and sides[1].level == 2


def test_a_chosen_general_takes_the_place_of_a_script(tmp_path):
    orders = '[[order]]\nat = 1\nside = "red"\nsay = "all: hold"\n'
    (path := tmp_path / "staged.toml").write_text(SCENARIO + orders)
    assert len(setup_for(path).script) == 1
    red = (setup := setup_for(path, level=5)).sides[1]
    assert (red.general, red.level, setup.script) == ("ai", 5, ())


def test_a_long_menu_jumps_to_its_end():
    player = Player(size=(80, 24))
    player.press("o 0 end")
    assert "►    Put every key back" in player.text


def test_the_title_offers_the_first_battle_once_the_tutorial_is_done():
    player = Player()
    assert "► t" in player.text
    player.settings.tutorial_done = True
    player.press("x")
    assert "► f" in player.text


def test_looking_begins_at_the_place_that_was_just_shown(player):
    player.battle.arrange(events=(Event(0, "rumour", "Horse!", (310, 5)),))
    player.press("d")
    player.click("Horse!")
    player.press("x")
    assert player.state.looking == (310, 5)


class Compiling(Warmup):
    def ready(self):
        return False


def test_a_first_start_says_that_it_is_compiling():
    player, warmup = Player(), Compiling()
    player.app.stack.append(LoadingScreen(warmup, None))
    warmup.progress = 3, 12, "melee"
    player.wait(4)
    assert "Compiling 3 of 12: melee" in player.text


def test_names_cannot_smuggle_escape_codes():
    battle = StagedBattle()
    battle.setup = replace(battle.setup, name="a\x1b]0;x\x07\n剣")
    codes = Renderer("none").render(Player(battle).app.console)
    assert r"a\x1b]0;x\x07\n?" in codes and "\x07" not in codes


def test_names_cannot_smuggle_the_consoles_own_colour_codes():
    battle = StagedBattle()
    groups = battle.known.groups
    battle.arrange(groups=(replace(groups[0], name="\x06\xff\x01\x01x"), *groups[1:]))
    player = Player(battle)
    assert r"\x06ÿ\x01\x01x" in player.text and player.app.console.ch.min() >= ord(" ")


def test_the_title_comes_up_without_loading_numba(tmp_path):
    script = (
        "import sys\n"
        "from command.ui import game\n"
        "title = game.TitleScreen(game.Launcher(game.Settings()))\n"
        "game.app.App([title], (80, 24)).draw()\n"
        "sys.exit('numba' in sys.modules)"
    )
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, check=True)


def test_a_number_is_not_parted_from_its_unit():
    assert wrap("it broke in 80 s.", 15) == ["it broke in", "80 s."]
