"""Follows each plan and standing reaction through its steps, for a recording's annals."""

from command.battle.observing.observer import Observer
from command.recording.storage.layout import GroupPlan


class PlanHistory:
    """It begins with those that are in hand, which include all that the council gave."""

    def __init__(self, observer: Observer, plans: list[GroupPlan]) -> None:
        self._observer, self._plans = observer, plans
        self._open: dict[int, GroupPlan] = {}  # by task
        self._enter(0)
        for number in [n for n in self._open if observer.plan_progress(n).status != "active"]:
            plans.remove(self._open.pop(number))

    def catch_up(self) -> None:
        self._enter(self._entered)
        for number, plan in list(self._open.items()):
            now = self._observer.plan_progress(number)
            plan.reached = now.reached
            if now.step > plan.step:
                plan.step, plan.since = now.step, now.since
                plan.began = now.since if plan.began is None else plan.began
            if now.status != "active":
                plan.status, plan.reason, plan.ended = now.status, now.reason, self._observer.tick
                del self._open[number]

    def _enter(self, first: int) -> None:
        for number, facts in self._observer.plans(first).items():
            self._open[number] = GroupPlan(**facts._asdict())
            self._plans.append(self._open[number])
        self._entered = self._observer.task_count
