"""Keeps the annals: each order and what became of it, and each commander's log."""

from command.base.words import capital
from command.battle.orders.arrival import order_in
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import OrderRecord
from command.knowledge.view import Event
from command.orders.sentence import action_words
from command.recording.storage.layout import Annals, GivenOrder, Part
from command.rules.units import to_ticks


class OrderHistory:
    def __init__(self, state: BattleState) -> None:
        self._state = state
        self.annals = Annals(logs=[[] for _ in state.staff.commands])
        self.outside: set[int] = set()  # the ids of orders that came through Battle.order
        self._entered = len(state.staff.orders)
        self._open: dict[int, Part] = {}  # by task
        self._since = 0.0  # the time of the last catching up
        self._logged: list[list[Event]] = [[] for _ in state.staff.commands]  # at that very time

    def catch_up(self) -> None:
        staff = self._state.staff
        for number in range(self._entered, len(staff.orders)):
            self._enter(number, staff.orders[number])
        self._entered = len(staff.orders)
        self._follow_parts()
        for side, command in enumerate(staff.commands):
            self._copy_log(side, command.events)
        self._since = self._state.time

    def _enter(self, number: int, record: OrderRecord) -> None:
        state, words = self._state, ""
        parts = {task: Part(state.staff.tasks[task].group // state.sides) for task in record.tasks}
        self._open |= parts
        if parts:
            action = order_in(state.staff.tasks[record.tasks[0]].say).action
            words = f"{capital(action_words(action).split(' to ')[0])}!"
        order = GivenOrder(
            id=number,
            tick=to_ticks(record.time),
            side=record.side,
            say=record.say,
            words=words,
            via=record.via,
            carried=record.carried,
            to=record.to,
            outside=number in self.outside,
            parts=list(parts.values()),
            refusal=record.reason if record.status == "refused" else None,
        )
        self.annals.orders.append(order)

    def _follow_parts(self) -> None:
        state = self._state
        for ride in state.staff.rides:
            for number in ride.carried:
                if number in self._open:
                    self._open[number].rider = ride.row
        for number, part in list(self._open.items()):
            task = state.staff.tasks[number]
            if not part.known or part.known[-1][1] != task.known:
                part.known.append((state.tick, task.known))
            part.reached = task.reached
            if task.status != "active":
                if part.ended is None:
                    part.cut_short = (task.reason or "").startswith("the battle ended")
                    part.status, part.reason, part.ended = task.status, task.reason, state.tick
                if task.known not in ("shouted", "sent", "answered"):
                    del self._open[number]

    def _copy_log(self, side: int, events: list[Event]) -> None:
        """New entries are at the end. A repeat takes the place of the entry that it repeats."""
        last = self._logged[side]
        if events and events[-1].time >= self._since:
            first = len(events)
            while first and events[first - 1].time >= self._since:
                first -= 1
            old = set(map(id, last))
            self.annals.logs[side] += [event for event in events[first:] if id(event) not in old]
            self._logged[side] = [
                event for event in events[first:] if event.time >= self._state.time
            ]
