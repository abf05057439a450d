"""Sends a group that is queueing at a bridge or a ford to another one."""

from command.base.compass import distance
from command.general.assessment.cues import has_arrived
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame
from command.general.estimates.land import crossing_near
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans.planner import Parts, Reason


def cross_elsewhere(s: Situation, unit: Unit) -> Parts | None:
    """Those who are queueing behind a fight at a bridge go round by another crossing."""
    if unit.name in s.memory.crossings:
        return _go_on_crossing(s, unit)
    if (
        unit.shoots
        or s.now - s.memory.melee_time < s.rules.crossings.blocked_s
        or not s.holds("battle_joined")
    ):
        return None
    lately = s.now - s.memory.detoured.get(unit.name, -1e6) < s.rules.crossings.detour_s
    if lately or unit.activity == "fighting" or not s.barrier or s.barrier.walled:
        return None
    way = s.barrier.way
    queue = sorted((u for u in s.army if not u.shoots), key=lambda u: distance(u.at, way))
    behind = -Frame(way, s.frame.facing).ahead(unit.at)
    if unit not in queue[1 + (len(queue) > 4) :] or not 10 < behind < s.rules.crossings.queue_m:
        return None
    if not any(distance(foe.at, way) < s.rules.crossings.held_m for foe in s.foes):
        return None
    if not (
        other := crossing_near(
            s.ground, way, s.rules.crossings.other_crossing_m, not_within=s.rules.crossings.held_m
        )
    ):
        return None
    s.memory.detoured[unit.name] = s.now
    over = Frame(other, s.frame.facing)
    s.memory.crossings[unit.name] = [
        s.room(over.place(metres, 0)) for metres in (-10, s.rules.crossings.landing_m)
    ]
    return [*(_go_on_crossing(s, unit) or ()), Reason(f"by {other[0]},{other[1]}")]


def _go_on_crossing(s: Situation, unit: Unit) -> Parts | None:
    """The next leg of a detour. It is kept apart from the plan, which it usually outlasts."""
    way, errand = s.memory.crossings[unit.name], s.memory.errands.get(unit.name)
    if errand and errand.step.to == way[0]:
        if has_arrived(s, unit):
            del way[0]
        elif unit.activity == "holding" and s.now - errand.time > s.tuning.stalemate_s:
            way.clear()  # they are stuck in the crowd, or never heard
        else:
            return []
    if not way or s.now - s.memory.detoured[unit.name] > s.rules.crossings.detour_s:
        del s.memory.crossings[unit.name]
        return None
    return [Step(unit.name, "march", way[0])]
