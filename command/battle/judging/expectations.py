"""Watches a battle, and judges each of its scenario's expectations when it falls due."""

from collections.abc import Callable, Sequence
from typing import Any

from command.battle.judging.outcome import outcome
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Verdict
from command.rules.units import TICKS_PER_SECOND, to_ticks
from command.scenario.expectation_language.evaluation import judge_claim
from command.scenario.setup import Expect

_NEVER = 2**62


def expectations_of(state: BattleState) -> "ExpectationWatch":
    staff, expected = state.staff, state.setup.expectations
    watch = state.cached(ExpectationWatch, lambda: ExpectationWatch(expected, staff.verdicts))
    staff.verdicts = watch.state
    return watch


def check_expectations(state: BattleState) -> None:
    if state.setup.expectations:
        over = state.staff.ending is not None
        expectations_of(state).observe(state.tick, lambda: outcome(state), over)


class ExpectationWatch:
    def __init__(self, expectations: Sequence[Expect], state: list[Verdict] | None = None) -> None:
        self._expectations = expectations
        self.state = [Verdict() for _ in expectations] if state is None else state
        self._next_tick = 0

    def observe(self, tick: int, outcome: Callable[[], dict[str, Any]], over: bool) -> None:
        """Call at tick 0 and after every tick. `outcome` is called only if something is due."""
        if tick < self._next_tick and not over:
            return
        due = [pair for pair in self._unsettled() if over or _next_look(pair[0], tick) == tick]
        current = outcome() if due else {}
        for expect, verdict in due:
            holds, found = judge_claim(expect.that, current)
            last_look = over or tick >= _deadline(expect)
            if last_look or holds != expect.always:
                verdict.passed, verdict.time, verdict.found = holds, tick / TICKS_PER_SECOND, found
        looks = (_next_look(expect, tick + 1) for expect, _ in self._unsettled())
        self._next_tick = min(looks, default=_NEVER)

    def results(self) -> list[dict[str, Any]]:
        return [
            {
                "that": expect.that,
                "passed": verdict.passed,
                "found": dict(verdict.found),
                "time": verdict.time,
            }
            | ({"seeds": expect.seeds, "rate": expect.rate} if expect.seeds else {})
            for expect, verdict in zip(self._expectations, self.state, strict=True)
        ]

    def _unsettled(self) -> list[tuple[Expect, Verdict]]:
        pairs = zip(self._expectations, self.state, strict=True)
        return [(expect, verdict) for expect, verdict in pairs if verdict.passed is None]


def _deadline(expect: Expect) -> int:
    seconds = expect.by if expect.at is None else expect.at
    return _NEVER if seconds is None else to_ticks(seconds)


def _next_look(expect: Expect, tick: int) -> int:
    """The first tick, from this one on, at which an unsettled expectation is looked at."""
    look = _deadline(expect)
    if expect.always or expect.by is not None:
        look = min(look, tick + -tick % TICKS_PER_SECOND)
    return max(look, tick)
