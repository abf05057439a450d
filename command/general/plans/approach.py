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
    """Places by which riders can come behind an enemy, over the least hostile ground."""
    if not unit.kind.mounted or not s.knows("control map"):
        return None
    facing = bearing(unit.at, foe.at) if foe.facing is None else (foe.facing + 4) % 8
    frame, wide = Frame(foe.at, facing), s.turning.wide_m
    rear = max(frame.ahead(each.at) for each in others) + wide
    ways = []
    for side in (-1, 1):
        edge = max(side * frame.right(each.at) + frame.half_width(each.bounds) for each in others)
        out, level = side * (edge + wide), min(frame.ahead(unit.at), rear)
        corners = ((level, out), (rear, out), (rear, side * min(wide, edge)))
        way = [frame.place(ahead, right) for ahead, right in corners]
        if side * frame.right(unit.at) < 0 or any(s.room(place) != place for place in way):
            continue
        if is_barred(s.ground, way[0], way[1]) or screen_of(s, unit, way[-1], foe, others):
            continue
        ways.append((length_of([unit.at, *way]) * (1 + s.control.danger(way[0], way[1])), way))
    return min(ways)[1] if ways else None


def length_of(way: list[Point]) -> float:
    return sum(map(distance, way, way[1:]))
