"""The truth about each group at each second: `Battle.timeline()`."""

import numpy as np
from numpy.typing import NDArray

from command.base.require import require
from command.battle.state.battle_state import BattleState
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses import census


def note_second(state: BattleState) -> None:
    shape = (int(state.w.now["groups"]), census.COLUMNS)
    rows = np.empty(shape, np.int32)
    state.history.append(rows[: census.take_census(state.w, np.zeros(shape, np.int64), rows)])


def stored_rows(state: BattleState) -> NDArray[np.int32]:
    return np.concatenate([np.empty((0, census.COLUMNS), np.int32), *state.history])


def restore_rows(state: BattleState, rows: np.ndarray) -> None:
    require(rows.dtype == np.int32 and rows.shape[1:] == (census.COLUMNS,), "the timeline's shape")
    require(np.isin(rows[:, census.GROUP], list(state.staff.groups)).all(), "the timeline's groups")
    state.history = [rows]


def timeline(state: BattleState) -> np.recarray:
    rows, groups = stored_rows(state), state.staff.groups
    ids = rows[:, census.GROUP]
    names = [groups[n].name if n in groups else "" for n in range(max(groups) + 1)]
    present = rows[:, census.STANDING] + rows[:, census.RUNNING] > 0

    def mean(column: int, parts: float) -> NDArray[np.float64]:
        return np.where(present, rows[:, column] / parts, np.nan)

    columns: dict[str, np.ndarray] = {
        "time": rows[:, census.TICK] / TICKS_PER_SECOND,
        "side": np.array(state.setup.side_names)[ids % state.side_count],
        "group": np.array(names)[ids],
        "standing": rows[:, census.STANDING],
        "killed": rows[:, census.KILLED],
        "routing": rows[:, census.RUNNING],
        "nerve": mean(census.NERVE, census.SHARE_PARTS),
        "fatigue": mean(census.FATIGUE, census.SHARE_PARTS / 100),
        "cohesion": mean(census.COHESION, census.SHARE_PARTS),
        "x": mean(census.X, census.METRE_PARTS),
        "y": mean(census.Y, census.METRE_PARTS),
    }
    dtype = [(name, column.dtype) for name, column in columns.items()]
    return np.rec.fromarrays(list(columns.values()), dtype)
