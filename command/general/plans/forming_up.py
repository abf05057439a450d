"""Takes the army over a river or a marsh, to form line and rest before it attacks."""

from dataclasses import replace

from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame
from command.general.estimates.land import line_run
from command.general.estimates.unit import Unit, by_role
from command.general.memory import Step
from command.general.plans.line_of_battle import enemy_front, fight, line_of_battle, width_of
from command.general.plans.planner import Parts, Reason
from command.general.plans.rounds import best_round
from command.orders.checks import MOST_STEPS


def form_a_bridgehead(s: Situation, units: list[Unit]) -> Parts | None:
    """Forms line where the bad going ends, rather than reach the enemy a few at a time."""
    roles, front, rules = by_role(units), enemy_front(s), s.attack
    if not roles.foot or s.barrier and s.barrier.walled or s.odds < s.needed_odds:
        return None
    away, half = -front.ahead(s.centre) - rules.dress_m, width_of(s, s.line) / 2
    back = Frame(front.place(-rules.dress_m, 0), (front.facing + 4) % 8)
    clear = line_run(s.ground, back, away, half, rules.bog_m)
    under_arrows = clear - rules.bridgehead_m + rules.dress_m < rules.forming_m
    if clear > away - rules.bog_m or under_arrows and s.enemy_archers:
        return None
    line = Frame(back.place(max(clear - rules.bridgehead_m, 0), 0), front.facing)
    riders = [unit for unit in roles.horse if s.knows("ride round") and best_round(s, unit)]
    places = line_of_battle(s, [unit for unit in units if unit not in riders], line)
    return [
        *(step for place in places for step in _by_the_best_way(s, place)),
        *fight([unit for unit in units if unit not in riders], "closing"),
        *fight(riders, "way clear"),
        Reason(f"at {line.origin[0]},{line.origin[1]}"),
    ]


def _by_the_best_way(s: Situation, march: Step) -> list[Step]:
    """A march, with steps before it that keep the men to firm ground."""
    assert march.to is not None
    way = s.ways(s.groups[march.group], clear=False).to(march.to)[:-1]
    if not 0 < len(way) < MOST_STEPS:
        return [march]
    first, *rest = (Step(march.group, "march", s.room(place)) for place in way)
    first = replace(first, frontage=s.attack.column_m)
    return [first, *(replace(step, cue="arrived", behaviour="auto") for step in (*rest, march))]
