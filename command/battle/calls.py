"""Puts an order into the air."""

from command.battle.theatre import Theatre
from command.sim.staff import carries, voice_call
from command.sim.state.allocate import append, grow


def voice(t: Theatre, speaker: int, tasks: list[int], horn: bool = False) -> int:
    """Has a man shout or sound some tasks of one order. Returns the metres that it carries."""
    w, ledger = t.w, t.ledger
    call = append(
        w,
        "calls",
        born=t.tick,
        told=t.tick,
        order=ledger.tasks[tasks[0]].order,
        first=len(ledger.addressed),
        count=len(tasks),
    )
    for number in tasks:
        ledger.tasks[number].call = call
        append(w, "addressees", call=call, group=ledger.tasks[number].group, hearer=-1)
        ledger.addressed.append(number)
    grow(w, "arrivals", len(ledger.addressed))
    voice_call(w, speaker, call, horn)
    return carries(w, speaker, horn)
