"""What the men round a lieutenant have lately told him."""

from collections import namedtuple
from typing import Any

from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.rules.units import TICKS_PER_SECOND
from command.sim.state import codes
from command.sim.state.records import CUE

_Cue: Any = namedtuple("_Cue", CUE.names or ())  # type: ignore[misc]
_CRY_TICKS = 12 * TICKS_PER_SECOND  # how long a cry stays in his mind


def _lately(state: BattleState, group: Group, field: str, within: int) -> bool:
    cluster = state.column("men", "cluster")[group.leader]
    return cluster >= 0 and state.tick - state.column("clusters", field)[cluster] <= within


def has_heard(state: BattleState, group: Group, idea: int) -> bool:
    cluster = state.column("men", "cluster")[group.leader]
    return cluster >= 0 and state.tick - state.column("cries", "heard")[cluster, idea] <= _CRY_TICKS


def is_under_fire(state: BattleState, group: Group) -> bool:
    return _lately(state, group, "shot_at", _CRY_TICKS)


def is_ringed(state: BattleState, group: Group) -> bool:
    """Whether the threats called in to him lie on both sides of where he himself stands."""
    return _lately(state, group, "ringed", _CRY_TICKS // 4)


def is_in_a_fight(state: BattleState, group: Group) -> bool:
    return _lately(state, group, "fought_at", codes.NEWS_TICKS)


def cues_round(state: BattleState, group: Group, within: int) -> dict[int, Any]:
    """What his cluster has learned of the enemy within so many ticks: a Cue, by direction."""
    cluster = state.column("men", "cluster")[group.leader]
    if cluster < 0:
        return {}
    cues: Any = enumerate(map(_Cue._make, state.w.cues[cluster].tolist()))
    return {direction: cue for direction, cue in cues if state.tick - cue.seen <= within}
