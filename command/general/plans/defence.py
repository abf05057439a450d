"""Methods of defence: where to stand, and what waits for the enemy when he comes."""

from command.base.compass import Point, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing
from command.general.estimates.unit import Unit, by_role
from command.general.memory import Step
from command.general.plans.line_of_battle import (
    abreast,
    fight,
    line_of_battle,
    march,
)
from command.general.plans.planner import Parts, Reason


def hold_the_line(s: Situation, units: list[Unit]) -> Parts:
    """Forms line where the army is, or a little ahead if it will march on before it hears."""
    marching = any(unit.activity == "marching" for unit in s.line)
    return stand_at(s, units, s.defended or s.frame.place(s.defence.march_on_m * marching, 0))


def stand_off(s: Situation, units: list[Unit]) -> Parts | None:
    """Declines to attack an enemy who has advanced once, and may be brought to come on again."""
    return hold_the_line(s, units) if s.memory.coming_time > 0 and not s.memory.away else None


def hold_the_crossing(s: Situation, units: list[Unit]) -> Parts | None:
    """Meets the enemy as he comes out of a bridge, ford or gate, a few at a time."""
    way = s.barrier.way if s.barrier else None
    foot = by_role(units).foot
    if not way or not foot or s.defended and distance(way, s.defended) > s.defence.crossing_m:
        return None
    if not (s.defended or s.holds("enemy_coming")):
        return None
    if distance(way, s.centre) > distance(way, s.enemy_centre):
        return None
    frame = Frame(way, bearing(s.centre, s.enemy_centre))
    guard = max(foot, key=lambda unit: unit.kind.worth)
    rest = [unit for unit in units if unit is not guard]
    archers = by_role(rest).archers
    others = [unit for unit in rest if unit not in archers]
    return [
        march(s, guard, frame.place(-s.defence.guard_m, 0), frame.facing, behaviour="guard"),
        *abreast(s, archers, frame, -s.defence.archers_m),
        *line_of_battle(s, others, Frame(frame.place(-s.defence.line_m, 0), frame.facing)),
        *fight(rest, "closing"),
        *fight([guard], "needed"),
        Reason(f"{guard.name} stops the way at {way[0]},{way[1]}"),
    ]


def stand_at(s: Situation, units: list[Unit], place: Point) -> list[Step]:
    roles = by_role(units)
    frame = Frame(place, s.frame.facing)
    # Men caught on the march are not braced; and none need wade into line for an enemy who stands.
    if s.holds("enemy_close") or s.holds("at_bad_going and not enemy_coming"):
        steps = [Step(unit.name, "hold") for unit in units if unit.activity != "fighting"]
    else:
        steps = line_of_battle(s, units, frame)
    if s.defended and not s.knows("forecast"):
        return steps
    steps += fight([unit for unit in units if unit in s.reserve], "needed")
    foot = [unit for unit in roles.foot if unit not in s.reserve]
    steps += fight(foot, "shock over" if s.knows("stand firm") else "closing")
    return (
        steps
        + fight(roles.archers, "closing")
        + fight(roles.horse, "way clear" if s.knows("ride round") else "poised")
    )


def seconds_to_contact(s: Situation) -> float:
    return float(
        max(0, distance(s.centre, s.enemy_centre) - s.defence.ready_m)
        / max(0.1, s.defence.enemy_mps)
    )
