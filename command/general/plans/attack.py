"""Methods of attack. Each ends in a task that the forecast may refuse."""

from collections.abc import Sequence

from command.base.compass import Point, distance
from command.general.geometry import Frame, bearing, gap, towards
from command.general.land import height_at
from command.general.memory import Step
from command.general.planner import Because, Parts, Task
from command.general.plans.array import abreast, arms_of, fight, line_of_battle, march, width_of
from command.general.situation import Situation, main_body
from command.general.unit import Unit

START_LINE = 60  # metres from the enemy, where an attack is drawn up
SUPPORT = 35  # enemy groups this close to one that is attacked will join in


def weigh(
    s: Situation, attackers: list[Unit], defenders: list[Unit], flankers: Sequence[Unit] = ()
) -> Parts | None:
    """The gate on every attack."""
    if not s.knows("forecast"):
        return []
    odds = s.forecast(attackers, defenders, flankers)
    return [Because(f"odds of {odds:.2f}")] if odds >= s.needed_odds else None


def keep_a_reserve(s: Situation, units: list[Unit], task: str) -> Parts | None:
    foot = arms_of(units).foot
    most = s.tuning.reserve_share * sum(unit.worth for unit in units)
    small = [unit for unit in foot if unit.worth <= most]
    if len(foot) < 4 or not small:
        return None
    reserve = min(small, key=lambda unit: (unit.worth, s.frame.ahead(unit.at)))
    place = s.frame.place(-35, 0)
    if task == "assault":
        place = enemy_front(s).place(-START_LINE - 20, 0)
    return [
        Task(task, [unit for unit in units if unit is not reserve]),
        march(s, reserve, place, s.frame.facing, behaviour="reserve"),
        *fight([reserve], "needed"),
        Because(f"{reserve.name} in reserve"),
    ]


def frontal_assault(s: Situation, units: list[Unit]) -> Parts:
    if not s.knows("forecast") or s.holds("enemy_close"):
        return [Task("weigh", units, s.foes), *fight(units, "now")]
    start = Frame(enemy_front(s).place(-START_LINE, 0), s.frame.facing)
    steps = line_of_battle(s, units, start)
    return [Task("weigh", units, s.foes), *steps, *fight(units, "assembled")]


def bombard(s: Situation, units: list[Unit]) -> Parts | None:
    """While his archers have the better of it, the rest stand by them and let them work."""
    archers = [unit for unit in units if unit.shoots]
    if _firepower(s, archers, s.foes) < 1.2 * _firepower(s, s.foes, units):
        return None
    reach = min(unit.kind.range for unit in archers) * 0.6
    line = Frame(enemy_front(s).place(-reach, 0), s.frame.facing)
    return [*line_of_battle(s, units, line), *fight(units, "contact"), Because("we outshoot them")]


def pin_and_flank(s: Situation, units: list[Unit]) -> Parts | None:
    """Most of the foot hold the enemy's front, while the rest and the horse turn one end."""
    arms, front, side = arms_of(units), enemy_front(s), open_side(s)
    foot = sorted(arms.foot, key=lambda unit: side * front.right(unit.at))
    flankers = arms.horse or foot[-1:]
    pinners = [unit for unit in foot if unit not in flankers]
    if not pinners:
        return None
    wing = _wing(s, side)
    steps = _pin(s, pinners, arms.archers, front)
    steps += _swing(s, flankers, front, side, depth=5)
    why = Because(f"{_names(flankers)} to turn {wing[0].name}")
    return [Task("weigh", units, _engaged_by(s, pinners, wing), flankers), *steps, why]


def hammer_and_anvil(s: Situation, units: list[Unit]) -> Parts | None:
    """The foot are the anvil; the horse ride right round and strike from behind."""
    arms, front, side = arms_of(units), enemy_front(s), open_side(s)
    riders = [foe for foe in s.foes if foe.kind.mounted]
    if not arms.foot or not arms.horse or s.forecaster.balance(arms.horse, riders) < 1.2:
        return None
    steps = _pin(s, arms.foot, arms.archers, front)
    steps += _swing(s, arms.horse, front, side, depth=45)
    why = Because(f"{_names(arms.horse)} outmatch their horse, and go round")
    return [
        Task("weigh", units, _engaged_by(s, arms.foot, _wing(s, side)), arms.horse),
        *steps,
        why,
    ]


def refused_flank(s: Situation, units: list[Unit]) -> Parts | None:
    """Everything falls on one end of the enemy; the wing that faces the rest hangs back."""
    arms, front, side = arms_of(units), enemy_front(s), open_side(s)
    if len(arms.foot) < 2 or len(s.foes) < 2:
        return None
    foot = sorted(arms.foot, key=lambda unit: side * front.right(unit.at))
    refused, strikers, wing = foot[0], foot[1:], _wing(s, side)
    end = front.right(wing[0].at) + side * front.half_width(wing[0].bounds) / 2
    inner = end - side * (width_of(s, strikers) / 2 + 15)
    steps = abreast(s, strikers, front, -START_LINE, end) + fight(strikers, "assembled")
    steps += abreast(s, arms.archers, front, -START_LINE - 20, end)
    steps += fight(arms.archers, "assembled")
    steps += [march(s, refused, front.place(-START_LINE - 15, inner), front.facing)]
    steps += fight([refused], "contact") + _swing(s, arms.horse, front, side, depth=5)
    why = Because(f"falls on {wing[0].name}, refusing {refused.name}")
    return [Task("weigh", [*strikers, *arms.horse, *arms.archers], wing, arms.horse), *steps, why]


def feigned_retreat(s: Situation, units: list[Unit]) -> Parts | None:
    """Tempts the enemy down off his hill, once, with a fast group that then runs."""
    rise = height_at(s.ground, s.enemy_centre) - height_at(s.ground, s.centre)
    horse = arms_of(units).horse
    if rise < 2 or not horse or len(units) < 3 or "plan feigned retreat" in s.memory.used:
        return None
    bait, front = max(horse, key=lambda unit: unit.kind.speed), enemy_front(s)
    rest = [unit for unit in units if unit is not bait]
    line = Frame(front.place(-min(s.separation, 190), 0), front.facing)
    refuge = line.place(-20, open_side(s) * (width_of(s, arms_of(rest).foot) / 2 + 25))
    return [
        *line_of_battle(s, rest, line),
        *fight(rest, "contact"),
        march(s, bait, front.place(-35, front.right(bait.at)), front.facing, run=True),
        march(s, bait, refuge, front.facing, run=True, cue="arrived"),
        Because(f"they stand {rise:.0f} m above us; {bait.name} is the bait"),
    ]


def storm_the_gate(s: Situation, units: list[Unit]) -> Parts | None:
    """Rams go for the gate and ladders for the wall, under cover of the archers."""
    if not s.barrier:
        return None
    gate = s.barrier.way
    inside = s.goal.at if s.goal and s.goal.at else s.enemy_centre
    frame, arms = Frame(gate, bearing(s.centre, gate)), arms_of(units)
    tooled = [unit for unit in units if unit.kind.tool != "none"]
    stormers = tooled or sorted(arms.foot or units, key=lambda unit: -unit.kind.worth)[:1]
    archers = [unit for unit in arms.archers if unit not in stormers]
    rest = [unit for unit in units if unit not in stormers and unit not in archers]
    steps = [Step(unit.name, "charge", s.room(inside)) for unit in stormers]
    steps += abreast(s, archers, frame, -70) + abreast(s, rest, frame, -95)
    steps += [Step(unit.name, "charge", s.room(inside), cue="contact") for unit in rest]
    why = Because(f"{_names(stormers)} to break in at {gate[0]},{gate[1]}")
    return [Task("weigh", units, s.foes), *steps, why]


def enemy_front(s: Situation) -> Frame:
    """From the middle of the enemy's front rank, facing as we do."""
    frame = Frame(s.enemy_centre, s.frame.facing)
    nearest = min(frame.ahead(foe.at) for foe in main_body(s.foes))
    return Frame(frame.place(max(nearest, -40) - 5, 0), frame.facing)


def open_side(s: Situation) -> int:
    """The end of the enemy's line to go for: -1 is our left, 1 our right."""
    front = enemy_front(s)

    def difficulty(side: int) -> float:
        wing = _wing(s, side)
        beyond = _beyond(s, front, side, 0)
        cramped = 3.0 if distance(s.room(beyond), beyond) > 10 else 1.0
        watched = 1 + s.control.danger(s.centre, beyond) if s.knows("control map") else 1
        reach = sum(u.worth * distance(u.at, beyond) / u.kind.speed for u in s.army)
        return sum(foe.worth for foe in wing) * cramped * watched * reach

    sides = (-1, 1) if s.memory.temper % 2 else (1, -1)
    return min(sides, key=difficulty)


def _wing(s: Situation, side: int) -> list[Unit]:
    """The group at one end of the enemy's line, and those near enough to help it."""
    end = max(main_body(s.foes), key=lambda foe: side * s.frame.right(foe.at))
    return [end, *(f for f in s.foes if f is not end and gap(f.bounds, end.bounds) < SUPPORT)]


def _engaged_by(s: Situation, pinners: list[Unit], wing: list[Unit]) -> list[Unit]:
    front, half = enemy_front(s), width_of(s, pinners) / 2
    return [foe for foe in s.foes if foe in wing or abs(front.right(foe.at)) < half]


def _beyond(s: Situation, front: Frame, side: int, depth: float) -> Point:
    edge = max(side * front.right(f.at) + front.half_width(f.bounds) for f in main_body(s.foes))
    return front.place(depth, side * (edge + 55))


def _pin(s: Situation, foot: list[Unit], archers: list[Unit], front: Frame) -> list[Step]:
    steps = abreast(s, foot, front, -START_LINE) + abreast(s, archers, front, -START_LINE - 20)
    return steps + fight([*foot, *archers], "assembled")


def _swing(s: Situation, units: list[Unit], front: Frame, side: int, depth: float) -> list[Step]:
    """Level with the foot until they go in, then wide round the end of the enemy's line."""
    steps = []
    for unit in units:
        own_side = side if not unit.kind.mounted else 1 if front.right(unit.at) > 0 else -1
        wait, wide = _beyond(s, front, own_side, -START_LINE), _beyond(s, front, own_side, depth)
        steps.append(march(s, unit, towards(wait, s.centre, 15), front.facing))
        steps.append(march(s, unit, wide, bearing(wide, front.origin), cue="assembled"))
        steps += fight([unit], "pinned")
    return steps


def _firepower(s: Situation, shooters: Sequence[Unit], targets: Sequence[Unit]) -> float:
    """The worth that a side's arrows take from the other in a minute."""
    volley, men = s.forecaster.matchups.volley, sum(target.count for target in targets)
    return sum(
        unit.count * volley(unit.kind.name, t.kind.name) * t.kind.worth * t.count / men
        for unit in shooters
        if unit.shoots
        for t in targets
    )


def _names(units: Sequence[Unit]) -> str:
    return " and ".join(unit.name for unit in units)
