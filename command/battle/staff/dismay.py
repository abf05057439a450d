"""A lieutenant who sees much of the army run cannot hide it from the men round him.

From them it passes to their neighbours, in `sim/senses/touch.py`.
"""

from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group


def may_see_rout(state: BattleState, group: Group) -> bool:
    """Spares him a look round that could not add to what he has seen."""
    running = state.staff.sides[state.side_of(group.id)].running
    return any(count > group.seen_running.get(number, 0) for number, count in running.items())


def take_in_rout(state: BattleState, group: Group) -> None:
    """From the look round that he has just taken."""
    side, rules = state.side_of(group.id), state.rules.morale
    routing = state.w.tallies["routing"][: state.w.now["groups"]]
    for number in routing.nonzero()[0].tolist():
        if state.side_of(number) == side and routing[number] > group.seen_running.get(number, 0):
            group.seen_running[number] = int(routing[number])
    index = state.w.men["cluster"][group.leader]
    if index < 0 or not group.seen_running:
        return
    army = sum(each.count for each in state.setup.sides[side].groups) - state.awaited_in(side)
    share = min(1.0, sum(group.seen_running.values()) / max(1, army))
    beyond = max(0.0, share - rules.dismay_share) / max(0.01, 1 - rules.dismay_share)
    dismay = state.w.clusters["dismay"]
    dismay[index] = max(dismay[index], min(10_000, round(rules.dismay * beyond)))
