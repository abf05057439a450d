"""Shoots at an enemy who stands, from where his own archers can do least in return."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from command.base.compass import Point, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, gap_to
from command.general.estimates.land import is_barred, on_field
from command.general.estimates.sightlines import sightlines
from command.general.estimates.unit import Unit, by_role, men_in
from command.general.plans.line_of_battle import abreast, fight, line_of_battle
from command.general.plans.planner import Parts, Reason


@dataclass(frozen=True)
class _Stand:
    """A place to shoot from, with the men that each side should lose in a minute."""

    place: Point
    mark: Unit
    harm: float
    answer: float


def bombard(s: Situation, units: list[Unit]) -> Parts | None:
    """The archers go out to the best such place, and the rest form line behind them."""
    rules = s.rules.bombardment
    if s.memory.used.get("plan bombard", 0) >= rules.tries:
        return None
    archers = [u for u in by_role(units).archers if u.shoots and u.arrows > rules.last_arrows]
    stands = [each for each in _stands(s, archers) if _pays(s, archers, each)] if archers else []
    if not stands:
        return None
    best = max(
        stands,
        key=lambda each: (
            (each.harm - each.answer) / (rules.setting_off_m + distance(each.place, archers[0].at))
        ),
    )
    frame, rest = Frame(best.place, s.frame.facing), [u for u in units if u not in archers]
    behind = frame.place(-rules.behind_m, frame.right(s.enemy_centre))
    s.memory.mark = best.mark.name
    horse = by_role(rest).horse if s.knows("ride round") else []
    return [
        *abreast(s, archers, frame),
        *line_of_battle(s, [u for u in rest if u not in horse], Frame(behind, frame.facing)),
        *fight(horse, "way clear"),
        *fight([unit for unit in units if unit not in horse], "contact"),
        Reason(f"{best.mark.name} from {best.place[0]},{best.place[1]}"),
    ]


def _pays(s: Situation, archers: list[Unit], stand: _Stand) -> bool:
    rules = s.rules.bombardment
    minutes = max(unit.arrows for unit in archers) / rules.arrows_a_minute
    telling = stand.harm * minutes >= rules.toll_share * stand.mark.count
    return bool(telling and stand.answer <= rules.answer_share * stand.harm)


def _stands(s: Situation, archers: list[Unit]) -> Iterator[_Stand]:
    """Archers shoot at whoever is nearest, so the place chooses the mark."""
    rules, bows = s.rules.bombardment, max(archers, key=lambda unit: unit.count)
    foes = s.near_foes.nearest(bows.bounds, s.targeting.candidates)
    theirs = [foe for foe in s.whole_enemy if foe.shoots]
    for foe, share in product(foes, rules.ranges_share):
        metres = bows.kind.range * share
        place = Frame(foe.at, s.frame.facing).place(-metres, 0)
        if on_field(s.ground, place, rules.edge_m) != place or s.room(place) != place:
            continue
        if s.near_foes.least_gap((*place, *place)) < gap_to(foe.bounds, place) - rules.nearer_m:
            continue
        if distance(place, bows.at) > rules.farthest_m or is_barred(s.ground, bows.at, place):
            continue
        if sightlines(s.ground, [place], s.rules.sight.foot_high, [foe.at], s.rules).all():
            harm = men_in(archers) * _toll(s, bows, foe, metres, foes)
            answer = sum(
                each.count * _toll(s, each, bows, distance(each.at, place), s.army)
                for each in theirs
                if s.in_bowshot(each, place, rules.answer_m)
            )
            yield _Stand(place, foe, harm, answer)


def _toll(s: Situation, bows: Unit, mark: Unit, metres: float, army: list[Unit]) -> float:
    """Men a minute for each archer. Without counters, he takes the mark to be like its army."""
    volley, alike = s.forecaster.matchups.volley, [mark] if s.knows("counters") else army
    rate = sum(volley(bows.kind.name, u.kind.name) * u.count for u in alike) / men_in(alike)
    fading = s.rules.bombardment.fading_share * min(1.0, metres / bows.kind.range)
    return float(rate * (1 - fading))
