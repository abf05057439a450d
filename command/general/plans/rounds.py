"""Sends a group round the enemy, to strike where he cannot answer: his archers, or his back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from command.base.compass import Point, ahead, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, towards
from command.general.estimates.land import is_barred
from command.general.estimates.presumed import UNSEEN
from command.general.estimates.unit import Unit
from command.general.estimates.ways import Ways
from command.general.memory import Step
from command.general.plans.approach import is_behind_friends, screen_of
from command.general.plans.planner import Parts, Reason
from command.orders.checks import MOST_STEPS
from command.orders.order import Advance, Attack, Charge, Plan, Wait
from command.orders.order import Step as PlanStep


@dataclass(frozen=True)
class Round:
    foe: Unit
    way: list[Point]  # it ends where the charge begins
    seconds: float  # at the march


def ride_round(s: Situation, unit: Unit) -> Parts | None:
    """Riders make for the enemy's archers or his back, whether or not the lines have met."""
    return _send_round(s, unit) if _can_ride_round(s, unit) else None


def ride_far_round(s: Situation, unit: Unit) -> Parts | None:
    """The same, for riders who would otherwise stand idle: they may be too late, but may not."""
    return _send_round(s, unit, s.rounds.longest_s) if _can_ride_round(s, unit) else None


def go_round(s: Situation, unit: Unit) -> Parts | None:
    """Men who would only queue behind their friends go round the end of the fight."""
    if not _is_free(s, unit) or not s.foes:
        return None
    queued = is_behind_friends(s, unit, s.near_foes.nearest(unit.bounds, 1)[0])
    lately = s.now - s.memory.detoured.get(unit.name, -1e6) < s.tuning.stalemate_s
    return _send_round(s, unit) if queued and not lately else None


def _send_round(s: Situation, unit: Unit, longest: float | None = None) -> Parts | None:
    found = best_round(s, unit, longest)
    if found is None:
        return None
    legs, seconds = _legs(s, unit, found)
    steps: list[PlanStep] = [*legs, Attack(_name_for(found.foe)), Charge(s.room(s.enemy_centre))]
    if (
        s.holds("lines_apart")
        and (delay := round(_last_to_strike(s, unit) - seconds)) > s.news.live_s
    ):
        steps.insert(0, Wait(seconds=delay))
        seconds += delay
    step = Step(unit.name, "plan", found.way[-1], plan=Plan(tuple(steps)), away=seconds)
    return [step, Reason(f"to {found.foe.name} from {found.way[-1][0]},{found.way[-1][1]}")]


def _name_for(foe: Unit) -> str:
    return foe.kind.name if foe.name.startswith(UNSEEN) else foe.name


def _legs(s: Situation, unit: Unit, found: Round) -> tuple[list[Advance], float]:
    """The marches, and their seconds. They save their breath until time or arrows press."""
    late = s.holds("enemy_coming") or not s.holds("lines_apart")
    archers = [foe for foe in s.whole_enemy if foe.shoots]
    legs, metres, saved = [], 0.0, 0.0
    for start, end in pairwise([unit.at, *found.way]):
        middle = towards(start, end, distance(start, end) / 2)
        run = late or any(s.in_bowshot(foe, middle, -s.rounds.long_shot_m) for foe in archers)
        legs.append(Advance(end, run=run))
        metres += distance(start, end)
        saved += run * distance(start, end) * (1 - 1 / max(1, s.rounds.hurry_times))
    return legs, found.seconds * s.rounds.slow_times * (1 - saved / max(metres, 1))


def _last_to_strike(s: Situation, unit: Unit) -> float:
    """Seconds until the slowest of his other riders could, so that all strike together."""
    seconds = [due - s.now for due in s.memory.away.values()]
    others = (u for u in s.at_hand if u is not unit and _can_ride_round(s, u))
    for other in islice(others, s.rounds.together):
        if found := best_round(s, other):
            seconds.append(_legs(s, other, found)[1])
    return max(seconds, default=0.0)


def best_round(s: Situation, unit: Unit, longest: float | None = None) -> Round | None:
    """The enemy who promises most for the way round to him, if that takes no more seconds."""
    usual = s.rounds.longest_s if s.holds("lines_apart") else s.rounds.latest_s
    found = s.once(_find_round, unit)
    return found if found and found.seconds <= (longest or usual) else None


def _find_round(s: Situation, unit: Unit) -> Round | None:
    rules, foes = s.rounds, s.near_whole_enemy.nearest(unit.bounds, s.targeting.candidates)
    prizes = {foe: prize for foe in foes if (prize := _prize(s, unit, foe))}
    if not prizes:
        return None
    ways = s.ways(unit)
    options = [
        (prize / (rules.setting_off_m + ways.effort(place)), place, foe)
        for foe, prize in prizes.items()
        for place in _places_to_charge_from(s, unit, foe, foes, ways)
    ]
    if not options:
        return None
    _, place, foe = max(options, key=lambda option: option[0])
    if not ways.is_open(place):
        return None
    way = [s.room(point) for point in ways.to(place)]
    return Round(foe, way, ways.seconds(place)) if len(way) + 3 <= MOST_STEPS else None


def _can_ride_round(s: Situation, unit: Unit) -> bool:
    return unit.kind.mounted and _is_free(s, unit)


def _is_free(s: Situation, unit: Unit) -> bool:
    if unit.shoots or unit.name in s.memory.away:
        return False
    if unit.activity == "fighting" or unit.morale != "steady" or s.defended or s.goal:
        return False
    near = s.near_foes.within(unit.bounds, s.rounds.clear_m)
    return all(s.opponents_of(foe) and not foe.kind.mounted for foe in near)


def _is_pinned(s: Situation, foe: Unit) -> bool:
    """Whether an enemy is at blows, or will be by the time that anyone has gone round him."""
    closing = foe in s.enemy_line and s.line_gap < s.judgement.close_m
    return closing or bool(s.opponents_of(foe))


def _prize(s: Situation, unit: Unit, foe: Unit) -> float:
    """What it would be worth to come at an enemy from behind."""
    rules, busy = s.rounds, _is_pinned(s, foe)
    if foe.kind.mounted or not (busy or unit.kind.mounted and s.knows("ride round")):
        return 0.0
    prize = 1.0 if busy else rules.free_share
    if s.counters(unit, foe):
        prize *= rules.archers_times if foe.kind.range else rules.counter_times
    elif s.counters(foe, unit) and not busy:
        return 0.0
    return float(prize * foe.count**s.targeting.size_share)


def _places_to_charge_from(
    s: Situation, unit: Unit, foe: Unit, others: list[Unit], ways: Ways
) -> Iterator[Point]:
    """Archers can be ridden down from any side. Others must be taken from behind."""
    rear = s.frame.facing if foe.facing is None else (foe.facing + 4) % 8
    run = s.rounds.charge_m if unit.kind.mounted else s.rounds.rush_m
    turns = (0, -1, 1, -2, 2) if s.opponents_of(foe) else (0, -1, 1)
    for turn in range(8) if foe.kind.range else turns:
        way = (rear + turn) % 8
        depth = Frame(foe.at, (way + 2) % 8).half_width(foe.bounds)
        place = s.room(ahead(foe.at, way, round(depth + run)))
        if distance(place, foe.at) < run / 2 or bearing(foe.at, place) != way:
            continue
        firm = ways.slowness(place, foe.at) <= s.rounds.heavy_times
        if firm and not (
            screen_of(s, unit, place, foe, others) or is_barred(s.ground, place, foe.at)
        ):
            yield place
