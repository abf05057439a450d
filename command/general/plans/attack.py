"""Methods of attack. Each ends in a task that the forecast may refuse."""

import math
from collections.abc import Sequence
from dataclasses import replace

from command.base.compass import distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, centre, nearest, towards
from command.general.estimates.unit import Roles, Unit, by_role
from command.general.memory import Step
from command.general.plans.line_of_battle import (
    abreast,
    enemy_front,
    fight,
    in_reserve,
    march,
    on_the_wings,
    width_of,
)
from command.general.plans.planner import Parts, Reason, Task
from command.general.plans.rounds import best_round


def weigh(
    s: Situation, attackers: list[Unit], defenders: list[Unit], flankers: Sequence[Unit] = ()
) -> Parts | None:
    """Refuses an attack, by returning None, if its odds are below what he needs."""
    if not s.knows("forecast"):
        return []
    attackers = list(dict.fromkeys([*attackers, *s.reserve]))
    # An army spreads the arrows and the slope over more men than they can both tell on.
    least = s.tuning.approach_share * s.forecaster.balance(attackers, defenders)
    odds = max(s.forecast(attackers, defenders, flankers), least)
    return [Reason(f"odds of {odds:.2f}")] if odds >= s.needed_odds else None


def keep_a_reserve(s: Situation, units: list[Unit], task: str) -> Parts | None:
    reserve = [unit for unit in units if unit in s.reserve]
    if not reserve:
        return None
    line = Frame(s.defended or s.centre, s.frame.facing) if task == "position" else _meeting(s)
    return [
        Task(task, [unit for unit in units if unit not in reserve]),
        *in_reserve(s, reserve, line),
        *fight(reserve, "needed"),
        Reason(f"{_names(reserve)} in reserve"),
    ]


def rush(s: Situation, units: list[Unit]) -> Parts:
    """A beginner's attack: half run at the enemy, and the rest stand until those are at blows."""
    order = sorted(units, key=lambda u: (u.shoots, distance(u.at, s.enemy_centre) / u.kind.speed))
    first, rest = order[: (len(order) + 1) // 2], order[(len(order) + 1) // 2 :]
    steps = [
        Step(
            unit.name,
            "march",
            s.room(towards(nearest(s.foes, unit).at, unit.at, s.attack.rush_m)),
            run=True,
        )
        for unit in first
    ]
    steps += [Step(unit.name, "hold") for unit in rest]
    return steps + fight(first, "there") + fight(rest, "contact")


def frontal_assault(s: Situation, units: list[Unit]) -> Parts:
    roles = by_role(units)
    return [Task("weigh", units, s.foes), *_advance_in_line(s, roles), *_with_the_horse(s, roles)]


def hammer_and_anvil(s: Situation, units: list[Unit]) -> Parts | None:
    """The horse ride round and strike from behind, and the foot arrive on a shaken enemy."""
    roles = by_role(units)
    hammer = [unit for unit in roles.horse if best_round(s, unit)]
    if not roles.foot or not hammer:
        return None
    rest = Roles(roles.foot, roles.archers, [unit for unit in roles.horse if unit not in hammer])
    steps = _advance_in_line(s, rest)
    steps += fight(hammer, "way clear") + fight(rest.horse, "poised")
    return [Task("weigh", units, s.foes, hammer), *steps, Reason(f"{_names(hammer)} to go round")]


def storm_the_gate(s: Situation, units: list[Unit]) -> Parts | None:
    """Rams go for the gate and ladders for the wall, under cover of the archers."""
    if not s.barrier:
        return None
    gate = s.barrier.way
    inside = s.goal.at if s.goal and s.goal.at else s.enemy_centre
    frame, roles = Frame(gate, bearing(s.centre, gate)), by_role(units)
    tooled = [unit for unit in units if unit.kind.tool != "none"]
    stormers = tooled or sorted(roles.foot or units, key=lambda unit: -unit.kind.worth)[:1]
    archers = [unit for unit in roles.archers if unit not in stormers]
    rest = [unit for unit in units if unit not in stormers and unit not in archers]
    climbers = [unit for unit in stormers if unit.kind.tool == "ladder"]
    steps = [Step(unit.name, "charge", s.room(inside)) for unit in stormers if unit not in climbers]
    for number, unit in enumerate(climbers):
        aside = s.attack.ladder_aside_m * (-1) ** number  # clear of the crush at the gate
        steps.append(march(s, unit, frame.place(-s.attack.ladder_short_m, aside), frame.facing))
        steps.append(
            Step(
                unit.name,
                "charge",
                s.room(frame.place(s.attack.ladder_beyond_m, aside)),
                cue="arrived",
            )
        )
    steps += abreast(s, archers, frame, -s.attack.gate_archers_m) + abreast(
        s, rest, frame, -s.attack.gate_rest_m
    )
    steps += [Step(unit.name, "charge", s.room(inside), cue="contact") for unit in rest]
    why = Reason(f"{_names(stormers)} to break in at {gate[0]},{gate[1]}")
    return [Task("weigh", units, s.foes), *steps, why]


def _meeting(s: Situation) -> Frame:
    """Where the lines will meet: half way, if the enemy is coming on too."""
    front = enemy_front(s)
    short = min(0.0, front.ahead(s.centre)) / 2 if s.holds("enemy_coming") else 0
    return Frame(front.place(short, 0), front.facing)


def _advance_in_line(s: Situation, roles: Roles) -> list[Step]:
    """Steps for the foot to march up without a halt and attack, and for the rest to follow."""
    front = enemy_front(s)
    short = min(s.attack.dress_m, -front.ahead(s.centre))
    steps = [replace(step, onset=True) for step in abreast(s, roles.foot, front, -short)]
    meeting = _meeting(s)
    reach = min((unit.kind.range for unit in roles.archers), default=0) * s.tuning.shoot_share
    if s.holds("enemy_coming"):
        reach /= 2
    ahead = max(
        -reach, min(meeting.ahead(s.centre) - s.line_rules.wings_back_m, -s.attack.behind_archers_m)
    )
    right, stand = 0.0, meeting.place(ahead, 0)
    if roles.archers and s.barrier and distance(s.barrier.way, stand) < s.attack.crossing_m:
        way = meeting.right(s.barrier.way)
        aside = width_of(s, roles.archers) / 2 + s.attack.lane_m
        hand = meeting.right(centre(roles.archers)) - way or (-1) ** s.memory.temper
        right = way + math.copysign(aside, hand)
    steps += abreast(s, roles.archers, meeting, ahead, right)
    half_way = meeting.ahead(s.centre) / 2
    if half_way < -s.attack.long_advance_m:  # the horse keep up on a long advance
        steps += on_the_wings(s, roles, meeting, half_way - s.line_rules.wings_back_m)
    if s.knows("ride round"):
        steps = [replace(step, cue="hammer near") if step.cue == "now" else step for step in steps]
    steps += [Step(unit.name, "charge", facing=front.facing, cue="dressed") for unit in roles.foot]
    return steps + fight(roles.foot, "struck") + fight(roles.archers, "contact")


def _with_the_horse(s: Situation, roles: Roles) -> list[Step]:
    """Steps for the horse to guard the ends of the line, until it meets the enemy's."""
    wings = on_the_wings(s, roles, _meeting(s), -s.attack.held_back_m)
    return wings + fight(roles.horse, "poised")


def _names(units: Sequence[Unit]) -> str:
    return " and ".join(unit.name for unit in units)
