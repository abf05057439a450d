"""Judges whether a movement that has been laid out gets to the place that was asked for."""

from command.base.compass import Point, distance
from command.battle.theatre import Theatre
from command.terrain.paths import UNREACHED


def is_cut_off(t: Theatre, plan: int, wanted: Point, frontage: int = 0) -> bool:
    """Whether a move plan stops short of a place by more than a nudge off a house or an edge."""
    (x, y), record, ground = t.on_map(wanted), t.w.move_plans[plan], t.setup.ground
    if record["field"] < 0:
        return False  # the way is open
    if t.w.room[y, x] >= max(1, record["size"]) and t.w.fields[record["field"], y, x] == UNREACHED:
        return True
    # A body of men cannot have its middle on the edge of the field.
    overhang = max(0, frontage - min(x, y, ground.width - 1 - x, ground.height - 1 - y))
    return bool(distance((x, y), t.goal_of(plan)) > t.rules.progress.nudge_m + overhang)
