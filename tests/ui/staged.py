"""A stand-in for Battle whose Views a test can arrange, and a player who works the screens."""

from dataclasses import replace

import numpy as np

from command.base.errors import InputError
from command.knowledge import view as v
from command.orders.order import ALL, ME
from command.orders.sentence import sentence
from command.orders.shapes import formation_offsets
from command.scenario.files.loading import parse_scenario
from command.terrain.ground import Ground, Tile
from command.ui.app import App
from command.ui.launch import Launcher
from command.ui.play.battle_screen import BattleScreen
from command.ui.screen import Key, Mouse, Tick, typed_key
from command.ui.storage.settings import Settings
from command.ui.title.screen import TitleScreen

SCENARIO = """
format = 1
name = "Staged"
description = "Two small armies on a plain."
[map]
generate = "plain"
width = 400
height = 240
[[side]]
name = "blue"
commander = [80, 120]
group = [
  { name = "left", troops = "spearman", count = 400, at = [100, 20], facing = "east", depth = 16 },
  { name = "centre", troops = "peasant", count = 900, at = [100, 120], depth = 20 },
  { name = "riders", troops = "horseman", count = 40, at = [100, 180], facing = "east", depth = 4 },
]
[[side]]
name = "red"
commander = [320, 120]
group = [
  { name = "pikes", troops = "spearman", count = 600, at = [160, 120], depth = 15 },
  { name = "beasts", troops = "elephant", count = 6, at = [140, 170], facing = "west", depth = 1 },
  { name = "bows", troops = "archer", count = 300, at = [260, 60], facing = "west", depth = 10 },
]
"""
SIGHT = 95


class StagedBattle:
    """Nobody moves. The first side's commander sees a disc, and has old news of the rest."""

    watchers = ()

    def __init__(self, setup=None):
        self.setup = setup or parse_scenario(SCENARIO)
        self.time, self.over, self.said, self.views = 0.0, False, [], 0
        self.truth = np.concatenate([*self._figures()])
        side, ground = self.setup.sides[0], self.setup.ground
        ys, xs = np.indices(ground.tiles.shape)
        away = np.hypot(xs - side.commander[0], ys - side.commander[1])
        visible, blank = away < SIGHT, np.zeros_like(ground.tiles)
        figures = self.truth[visible[self.truth["y"], self.truth["x"]]]
        known = np.where(away < SIGHT * 2.5, ground.tiles, Tile.UNKNOWN).astype(np.uint8)
        self.known = v.View(
            *(side.name, tuple(each.name for each in self.setup.sides), 0.0, self.setup.duration),
            *(side.commander, None, True, 40, 900, SIGHT, "clear", 4, 0),
            ground=Ground(known, ground.elevation),
            groups=tuple(map(self._report, side.groups)),
            enemies=tuple(
                self._sighting(other, group)
                for other in self.setup.sides[1:]
                for group in other.groups
            ),
            orders=(),
            events=(),
            aims=(v.Aim("rout", "Rout the enemy."),),
            picture=v.Picture(visible, figures, np.zeros(0, v.ARROW), blank, blank.copy(), ()),
        )

    def _places(self, group):
        mount = self.setup.rules.mounts.get(self.setup.rules.troops[group.troops].mount)
        size = mount.size if mount else 1
        offsets = formation_offsets(group.formation, group.count, group.depth, group.facing, size)
        return offsets + group.at, size

    def _figures(self):
        for number, side in enumerate(self.setup.sides):
            for index, group in enumerate(side.groups):
                men = np.zeros(group.count, v.FIGURE)
                places, men["size"] = self._places(group)
                men["x"], men["y"] = places.T
                men["side"], men["group"] = number, -1 if number else index
                men["troop"] = list(self.setup.rules.troops).index(group.troops)
                men["facing"] = group.facing
                yield men
            rider = (*side.commander, 1, number, -1, 0, 0, v.Role.COMMANDER, 2, 0, *[False] * 4)
            yield np.array([rider], v.FIGURE)

    def _bounds(self, group):
        places, _ = self._places(group)
        return (*places.min(axis=0).tolist(), *places.max(axis=0).tolist())

    def _report(self, group):
        return v.GroupReport(
            *(group.name, group.troops, group.count, group.count, True, group.at),
            *(self._bounds(group), group.facing, "line", "steady", "holding", "Ada", None),
            *(0, 0, 0.0, "seen"),
        )

    def _sighting(self, side, group):
        place = group.at, self._bounds(group), group.facing
        return v.Sighting(
            group.name, side.name, group.troops, group.count, *place, "steady", None, 0.0, "seen"
        )

    def arrange(self, **changes):
        self.known = replace(self.known, **changes)

    def view(self, side, picture=True):
        self.views += 1
        return replace(self.known, time=self.time)

    def advance(self, seconds):
        self.time = round(self.time + seconds, 1)
        self.over = self.over or self.time >= self.setup.duration

    def order(self, side, order):
        names = [group.name for group in self.known.groups]
        for name in order.who:
            if name not in (*names, ALL, ME):
                raise InputError(f"there is no group called '{name}'")
        self.said.append(sentence(order))
        who = tuple(names) if order.who == (ALL,) else order.who
        to = getattr(order.action, "to", None)
        report = v.OrderReport(
            *(len(self.said), self.time, self.said[-1], order.via, who, (), "shouted", None, 40),
            to if isinstance(to, tuple) else None,
        )
        self.arrange(orders=(*self.known.orders[-20:], report))

    def save(self, path):
        path.write_text(str(self.time))

    def true_picture(self):
        everywhere = np.ones_like(self.known.picture.visible)
        return self.setup.ground, replace(
            self.known.picture, visible=everywhere, figures=self.truth
        )

    def outcome(self):
        tally = {"start": 1340, "alive": 1200, "killed": 140, "fled": 300, "surrendered": 7}
        tally["routing"] = 20
        sides = {side.name: tally for side in self.setup.sides}
        return {"seconds": self.time, "winner": "blue", "ending": "rout", "sides": sides}


class Player:
    """Works an App as the real loop does, drawing after every event."""

    def __init__(self, battle=None, size=(120, 40)):
        self.battle, self.settings = battle, Settings()
        self.launcher = Launcher(self.settings)
        screens = [TitleScreen(self.launcher)]
        if battle is not None:
            side = battle.setup.sides[0].name
            screens.append(BattleScreen(battle, side, self.settings, lambda: screens[0]))
            self.state = screens[1].state
        self.app = App(screens, size)
        self.app.draw()

    def send(self, event):
        wake = self.app.send(event)
        self.app.draw()
        return wake

    def press(self, keys):
        for key in keys.split():
            self.send(Key(key))

    def type(self, text):
        for char in text:
            self.app.send(typed_key(char))
        self.app.draw()

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.app.send(Tick(0.05))
        self.app.draw()

    def cell(self, place):
        """Where a tile, or some words, are on screen."""
        if not isinstance(place, str):
            return self.state.camera.lens.on_screen(place)
        rows = self.text.splitlines()
        return next((row.index(place), y) for y, row in enumerate(rows) if place in row)

    def click(self, place, button="left"):
        self.drag(place, place, button)

    def drag(self, start, end, button="left"):
        start, end = self.cell(start), self.cell(end)
        self.send(Mouse("press", start, button))
        self.send(Mouse("move", end))
        self.send(Mouse("release", end, button))

    def glyph(self, tile):
        x, y = self.cell(tile)
        return chr(self.app.console.ch[y, x])

    @property
    def text(self):
        return "\n".join("".join(map(chr, row)) for row in self.app.console.ch.tolist())
