"""Judges whether a movement that has been laid out gets to the place that was asked for."""

from command.base.compass import Point, distance
from command.battle.state.battle_state import BattleState
from command.terrain.paths import UNREACHED


def is_cut_off(state: BattleState, plan: int, wanted: Point, frontage: int = 0) -> bool:
    """Whether a move plan stops short of a place by more than a nudge off a house or an edge."""
    (x, y), record, ground = state.on_map(wanted), state.w.move_plans[plan], state.setup.ground
    if record["field"] < 0:
        return False  # the way is open
    if (
        state.w.room[y, x] >= max(1, record["size"])
        and state.w.fields[record["field"], y, x] == UNREACHED
    ):
        return True
    # A body of men cannot have its middle on the edge of the field.
    overhang = max(0, frontage - min(x, y, ground.width - 1 - x, ground.height - 1 - y))
    return bool(distance((x, y), state.goal_of(plan)) > state.rules.progress.nudge_m + overhang)
