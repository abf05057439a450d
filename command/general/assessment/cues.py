"""The cues that say when a plan's next step is due. Saves hold their names."""

from collections.abc import Callable

from command.base.compass import distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, gap_to
from command.general.estimates.unit import Unit
from command.general.memory import Step


def lead_time(s: Situation, unit: Unit) -> float:
    """Seconds for an order to reach a group; 0 for a general who does not allow for that."""
    if not s.knows("timing"):
        return 0.0
    return float(s.timing.speak_s + gap_to(unit.bounds, s.view.at) / max(s.rules.march.ride_mps, 1))


def time_to_go(s: Situation, unit: Unit) -> float:
    """Seconds until a group ends its march. One that is long overdue is taken to be there."""
    errand = s.memory.errands.get(unit.name)
    if not errand or errand.step.verb not in ("march", "withdraw") or not errand.step.to:
        return 0.0
    allowed = (
        s.timing.overdue_s
        + s.timing.overdue_times * distance(errand.start, errand.step.to) / unit.kind.speed
    )
    if unit.activity == "marching":
        allowed = s.timing.queue_s + 2 * allowed  # slow ground, or a queue at a bridge
    if s.now - errand.time > allowed or unit.activity == "fighting":
        return 0.0
    return max(0.0, distance(unit.at, errand.step.to) - s.timing.arrived_m) / unit.kind.speed


def has_arrived(s: Situation, unit: Unit) -> bool:
    return time_to_go(s, unit) == 0


def _arrived(s: Situation, unit: Unit, step: Step) -> bool:
    return time_to_go(s, unit) <= lead_time(s, unit)


def _contact(s: Situation, unit: Unit, step: Step) -> bool:
    return unit.activity == "fighting" or s.holds("in_contact")


def _pinned(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether the two lines of foot have met, or will have by the time this step is done."""
    ride = distance(unit.at, step.to) / unit.kind.speed if step.to else 0
    return s.line_gap < s.judgement.beside_m + _closing_pace(s) * (ride + lead_time(s, unit))


def _closing_pace(s: Situation) -> float:
    """Metres a second at which the lines approach each other."""
    both = s.holds("enemy_coming") and s.memory.phase == "engage"
    return float(
        s.rules.march.walk_mps * (s.timing.both_closing_times if both else s.timing.closing_times)
    )


def _line_frame(s: Situation, step: Step) -> Frame:
    """Centred on the line and facing the way it marches, which may not be towards the enemy."""
    return s.frame if step.facing is None else Frame(s.centre, step.facing)


def _level(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether a group that is faster than the line, setting off now, would arrive with it."""
    if not step.to or unit in s.line or s.holds("line_halted") or _poised(s, unit, step):
        return True
    ride = distance(unit.at, step.to) / unit.kind.speed + lead_time(s, unit)
    return bool(_line_frame(s, step).ahead(step.to) < s.rules.march.walk_mps * ride)


def _passed(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether the line is well ahead of a reserve group, or of the place that it is to go to."""
    if s.holds("line_waiting"):
        return False
    back = min(_line_frame(s, step).ahead(place) for place in (unit.at, step.to or unit.at))
    return (
        back < -s.timing.passed_share * s.tuning.reserve_m
        or s.holds("line_halted")
        or s.holds("in_contact")
    )


def _poised(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether riders on a wing should move: the lines are meeting, or enemy riders are close."""
    near = s.near_foes.within(unit.bounds, s.timing.raid_m)
    raided = s.holds("riders_engaged") or any(
        f.kind.mounted and f.activity != "holding" for f in near
    )
    return raided or unit.activity == "fighting" or _pinned(s, unit, step)


def _there(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether a group has arrived, or has come upon the enemy."""
    return _arrived(s, unit, step) or s.near_foes.least_gap(unit.bounds) < s.judgement.near_m


def _needed(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether to commit the reserve: either side is wavering, or the fight has gone on long."""
    if unit.activity == "fighting" or s.holds("has_routers"):
        return True
    if not s.holds("in_contact"):
        return False
    return s.holds("anyone_shaken") or s.now - s.memory.melee_time > s.timing.reserve_s


def _shock_over(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether defenders have held their ranks long enough. Those not attacked move sooner."""
    if not s.holds("in_contact and at_close_quarters"):
        return False
    return s.now - s.memory.melee_time > (
        s.timing.shock_s if s.opponents_of(unit) else s.timing.unopposed_s
    )


def _closing(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether the lines are about to meet, or are fighting already."""
    reach = s.tuning.counter_m + _closing_pace(s) * lead_time(s, unit)
    if s.near_enemy_line.within(unit.bounds, reach):
        return True
    return s.holds("in_contact and at_close_quarters")


def _spent(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether a group's own plan has brought it to blows, or has failed."""
    errand = s.memory.errands.get(unit.name)
    in_hand = any(plan.group == unit.name and plan.step >= 0 for plan in s.view.plans)
    given = errand is not None and errand.sent is not None and s.now > errand.due
    return unit.activity == "fighting" or (given and not in_hand) or _needed(s, unit, step)


def _in_step(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether a group that halted for the rest of the line would now arrive with the last."""
    if not step.to or not s.holds("lines_apart"):
        return True
    seconds = distance(unit.at, step.to) / unit.kind.speed + lead_time(s, unit)
    return all(time_to_go(s, other) <= seconds for other in s.advancing)


def _way_clear(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether riders who guard the rear are wanted there, or can leave it to go round."""
    if unit.activity == "fighting" or s.holds("in_contact") or s.intruders:
        return True
    if s.holds("riders_at_large"):
        return False
    if s.holds("enemy_coming"):
        return bool(s.line_gap < _closing_pace(s) * s.rounds.ahead_s)
    return not (s.holds("standing_off") and s.memory.coming_time > 0)  # he may come on again


def _hammer_near(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether men who set off now would reach the enemy after his riders have struck."""
    if not step.to or s.holds("enemy_coming") or s.holds("outshot") or s.holds("enemy_close"):
        return True
    if s.memory.plan and s.now - s.memory.plan.time < s.news.live_s / 2:
        return False  # the riders have yet to be sent
    arrival = s.now + distance(unit.at, step.to) / unit.kind.speed
    return not s.holds("winded") and all(
        due + s.rounds.head_start_s <= arrival for due in s.memory.away.values()
    )


def _dressed(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether the line should charge: it is all up and has its breath, or the enemy is upon it."""
    if s.line_gap < s.tuning.counter_m + _closing_pace(s) * lead_time(s, unit):
        return not (s.holds("line_waiting") or time_to_go(s, unit) > s.timing.ragged_s) or _closing(
            s, unit, step
        )
    if s.holds("in_contact and at_close_quarters"):
        return True
    up = all(has_arrived(s, other) for other in s.advancing)
    return up and unit.activity != "fighting" and s.holds("not line_waiting and not winded")


def _struck(s: Situation, unit: Unit, step: Step) -> bool:
    """Whether a group's charge has brought it to blows, or should have by now."""
    return (
        unit.activity == "fighting" or s.now - s.memory.errands[unit.name].time > s.timing.charge_s
    )


CUES: dict[str, Callable[[Situation, Unit, Step], bool]] = {
    "now": lambda *_: True,
    "arrived": _arrived,
    "contact": _contact,
    "poised": _poised,
    "dressed": _dressed,
    "struck": _struck,
    "way clear": _way_clear,
    "hammer near": _hammer_near,
    "there": _there,
    "needed": _needed,
    "spent": _spent,
    "level": _level,
    "in step": _in_step,
    "passed": _passed,
    "shock over": _shock_over,
    "closing": _closing,
}
