"""Chooses a group's lieutenant."""

import numpy as np

from command.base.dice import draw
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group


def appoint_lieutenant(state: BattleState, group: Group) -> None:
    """Makes a leader of the man nearest the middle of those who still stand, and names him."""
    rows, standing = state.members_of(group.id), state.standing_in(group.id)
    group.leader, group.leader_lost, group.memory, group.strength = -1, None, None, len(rows)
    if len(rows) == 0:
        return
    rows = standing if len(standing) else rows
    places = state.places(rows) * len(rows)
    remoteness = np.abs(places - places.sum(axis=0) // len(rows)).sum(axis=1)
    group.leader = int(rows[np.lexsort((state.w.men["dice_id"][rows], remoteness))[0]])
    taken = {other.leader_name for other in state.groups_of(state.side_of(group.id))}
    names = [name for name in state.rules.staff.names if name not in taken] or ["the sergeant"]
    group.leader_name = names[draw(int(state.w.men["dice_id"][group.leader])) % len(names)]
