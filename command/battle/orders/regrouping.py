"""Splitting, merging and reshuffling groups. A man changes group when he hears of it."""

import numpy as np

from command.base.compass import ahead
from command.base.errors import InputError
from command.battle.movement.layout import Movement, lay_out, middle, stand_fast
from command.battle.staff.succession import appoint_lieutenant
from command.battle.state.battle_state import BattleState, Rows
from command.battle.state.staff_state import Group, Task
from command.orders.names import find_troops
from command.orders.order import Merge, Portion, Split, Transfer
from command.orders.shapes import forward_and_right
from command.scenario.deployment import usual_depth

_JOINING_GAP = 2  # metres behind the group that they join


def heads_in(portion: Portion, available: int, group: str) -> int:
    """How many men a portion means. Raises InputError if there are not that many."""
    wanted = portion.count or available * (portion.percent or 100) // 100
    what = portion.troops or "men"
    if not 0 < wanted <= available:
        remedy = f"Ask for 1 to {available:,}." if available else ""
        asked = f"{wanted:,}" if wanted else "any"
        raise InputError(f"{group} has {available:,} {what}, so cannot give {asked}", remedy=remedy)
    return wanted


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
    state.w.kits["listed_group"][moved] = target.id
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
        if each.leader < 0 or state.w.kits["listed_group"][each.leader] != each.id:
            appoint_lieutenant(state, each)


def _found(state: BattleState, task: Task, target: Group, source: Group, rows: Rows) -> None:
    """A new group holds where it stands, in the manner of the one that it came from."""
    target.made, target.facing, target.behaviour = True, source.facing, source.behaviour
    target.formation = source.formation if source.formation == "loose" else "line"
    target.depth = min(source.depth, 2 * usual_depth("line", len(rows)))
    target.intent, target.intent_at, target.intent_time = "hold", middle(state, rows), state.time
    target.commander_at = source.commander_at
    stand_fast(state, task, target, rows)


def _pick(state: BattleState, group: Group, rows: Rows, portion: Portion) -> Rows:
    """Men of the right kind, from the right of the line, so that they come away in one piece."""
    if portion.troops:
        kind = state.troop_names.index(find_troops(portion.troops, state.rules))
        rows = rows[state.w.kits["troop"][rows] == kind]
    count = heads_in(portion, len(rows), group.name)
    forward, right = forward_and_right(state.places(rows), group.facing)
    return np.sort(rows[np.lexsort((forward, -right))[:count]])
