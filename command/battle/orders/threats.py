"""Which way the enemy lies from a group, as its lieutenant sees it."""

from command.base.compass import Point
from command.battle.belief import reports
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.general.estimates.geometry import Frame, bearing, same_way


def way_to_enemy(state: BattleState, group: Group, here: Point, hearer: int) -> int:
    """A compass point. An enemy anywhere across the group's front is straight ahead."""
    officer = group.leader if state.is_on_field(group.leader) else hearer
    seen, side = reports.look_round(state, officer), state.side_of(group.id)
    enemies = [
        e for number, e in seen.items() if state.side_of(number) != side and e.count > e.routing
    ]
    if (own := seen.get(group.id)) is not None:
        report = reports.group_report(state, group, own, "seen", exact=False)
        if report.activity == "fighting":  # men at blows face their foes
            return group.facing if same_way(report.facing, group.facing) else report.facing
        if enemies:
            there = state.place(min(enemies, key=lambda enemy: enemy.nearest_span).nearest)
            frame = Frame(here, group.facing)
            across = abs(frame.right(there)) <= frame.half_width(report.bounds)
            if across:
                return group.facing if frame.ahead(there) >= 0 else (group.facing + 4) % 8
            return bearing(here, there)
    cluster = state.w.men["cluster"][officer]
    called = int(state.w.clusters["nearest"][cluster]) if cluster >= 0 else -1
    return called if called >= 0 else group.facing
