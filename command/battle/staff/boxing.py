"""The box that any lieutenant forms, free or not, if his men are surrounded."""

from command.battle.orders.own_orders import shout
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.orders import order as orders
from command.rules.units import TICKS_PER_SECOND
from command.sim.state import codes

_PINNING = 12  # with one man in so many at blows, a group cannot change its shape
_BOX_AGAIN_TICKS = 20 * TICKS_PER_SECOND


def forms_box(state: BattleState, group: Group, seen: Tallies) -> bool:
    """Self-defence, so it needs no leave. Horse, and men who are attacking, fight their way out."""
    plan, leader = state.w.move_plans[group.move_plan], state.w.men[group.leader]
    able = leader["size"] == 1 and leader["state"] < codes.ROUTING
    free = (
        group.formation != "box"
        and plan["stance"] not in (codes.CHARGE, codes.YIELD)
        and not group.skirmish
    )
    free &= _PINNING * seen[group.id].fighting < seen[group.id].count
    if not (able and free and state.rules.conduct.box_unordered):
        return False
    side, staff = state.side_of(group.id), state.rules.staff
    enemies = sum(
        tally.count - tally.routing
        for number, tally in seen.items()
        if state.side_of(number) != side and tally.nearest_span <= state.rules.relay.ring_m
    )
    if (
        enemies < staff.box_odds_share * seen[group.id].count
        or state.tick - group.boxed_at < _BOX_AGAIN_TICKS
    ):
        return False
    group.boxed_at = state.tick
    shout(state, group, orders.Form("box"))
    return True
