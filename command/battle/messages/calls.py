"""Puts an order into the air."""

from command.battle.state.battle_state import BattleState
from command.orders.order import is_long
from command.sim.staff import carries, voice_call
from command.sim.state.allocate import append, grow


def voice(state: BattleState, speaker: int, tasks: list[int], horn: bool = False) -> int:
    """Has a man shout or sound some tasks of one order. Returns the metres that it carries."""
    w, staff = state.w, state.staff
    call = append(
        w,
        "calls",
        born=state.tick,
        told=state.tick,
        order=staff.tasks[tasks[0]].order,
        first=len(staff.addressed),
        count=len(tasks),
        long=is_long(staff.tasks[tasks[0]].action),
    )
    for number in tasks:
        staff.tasks[number].call = call
        append(w, "addressees", call=call, group=staff.tasks[number].group, hearer=-1)
        staff.addressed.append(number)
    grow(w, "arrivals", len(staff.addressed))
    voice_call(w, speaker, call, horn)
    return carries(w, speaker, horn)
