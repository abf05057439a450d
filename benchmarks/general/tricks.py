"""Cheap tricks that a player might try. Each is called every few seconds to command a side.

They read the truth, so they are sharper-eyed than any player.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from command import Battle, InputError
from command.base.compass import Point, distance
from command.general.estimates.geometry import towards
from command.general.estimates.land import on_field
from command.knowledge.view import GroupReport


def snipe(battle: Battle, side: str) -> None:
    """The horse ride round the flank and hunt the enemy commander."""
    enemy = _enemy(battle, side)
    commander = enemy[enemy["group"] == -1][0]
    x, y = int(commander["x"]), int(commander["y"])
    for group in _groups(battle, side, "horse"):
        behind = x + (60 if side == "blue" else -60)
        is_round = (group.at[0] - x) * (behind - x) > 0
        wide = behind, y + (150 if group.at[1] > y else -150)
        _send(battle, side, group, *(("charge", (x, y)) if is_round else ("run", wide)))


def kite(battle: Battle, side: str) -> None:
    """The archers go forward, shoot, and run back whenever anyone comes near."""
    for group in _groups(battle, side, "bows"):
        _tease(battle, side, group, near=70, far=150)


def bait(battle: Battle, side: str) -> None:
    """The horse dance in front of the enemy, to draw him on piecemeal."""
    for group in _groups(battle, side, "horse"):
        _tease(battle, side, group, near=45, far=70)


def hide(battle: Battle, side: str) -> None:
    """The army goes off to a corner, and stands there."""
    if battle.time <= 10:
        corner = f"{60 if side == 'blue' else battle.setup.ground.width - 60},110"
        battle.order(side, f"all: advance to {corner}")
        battle.order(side, f"me: move to {corner}")


def counter(battle: Battle, side: str) -> None:
    """The army stands until the enemy is close, and then charges at the horn."""
    line = _groups(battle, side, "foot")
    close = any(distance(group.at, _nearest(battle, side, group.at)) < 50 for group in line)
    if close and all(order.via != "horn" for order in battle.view(side, picture=False).orders):
        battle.order(side, "all: charge by horn")


def stand_and_charge(battle: Battle, side: str) -> None:
    """The army stands fresh, and each group charges when an enemy is within 35 m."""
    orders = battle.view(side, picture=False).orders
    told = {name for order in orders if order.via == "messenger" for name in order.groups}
    for group in _groups(battle, side, "foot") + _groups(battle, side, "horse"):
        if group.name not in told:  # there may be more groups than riders
            battle.order(side, f"{group.name}: when enemy within 35 m then charge by messenger")


STANDING = "standing fresh and charging at 35 m"
TRICKS: dict[str, Callable[[Battle, str], None]] = {
    "hunting the commander with horse": snipe,
    "kiting with archers": kite,
    "baiting with horse": bait,
    "hiding in a corner": hide,
    "a sudden counter-charge": counter,
    STANDING: stand_and_charge,
}


def _enemy(battle: Battle, side: str) -> np.ndarray:
    people = battle.soldiers()
    return people[people["side"] == (side == "blue")]


def _nearest(battle: Battle, side: str, place: Point) -> Point:
    enemy = _enemy(battle, side)
    enemy = enemy[(enemy["state"] < 2) & (enemy["group"] >= 0)]
    if not len(enemy):
        return place
    man = enemy[np.argmin((enemy["x"] - place[0]) ** 2 + (enemy["y"] - place[1]) ** 2)]
    return int(man["x"]), int(man["y"])


def _groups(battle: Battle, side: str, prefix: str) -> list[GroupReport]:
    groups = battle.view(side, picture=False).groups
    return [g for g in groups if g.name.startswith(prefix) and g.morale in ("steady", "wavering")]


def _tease(battle: Battle, side: str, group: GroupReport, near: int, far: int) -> None:
    enemy = _nearest(battle, side, group.at)
    if not near <= distance(group.at, enemy) <= far + 20:
        _send(battle, side, group, "run", towards(enemy, group.at, far))


def _send(battle: Battle, side: str, group: GroupReport, verb: str, place: Point) -> None:
    x, y = on_field(battle.setup.ground, place, 10)
    with suppress(InputError):  # no messenger is at hand
        battle.order(side, f"{group.name}: {verb} to {x},{y} by messenger")
