"""Methods of attack. Each ends in a task that the forecast may refuse."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from command.base.compass import Point, distance
from command.general.geometry import Frame, bearing, gap, gap_to
from command.general.land import height_at, on_field
from command.general.memory import Step
from command.general.planner import Because, Parts, Task
from command.general.plans.array import (
    Arms,
    abreast,
    arms_of,
    fall_on,
    fight,
    line_of_battle,
    march,
    width_of,
)
from command.general.situation import Situation
from command.general.unit import Unit

SUPPORT = 25  # enemy groups this close to one that is attacked will join in


def weigh(
    s: Situation, attackers: list[Unit], defenders: list[Unit], flankers: Sequence[Unit] = ()
) -> Parts | None:
    """The gate on every attack."""
    if not s.knows("forecast"):
        return []
    odds = s.forecast(attackers, defenders, flankers)
    return [Because(f"odds of {odds:.2f}")] if odds >= s.needed_odds else None


def keep_a_reserve(s: Situation, units: list[Unit], task: str) -> Parts | None:
    """The weakest foot, whose flight would spread panic in the line; or else a spare group."""
    foot = sorted(arms_of(units).foot, key=lambda unit: (unit.kind.worth, unit.count))
    if len(foot) < 3:
        return None
    reserve = [u for u in foot if 2 * u.kind.worth < foot[-1].kind.worth] or foot[: len(foot) > 3]
    if (
        not 0
        < sum(u.worth for u in reserve)
        <= s.tuning.reserve_share * sum(u.worth for u in units)
    ):
        return None
    places = abreast(s, reserve, s.frame if task == "position" else enemy_front(s), -55)
    return [
        Task(task, [unit for unit in units if unit not in reserve]),
        *(replace(step, behaviour="reserve") for step in places),
        *fight(reserve, "needed"),
        Because(f"{_names(reserve)} in reserve"),
    ]


def rush(s: Situation, units: list[Unit]) -> Parts:
    return fight(units, "now")


def frontal_assault(s: Situation, units: list[Unit]) -> Parts:
    arms, front = arms_of(units), enemy_front(s)
    steps = _go_in(s, arms, front, 0) + fight(arms.horse, "poised")
    return [Task("weigh", units, s.foes), *steps]


def bombard(s: Situation, units: list[Unit]) -> Parts | None:
    """Finds a place from which his archers have the better of it, and stands the rest by them."""
    archers = [unit for unit in units if unit.shoots]
    if _expected_toll(s, archers) < 0.3:
        return None
    spots = _shooting_places(s, archers)
    best = min(spots, key=lambda spot: distance(spot.origin, s.centre), default=None)
    if best is None or distance(best.origin, s.centre) > 120:
        return None
    rest, behind = [u for u in units if u not in archers], Frame(best.place(-22, 0), best.facing)
    steps = abreast(s, archers, best) + line_of_battle(s, rest, behind)
    why = Because(f"we outshoot them from {best.origin[0]},{best.origin[1]}")
    return [*steps, *fight(units, "contact"), why]


def _expected_toll(s: Situation, archers: list[Unit]) -> float:
    """The share of the enemy that three minutes of shooting should bring down."""
    volley, men = s.forecaster.matchups.volley, sum(foe.count for foe in s.foes)
    rates = (u.count * volley(u.kind.name, f.kind.name) * f.count for u in archers for f in s.foes)
    return 3 * sum(rates) / men**2


def _shooting_places(s: Situation, archers: list[Unit]) -> Iterator[Frame]:
    reach, bows = min(unit.kind.range for unit in archers), sum(unit.count for unit in archers)
    for foe, turn, share in product(s.foes, (0, -1, 1, -2, 2), (0.85, 0.65)):
        frame = Frame(foe.at, (s.frame.facing + turn) % 8)
        spot = frame.place(-reach * share, 0)
        if on_field(s.ground, spot, 30) != spot or s.room(spot) != spot:
            continue
        answering = sum(f.count for f in s.enemy_archers if s.in_bowshot(f, spot, margin=15))
        if 2 * answering < bows and all(gap_to(f.bounds, spot) > reach / 2 for f in s.foes):
            yield Frame(spot, frame.facing)


def pin_and_flank(s: Situation, units: list[Unit]) -> Parts | None:
    """The foot hold the enemy's front, while the horse, or else the end group, turn his flank."""
    arms, front, side = arms_of(units), enemy_front(s), open_side(s)
    foot = sorted(arms.foot, key=lambda unit: side * front.right(unit.at))
    flankers = arms.horse or foot[-1:]
    arms.foot = [unit for unit in foot if unit not in flankers]
    if not arms.foot:
        return None
    steps = _go_in(s, arms, front, 0) + _swing(s, flankers, front, side, depth=0)
    why = Because(f"{_names(flankers)} to turn the flank")
    return [Task("weigh", units, s.foes, flankers), *steps, why]


def hammer_and_anvil(s: Situation, units: list[Unit]) -> Parts | None:
    """The foot are the anvil; the horse ride right round and strike from behind."""
    arms, front, side = arms_of(units), enemy_front(s), open_side(s)
    riders = [foe for foe in s.foes if foe.kind.mounted]
    if not arms.foot or not arms.horse or s.forecaster.balance(arms.horse, riders) < 1.5:
        return None
    steps = _go_in(s, arms, front, 0) + _swing(s, arms.horse, front, side, depth=45)
    why = Because(f"{_names(arms.horse)} outmatch their horse, and go round")
    return [Task("weigh", units, s.foes, arms.horse), *steps, why]


def refused_flank(s: Situation, units: list[Unit]) -> Parts | None:
    """Forms up aslant of one end of a standing enemy, and falls on it, inner wing held back."""
    arms, side, wing = arms_of(units), open_side(s), _wing(s, open_side(s))
    if len(arms.foot) < 2 or len(s.enemy_line) < 2 or s.odds < 0.55 * s.needed_odds:
        return None
    corner = s.frame.half_width(wing[0].bounds) / 2
    slant = Frame(
        Frame(wing[0].at, s.frame.facing).place(0, side * corner), (s.frame.facing - side) % 8
    )
    if s.room(slant.place(-70, 0)) != slant.place(-70, 0):
        return None
    refused = min(arms.foot, key=lambda unit: side * s.frame.right(unit.at))
    steps = abreast(s, arms.foot, slant, -60) + abreast(s, arms.archers, slant, -90)
    steps += abreast(s, arms.horse, slant, -95)
    for step in abreast(s, arms.foot, slant, -5):
        steps.append(replace(step, cue="contact" if step.group == refused.name else "assembled"))
    rear = Frame(wing[0].at, s.frame.facing).place(35, side * (wing[0].radius + 30))
    steps += [march(s, unit, rear, bearing(rear, wing[0].at), cue="pinned") for unit in arms.horse]
    steps += (
        fight(arms.foot, "closing") + fight(arms.archers, "contact") + fight(arms.horse, "round")
    )
    why = Because(f"falls on {wing[0].name}, refusing {refused.name}")
    return [Task("weigh", units, wing, arms.horse), *steps, why]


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
    climbers = [unit for unit in stormers if unit.kind.tool == "ladder"]
    steps = [Step(unit.name, "charge", s.room(inside)) for unit in stormers if unit not in climbers]
    for number, unit in enumerate(climbers):
        aside = 35 * (-1) ** number  # clear of the crush at the gate
        steps.append(march(s, unit, frame.place(-15, aside), frame.facing))
        steps.append(Step(unit.name, "charge", s.room(frame.place(20, aside)), cue="arrived"))
    steps += abreast(s, archers, frame, -70) + abreast(s, rest, frame, -95)
    steps += [Step(unit.name, "charge", s.room(inside), cue="contact") for unit in rest]
    why = Because(f"{_names(stormers)} to break in at {gate[0]},{gate[1]}")
    return [Task("weigh", units, s.foes), *steps, why]


def enemy_front(s: Situation) -> Frame:
    """From the middle of the enemy's front rank, facing as we do."""
    frame = Frame(s.enemy_centre, s.frame.facing)
    nearest = min(frame.ahead(foe.at) for foe in s.enemy_line)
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
    end = max(s.enemy_line, key=lambda foe: side * s.frame.right(foe.at))
    return [end, *(f for f in s.foes if f is not end and gap(f.bounds, end.bounds) < SUPPORT)]


def _beyond(s: Situation, front: Frame, side: int, depth: float) -> Point:
    edge = max(side * front.right(f.at) + front.half_width(f.bounds) for f in s.enemy_line)
    return front.place(depth, side * (edge + 40))


def _go_in(s: Situation, arms: Arms, front: Frame, right: float) -> list[Step]:
    """The foot march up in line, without a halt under the enemy's arrows, and then fall on."""
    steps = abreast(s, arms.foot, front, -10, right) + fall_on(s, arms.foot, front)
    reach = min((unit.kind.range for unit in arms.archers), default=0) * 0.55
    ahead = max(-reach, min(front.ahead(s.centre), -20))
    return steps + abreast(s, arms.archers, front, ahead, right) + fight(arms.archers, "contact")


def _swing(s: Situation, units: list[Unit], front: Frame, side: int, depth: float) -> list[Step]:
    """Waits for the foot to close, so as to come round the end of the enemy's line as they meet."""
    steps = []
    for unit in units:
        own_side = side if not unit.kind.mounted else 1 if s.frame.right(unit.at) > 0 else -1
        wide = _beyond(s, front, own_side, depth)
        if unit.kind.mounted:
            wait = _beyond(s, front, own_side, min(-70, max(-130, front.ahead(unit.at))))
            steps.append(march(s, unit, wait, front.facing))
        cue = "poised" if unit.kind.mounted else "now"
        steps.append(march(s, unit, wide, bearing(wide, front.origin), cue=cue))
        steps += fight([unit], "round")
    return steps


def _names(units: Sequence[Unit]) -> str:
    return " and ".join(unit.name for unit in units)
