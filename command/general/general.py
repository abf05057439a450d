"""The AI commander. He reads a View and returns orders, as the player does."""

from command.general.acting.briefing import signals, standing_orders
from command.general.acting.order_delivery import send_errands
from command.general.acting.own_position import ride
from command.general.acting.plan_execution import can_follow, follow_plan
from command.general.assessment.conditions.named import CONDITIONS
from command.general.assessment.enemy_tracking import merge_reports, update_timers
from command.general.assessment.situation import Situation
from command.general.behaviour.model import Behaviour
from command.general.characters import Character, as_seen_by
from command.general.estimates.forecast import Forecaster
from command.general.memory import GeneralMemory
from command.general.phases import WHITE_FLAG, Phase, doctrine
from command.knowledge.facts import Facts
from command.knowledge.view import View
from command.orders.order import Order
from command.rules.rules import Rules

__all__ = ["General", "GeneralMemory"]


class General:
    def __init__(
        self,
        rules: Rules,
        behaviours: dict[str, Behaviour],
        level: int,
        seed: int,
        memory: GeneralMemory | None = None,
        character: Character = "steady",
    ) -> None:
        self.memory = memory or GeneralMemory(character=character, temper=seed % 1009)
        self.doctrine = doctrine(level, character)
        self._rules = as_seen_by(character, rules)
        self._forecaster = Forecaster(rules)
        self._facts = Facts(rules)
        self._drop_unknown_names()

    @property
    def given_up(self) -> bool:
        return self.memory.given_up

    @property
    def journal(self) -> list[tuple[float, str]]:
        """His phases, plans and reasons, each with its time."""
        return self.memory.journal

    def has_business(self, time: float) -> bool:
        """Whether `think` has anything to do: a review is due, or an order waits to be sent."""
        memory = self.memory
        return time >= memory.next_review or any(e.sent is None for e in memory.errands.values())

    @property
    def holds_council(self) -> bool:
        return "council" in self.doctrine.skills

    def council(self, view: View) -> list[Order]:
        """In place of his first think: orders that his groups are to know from the start."""
        s = self._situation(view)
        s.at_council, self.memory.inherited = True, len(view.orders)
        briefed = {plan.group for plan in view.plans}
        first = self._think(s)
        return first + [order for order in standing_orders(s) if order.who[0] not in briefed]

    def think(self, view: View) -> list[Order]:
        return self._think(self._situation(view))

    def _situation(self, view: View) -> Situation:
        skills, memory = self.doctrine.skills, self.memory
        return Situation(
            view, self._rules, skills, CONDITIONS, memory, self._forecaster, self._facts
        )

    def _think(self, s: Situation) -> list[Order]:
        memory, view = self.memory, s.view
        if memory.given_up:
            return []
        if any(group.awaited for group in view.groups) and not s.groups:
            return []  # with nobody yet to command, he waits
        if view.time < memory.next_review:
            return send_errands(s)
        memory.next_review = view.time + self.doctrine.review_s - 0.05
        merge_reports(s)
        update_timers(s, self.doctrine.review_s)
        phase = self._change_phase(s)
        if phase.name == WHITE_FLAG:
            self._wait_under_white_flag(s)
            return []
        stage = phase.stage(s.holds)
        if stage and stage.name != memory.stage:
            if memory.stage:
                memory.note(s.now, f"phase {phase.name}: now {stage.name}")
            memory.stage = stage.name
        if phase.task:
            follow_plan(s, phase.task)
        return signals(s) + send_errands(s) + (ride(s, stage.post) if stage else [])

    def _drop_unknown_names(self) -> None:
        """Drops a phase or plan that a save from another version names, and this one lacks."""
        memory = self.memory
        if memory.phase not in self.doctrine.phases:
            memory.phase, memory.plan = "deploy", None
        if memory.plan and not can_follow(memory.plan):
            memory.plan = None

    def _change_phase(self, s: Situation) -> Phase:
        memory = self.memory
        visited = [memory.phase]
        while change := self.doctrine.transition(memory.phase, s.holds):
            phase, reason = change
            if phase.name in visited:
                break
            visited.append(phase.name)
            memory.phase, memory.phase_time, memory.stage = phase.name, s.now, ""
            memory.plan = None
            memory.count(f"phase {phase.name}")
            memory.note(s.now, f"phase {phase.name}: {reason.replace('_', ' ')}")
            s.forget_conditions()
        return self.doctrine.phases[memory.phase]

    def _wait_under_white_flag(self, s: Situation) -> None:
        if s.now - self.memory.phase_time >= s.tuning.white_flag_s:
            self.memory.given_up = True
            why = "his army is broken" if s.groups else "there is nobody left to command"
            self.memory.note(s.now, f"gives up: {why}")
