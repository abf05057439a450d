"""Judges a scenario's objectives.

A side wins by meeting any one of its objectives. It is beaten when all of them have failed, and
the last side that is not beaten wins. `rout` is the referee's to judge, and never fails.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import ObjectiveProgress, ObjectiveStatus
from command.scenario.aims import deadline_of
from command.scenario.setup import Objective, Setup

People = NDArray[np.void]

_WAVERING, _ROUTING, _ABSENT = 1, 2, 6  # the `state` of Battle.soldiers()


def objectives_of(state: BattleState) -> "ObjectiveWatch":
    watch = state.cached(
        ObjectiveWatch, lambda: ObjectiveWatch(state.setup, state.staff.objectives)
    )
    state.staff.objectives = watch.state
    return watch


class ObjectiveWatch:
    def __init__(self, setup: Setup, state: ObjectiveProgress | None = None) -> None:
        count = len(setup.objectives)
        names = [side.name for side in setup.sides]
        self._setup = setup
        self._sides = [names.index(objective.side) for objective in setup.objectives]
        self.state = state or ObjectiveProgress(["open"] * count, [None] * count, [None] * count)

    def judge(
        self, seconds: float, people: Callable[[], People], dead_commanders: set[int], time_up: bool
    ) -> tuple[int, str] | None:
        """The winning side and the ending, if objectives decide the battle now."""
        if not self._sides:
            return None
        people = cache(people)
        for index, goal in enumerate(self._setup.objectives):
            if self.state.status[index] != "open" or goal.kind == "rout":
                continue
            status: ObjectiveStatus = "open"
            if goal.kind == "kill_commander":
                status = "met" if dead_commanders - {self._sides[index]} else "open"
            elif goal.kind == "take":
                status = self._take(index, seconds, people())
            elif goal.kind in ("break_out", "escort"):
                status = self._arrive(index, people())
            elif time_up or seconds >= deadline_of(goal, self._setup):
                status = self._endure(index, people())
            self.state.status[index] = "failed" if time_up and status == "open" else status
        return self._decision()

    def _decision(self) -> tuple[int, str] | None:
        entries = list(zip(self._sides, self.state.status, self._setup.objectives, strict=True))
        winners = {side: goal for side, status, goal in entries if status == "met"}
        if len(winners) == 1:
            ((side, goal),) = winners.items()
            return side, "commander" if goal.kind == "kill_commander" else "objective"
        beaten = set(self._sides) - {side for side, status, _ in entries if status != "failed"}
        left = [side for side in range(len(self._setup.sides)) if side not in beaten]
        return (left[0], "objective") if beaten and len(left) == 1 else None

    def _take(self, index: int, seconds: float, people: People) -> ObjectiveStatus:
        ours, theirs = self._present(index, people)
        if ours <= theirs:
            self.state.held_since[index] = None
            return "open"
        since = self.state.held_since[index]
        since = self.state.held_since[index] = seconds if since is None else since
        return "met" if seconds - since >= (self._setup.objectives[index].seconds or 0) else "open"

    def _endure(self, index: int, people: People) -> ObjectiveStatus:
        ours, theirs = self._present(index, people)
        contested = self._setup.objectives[index].kind == "hold" and theirs > ours
        return "met" if ours and not contested else "failed"

    def _present(self, index: int, people: People) -> tuple[int, int]:
        """How many of the side's own, and of other armies, stand in the objective's circle."""
        there = _standing_at(people, self._setup.objectives[index])
        there &= np.isin(people["side"], [s.index for s in self._setup.all_sides if s.can_win])
        ours = int((there & (people["side"] == self._sides[index])).sum())
        return ours, int(there.sum()) - ours

    def _arrive(self, index: int, people: People) -> ObjectiveStatus:
        goal = self._setup.objectives[index]
        party = people[self._party(index, people)]
        needed = max(1, math.ceil(round(len(party) * goal.share, 6)))
        if _standing_at(party, goal).sum() >= needed:
            return "met"
        left = (party["state"] <= _ROUTING) | (party["state"] == _ABSENT)
        return "open" if left.sum() >= needed else "failed"

    def _party(self, index: int, people: People) -> NDArray[np.intp]:
        goal, side = self._setup.objectives[index], self._sides[index]
        if goal.kind == "break_out":
            return np.flatnonzero((people["side"] == side) & (people["group"] >= 0))
        if self.state.escorted[index] is None:
            group = [group.name for group in self._setup.sides[side].groups].index(goal.group or "")
            rows = np.flatnonzero((people["side"] == side) & (people["group"] == group))
            self.state.escorted[index] = rows.tolist()
        return np.array(self.state.escorted[index], np.intp)


def _standing_at(people: People, goal: Objective) -> NDArray[np.bool_]:
    """Soldiers who have not broken, within the objective's circle if it has one."""
    standing = (people["state"] <= _WAVERING) & (people["group"] >= 0)
    if goal.at is None:
        return standing
    dx, dy = people["x"].astype(np.int64) - goal.at[0], people["y"].astype(np.int64) - goal.at[1]
    return standing & (dx * dx + dy * dy <= goal.radius**2)
