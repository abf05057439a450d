import copy
import os
import random
import re
from dataclasses import replace

import pytest

from command.recording.recorder import Recorder
from command.ui.field.camera import Camera
from command.ui.field.painter import FieldPainter
from command.ui.play.battle_screen import BattleScreen
from command.ui.play.ending import EndScreen
from command.ui.replay.overlays import KINDS, Overlays
from command.ui.replay.screen import ReplayScreen
from command.ui.screen import Close, Key, Mouse, Tick
from command.ui.storage import recordings
from command.ui.title.recordings import recordings_menu
from command.ui.toolkit.text import Rect
from tests.recording.recorded import deaf_wing, skirmish, skirmish_recording, skirmish_start
from tests.small import blue, group, start
from tests.ui.staged import Player


def watching(recording=None, size=(80, 24)):
    player = Player(size=size)
    screen = player.launcher.replay(recording or skirmish_recording())
    player.app.stack.append(screen)
    player.viewer = screen.viewer
    player.app.draw()
    return player


def until_top(player, kind):
    for _ in range(2000):
        if isinstance(player.app.stack[-1], kind):
            return player.app.stack[-1]
        player.app.send(Tick(0.05))
    pytest.fail(player.text)


def test_it_plays_pauses_and_seeks_both_ways():
    player = watching()
    player.wait(1)
    assert player.viewer.time == pytest.approx(8)
    player.press("< space")
    assert player.send(Tick(1)) is None and "paused" in player.text
    still = player.text
    player.press("right right")
    assert "00:28" in player.text
    player.press("left left")
    assert player.text == still
    player.press("space")
    player.wait(1)
    assert player.viewer.time == pytest.approx(12)


def test_the_timeline_leads_to_key_events():
    player = watching()
    player.press("space")
    player.click("▼")
    assert "Red's levy broke" in player.text
    player.press("end p")
    assert player.viewer.latest() is player.viewer.chronicle.moments[-2]


def test_one_key_goes_through_each_belief_and_the_truth():
    player = watching()
    assert "What you believed" in player.text and "What was true" in player.text
    player.press("space s")
    titles = []
    for _ in range(3):
        titles.append(player.text.splitlines()[1].strip())
        player.press("v")
    assert titles == ["What you believed", "What red believed", "What was true"]


def test_an_order_is_traced_to_where_it_died():
    player = watching(deaf_wing().recording())
    player.press("o")
    assert "astray" in player.text
    player.press("enter")
    assert "100%" not in player.text
    player.wait(4)
    assert "100% heard after" in player.text and "m short" in player.text
    assert "died here" in player.text
    player.press("n")
    assert "by rider" in player.text


@pytest.mark.parametrize(("size", "rows"), [((80, 24), 6), ((120, 40), 10)])
def test_a_trace_takes_the_rows_that_it_can_and_scrolls_through_the_rest(size, rows):
    groups = [
        group(f"band {letter}", "peasant", 4, (30, 8 * n + 8))
        for n, letter in enumerate("abcdefghjklm")
    ]
    battle = start(blue((20, 50), *groups), size=(80, 110))
    recorder = Recorder(battle)
    battle.order("blue", "all: hold")
    battle.advance(10)
    player = watching(recorder.recording(), size)
    player.press("o enter")

    def listed():
        return re.findall(r"Band (\w) +[░█]", player.text)

    pages = listed()
    assert len(pages) == rows and f"1-{rows} of 12" in player.text
    for _ in range(2):
        player.press("tab")
        pages += listed()
    assert set(pages) == set("abcdefghjklm")
    player.press("n")
    player.send(Mouse("wheel down", player.cell("heard after")))
    assert listed()[0] == "b"


def test_taking_command_goes_on_from_that_moment_as_a_new_recording():
    player = watching()
    player.press("space right right c enter")
    battle = until_top(player, BattleScreen).state.session.battle
    assert battle.time == 20 and (battle.soldiers() == skirmish()[1][200][0]).all()
    player.press("space")
    player.wait(2)
    player.send(Close())
    assert len(recordings.list_recordings()) == 1


def test_a_branch_that_would_be_another_battle_is_refused_and_an_earlier_one_offered():
    recording = copy.copy(skirmish_recording())
    orders = [order for order in recording.annals.orders if order.via != "messenger"]
    recording.annals = replace(recording.annals, orders=orders)
    recording.header = replace(recording.header, engine="older")
    player = watching(recording)
    assert "Made by another release" in player.text
    player.press("space right right c enter")
    player.wait(3)
    assert "cannot be re-simulated" in player.text and "instead" in player.text
    player.press("enter")
    assert 3 <= until_top(player, BattleScreen).state.session.battle.time < 10


def test_nobody_takes_command_of_a_battle_that_is_over():
    player = watching()
    player.press("end c enter")
    assert "The battle is over" in player.text


def test_the_ending_says_why_and_leads_to_the_report_and_the_replay():
    player = Player(size=(80, 24))
    player.app.stack.append(EndScreen(skirmish()[0], "blue", player.settings, None, None))
    player.app.draw()
    assert "Red's line first broke" in player.text
    player.press("tab")
    pages = player.text
    while "more below" in player.text:
        player.press("space")
        pages += player.text
    for words in ("What decided it", "Men in the ranks", "Morale", "levy broke here", "All red"):
        assert words in pages
    player.press("esc r")
    assert "What you believed" in player.text


def test_each_overlay_draws_something_of_its_own_on_a_live_battle():
    battle, overlays, pictures = skirmish_start(say=["all: charge"]), Overlays(), set()
    battle.advance(25)
    before, painter = battle.hash, FieldPainter(battle.setup, 0)
    lens = Camera((170, 100), Rect(0, 0, 170, 50)).lens
    for _ in KINDS:
        layer = painter.paint(lens, *battle.true_picture())[0]
        overlays.paint_battle(layer, battle, painter.uniforms)
        pictures.add(layer.bg.tobytes())
        overlays.cycle()
    assert len(pictures) == len(KINDS) and battle.hash == before


def test_played_battles_are_listed_and_only_old_automatic_ones_are_pruned(monkeypatch):
    monkeypatch.setattr(recordings, "MOST_KEPT", 2)
    recordings.start_recording(battle := skirmish_start())
    assert recordings.keep_recording(battle) is None
    battle.advance(1)
    path = recordings.keep_recording(battle)
    for age, name in enumerate(["auto-a", "auto-b", "mine", "auto-c"], 1):
        other = path.with_stem(name)
        other.write_bytes(b"damaged")
        os.utime(other, (1000 - age, 1000 - age))
    battle.advance(1)
    assert recordings.keep_recording(battle) == path
    assert [each.stem for each in recordings.list_recordings()] == [path.stem, "auto-a", "mine"]

    player = Player(size=(80, 24))
    player.app.stack.append(recordings_menu(player.launcher, player.app.stack[0]))
    monkeypatch.setattr(player.launcher.warmup, "ready", lambda: True)
    player.press("down")
    assert "unfinished" in player.text and "damaged" in player.text
    player.press("up enter")
    assert until_top(player, ReplayScreen).viewer.recording.end == 2


def test_a_folder_that_cannot_be_written_does_not_stop_the_game():
    recordings.start_recording(battle := skirmish_start())
    battle.advance(1)
    recordings.recordings_folder().parent.write_text("a file in the way")
    assert recordings.keep_recording(battle) is None


@pytest.mark.parametrize("seed", range(2))
def test_random_keys_clicks_and_sizes_do_no_harm(seed):
    dice, player = random.Random(seed), watching([None, deaf_wing().recording()][seed])
    keys = [*"vVsoiIrbnpz+-<>,.0379?HJ", "space", "enter", "esc", "left", "right", "end", "up"]
    replay, ticks = player.app.stack[-1], set()
    for _ in range(300):
        if replay not in player.app.stack:
            player.app.stack[1:] = [replay]
        if dice.random() < 0.05:
            player.app.resize((dice.randint(80, 210), dice.randint(24, 60)))
        cell = dice.randrange(player.app.console.width), dice.randrange(player.app.console.height)
        action = dice.choice(["press", "move", "release", "wheel up", "wheel down"])
        key = Key(dice.choice(keys))
        player.send(dice.choice([key, key, key, Tick(0.2), Mouse(action, cell, "left")]))
        ticks.add(player.viewer.tick)
    assert len(ticks) > 10
