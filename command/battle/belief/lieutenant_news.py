"""What the men round a lieutenant have lately told him."""

import numpy as np

from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.rules.units import TICKS_PER_SECOND
from command.sim.state import codes

_CRY_TICKS = 12 * TICKS_PER_SECOND  # how long a cry stays in his mind


def _lately(state: BattleState, group: Group, ticks_by_cluster: np.ndarray, within: int) -> bool:
    cluster = state.w.men["cluster"][group.leader]
    return bool(cluster >= 0 and state.tick - ticks_by_cluster[cluster] <= within)


def has_heard(state: BattleState, group: Group, idea: int) -> bool:
    return _lately(state, group, state.w.cries["heard"][:, idea], _CRY_TICKS)


def is_under_fire(state: BattleState, group: Group) -> bool:
    return _lately(state, group, state.w.clusters["shot_at"], _CRY_TICKS)


def is_ringed(state: BattleState, group: Group) -> bool:
    """Whether the threats called in to him lie on both sides of where he himself stands."""
    return _lately(state, group, state.w.clusters["ringed"], _CRY_TICKS // 4)


def is_in_a_fight(state: BattleState, group: Group) -> bool:
    return _lately(state, group, state.w.clusters["fought_at"], codes.NEWS_TICKS)
