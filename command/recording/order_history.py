"""Keeps a recording's annals: each order and what became of it, and each commander's log."""

from command.battle.observing.observer import Observer, PartFacts
from command.knowledge.view import Event
from command.recording.plan_history import PlanHistory
from command.recording.storage.layout import Annals, GivenOrder, Part
from command.rules.units import TICKS_PER_SECOND


class OrderHistory:
    def __init__(self, observer: Observer, sides: int) -> None:
        self._observer = observer
        self.annals = Annals(logs=[[] for _ in range(sides)])
        self._plans = PlanHistory(observer, self.annals.plans)
        self.outside: set[int] = set()  # the ids of orders that came through Battle.order
        self._entered = observer.order_count
        self._open: list[GivenOrder] = []  # those of which more may yet be learned
        self._since = 0.0  # the time of the last catching up
        self._logged: list[list[Event]] = [[] for _ in range(sides)]  # at that very time

    def catch_up(self) -> None:
        observer = self._observer
        for number in range(self._entered, observer.order_count):
            parts = [Part(facts.group) for facts in observer.parts(number)]
            facts, outside = observer.order(number)._asdict(), number in self.outside
            self._open.append(GivenOrder(id=number, outside=outside, parts=parts, **facts))
            self.annals.orders.append(self._open[-1])
        self._entered = observer.order_count
        self._open = [
            order
            for order in self._open
            if any(list(map(self._follow, order.parts, observer.parts(order.id))))
        ]
        self._plans.catch_up()
        now = observer.tick / TICKS_PER_SECOND
        for side, log in enumerate(self.annals.logs):
            # A repeat takes the place of the entry that it repeats, and so is new too.
            events = [event for event in observer.log(side) if event.time >= self._since]
            log += [event for event in events if not any(event is e for e in self._logged[side])]
            self._logged[side] = [event for event in events if event.time >= now]
        self._since = now

    def _follow(self, part: Part, facts: PartFacts) -> bool:
        """Brings a part up to date. Returns whether it may change again."""
        tick = self._observer.tick
        part.reached = facts.reached
        part.rider = part.rider if facts.rider is None else facts.rider
        if not part.known or part.known[-1][1] != facts.known:
            part.known.append((tick, facts.known))
        if facts.status != "active" and part.ended is None:
            part.cut_short = (facts.reason or "").startswith("the battle ended")
            part.status, part.reason, part.ended = facts.status, facts.reason, tick
        return facts.status == "active" or facts.known in ("shouted", "sent", "answered")
