"""Halts those who have got ahead in an advance, so that the line meets the enemy as one."""

from dataclasses import replace

from command.general.acting.order_delivery import assign
from command.general.assessment.cues import time_to_go
from command.general.assessment.situation import Situation
from command.general.memory import Plan, Step


def keep_step(s: Situation, plan: Plan) -> None:
    """A halted group's march goes back into the plan, to be given when the rest come level."""
    if not s.knows("wait for the rest") or not s.holds("lines_apart"):
        return
    times = {unit: time_to_go(s, unit) for unit in s.advancing}
    last = max(times.values(), default=0.0)
    for unit, seconds in times.items():
        under_way = seconds and unit.activity == "marching" and unit.name not in plan.free
        if under_way and last - seconds > s.timing.ragged_s:
            plan.steps.insert(0, replace(s.memory.errands[unit.name].step, cue="in step"))
            assign(s, Step(unit.name, "hold"))
            s.memory.note(s.now, f"{unit.name}: halts for the rest of the line")
