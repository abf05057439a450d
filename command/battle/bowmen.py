"""What a body of men can shoot, going by the gear that they carry now."""

import numpy as np

from command.battle.theatre import Rows, Theatre
from command.rules.units import WHOLE
from command.sim.state.codes import WEAPON


def bowshot_of(t: Theatre, rows: Rows) -> int:
    """The metres that at least half of the men can shoot, with arrows left and leave to loose."""
    able = (t.w.men["bowman"][rows] != 0) & (t.w.kits["holds_fire"][rows] == 0)
    ranges = t.w.weapons["range"][t.w.gear["item"][rows, WEAPON]] * able
    return int(np.sort(ranges)[len(rows) // 2]) * int(t.w.now["bow_times"]) // WHOLE


def are_mounted_bowmen(t: Theatre, rows: Rows) -> bool:
    return 2 * int((t.w.men["mount"][rows] >= 0).sum()) > len(rows) and bowshot_of(t, rows) > 0
