"""The way from a group to the enemy that it is to attack: straight, round a screen, or none."""

from command.base.compass import Point, distance
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, bearing, crosses, gap_to
from command.general.estimates.land import is_barred
from command.general.estimates.unit import Unit


def screen_of(s: Situation, unit: Unit, start: Point, foe: Unit, others: list[Unit]) -> Unit | None:
    """The first other enemy whom men going straight for that one would run into."""
    away = gap_to(foe.bounds, start)
    margin = s.turning.clear_m if unit.kind.mounted else s.turning.brush_m
    nearer = (each for each in others if each is not foe and gap_to(each.bounds, start) < away)
    screens = [each for each in nearer if crosses(each.bounds, start, foe.at, margin)]
    return min(screens, key=lambda each: gap_to(each.bounds, start), default=None)


def is_behind_friends(s: Situation, unit: Unit, foe: Unit) -> bool:
    """Whether men going straight for an enemy would only queue behind those fighting him."""
    friends = s.opponents_of(foe)
    if unit in friends or unit.shoots:
        return False
    left, top, right, bottom = foe.bounds
    nearest = min(max(unit.at[0], left), right), min(max(unit.at[1], top), bottom)
    return any(crosses(friend.bounds, unit.at, nearest) for friend in friends)


def way_past(s: Situation, unit: Unit, foe: Unit, others: list[Unit]) -> list[Point] | None:
    """Two places by which riders can come behind an enemy, over the least hostile ground."""
    if not unit.kind.mounted or not s.knows("control map"):
        return None
    frame = Frame(foe.at, bearing(unit.at, foe.at))
    depth = s.turning.rear_m if s.opponents_of(foe) else 0  # men at blows cannot turn
    ways = []
    for side in (-1, 1):
        edge = max(side * frame.right(each.at) + frame.half_width(each.bounds) for each in others)
        front = min(frame.ahead(each.at) for each in others) - s.turning.clear_m
        out = side * (edge + s.turning.wide_m)
        corner, flank = frame.place(front, out), frame.place(depth, out)
        if s.room(flank) != flank or is_barred(s.ground, corner, flank):
            continue
        legs = ((unit.at, corner), (corner, flank))
        barred = any(crosses(each.bounds, *leg) for each in others for leg in legs)
        if barred or screen_of(s, unit, flank, foe, others):
            continue
        metres = length_of([unit.at, corner, flank, foe.at])
        ways.append((metres * (1 + s.control.danger(corner, flank)), [corner, flank]))
    return min(ways)[1] if ways else None


def length_of(way: list[Point]) -> float:
    return sum(map(distance, way, way[1:]))
