"""Turns what an officer sees, or what is shouted to him, into reports and sightings."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from command.base.compass import Point, direction_of
from command.base.frozen import amended, maker
from command.battle.state.battle_state import BattleState, Tallies
from command.battle.state.groups import Group
from command.knowledge.view import Activity, GroupReport, Morale, Sighting, Source
from command.orders.names import LONGEST_NAME
from command.rules.units import TICKS_PER_SECOND
from command.sim.senses.survey import count_truth, survey
from command.sim.state.codes import SPENT

REPORTED = "reported"  # begins the label of an enemy who has only been heard of
HEARSAY_BLUR = 12  # metres round a place that was only called out
_group_report, _sighting = maker(GroupReport), maker(Sighting)


def look_round(state: BattleState, officer: int, sought: int = -1) -> Tallies:
    survey(state.w, officer, sought)
    return state.tallies()


def take_head_count(state: BattleState) -> None:
    state.truth = count_heads(state)


def count_heads(state: BattleState) -> Tallies:
    """The truth about each group, which no officer sees."""
    plans = np.zeros(len(state.w.tallies), np.int64)
    for number, group in state.staff.groups.items():
        plans[number] = group.move_plan
    count_truth(state.w, plans)
    return state.tallies()


def rough(count: int) -> int:
    """A number as a man would guess it: exact up to ten, then to two figures, the last 0 or 5."""
    step = 5 * 10 ** (len(str(count)) - 2) if count >= 100 else 5
    return count if count <= 10 else max(step, (count + step // 2) // step * step)


def group_report(
    state: BattleState, group: Group, tally: Any, source: Source, exact: bool
) -> GroupReport:
    return _group_report(
        name=group.name,
        troops=state.troop_names[tally.troop],
        start=group.start,
        count=tally.count,
        exact=exact,
        at=centre(tally),
        bounds=(tally.left, tally.top, tally.right, tally.bottom),
        facing=_facing(tally, group.facing),
        formation=group.formation,
        morale=morale_of(tally),
        activity=activity_of(tally),
        lieutenant=group.leader_name,
        behaviour=group.behaviour,
        arrows=tally.arrows // tally.count,
        fatigue=100 * tally.fatigue // (tally.count * SPENT),
        time=state.time,
        source=source,
        awaited=False,
        glimpsed=False,
    )


def lieutenants_report(state: BattleState, group: Group, tally: Any, source: Source) -> GroupReport:
    """Of his own group, whose strength he has from his sergeants even when dust hides it."""
    report = group_report(state, group, tally, source, exact=False)
    return amended(report, count=max(tally.count, group.strength))


def riders_report(state: BattleState, group: Group, tally: Any) -> GroupReport:
    """What a lieutenant sends back. He does not count those who have run out of his sight."""
    report = lieutenants_report(state, group, tally, "messenger")
    if report.morale == "routing":
        return report
    return amended(report, count=max(tally.count, len(state.standing_in(group.id)) + tally.routing))


def sighting(state: BattleState, group: int, tally: Any, source: Source) -> Sighting:
    return _sighting(
        name=state.staff.groups[group].name,
        side=state.sides[state.side_of(group)].name,
        troops=state.troop_names[tally.troop],
        count=rough(tally.count),
        at=centre(tally),
        bounds=(tally.left, tally.top, tally.right, tally.bottom),
        facing=_facing(tally, 0),
        morale=morale_of(tally),
        activity=activity_of(tally),
        time=state.time,
        source=source,
    )


def hearsay(
    state: BattleState,
    known: Mapping[int, Sighting],
    group: int,
    troop: int,
    count: int,
    at: Point,
    tick: int,
) -> Sighting:
    """A shout does not say whose men they are, so an enemy who is not `known` gets a label."""
    (left, top), (right, bottom) = (
        state.on_map((at[0] + blur, at[1] + blur)) for blur in (-HEARSAY_BLUR, HEARSAY_BLUR)
    )
    return _sighting(
        name=known[group].name if group in known else _label(state, known, troop),
        side=state.sides[state.side_of(group)].name,
        troops=state.troop_names[troop],
        count=rough(count),
        at=at,
        bounds=(left, top, right, bottom),
        facing=None,
        morale=None,
        activity=None,
        time=tick / TICKS_PER_SECOND,
        source="shout",
    )


def _label(state: BattleState, known: Mapping[int, Sighting], troop: int) -> str:
    """Such as "reported spearmen", or "reported spearmen 2" if that is taken."""
    words = f"{REPORTED} {state.rules.troops[state.troop_names[troop]].plural}"[: LONGEST_NAME - 4]
    taken = {enemy.name for enemy in known.values()}
    labels = (words if n == 1 else f"{words} {n}" for n in range(1, len(taken) + 2))
    return next(label for label in labels if label not in taken)


def morale_of(tally: Any) -> Morale:
    if 2 * tally.routing > tally.count:
        return "routing"
    return "wavering" if 4 * (tally.wavering + tally.routing) > tally.count else "steady"


def activity_of(tally: Any) -> Activity:
    moving = 3 * tally.moving > tally.count
    if moving and 2 * tally.withdrawing > tally.count:
        return "withdrawing"
    if tally.fighting and 100 * tally.fighting >= tally.count:
        return "fighting"
    if 4 * tally.shooting > tally.count:
        return "shooting"
    if not moving:
        return "holding"
    return "charging" if 2 * tally.charging > tally.count else "marching"


def centre(tally: Any) -> Point:
    return round(tally.sum_x / tally.count), round(tally.sum_y / tally.count)


def _facing(tally: Any, otherwise: int) -> int:
    agreed = 4 * (abs(tally.facing_x) + abs(tally.facing_y)) > tally.count
    return direction_of(tally.facing_x, tally.facing_y) if agreed else otherwise
