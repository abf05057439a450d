"""When the next step of a plan is due. A general with timing gives the word ahead of need."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from command.base.compass import distance
from command.general.geometry import gap, gap_to
from command.general.memory import Step
from command.general.unit import Unit

if TYPE_CHECKING:
    from command.general.situation import Situation

THERE = 15  # metres


def lead_time(s: "Situation", unit: Unit) -> float:
    """How long he expects word to take to reach a group, if he allows for that at all."""
    if not s.knows("timing"):
        return 0.0
    return float(2 + gap_to(unit.bounds, s.view.at) / max(s.rules.march.ride_mps, 1))


def time_to_go(s: "Situation", unit: Unit) -> float:
    """Seconds until a group ends its march. One that is long overdue is taken to be there."""
    errand = s.memory.errands.get(unit.name)
    if not errand or errand.step.verb not in ("march", "withdraw") or not errand.step.to:
        return 0.0
    allowed = 30 + 1.6 * distance(errand.start, errand.step.to) / unit.kind.speed
    if unit.activity == "marching":
        allowed = 60 + 2 * allowed  # slow ground, or a queue at a bridge
    if s.now - errand.time > allowed or unit.activity == "fighting":
        return 0.0
    return max(0.0, distance(unit.at, errand.step.to) - THERE) / unit.kind.speed


def has_arrived(s: "Situation", unit: Unit) -> bool:
    return time_to_go(s, unit) == 0


def _arrived(s: "Situation", unit: Unit, step: Step) -> bool:
    return time_to_go(s, unit) <= lead_time(s, unit)


def _assembled(s: "Situation", unit: Unit, step: Step) -> bool:
    """Everyone is in place, or the fight has begun without waiting for them."""
    lead = lead_time(s, unit) + 20
    return _threatened(s, unit, step) or all(time_to_go(s, u) <= lead for u in s.line)


def _threatened(s: "Situation", unit: Unit, step: Step) -> bool:
    return unit.activity == "fighting" or s.holds("in_contact")


def _pinned(s: "Situation", unit: Unit, step: Step) -> bool:
    """The two lines of foot have met, or will have by the time that this step is done."""
    ride = distance(unit.at, step.to) / unit.kind.speed if step.to else 0
    ours = [u for u in s.line if u is not unit]
    gaps = (gap(u.bounds, foe.bounds) for u in ours for foe in s.enemy_line)
    pace = 3.0 if s.holds("enemy_coming") and s.memory.phase == "engage" else 1.8
    return min(gaps, default=0) < 12 + pace * (ride + lead_time(s, unit))


def _poised(s: "Situation", unit: Unit, step: Step) -> bool:
    """For riders on a wing: the lines have met, or else enemy riders are near and must be met."""
    riders = (f for f in s.foes if f.kind.mounted and f.activity in ("charging", "fighting"))
    near = any(gap(foe.bounds, unit.bounds) < 70 for foe in riders)
    return (
        near
        and not s.knows("save the horse")
        or unit.activity == "fighting"
        or _pinned(s, unit, step)
    )


def _round(s: "Situation", unit: Unit, step: Step) -> bool:
    return unit.activity == "fighting" or _arrived(s, unit, step) and _poised(s, unit, step)


def _needed(s: "Situation", unit: Unit, step: Step) -> bool:
    """The moment for the reserve: a friend is failing, the enemy is, or it has gone on long."""
    if unit.activity == "fighting" or s.holds("has_routers"):
        return True
    if not s.holds("in_contact"):
        return False
    shaken = any(u.morale != "steady" for u in (*s.army, *s.sighted.values()))
    return shaken or s.now - s.memory.melee_time > 20


def _closing(s: "Situation", unit: Unit, step: Step) -> bool:
    """This group and the enemy are about to meet, or the fight is general."""
    reach = 40 + 2 * lead_time(s, unit)
    return _threatened(s, unit, step) or any(gap(unit.bounds, f.bounds) < reach for f in s.foes)


def _nearing(s: "Situation", unit: Unit, step: Step) -> bool:
    return any(gap(unit.bounds, foe.bounds) < 75 for foe in s.enemy_line)


CUES: dict[str, Callable[["Situation", Unit, Step], bool]] = {
    "now": lambda *_: True,
    "arrived": _arrived,
    "assembled": _assembled,
    "contact": _threatened,
    "pinned": _pinned,
    "poised": _poised,
    "round": _round,
    "needed": _needed,
    "nearing": _nearing,
    "closing": _closing,
}
