"""Splitting, merging and reshuffling groups. A man changes group when he hears of it."""

from dataclasses import replace

import numpy as np

from command.base.compass import ahead
from command.base.errors import InputError
from command.battle.belief import lookup
from command.battle.movement.layout import Movement, lay_out, middle, stand_fast
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.groups import Group
from command.battle.state.lieutenancy import appoint_lieutenant
from command.battle.state.tasks import Task
from command.knowledge.view import GroupReport
from command.orders.names import find_troops, fold
from command.orders.order import Merge, Portion, Split, Transfer
from command.orders.shapes import forward_and_right
from command.scenario.deployment import usual_depth
from command.scenario.setup import MOST_GROUPS

_JOINING_GAP = 2  # metres behind the group that they join


def _heads_in(portion: Portion, available: int, group: str) -> int:
    """How many men a portion means. Raises InputError if there are not that many."""
    wanted = portion.count or available * (portion.percent or 100) // 100
    what = portion.troops or "men"
    if not 0 < wanted <= available:
        remedy = f"Ask for 1 to {available:,}." if available else ""
        asked = f"{wanted:,}" if wanted else "any"
        raise InputError(f"{group} has {available:,} {what}, so cannot give {asked}", remedy=remedy)
    return wanted


def regroup_on_paper(
    state: BattleState, side: int, groups: list[int], action: Split | Transfer | Merge
) -> int:
    """Checks a regrouping, and has the commander count on it. Returns the group that gains."""
    known = state.staff.sides[side].groups
    moved = {group: _heads_on_paper(state, known[group], group, action) for group in groups}
    if isinstance(action, Transfer):
        target = lookup.find_group(state, side, action.to)
        if target in groups:
            raise InputError(f"'{action.to}' cannot send men to itself")
    elif (target := lookup.groups_in_the_field(state, side).get(fold(action.name), -1)) < 0:
        target = _new_group(state, side, action.name)
        known[target] = replace(known[groups[0]], name=action.name, start=0, count=0, lieutenant="")
    elif isinstance(action, Split) or target not in groups:
        remedy = f"Choose another name, or use 'send … to {action.name}'."
        raise InputError(f"there is already a group called '{action.name}'", remedy=remedy)
    for group, heads in moved.items():
        for each, change in ((group, -heads), (target, heads)):
            report = known[each]
            known[each] = replace(
                report, count=report.count + change, start=report.start + change, exact=False
            )
    return target


def _heads_on_paper(
    state: BattleState, report: GroupReport, group: int, action: Split | Transfer | Merge
) -> int:
    if isinstance(action, Merge):
        return report.count
    available = report.count
    if action.portion.troops:  # he knows who is listed in it, though not who has fallen since
        listed = _of_troops(state, state.listed_in(group), action.portion.troops)
        available = min(available, len(listed))
    return _heads_in(action.portion, available, report.name)


def _of_troops(state: BattleState, rows: Rows, troops: str) -> Rows:
    kind = state.troop_names.index(find_troops(troops, state.rules))
    return rows[state.w.kits["troop"][rows] == kind]


def _new_group(state: BattleState, side: int, name: str) -> int:
    """An emptied group of that name is used again."""
    if (number := lookup.listed_group(state, side, name)) is not None:
        if state.staff.groups[number].awaited:
            raise InputError(f"a group called '{name}' is still to come", remedy="Rename this one.")
        return number
    if (count := len(state.groups_of(side))) >= MOST_GROUPS:
        raise InputError(f"a side cannot have more than {MOST_GROUPS} groups")
    number, here = count * state.side_count + side, state.place(state.commander(side))
    state.staff.groups[number] = Group(number, name, "line", 1, 0, here, exists=False)
    state.w.now["groups"] = max(state.w.now["groups"], number + 1)
    return number


def regroup(
    state: BattleState, task: Task, group: Group, rows: Rows, action: Split | Transfer | Merge
) -> None:
    assert task.other is not None
    target = state.staff.groups[task.other]
    try:
        moved = rows if isinstance(action, Merge) else _pick(state, group, rows, action.portion)
    except InputError as error:
        task.briefed = len(rows)
        task.end("refused", error.cause)
        return
    hosts = state.members_of(target.id) if target is not group else rows[:0]
    state.list_in(target.id, moved)
    if target is not group:
        group.start, target.start = group.start - len(moved), target.start + len(moved)
        group.strength, target.strength = len(rows) - len(moved), len(hosts) + len(moved)
        group.reported_count -= len(moved)
        target.reported_count += len(moved)
    pace = int(state.w.rules["march"]["walk"])
    if len(hosts) == 0:
        _found(state, task, target, group, moved)
    elif isinstance(action, Merge):
        everyone = np.union1d(hosts, moved)
        target.depth = max(target.depth, group.depth)
        movement = Movement(None, target.facing, target.formation, pace)
        target.move_plan, task.goal = lay_out(state, task, target, everyone, movement)
        target.intent_at = task.goal
    else:
        behind = target.depth // 2 + usual_depth("line", len(moved)) // 2 + _JOINING_GAP
        goal = ahead(task.to or target.intent_at, (target.facing + 4) % 8, behind)
        party = Group(group.id, "", "line", usual_depth("line", len(moved)), 0, goal)
        lay_out(state, task, party, moved, Movement(goal, target.facing, "line", pace))
    if len(moved) == len(rows) and target is not group and group.intent_task is not None:
        state.staff.tasks[group.intent_task].end("superseded")
    for each in (target, group):
        if each.leader < 0 or state.w.listed_group[each.leader] != each.id:
            appoint_lieutenant(state, each)


def _found(state: BattleState, task: Task, target: Group, source: Group, rows: Rows) -> None:
    """A new group holds where it stands, in the manner of the one that it came from."""
    target.exists, target.facing, target.behaviour = True, source.facing, source.behaviour
    target.formation = source.formation if source.formation == "loose" else "line"
    target.depth = min(source.depth, 2 * usual_depth("line", len(rows)))
    target.intent, target.intent_at, target.intent_time = "hold", middle(state, rows), state.time
    target.commander_at = source.commander_at
    stand_fast(state, task, target, rows)


def _pick(state: BattleState, group: Group, rows: Rows, portion: Portion) -> Rows:
    """Men of the right kind, from the right of the line, so that they come away in one piece."""
    if portion.troops:
        rows = _of_troops(state, rows, portion.troops)
    count = _heads_in(portion, len(rows), group.name)
    forward, right = forward_and_right(state.places(rows), group.facing)
    return np.sort(rows[np.lexsort((forward, -right))[:count]])
