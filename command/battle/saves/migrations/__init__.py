"""Brings an old save up to today's format, a step for each format, before it is typed or checked.

A step knows only the two formats that it joins, so it never reads today's records.
"""

from command.battle.saves.migrations.stored import StoredBattle
from command.battle.saves.migrations.to_format_2 import to_format_2
from command.battle.saves.migrations.to_format_3 import to_format_3
from command.battle.saves.migrations.to_format_4 import to_format_4

__all__ = ["FORMAT", "StoredBattle", "migrate"]

_STEPS = (to_format_2, to_format_3, to_format_4)
FORMAT = len(_STEPS) + 1


def migrate(save: StoredBattle, written_in: int) -> None:
    for step in _STEPS[written_in - 1 :]:
        step(save)
