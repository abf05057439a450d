"""What a body of men can shoot, going by the gear that they carry now."""

import numpy as np

from command.battle.state.battle_state import BattleState, Rows
from command.rules.units import WHOLE
from command.sim.state.codes import WEAPON


def bowshot_of(state: BattleState, rows: Rows) -> int:
    """The metres that at least half of the men can shoot, with arrows left and leave to loose."""
    able = (state.w.men["bowman"][rows] != 0) & (state.w.kits["holds_fire"][rows] == 0)
    ranges = state.w.weapons["range"][state.w.gear["item"][rows, WEAPON]] * able
    return int(np.sort(ranges)[len(rows) // 2]) * int(state.w.now["bow_times"]) // WHOLE


def are_mounted_bowmen(state: BattleState, rows: Rows) -> bool:
    return (
        2 * int((state.w.men["mount"][rows] >= 0).sum()) > len(rows) and bowshot_of(state, rows) > 0
    )
