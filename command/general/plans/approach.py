"""The way from a group to the enemy that it is to attack: straight, round a screen, or none."""

from command.base.compass import Point
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import crosses, gap_to
from command.general.estimates.unit import Unit


def screen_of(s: Situation, unit: Unit, start: Point, foe: Unit, others: list[Unit]) -> Unit | None:
    """The first other enemy whom men going straight for that one would run into."""
    away = gap_to(foe.bounds, start)
    margin = s.targeting.clear_m if unit.kind.mounted else s.targeting.brush_m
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
