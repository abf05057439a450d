"""Replaces lieutenants and commanders who have fallen."""

from command.battle.belief.log import note
from command.battle.state.battle_state import BattleState
from command.battle.state.lieutenancy import appoint_lieutenant
from command.rules.units import to_ticks
from command.sim.state.codes import FALLEN, LIVES


def replace_the_fallen(state: BattleState) -> None:
    truth = state.truth
    for group in state.staff.groups.values():
        group.strength = truth[group.id].count if group.id in truth else 0
        if group.leader < 0 or state.is_on_field(group.leader):
            continue
        if group.leader_lost is None:
            group.leader_lost = state.tick
        elif state.tick - group.leader_lost >= to_ticks(state.rules.staff.succeed_s):
            appoint_lieutenant(state, group)
    for side in state.armies:
        if not state.is_on_field(state.commander(side)):
            state.staff.sides[side].lost_commander = True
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
