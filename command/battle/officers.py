"""Who leads: lieutenants and commanders fall, and others step up."""

from typing import Any

import numpy as np

from command.base.dice import draw
from command.battle.ledger import Group
from command.battle.log import note
from command.battle.theatre import Theatre
from command.rules.units import to_ticks
from command.sim.state.codes import FALLEN, LIVES, ROUTING


def appoint_lieutenant(t: Theatre, group: Group) -> None:
    """The man nearest the middle of those who still stand."""
    rows = t.roll_of(group.id)
    group.leader, group.leader_lost, group.mind, group.strength = -1, None, None, len(rows)
    if len(rows) == 0:
        return
    standing = rows[t.states[rows] < ROUTING]
    rows = standing if len(standing) else rows
    places = t.places(rows) * len(rows)
    remoteness = np.abs(places - places.sum(axis=0) // len(rows)).sum(axis=1)
    group.leader = int(rows[np.lexsort((t.w.men["dice_id"][rows], remoteness))[0]])
    taken = {other.leader_name for other in t.groups_of(t.side_of(group.id))}
    names = [name for name in t.rules.staff.names if name not in taken] or ["the sergeant"]
    group.leader_name = names[draw(int(t.w.men["dice_id"][group.leader])) % len(names)]


def replace_the_fallen(t: Theatre, truth: dict[int, Any]) -> None:
    for group in t.ledger.groups.values():
        group.strength = truth[group.id].count if group.id in truth else 0
        if group.leader < 0 or t.is_on_field(group.leader):
            continue
        if group.leader_lost is None:
            group.leader_lost = t.tick
        elif t.tick - group.leader_lost >= to_ticks(t.rules.staff.succeed_s):
            appoint_lieutenant(t, group)
    for side, command in enumerate(t.ledger.commands[: t.armies]):
        if not t.is_on_field(t.commander(side)):
            command.lost_commander = True
            _succeed_commander(t, side)


def _succeed_commander(t: Theatre, side: int) -> None:
    """The first lieutenant to hear the news takes over, and commands from among his own men."""
    w = t.w
    fell = int(w.kits["fell"][t.commander(side)])
    gave_up_waiting = t.tick - fell >= to_ticks(t.rules.staff.silence_s)
    for group in t.groups_of(side):
        if not t.is_on_field(group.leader) or (cluster := w.men["cluster"][group.leader]) < 0:
            continue
        cries = w.cries["born"][cluster]
        if gave_up_waiting or cries[FALLEN] >= max(fell, cries[LIVES]):
            w.move_plans["follow"][w.move_plans["follow"] == t.commander(side)] = group.leader
            w.sides["commander"][side] = group.leader
            note(t, side, "note", f"The commander has fallen. {group.leader_name} takes command.")
            return
