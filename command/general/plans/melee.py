"""Methods for one group in the thick of things: whom it goes for next, and by what way."""

from command.base.compass import distance
from command.general.assessment.cues import lead_time
from command.general.assessment.enemy_tracking import is_coming
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, gap, towards
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans.array import march
from command.general.plans.planner import Because, Parts

LEASH = 90  # metres from a place that must be kept


def rally(s: Situation, unit: Unit) -> Parts | None:
    return None if unit.standing else [Step(unit.name, "rally")]


def rest(s: Situation, unit: Unit) -> Parts | None:
    """Men who have just been rallied would run again at the first blow: they get a breather."""
    if s.now - s.memory.routed.get(unit.name, -1e6) > s.tuning.rest_s or s.holds("enemy_breaking"):
        return None
    nearest = min(s.foes, key=lambda foe: gap(foe.bounds, unit.bounds), default=None)
    metres = gap(nearest.bounds, unit.bounds) if nearest else 1e6
    if unit.activity == "fighting" and metres < 5:
        return None
    if nearest and metres < 30 and nearest.activity != "charging":
        errand = s.memory.errands.get(unit.name)
        back = march(s, unit, towards(unit.at, nearest.at, -40), bearing(unit.at, nearest.at))
        return [] if errand and errand.step.verb == "march" else [back]
    errand = s.memory.errands.get(unit.name)
    return [] if errand and errand.step.verb == "march" else [Step(unit.name, "hold")]


def carry_on(s: Situation, unit: Unit) -> Parts | None:
    """Men at blows, or on their way to an enemy who still stands, are left alone."""
    if unit.activity == "fighting" and not unit.shoots and not s.at_grips(unit):
        return []  # with an enemy whom he cannot see
    errand = s.memory.errands.get(unit.name)
    if not errand or errand.step.verb not in ("attack", "charge"):
        return None
    overdue = s.now - errand.time > s.tuning.stalemate_s / 2
    target = s.sighted.get(errand.step.enemy or "")
    if overdue and unit.activity == "holding" or target and _outruns(s, target, unit):
        return None
    if not unit.shoots and any(gap(unit.bounds, foe.bounds) < 15 for foe in s.foes):
        return []
    if not target or not target.standing:
        return [] if s.now - errand.time < 12 else None
    return None if overdue and gap(unit.bounds, target.bounds) > 25 else []


def fall_on(s: Situation, unit: Unit) -> Parts | None:
    """Foot with the enemy before them charge straight ahead, so that the line stays a line."""
    if unit.kind.mounted or unit.kind.range or unit in s.reserve:
        return None
    frame, in_front = Frame(unit.at, s.frame.facing), _in_front_of(s, unit)
    before = [foe for foe in _fair_game(s, unit) if foe in in_front]
    if not before or s.barrier:
        return None
    foe = min(before, key=lambda foe: frame.ahead(foe.at))
    return [Step(unit.name, "charge", s.room(frame.place(frame.ahead(foe.at), 0)), enemy=foe.name)]


def keep_the_line(s: Situation, unit: Unit) -> Parts | None:
    """While the enemy's foot are still coming on, ours are not drawn off by anyone else."""
    if unit not in s.line or unit.kind.mounted or unit.shoots:
        return None
    coming = [foe for foe in s.enemy_line if foe.age < 15 and is_coming(s, foe)]
    if not coming or any(s.at_grips(foe) for foe in s.enemy_line):
        return None
    reach = s.tuning.counter_m + 2 * lead_time(s, unit)
    if any(gap(foe.bounds, unit.bounds) < reach for foe in s.enemy_line):
        return None
    if any(gap(foe.bounds, unit.bounds) < 10 for foe in s.foes):
        return None
    errand = s.memory.errands.get(unit.name)
    if errand and errand.step.verb == "march":
        return []
    place = s.frame.place(0, s.frame.right(unit.at))
    return [march(s, unit, place, s.frame.facing)]


def go_for_the_nearest(s: Situation, unit: Unit) -> Parts | None:
    if not (foes := _fair_game(s, unit)):
        return None
    target = min(foes, key=lambda foe: gap(foe.bounds, unit.bounds))
    return [_attack(unit, target)]


def shoot(s: Situation, unit: Unit) -> Parts | None:
    if not unit.shoots:
        return None
    near = [foe for foe in s.foes if gap(foe.bounds, unit.bounds) < unit.kind.range * 0.7]
    if not near:
        return go_for_the_nearest(s, unit)
    errand = s.memory.errands.get(unit.name)
    if unit.kind.mounted and not s.keep:
        told = errand and errand.step.verb == "skirmish"
        return [] if told else [Step(unit.name, "skirmish")]
    waited = s.now - errand.time if errand else 0
    if unit.activity in ("marching", "charging") and (not errand or errand.step.verb != "march"):
        return [Step(unit.name, "hold")]
    if unit.activity != "holding" or waited < s.tuning.stalemate_s / 2:
        return []
    # In range, yet not shooting: they cannot see a mark, or only one that friends are fighting.
    free = [foe for foe in near if not s.at_grips(foe)]
    mark = min(free, key=lambda foe: gap(foe.bounds, unit.bounds), default=None)
    if mark is None or gap(mark.bounds, unit.bounds) < 80:
        return [Step(unit.name, "hold")]
    return [march(s, unit, towards(unit.at, mark.at, 30), bearing(unit.at, mark.at))]


def strike(s: Situation, unit: Unit) -> Parts | None:
    """The target that promises most for the time that it takes to reach."""
    prey, banes = s.prey_of(unit), s.banes_of(unit)
    needed = s.needed_odds and s.forecaster.favourable * s.needed_odds / s.tuning.battle_times
    best: tuple[float, float, Unit] | None = None
    for foe in _fair_game(s, unit):
        allies, defenders = _allies_against(s, foe, unit), _with_helpers(s, foe)
        odds = s.forecast([unit, *allies], defenders)
        if odds < needed or _outruns(s, foe, unit):
            continue
        busy = bool(s.at_grips(foe))
        taste = 1.5 if foe.name in prey else 0.4 if foe.name in banes and not busy else 1.0
        if s.forecast(allies, defenders) > 2:
            taste *= 0.3  # he is seen to already
        seconds = gap(unit.bounds, foe.bounds) / unit.kind.speed
        value = taste * (1.5 if busy else 1) * min(odds, 2.0) * foe.worth**0.3 / (15 + seconds)
        if best is None or value > best[0]:
            best = value, odds, foe
    if best is None:
        return None
    return [_attack(unit, best[2]), Because(f"{best[2].name} at odds of {best[1]:.2f}")]


def support(s: Situation, unit: Unit) -> Parts | None:
    """A fight that has begun is joined whatever the odds: staying out only worsens them."""
    joined = [f for f in _fair_game(s, unit) if s.at_grips(f) or _allies_against(s, f, unit)]
    if not joined and not unit.kind.mounted and s.memory.phase != "defend":
        joined = _fair_game(s, unit)
    if not joined:
        return None
    target = min(joined, key=lambda foe: gap(foe.bounds, unit.bounds))
    return [_attack(unit, target), Because(f"against {target.name}")]


def hold_back(s: Situation, unit: Unit) -> Parts | None:
    if distance(unit.at, s.keep or s.centre) > 100:
        return None
    return [Step(unit.name, "hold")]


def keep_up(s: Situation, unit: Unit) -> Parts:
    place = towards(s.keep or s.centre, unit.at, 50)
    return [march(s, unit, place, s.frame.facing)]


def _attack(unit: Unit, foe: Unit) -> Step:
    return Step(unit.name, "attack", enemy=foe.name)


def _fair_game(s: Situation, unit: Unit) -> list[Unit]:
    """Nobody leaves a fight or a place that must be kept, or sets off alone before the battle is
    joined. Foot do not march across the front of an enemy who is close."""
    foes = [foe for foe in s.foes if not s.keep or distance(foe.at, s.keep) < LEASH + foe.radius]
    if not unit.shoots:
        opponents = s.at_grips(unit) if unit.activity == "fighting" else []
        close = opponents or ([] if unit.kind.mounted else _in_front_of(s, unit))
        foes = [foe for foe in foes if foe in close] or foes
        foes = [foe for foe in foes if not _outruns(s, foe, unit)]
    if s.knows("forecast") and not s.holds("battle_joined"):
        return [foe for foe in foes if gap(foe.bounds, unit.bounds) < 50 * unit.kind.size]
    return foes


def _in_front_of(s: Situation, unit: Unit) -> list[Unit]:
    """The enemies that a short charge straight ahead would meet."""
    frame = Frame(unit.at, s.frame.facing)
    return [
        foe
        for foe in s.foes
        if gap(foe.bounds, unit.bounds) < 2 * s.tuning.counter_m
        and frame.ahead(foe.at) > 0
        and abs(frame.right(foe.at)) < frame.half_width(foe.bounds) + unit.radius / 2
        and not _outruns(s, foe, unit)
    ]


def _outruns(s: Situation, foe: Unit, unit: Unit) -> bool:
    """Foot do not chase riders, who draw off at will, unless there is nobody else to fight."""
    if foe.kind.speed < 1.5 * unit.kind.speed or unit in s.at_grips(foe):
        return False
    return any(other.kind.speed < 1.5 * unit.kind.speed for other in s.foes)


def _allies_against(s: Situation, foe: Unit, unit: Unit) -> list[Unit]:
    errands, gripping = s.memory.errands, s.at_grips(foe)
    return [
        ally
        for ally in s.army
        if ally is not unit and not ally.shoots
        if ally in gripping or ally.name in errands and errands[ally.name].step.enemy == foe.name
    ]


def _with_helpers(s: Situation, foe: Unit) -> list[Unit]:
    """The enemy, and those beside him whom nobody is keeping busy."""
    taken = {errand.step.enemy for errand in s.memory.errands.values()}
    near = (f for f in s.foes if f is not foe and gap(f.bounds, foe.bounds) < 15)
    return [foe, *(f for f in near if f.name not in taken and not s.at_grips(f))]
