"""Builds small battles through the scenario format, and measures them."""

import json
import tempfile
from pathlib import Path

import numpy as np

from command import Battle
from command.scenario.files.loading import parse_scenario

STEADY, WAVERING, ROUTING, LEFT, SURRENDERED, DEAD = range(6)
NORTH, NORTHEAST, EAST, SOUTHEAST, SOUTH, SOUTHWEST, WEST, NORTHWEST = range(8)

FEARLESS = {"morale.enabled": False}
HARMLESS = {"melee.hit_chance": 0, "missile.hit_chance": 0}
TIRELESS = {"fatigue.enabled": False}
NO_RELAY = {"relay.enabled": False}
NO_GALLOPERS = {"staff.think_s": 86_400}  # lieutenants never look round, so never send word


def group(name, troops, count, at, facing="east", **keys):
    return {"name": name, "troops": troops, "count": count, "at": at, "facing": facing} | keys


def blue(commander, *groups, **keys):
    return {"name": "blue", "general": "script", "commander": commander, "group": groups} | keys


def red(commander, *groups, **keys):
    return blue(commander, *groups, **keys) | {"name": "red"}


def start(
    *sides, size=(300, 200), ground=(), kind="plain", rules=None, say=(), duration=1500, **keys
):
    """A battle. `ground` lists (glyph, left, top, right, bottom) patches to draw on grass.

    `say` lists orders to give at once: "all: hold" is blue's, and "red/all: hold" is red's.
    """
    document = {"format": 1, "duration": duration, "side": sides, "rules": rules or {}} | keys
    with tempfile.TemporaryDirectory() as folder:
        if ground:
            (Path(folder) / "ground.txt").write_text(_drawing(size, ground))
            document["map"] = {"file": "ground.txt"}
        else:
            document["map"] = {"generate": kind, "width": size[0], "height": size[1]}
        text = "\n".join(f"{key} = {_toml(value)}" for key, value in document.items())
        battle = Battle(parse_scenario(text, folder, None))
    for words in say:
        side, _, sentence = words.rpartition("/")
        battle.order(side or "blue", sentence)
    return battle


def _drawing(size, patches):
    glyphs = np.full(size[::-1], ".")
    for glyph, left, top, right, bottom in patches:
        glyphs[top : bottom + 1, left : right + 1] = glyph
    return "\n".join(map("".join, glyphs)) + "\n"


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value)


def rows_of(battle, name, side="blue"):
    """The rows of `soldiers()` that are in a group now, the fallen included."""
    index = [each.name for each in battle.setup.sides].index(side)
    names = [report.name for report in battle.view(side, picture=False).groups]
    people = battle.soldiers()
    return np.flatnonzero((people["side"] == index) & (people["group"] == names.index(name)))


def men(battle, name, side="blue"):
    """Those of a group who are on the field."""
    people = battle.soldiers()[rows_of(battle, name, side)]
    return people[people["state"] <= ROUTING]


def staff(battle, side=0):
    """The commander, and then his messengers."""
    people = battle.soldiers()
    return people[(people["side"] == side) & (people["group"] == -1)]


def army(battle, side="blue"):
    return battle.outcome()["sides"][side]


def facts(battle, name, side="blue"):
    return army(battle, side)["groups"][name]


def centre(battle, name, side="blue"):
    people = men(battle, name, side)
    return np.array([people["x"].mean(), people["y"].mean()])


def status(battle, order):
    return battle.outcome()["orders"][order]["status"]


def heard(battle, order):
    """How many soldiers have that order as the newest that they have heard."""
    people = battle.soldiers()
    return int(((people["order"] == order) & (people["group"] >= 0)).sum())


def log(battle, side="blue"):
    return "\n".join(event.text for event in battle.view(side, picture=False).events)


def until(battle, condition, seconds, step=1.0):
    """Runs until a condition holds, and returns the time then; infinity if it never does."""
    deadline = battle.time + seconds
    while not condition():
        if battle.over or battle.time >= deadline:
            return float("inf")
        battle.advance(step)
    return battle.time


def moments(battle, seconds, step=1.0):
    """Runs on, pausing after each step."""
    for _ in range(round(seconds / step)):
        battle.advance(step)
        yield battle.time


def facing_share(people, direction):
    """The share who face within an eighth of a turn of a direction."""
    return np.isin((people["facing"] - direction) % 8, (7, 0, 1)).mean()


def gear_books(battle):
    """Every piece of gear by kind, carried, fallen or broken; and arrows, carried or loosed."""
    w = battle._state.w
    kinds = w.broken.shape[1]
    counts = np.array([np.bincount(slot, minlength=kinds) for slot in w.gear["item"].T]) + w.broken
    weapons = counts[0] + counts[1]  # a side arm can become a man's weapon
    arrows = int(w.kits["arrows"].sum() + w.now["loosed"])
    return weapons[1:].tolist(), counts[2:, 1:].tolist(), arrows


def stands_still(battle, seconds=10):
    """Whether nobody steps or turns while it runs on."""

    def poses():
        return battle.soldiers()[["x", "y", "facing"]]

    before = poses()
    return all(np.array_equal(poses(), before) for _ in moments(battle, seconds, 0.5))
