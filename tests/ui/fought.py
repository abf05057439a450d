"""Real battles at their height, fought once, and ways of arranging the staged one."""

from dataclasses import replace
from functools import cache

from command import Battle
from command.knowledge.view import Signs, Standard
from tests.ui.staged import Player

MOMENTS = [("hastings", 215), ("hastings", 345), ("cannae", 180), ("stirling-bridge", 250)]


@cache
def _fought(name, seconds):
    battle = Battle.from_scenario(name, seed=1)
    battle.advance(seconds)
    return battle


def watching(name, seconds, size=(80, 24)):
    return Player(_fought(name, seconds).copy(), size)


def arrange(player, **changes):
    player.battle.arrange(**changes)
    player.state.session.view = player.battle.view("blue")
    player.app.draw()


def repaint(player, **changes):
    arrange(player, picture=replace(player.battle.known.picture, **changes))


def standard(group, at, **changes):
    return replace(Standard(group, at, "upright", False, 0, 0, 0.0), **changes)


def signs(side, group, **changes):
    return replace(Signs(side, group, 70, False, False, False, None, 0.0), **changes)


def part(player, area):
    rows = player.text.splitlines()[area.y : area.bottom]
    return "\n".join(row[area.x : area.right] for row in rows)


def field(player):
    return part(player, player.state.camera.viewport)


def panel(player):
    port = player.state.camera.viewport
    return part(player, port._replace(x=port.right, width=60))
