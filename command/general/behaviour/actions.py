"""Turns a rule's actions into moves. One that cannot be done now gives None."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

from command.base.compass import Point, ahead, direction_of, distance
from command.general.behaviour.model import RuleAction
from command.general.behaviour.senses import Senses
from command.general.estimates.geometry import bearing, flank_point, gap, side_struck, towards
from command.general.estimates.land import nearest_cover, standing_room
from command.general.estimates.unit import Unit
from command.orders.names import fold
from command.orders.order import (
    Action,
    Advance,
    Attack,
    Charge,
    Face,
    Form,
    Formation,
    GiveGround,
    Hold,
    Rally,
    Relieve,
    Shoot,
    Skirmish,
    Withdraw,
)


@dataclass(frozen=True)
class Move:
    action: Action | None  # None: carry on as we are
    label: str = ""  # moves with one label, to about one place, are the same move
    to: Point | None = None
    target: Unit | None = None  # the enemy, if it seeks a fight


CARRY_ON = Move(None)
FOLLOW_ORDERS = Move(None, "follow orders")


def _attack(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    enemy = senses.opponent_of(them) if them.friend else them
    if enemy is None:
        return None
    return Move(Attack(enemy.name), f"attack {enemy.name}", target=enemy)


def _charge(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    enemy = senses.opponent_of(them) if them.friend else them
    return Move(Charge(to=enemy.at), f"charge {enemy.name}", target=enemy) if enemy else None


def _help(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    if them.friend and senses.can_relieve(them):
        return _relieve(senses, action, them)
    return _attack(senses, action, them) or Move(Advance(to=them.at), "help", them.at)


def _relieve(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    if not them.friend:
        return None
    return Move(Relieve(fold(them.name)), f"relieve {them.name}", them.at, senses.opponent_of(them))


def _flank(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    us = senses.us
    in_front = side_struck(them.bounds, them.facing, us.at) == "front"
    place = standing_room(
        senses.view.ground, flank_point(them, us.at, us.radius + senses.tuning.flank_m)
    )
    if not in_front or distance(us.at, place) < senses.tuning.post_m:
        return _attack(senses, action, them)
    march = Advance(to=place, facing=bearing(place, them.at), run=us.kind.mounted)
    return Move(march, f"flank {them.name}", place, them)


def _face(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    direction = bearing(senses.us.at, them.at)
    if direction == senses.us.facing:
        return CARRY_ON
    if not them.friend and senses.has_worse_ahead(them):
        return None
    return Move(Face(direction), f"face {direction}")


def _fall_back(senses: Senses, action: RuleAction, them: Unit | None) -> Move | None:
    us = senses.us
    danger = them.at if them and not them.friend else senses.charter.threat
    facing = us.facing if senses.memory.post_facing is None else senses.memory.post_facing
    away = ahead(us.at, ((facing or 0) + 4) % 8, action.metres)
    if them is None and (opponent := senses.opponent_of(us)):
        danger = None if side_struck(us.bounds, facing, opponent.at) == "front" else opponent.at
    if danger and danger != us.at:
        away = towards(us.at, danger, -action.metres)
    place = standing_room(senses.view.ground, away)
    if distance(place, us.at) < action.metres / 3:
        return None  # our backs are to the wall
    if us.activity == "fighting" and not us.kind.mounted:
        return Move(Withdraw(to=place), "fall back", place)
    facing = bearing(place, us.at)
    return Move(Advance(to=place, facing=facing, run=True), "fall back", place)


def _shelter(senses: Senses, action: RuleAction, them: Unit) -> Move | None:
    """Gets behind the nearest friends who fight hand to hand."""
    walls = (
        f
        for m, f in senses.friends
        if m < senses.tuning.shelter_m and f.standing and not f.kind.range
    )
    wall = next((friend for friend in walls if not friend.kind.mounted), None)
    if wall is None:
        return None
    place = standing_room(senses.view.ground, towards(wall.at, them.at, -senses.tuning.behind_m))
    if gap(wall.bounds, them.bounds) + 3 < gap(senses.us.bounds, them.bounds) or (
        gap(wall.bounds, senses.us.bounds) < senses.tuning.post_m
        and them.activity != "charging"
        and side_struck(wall.bounds, wall.facing, senses.us.at) == "rear"
        and side_struck(wall.bounds, wall.facing, them.at) != "rear"
    ):
        return CARRY_ON
    return Move(Advance(to=place, facing=wall.facing, run=True), "shelter", place)


def _hide(senses: Senses, action: RuleAction, them: Unit | None) -> Move | None:
    place = nearest_cover(senses.view.ground, senses.post, senses.tuning.cover_m)
    if place is None:
        return None
    return Move(Advance(to=place, facing=senses.us.facing), "hide", place)


def _scout(senses: Senses, action: RuleAction, them: Unit | None) -> Move | None:
    """Rides out and fans left and right of the way to the middle of the field."""
    memory, ground, post = senses.memory, senses.view.ground, senses.post
    if memory.doing == "scout" and memory.doing_at:
        walked = (senses.view.time - memory.doing_time) * senses.us.kind.speed
        if (
            distance(senses.us.at, memory.doing_at) > senses.tuning.scouted_m
            and walked < 2 * action.metres
        ):
            return CARRY_ON
    outward = direction_of(ground.width / 2 - post[0], ground.height / 2 - post[1])
    direction = (outward + (0, 1, -1, 2, -2)[memory.legs % 5]) % 8
    place = standing_room(ground, ahead(post, direction, action.metres))
    return Move(Advance(to=place), "scout", place)


def _scavenge(senses: Senses, action: RuleAction, them: Unit | None) -> Move | None:
    place = senses.memory.fought_at
    if place is None or any(
        e.standing and distance(e.at, place) < senses.tuning.scavenge_m for _, e in senses.enemies
    ):
        return None
    return Move(Advance(to=place), "scavenge", place)


ACTIONS: dict[str, Callable[..., Move | None]] = {
    "attack them": _attack,
    "charge them": _charge,
    "flank them": _flank,
    "help them": _help,
    "relieve them": _relieve,
    "face them": _face,
    "shelter from them": _shelter,
    "fall back": _fall_back,
    "hide": _hide,
    "scout": _scout,
    "scavenge": _scavenge,
    "hold": lambda *_: Move(Hold(), "hold"),
    "give ground": lambda *_: Move(GiveGround(), "give ground"),
    "skirmish": lambda *_: Move(Skirmish(), "skirmish"),
    "rally": lambda *_: Move(Rally(), "rally"),
    "form": lambda _, action, them: Move(Form(cast(Formation, action.word))),
    "hold fire": lambda *_: Move(Shoot(at_will=False)),
    "fire at will": lambda *_: Move(Shoot(at_will=True)),
    "carry on": lambda *_: CARRY_ON,
    "follow orders": lambda *_: FOLLOW_ORDERS,
}
NEED_THEM = tuple(verb for verb in ACTIONS if verb.endswith("them"))
