"""The invariants of a battle. Kernels have no bounds checks, so a loaded save must pass these.

Tests and soaks check them too. Each raises ValueError, naming what is wrong.
`python -m benchmarks.damage` looks for any that are missing.
"""

from command.battle.soundness.bodies import check_bodies
from command.battle.soundness.ledger import check_ledger
from command.battle.soundness.lists import check_lists
from command.battle.soundness.ranges import check_ranges
from command.battle.soundness.setup import check_setup
from command.battle.theatre import Theatre

__all__ = ["check_setup", "check_world"]


def check_world(t: Theatre) -> None:
    check_ranges(t)  # first, since the others index with what it checks
    check_bodies(t)
    check_lists(t)
    check_ledger(t)
