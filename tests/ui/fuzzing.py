"""Seeded random keys, clicks and resizes, begun from each part of the game in turn."""

import importlib
import inspect
import pkgutil
import random
from collections import Counter
from copy import deepcopy
from functools import cache
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

import command.ui
from command.battle.battle import Battle
from command.campaign.auto import play_battle
from command.scenario.files.loading import parse_scenario
from command.ui.backends.ansi import Renderer, _character
from command.ui.campaign.flow import CampaignFlow
from command.ui.campaign.summary import RecordScreen
from command.ui.hosting.host import Host
from command.ui.hosting.screen import HostScreen
from command.ui.hosting.table import Table
from command.ui.hosting.visit import Visit
from command.ui.launch import TUTORIAL, TUTORIAL_2, setup_for
from command.ui.screen import Key, Mouse, Tick
from command.ui.toolkit import font
from tests.ui.campaign.playing import at_title, read_on, small
from tests.ui.staged import SCENARIO

KEYS = [
    *"0123456789abcdefghijklmnopqrstuvwxyzACDEFOR:,.+-<>[]@?#/;^!éф剣",
    "shift+tab",
    "shift+left",
]
KEYS += ["home", "end", "pageup", "pagedown", "delete", "f1", "ctrl+w", "ctrl+s", "ctrl+z", "f6"]
KEYS += ["f5", "f8"]
KEYS += ["enter", "space", "tab", "up", "down", "left", "right", "backspace"] * 3 + ["esc"] * 2
_NOT_SCREENS = {"Screen", "Page", "CampaignPage", "Chooser"}  # a protocol, bases, part of a menu


def random_event(rng, console):
    cell = rng.randint(-2, console.width + 1), rng.randint(-2, console.height + 1)
    action = rng.choice(["press", "release", "move"] * 2 + ["wheel up", "wheel down"])
    mouse = Mouse(action, cell, rng.choice(["left", "left", "right", "middle"]))
    return rng.choice([Key(rng.choice(KEYS))] * 4 + [mouse] * 3 + [Tick(0.1)])


def every_screen():
    """The names of all classes under ui/ that draw and handle events."""
    names = pkgutil.walk_packages(command.ui.__path__, "command.ui.")
    modules = [importlib.import_module(found.name) for found in names]
    classes = {
        kind for module in modules for _, kind in inspect.getmembers(module, inspect.isclass)
    }
    return {
        kind.__name__ for kind in classes if hasattr(kind, "draw") and hasattr(kind, "handle")
    } - _NOT_SCREENS


def _battle(player, rng, duration=900):
    text = SCENARIO.replace("[map]", f"duration = {duration}\n[map]")
    screen = player.launcher.screen_for(Battle(parse_scenario(text, seed=rng.randrange(99))))
    screen.state.session.battle.advance(rng.randrange(12, 30))
    return screen


@cache
def _after_the_opening():
    campaign = small()
    play_battle(campaign)
    return campaign


def _between_battles(phase):
    def opening(player, rng):
        campaign = deepcopy(_after_the_opening())
        campaign.phase = phase
        flow = CampaignFlow(campaign, player.launcher)
        return _record(flow) if phase == "record" else flow.screen()

    return opening


def _record(flow):
    flow.campaign.phase, flow.campaign.ending = "over", "ruin"
    return RecordScreen(flow)


def _deployment(player, rng):
    player.app.stack.append(CampaignFlow(small(), player.launcher).screen())
    read_on(player)
    return player.app.stack.pop()


def _council(player, rng):
    loading = player.launcher.fight(lambda: parse_scenario(SCENARIO))
    return loading.handle(Tick(0.05)).screen


def _fight(player, rng, seconds=0):
    fight = _deployment(player, rng).host.fight()
    fight.battle.advance(seconds)
    return fight


def _title(player, rng):
    return None


def _ended(player, rng):
    return _battle(player, rng, duration=12)


def _lesson(player, rng):
    return player.launcher.screen_for(Battle(setup_for(TUTORIAL)))


def _shipped(name):
    return lambda player, rng: player.launcher.shipped(name).handle(Tick(0.05)).screen


def _drill(player, rng):
    return player.launcher.screen_for(Battle(setup_for("voice-box")))


def _hosting(player, rng):
    table = Table(parse_scenario(SCENARIO))
    return HostScreen(Host(table), player.settings)


def _at_table(begun):
    def opening(player, rng):
        table = Table(parse_scenario(SCENARIO))
        if begun:
            table.begin()
        visit = Visit(table, table.seats[0], player.settings, ["Password"])
        visit.send(Tick(0.1))
        return visit.app.stack[-1]

    return opening


def _unconnected_server(*_):
    """Random keys on the title could otherwise open a port to the world."""
    return SimpleNamespace(port=0, fingerprint="", arrivals=(), close=lambda: None)


# Each screen to begin from, with the keys that lead on from it.
OPENINGS = (
    (_title, ""),
    (_title, "o 0 enter"),
    (_title, "t"),
    (_battle, ""),
    (_battle, "?"),
    (_battle, "3 ; g a f6"),
    (_council, ""),
    (_council, "r 2 3 p"),
    (_lesson, ""),
    (_shipped(TUTORIAL_2), "2 p"),
    (_shipped("puzzle-3"), "enter"),
    (_battle, "f8"),
    (_battle, "q g y space"),
    (_drill, "i"),
    (_ended, "enter"),
    (_ended, "enter r"),
    (_ended, "enter tab"),
    (_ended, "enter r s o enter i"),
    (_ended, "enter r 4 c 1"),
    (_title, "w enter"),
    (lambda player, rng: CampaignFlow(small(), player.launcher).screen(), ""),
    (_deployment, ""),
    (_title, "c b enter 1"),
    (_fight, ""),
    (lambda player, rng: _fight(player, rng, 3600), "enter"),
    (_between_battles("summary"), ""),
    (_between_battles("summary"), "q s"),
    (_between_battles("assignment"), ""),
    (_between_battles("assignment"), "g"),
    (_between_battles("map"), ""),
    (_between_battles("record"), ""),
    (_deployment, "esc g"),
    (_title, "a enter"),
    (_hosting, "enter enter g"),
    (_at_table(begun=False), ""),
    (_at_table(begun=True), ""),
)


@patch("command.ui.hosting.server.Server", _unconnected_server)
def fuzz(seed, events, spell):
    """Sends that many events, `spell` from each opening. Returns how many each screen got."""
    rng, got, player = random.Random(seed), Counter(), at_title()
    title, terminal = player.app.stack[0], Renderer("16", ascii_only=True)
    usual = deepcopy(vars(player.settings))
    for number in range(0, events, spell):
        vars(player.settings).update(deepcopy(usual))
        opening, keys = OPENINGS[number // spell % len(OPENINGS)]
        player.app.resize((rng.randint(80, 120), rng.randint(24, 40)))
        player.app.stack[:] = [title]
        player.app.stack += filter(None, [opening(player, rng)])
        player.press(keys)
        for _ in range(spell):
            player.app.stack[:] = player.app.stack or [title]
            got[type(player.app.stack[-1]).__name__] += 1
            if rng.random() < (0.5 if player.app.too_small else 0.04):
                player.app.resize(_random_size(rng))
                player.app.draw()
            else:
                player.send(random_event(rng, player.app.console))
            _check_glyphs(player.app.console)
        _check_ascii(player.app.console, terminal)
    return got


def _random_size(rng):
    usual = rng.randint(80, 160), rng.randint(24, 50)
    return rng.choice(
        [usual] * 4 + [(80, 24)] * 2 + [(rng.randint(0, 90), rng.randint(0, 26)), (250, 70)]
    )


def _check_glyphs(console):
    unknown = {chr(code) for code in np.unique(console.ch).tolist() if code not in font.bitmaps()}
    assert unknown <= set("剣ф"), f"the font lacks {unknown}"


def _check_ascii(console, terminal):
    drawn = set(map(chr, np.unique(console.ch).tolist())) - set("?剣ф")
    lacking = {char for char in drawn if _character(ord(char), True) == "?"}
    assert terminal.render(console).isascii() and not lacking, f"no ASCII for {lacking}"
