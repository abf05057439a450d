"""The invariants of a battle. Kernels have no bounds checks, so a loaded save must pass these.

Tests and soaks check them too. Each raises ValueError, naming what is wrong.
`python -m benchmarks.battle.damage` looks for any that are missing.
"""

from command.battle.saves.invariants.bodies import check_bodies
from command.battle.saves.invariants.latecomers import check_latecomers
from command.battle.saves.invariants.lists import check_lists
from command.battle.saves.invariants.ranges import check_ranges
from command.battle.saves.invariants.setup import check_setup
from command.battle.saves.invariants.staff_state import check_staff
from command.battle.state.battle_state import BattleState

__all__ = ["check_setup", "check_world"]


def check_world(state: BattleState) -> None:
    check_ranges(state)  # first, since the others index with what it checks
    check_bodies(state)
    check_lists(state)
    check_staff(state)
    check_latecomers(state)
