"""Who leads: lieutenants and commanders fall, and others step up."""

from typing import Any

import numpy as np

from command.base.dice import draw
from command.battle.belief.log import note
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import Group
from command.rules.units import to_ticks
from command.sim.state.codes import FALLEN, LIVES, ROUTING


def appoint_lieutenant(state: BattleState, group: Group) -> None:
    """The man nearest the middle of those who still stand."""
    rows = state.members_of(group.id)
    group.leader, group.leader_lost, group.mind, group.strength = -1, None, None, len(rows)
    if len(rows) == 0:
        return
    standing = rows[state.states[rows] < ROUTING]
    rows = standing if len(standing) else rows
    places = state.places(rows) * len(rows)
    remoteness = np.abs(places - places.sum(axis=0) // len(rows)).sum(axis=1)
    group.leader = int(rows[np.lexsort((state.w.men["dice_id"][rows], remoteness))[0]])
    taken = {other.leader_name for other in state.groups_of(state.side_of(group.id))}
    names = [name for name in state.rules.staff.names if name not in taken] or ["the sergeant"]
    group.leader_name = names[draw(int(state.w.men["dice_id"][group.leader])) % len(names)]


def replace_the_fallen(state: BattleState, truth: dict[int, Any]) -> None:
    for group in state.staff.groups.values():
        group.strength = truth[group.id].count if group.id in truth else 0
        if group.leader < 0 or state.is_on_field(group.leader):
            continue
        if group.leader_lost is None:
            group.leader_lost = state.tick
        elif state.tick - group.leader_lost >= to_ticks(state.rules.staff.succeed_s):
            appoint_lieutenant(state, group)
    for side, command in enumerate(state.staff.commands[: state.armies]):
        if not state.is_on_field(state.commander(side)):
            command.lost_commander = True
            _succeed_commander(state, side)


def _succeed_commander(state: BattleState, side: int) -> None:
    """The first lieutenant to hear the news takes over, and commands from among his own men."""
    w = state.w
    fell = int(w.kits["fell"][state.commander(side)])
    gave_up_waiting = state.tick - fell >= to_ticks(state.rules.staff.silence_s)
    for group in state.groups_of(side):
        if not state.is_on_field(group.leader) or (cluster := w.men["cluster"][group.leader]) < 0:
            continue
        cries = w.cries["born"][cluster]
        if gave_up_waiting or cries[FALLEN] >= max(fell, cries[LIVES]):
            w.move_plans["follow"][w.move_plans["follow"] == state.commander(side)] = group.leader
            w.sides["commander"][side] = group.leader
            note(
                state, side, "note", f"The commander has fallen. {group.leader_name} takes command."
            )
            return
