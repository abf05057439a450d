"""Methods for moving an army that is not yet fighting, or has stopped."""

from dataclasses import replace

from command.base.compass import Point, distance
from command.general.assessment.cues import has_arrived
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, nearest, towards
from command.general.estimates.unit import Unit, by_role, worth_of
from command.general.memory import Step
from command.general.plans.line_of_battle import fight, line_of_battle, march
from command.general.plans.planner import Parts, Reason, Task


def form_line(s: Situation, units: list[Unit]) -> Parts:
    return line_of_battle(s, units, s.frame)


def march_on_the_enemy(s: Situation, units: list[Unit]) -> Parts:
    away = distance(s.centre, s.enemy_centre)
    place = towards(
        s.centre, s.enemy_centre, min(s.marches.leg_m * 2, max(away - s.marches.halt_m, away / 3))
    )
    place = towards(
        s.centre, place, min(distance(s.centre, place), max(0, s.open_run - s.attack.bridgehead_m))
    )
    return _march_to(s, units, place, s.frame.facing)


def wait_for_the_rest(s: Situation, units: list[Unit]) -> Parts:
    """Halts the line level with those of it who have been caught, while the horse help them."""
    caught = [unit for unit in s.line if unit.activity == "fighting"]
    free = [unit for unit in units if unit.kind.mounted or unit.activity == "fighting"]
    rest = [unit for unit in units if unit not in free]
    level = min(0.0, *(s.frame.ahead(unit.at) for unit in caught))
    places = {
        unit: s.frame.place(min(level, s.frame.ahead(unit.at)), s.frame.right(unit.at))
        for unit in rest
    }
    steps = [march(s, unit, place, s.frame.facing) for unit, place in places.items()]
    return [
        *steps,
        *fight(free, "now"),
        *fight(rest, "closing"),
        Reason(f"{caught[0].name} is caught"),
    ]


def march_on_the_goal(s: Situation, units: list[Unit]) -> Parts | None:
    goal = s.goal
    if not goal or not goal.at:
        return None
    facing = bearing(s.centre, goal.at)
    inside = [unit for unit in units if goal.kind == "break_out" or unit.name == goal.group]
    if goal.kind == "take":
        inside = [min(units, key=lambda unit: distance(unit.at, goal.at or unit.at))]
    rest = [unit for unit in units if unit not in inside]
    busy = [unit for unit in rest if s.near_foes.within(unit.bounds, s.marches.waylaid_m)]
    place = towards(goal.at, s.centre, -s.marches.past_goal_m)
    if goal.kind == "escort" and inside:
        place = towards(inside[0].at, goal.at, s.marches.escort_m)
    screen = line_of_battle(s, [u for u in rest if u not in busy], Frame(place, facing))
    steps = [Step(unit.name, "march", goal.at) for unit in inside]
    return [*steps, *screen, *fight(busy, "now"), Reason(goal.text)]


def send_scouts(s: Situation, units: list[Unit]) -> Parts | None:
    """A small mounted group rides ahead, if there is one that the army can spare."""
    spare = [u for u in by_role(units).horse if u.worth < s.marches.scout_share * worth_of(units)]
    if not spare or s.now - s.memory.phase_time < s.tuning.stalemate_s / 2:
        return None
    scout = max(spare, key=lambda unit: (unit.kind.speed, -unit.worth))
    rides = Step(scout.name, "hold", behaviour="scout")
    rest = [unit for unit in units if unit is not scout]
    return [rides, Reason(f"{scout.name} rides ahead"), Task("search", rest)]


def sweep(s: Situation, units: list[Unit]) -> Parts:
    place = _next_to_search(s)
    steps = _march_to(s, units, place, bearing(s.centre, place))
    return [*steps, Reason(f"looks towards {place[0]},{place[1]}")]


def comb_the_field(s: Situation, units: list[Unit]) -> Parts:
    """Sends each group its own way, to find what is left of a beaten enemy."""
    steps = []
    for unit in sorted(units, key=lambda unit: -unit.kind.speed):
        errand = s.memory.errands.get(unit.name)
        place = errand.step.to if errand and errand.step.verb == "march" else None
        if place and has_arrived(s, unit):
            s.memory.searched += s.search.look_from((*place, *place))  # or it cannot be reached
        if not place or not s.search.is_left(place):
            place = s.room(_likeliest(s, unit.at))
        s.search.claim(place)
        steps.append(Step(unit.name, "march", place))
    return steps


def gather(s: Situation, units: list[Unit]) -> Parts:
    """Re-forms the line. The worst armed go over the field for better arms meanwhile."""
    s.memory.regroup_time = s.now
    poor = _poorly_armed(s, units)
    return [*_scavenge(poor), *line_of_battle(s, [u for u in units if u not in poor], s.frame)]


def _poorly_armed(s: Situation, units: list[Unit]) -> list[Unit]:
    foot = [unit for unit in units if not unit.kind.mounted and not unit.shoots]
    best = max((unit.kind.worth for unit in foot), default=0.0)
    return [unit for unit in foot if s.marches.poor_times * unit.kind.worth < best]


def _scavenge(units: list[Unit]) -> list[Step]:
    return [Step(unit.name, "hold", behaviour="scavenger") for unit in units]


def fall_back(s: Situation, units: list[Unit]) -> Parts:
    home = s.memory.home or s.centre
    places = line_of_battle(s, units, Frame(home, bearing(home, s.enemy_centre)))
    steps = [Step(step.group, "withdraw", step.to) for step in places]
    return [*steps, Reason(f"odds of {s.odds:.2f}")]


def run_them_down(s: Situation, units: list[Unit]) -> Parts:
    """Charges the nearest routers, while the worst armed scavenge."""
    routers, poor = list(s.sighted.values()), _poorly_armed(s, units) if s.knows("gather") else []
    steps = _scavenge(poor)
    for unit in (unit for unit in units if unit not in poor):
        place = s.room(nearest(routers, unit).at) if routers else None
        steps.append(Step(unit.name, "charge", place))
    return steps


def press_on(s: Situation, units: list[Unit]) -> Parts:
    return fight(units, "now")


def stand(s: Situation, units: list[Unit]) -> Parts:
    """Faces the enemy and waits, because no attack has good enough odds."""
    steps = [march(s, u, u.at, s.frame.facing) for u in units if u.facing != s.frame.facing]
    why = Reason(f"no attack has odds of {s.needed_odds:.2f}")
    return [*steps, *fight(units, "contact"), why]


def _march_to(s: Situation, units: list[Unit], place: Point, facing: int) -> list[Step]:
    """Steps for one leg of a march. A beginner runs his men, and leaves his archers behind."""
    place = towards(s.centre, place, min(s.marches.leg_m, distance(s.centre, place)))
    marchers = units if s.knows("shoot") else [u for u in units if not u.shoots] or units
    steps = line_of_battle(s, marchers, Frame(s.room(place), facing))
    if not s.knows("save breath"):
        steps = [replace(step, run=True) for step in steps]
    return steps + fight(units, "contact")


def _next_to_search(s: Situation) -> Point:
    """The far side of the field first, and then wherever men are likeliest to be hidden."""
    home, searched = s.memory.home or s.centre, s.memory.searched
    first = (s.ground.width - home[0], s.ground.height - home[1])
    out_of_reach = s.now - s.memory.phase_time > 4 * s.tuning.stalemate_s
    if first not in searched:
        if not (out_of_reach or distance(first, s.centre) < s.rules.search.open_sight_m):
            return first
        searched.append(first)
    return _likeliest(s, s.centre)


def _likeliest(s: Situation, start: Point) -> Point:
    place = s.search.best(start, s.memory.home or s.centre)
    if place is None:
        s.memory.searched.clear()  # he has looked everywhere, so they have moved
    return place or s.enemy_centre
