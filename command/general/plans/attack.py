"""Methods of attack. Each ends in a task that the forecast may refuse."""

from collections.abc import Sequence
from dataclasses import replace

from command.base.compass import Point, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, gap, nearest, towards
from command.general.estimates.unit import Roles, Unit, by_role, worth_of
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


def refused_flank(s: Situation, units: list[Unit]) -> Parts | None:
    """Shifts the line to overlap one end of the enemy's, and holds its other end back."""
    roles, side, wing = by_role(units), _open_side(s), _wing(s, _open_side(s))
    if (
        len(roles.foot) < 2
        or len(s.enemy_line) < 2
        or s.odds < s.attack.refuse_share * s.needed_odds
    ):
        return None
    if s.forecast(s.army, s.foes) >= 1:
        return None  # he can meet the whole line
    front = enemy_front(s)
    shift = front.right(_past_wing(s, front, side, 0)) - side * (
        s.attack.overlap_m + width_of(s, roles.foot) / 2
    )
    refused = min(roles.foot, key=lambda unit: side * s.frame.right(unit.at))
    steps = [
        replace(
            step,
            to=s.room(Frame(step.to, front.facing).place(-s.attack.held_back_m, 0)),
            onset=False,
        )
        if step.group == refused.name and step.to
        else step
        for step in _advance_in_line(s, roles, side * max(0, side * shift))
    ]
    why = Reason(f"falls on {wing[0].name}, refusing {refused.name}")
    flankers = _with_the_horse(s, roles)
    return [Task("weigh", units, wing, roles.horse), *steps, *flankers, why]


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


def _open_side(s: Situation) -> int:
    """The end of the enemy's line to go for: -1 is our left, 1 our right."""
    front = enemy_front(s)

    def difficulty(side: int) -> float:
        wing = _wing(s, side)
        beyond = _past_wing(s, front, side, 0)
        cramped = (
            s.attack.cramped_times if distance(s.room(beyond), beyond) > s.attack.overlap_m else 1.0
        )
        watched = 1 + s.control.danger(s.centre, beyond) if s.knows("control map") else 1
        reach = sum(u.worth * distance(u.at, beyond) / u.kind.speed for u in s.army)
        return worth_of(wing) * cramped * watched * reach

    sides = (-1, 1) if s.memory.temper % 2 else (1, -1)
    return min(sides, key=difficulty)


def _wing(s: Situation, side: int) -> list[Unit]:
    """The group at one end of the enemy's line, and those near enough to help it."""
    end = max(s.enemy_line, key=lambda foe: side * s.frame.right(foe.at))
    return [
        end,
        *(f for f in s.foes if f is not end and gap(f.bounds, end.bounds) < s.attack.support_m),
    ]


def _past_wing(s: Situation, front: Frame, side: int, depth: float) -> Point:
    """A point just past one end of the enemy's line."""
    edge = max(side * front.right(f.at) + front.half_width(f.bounds) for f in s.enemy_line)
    return front.place(depth, side * (edge + s.attack.past_wing_m))


def _meeting(s: Situation) -> Frame:
    """Where the lines will meet: half way, if the enemy is coming on too."""
    front = enemy_front(s)
    short = min(0.0, front.ahead(s.centre)) / 2 if s.holds("enemy_coming") else 0
    return Frame(front.place(short, 0), front.facing)


def _advance_in_line(s: Situation, roles: Roles, right: float = 0) -> list[Step]:
    """Steps for the foot to march up without a halt and attack, and for the rest to follow."""
    front = enemy_front(s)
    short = min(s.attack.dress_m, -front.ahead(s.centre))
    steps = [replace(step, onset=True) for step in abreast(s, roles.foot, front, -short, right)]
    meeting = _meeting(s)
    reach = min((unit.kind.range for unit in roles.archers), default=0) * s.tuning.shoot_share
    if s.holds("enemy_coming"):
        reach /= 2
    ahead = max(
        -reach, min(meeting.ahead(s.centre) - s.line_rules.wings_back_m, -s.attack.behind_archers_m)
    )
    if s.barrier and distance(s.barrier.way, meeting.place(ahead, right)) < s.attack.crossing_m:
        aside = (
            width_of(s, roles.archers) / 2 + s.attack.past_wing_m
        )  # so as not to stop the way across
        right = meeting.right(s.barrier.way) + _open_side(s) * aside
    steps += abreast(s, roles.archers, meeting, ahead, right)
    if (
        half_way := meeting.ahead(s.centre) / 2
    ) < -s.attack.long_advance_m:  # the horse keep up on a long advance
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
