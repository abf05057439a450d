"""Methods for a group that has no room in the fight, and goes round it."""

from dataclasses import replace

from command.base.compass import Point, distance
from command.general.assessment.cues import has_arrived
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, centre, gap
from command.general.estimates.land import barrier_between, crossing_near
from command.general.estimates.unit import Unit
from command.general.memory import Step
from command.general.plans.approach import is_behind_friends
from command.general.plans.line_of_battle import march
from command.general.plans.planner import Parts, Reason


def go_round(s: Situation, unit: Unit) -> Parts | None:
    """Sends men who would only queue behind their friends round the end of the enemy's line."""
    return _turn(s, unit, depth=s.turning.flank_m)


def envelop(s: Situation, unit: Unit) -> Parts | None:
    """Like `go_round`, but to the enemy's rear, which drives off his commander and routers."""
    return (
        _turn(s, unit, depth=s.turning.rear_m)
        if unit.kind.worth >= s.turning.worthy_share * s.line[0].kind.worth
        else None
    )


def enfilade(s: Situation, unit: Unit) -> Parts | None:
    """Archers move out to where they can shoot along the enemy's rear ranks, past his shields."""
    if (
        not unit.shoots
        or unit.arrows < s.turning.arrows
        or s.now - s.memory.melee_time < s.judgement.melee_s
    ):
        return None
    way = _is_free(s, unit) and _way_round(s, unit, clearance=s.tuning.enfilade_m, depth=0)
    if not way:
        return None
    steps, place = way
    if (
        unit.activity == "shooting"
        and distance(unit.at, place) > s.turning.shift_s * unit.kind.speed
    ):
        return None
    return [*steps, Step(unit.name, "fight", cue="arrived"), Reason(f"from {place[0]},{place[1]}")]


def _turn(s: Situation, unit: Unit, depth: float) -> Parts | None:
    if unit.kind.range or not _is_free(s, unit):
        return None
    errand, sent_in = s.memory.errands.get(unit.name), s.was_told_to(unit, "attack", "charge")
    nearest = s.near_foes.nearest(unit.bounds, 1)[0]
    if not s.opponents_of(nearest):
        return None
    if not is_behind_friends(s, unit, nearest):
        trying = errand and (
            s.now - errand.time < s.turning.crowded_s or unit.activity == "charging"
        )
        if trying if sent_in else unit in s.line:
            return None
    way = _way_round(s, unit, clearance=s.turning.clear_m + min(unit.radius, 15), depth=depth)
    if way is None:
        return None
    steps, place = way
    foe = min(s.engaged_foes, key=lambda foe: distance(foe.at, place))
    blow = Step(unit.name, "attack", enemy=foe.name, cue="there")
    return [*steps, blow, Reason(f"on to {foe.name}")]


def _is_free(s: Situation, unit: Unit) -> bool:
    if unit.activity == "fighting" or unit.morale != "steady" or s.defended:
        return False
    if not unit.kind.mounted and s.holds("army_unseen"):
        return False
    if not unit.shoots and _is_about_to_fight(s, unit):
        return False
    lately = s.now - s.memory.detoured.get(unit.name, -1e6) < 2 * s.tuning.stalemate_s
    return not lately and bool(s.engaged_foes)


def _is_about_to_fight(s: Situation, unit: Unit) -> bool:
    """Whether a group may well be fighting by the time that an order reaches it."""
    return any(
        gap(foe.bounds, unit.bounds)
        < (s.turning.clear_m / 2 if s.opponents_of(foe) else s.tuning.counter_m)
        for foe in s.near_foes.within(unit.bounds, max(s.turning.clear_m, s.tuning.counter_m))
    )


def _way_round(
    s: Situation, unit: Unit, clearance: float, depth: float
) -> tuple[list[Step], Point] | None:
    """Steps round the nearer end of the fight, to `depth` past the enemy's middle; and the end."""
    near = s.near_foes.nearest(unit.bounds, max(1, s.targeting.candidates))
    if not (engaged := [foe for foe in near if s.opponents_of(foe)]):
        return None
    frame = Frame(centre(engaged), s.frame.facing)
    crowd = [*engaged, *(u for foe in engaged for u in s.opponents_of(foe) if u is not unit)]

    ways = []
    for side in (-1, 1):
        out = clearance + max(side * frame.right(u.at) + _half_width(frame, u) for u in crowd)
        corner = frame.place(min(frame.ahead(unit.at), -15), side * out)
        place = frame.place(depth, side * out)
        if s.room(place) != place or barrier_between(s.ground, corner, place):
            continue
        loose = s.near_foes.within((*place, *place), s.judgement.near_m)
        guards = sum(foe.worth for foe in loose if foe not in engaged and not foe.kind.range)
        metres = distance(unit.at, corner) + distance(corner, place)
        if guards < unit.worth / 2 and metres < s.turning.longest_s * unit.kind.speed:
            ways.append((metres, side, corner, place))
    if not ways:
        return None
    _, side, corner, place = min(ways)
    s.memory.detoured[unit.name] = s.now
    last = march(s, unit, place, (frame.facing - 2 * side) % 8, run=True)
    if side * frame.right(unit.at) > side * frame.right(corner) - clearance:
        return [last], place
    first = march(s, unit, corner, frame.facing, run=True)
    return [first, replace(last, cue="arrived")], place


def _half_width(frame: Frame, unit: Unit) -> float:
    """Half a group's width, capped by its numbers since stragglers stretch its bounds."""
    return float(min(frame.half_width(unit.bounds), 1.3 * unit.kind.size * unit.count**0.5))


def cross_elsewhere(s: Situation, unit: Unit) -> Parts | None:
    """Those who are queueing behind a fight at a bridge go round by another crossing."""
    if unit.name in s.memory.crossings:
        return _go_on_crossing(s, unit)
    if (
        unit.shoots
        or s.now - s.memory.melee_time < s.turning.blocked_s
        or not s.holds("battle_joined")
    ):
        return None
    lately = s.now - s.memory.detoured.get(unit.name, -1e6) < s.turning.detour_s
    if lately or not s.barrier or s.barrier.walled:
        return None
    way = s.barrier.way
    queue = sorted((u for u in s.army if not u.shoots), key=lambda u: distance(u.at, way))
    behind = -Frame(way, s.frame.facing).ahead(unit.at)
    if unit not in queue[1 + (len(queue) > 4) :] or not 10 < behind < s.turning.queue_m:
        return None
    if not any(distance(foe.at, way) < s.turning.held_m for foe in s.foes):
        return None
    if not (
        other := crossing_near(
            s.ground, way, s.turning.other_crossing_m, not_within=s.turning.held_m
        )
    ):
        return None
    s.memory.detoured[unit.name] = s.now
    over = Frame(other, s.frame.facing)
    s.memory.crossings[unit.name] = [
        s.room(over.place(metres, 0)) for metres in (-10, s.turning.landing_m)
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
    if not way or s.now - s.memory.detoured[unit.name] > s.turning.detour_s:
        del s.memory.crossings[unit.name]
        return None
    return [Step(unit.name, "march", way[0])]
