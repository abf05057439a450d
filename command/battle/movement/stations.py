"""Where a group belongs: among others who have the same order, or behind one that it follows."""

from collections import Counter

import numpy as np

from command.base.compass import Point, distance
from command.battle.belief import reports
from command.battle.movement.wheeling import rotated
from command.battle.state.battle_state import BattleState
from command.battle.state.groups import Group
from command.battle.state.tasks import Station, Task
from command.general.estimates.geometry import Frame, bearing, towards
from command.general.estimates.itinerary import speed_of
from command.knowledge.view import GroupReport
from command.orders import order as orders
from command.scenario.deployment import middle_of
from command.sim.staff import sees

_LEAD_SECONDS = 5  # a follower makes for where a marching group will be by then


def stations_of(state: BattleState, known: list[GroupReport]) -> list[Station]:
    x, y = middle_of([(report.at, max(1, report.count)) for report in known])
    fronts: Counter[int] = Counter()
    for report in known:
        fronts[report.facing] += report.count
    slowest = min(known, key=lambda r: speed_of(orders.Advance(), r.troops, state.rules)).troops
    front = fronts.most_common(1)[0][0]
    return [Station(r.at, r.facing, (r.at[0] - x, r.at[1] - y), front, slowest) for r in known]


def place_for(state: BattleState, station: Station | None, step: orders.Action) -> Point | None:
    """A group's own share of the place that a step names, such that all keep their array."""
    place = orders.place_in(step)
    if place is None or station is None:
        return place
    x, y = np.rint(rotated(np.array(station.offset), turn_of_line(station, step))).tolist()
    return state.on_map((place[0] + int(x), place[1] + int(y)))


def turn_of_line(station: Station, step: orders.Action) -> int:
    """Degrees through which an army that advances in line turns as a whole."""
    if isinstance(step, orders.Advance) and step.in_line and step.facing is not None:
        return 45 * ((step.facing - station.front) % 8)
    return 0


def place_behind(
    state: BattleState, report: GroupReport, facing: int, depth: int, gap: float
) -> Point:
    """A spot `gap` metres behind the rear of a group that has `depth` ranks."""
    size = (
        state.rules.mounts[m].size
        if (m := state.rules.troops[report.troops].mount) != "none"
        else 1
    )
    half_depth = Frame(report.at, (facing + 2) % 8).half_width(report.bounds)
    if facing % 2:  # the box round a slanting line is mostly empty
        half_depth = min(half_depth, depth * size)
    marching = report.activity == "marching"
    lead = marching * _LEAD_SECONDS * speed_of(orders.Advance(), report.troops, state.rules)
    return state.on_map(Frame(report.at, facing).place(min(lead, gap - 2) - half_depth - gap, 0))


def _follower_place(
    state: BattleState,
    group: Group,
    station: Station | None,
    here: Point,
    leader: GroupReport | Point,
    facing: int,
    depth: int,
) -> tuple[Point, int]:
    """Where a group should be, and face, to follow another group or a lone rider."""
    size = max(1, int(state.w.move_plans["size"][group.move_plan]))
    gap = state.rules.plans.follow_m + group.depth * size / 2
    if isinstance(leader, GroupReport):
        place = place_behind(state, leader, facing, depth, gap)
    elif distance(here, leader) <= gap + state.rules.plans.follow_slack_m:
        return here, group.facing
    else:
        place, facing = towards(leader, here, gap), bearing(here, leader)
    aside = Frame((0, 0), station.front).right(station.offset) if station else 0
    return state.on_map(Frame(place, facing).place(0, aside)), facing


def next_place(
    state: BattleState, group: Group, task: Task, here: Point, officer: int
) -> tuple[Point, int]:
    """Where to go and which way to face. For one out of sight, he makes for where it last was."""
    if task.other is None:
        commander = state.commander(state.side_of(group.id))
        if state.is_on_field(commander) and sees(state.w, commander, officer):
            group.commander_at, group.followed_at = state.place(commander), state.tick
        return _follower_place(
            state, group, task.station, here, group.commander_at, group.facing, 0
        )
    leader = state.staff.groups[task.other]
    tally = reports.look_round(state, officer, leader.id).get(leader.id)
    if tally is None:
        return _follower_place(
            state, group, task.station, here, group.followed_to or here, group.facing, 0
        )
    report = reports.group_report(state, leader, tally, "seen", exact=False)
    group.followed_to, group.followed_at = report.at, state.tick
    return _follower_place(state, group, task.station, here, report, leader.facing, leader.depth)
