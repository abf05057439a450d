"""Judges a scenario's cues, `when` and `arrives`, on the truth."""

from functools import cached_property
from typing import Any

from command.battle.judging.outcome import lazy_outcome
from command.battle.state.battle_state import BattleState
from command.scenario.expectation_language.evaluation import judge_claim


class Moment:
    """The battle as it stands. Only what a condition names is worked out, and only once."""

    def __init__(self, state: BattleState) -> None:
        self._state = state

    def holds(self, condition: str) -> bool:
        return judge_claim(condition, self._outcome)[0]

    @cached_property
    def _outcome(self) -> dict[str, Any]:
        return lazy_outcome(self._state)
