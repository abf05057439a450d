"""A commander whose men fall back past him goes with them, unless he was told to stay."""

from command.base.compass import Point, distance
from command.battle.belief.commander_news import watch
from command.battle.belief.log import note
from command.battle.messages import riders
from command.battle.state.battle_state import BattleState
from command.battle.state.staff_state import SideStaff
from command.general.estimates.geometry import Frame, bearing, gap_to, same_way
from command.knowledge.controller import ASKING_TICKS
from command.knowledge.view import GroupReport
from command.sim.state.codes import COMMANDER


def watch_and_keep_up(state: BattleState) -> None:
    """Each commander looks round, and then rides back if what he sees calls for it."""
    for side in state.armies:
        # The AI is asked only every other second, and looks round just before.
        if state.setup.sides[side].general != "ai" or state.tick % ASKING_TICKS == 0:
            watch(state, side)
            _keep_with_men(state, side)


def _keep_with_men(state: BattleState, side: int) -> None:
    own_staff, row, rules = state.staff.sides[side], state.commander(side), state.rules.retiring
    if (
        own_staff.stays
        or own_staff.own_move is not None
        or not (rules.enabled and state.is_on_field(row))
    ):
        own_staff.stood_at = {}
        return
    here, now = state.place(row), state.time
    near = {
        number: report
        for number, report in own_staff.groups.items()
        if report.time == now and report.count and gap_to(report.bounds, here) <= rules.near_m
    }
    ways = {number: _way_back(state, own_staff, number, report) for number, report in near.items()}
    own_staff.stood_at = {number: own_staff.stood_at[number] for number in near}
    going = {number: way for number, way in ways.items() if way is not None}
    # He does not leave the greater part of those round him to follow the lesser.
    if 2 * sum(near[n].count for n in going) <= sum(report.count for report in near.values()):
        return
    number = min(going, key=lambda number: gap_to(near[number].bounds, here))
    goal = _place_behind(state, number, near[number], going[number], here)
    if goal is None or state.w.men["role"][row] != COMMANDER:
        return
    riders.ride_to(state, row, goal)
    if not own_staff.has_retired:
        own_staff.has_retired = True
        words = f"You fall back with {near[number].name}. 'me: hold' keeps you where you are"
        note(state, side, "note", words, goal)


def _way_back(
    state: BattleState, own_staff: SideStaff, number: int, report: GroupReport
) -> int | None:
    """The way that a group has gone since he last marked it, if it is falling back."""
    before = own_staff.stood_at.setdefault(number, report.at)
    if distance(before, report.at) < max(1, state.rules.retiring.pushed_m):
        return None
    own_staff.stood_at[number] = report.at
    way, rear = bearing(before, report.at), (report.facing + 4) % 8
    skirmish = state.staff.groups[number].skirmish
    if (
        report.morale == "routing"
        or report.activity == "withdrawing"
        or (skirmish and skirmish.running)
    ):
        return way
    pressed = report.activity == "fighting" or any(
        gap_to(enemy.bounds, report.at) <= state.rules.retiring.near_m
        for enemy in own_staff.enemies.values()
        if enemy.time == report.time
    )
    return rear if pressed and same_way(way, rear) else None


def _place_behind(
    state: BattleState, number: int, report: GroupReport, way: int, here: Point
) -> Point | None:
    """Where to ride to keep ahead of men who are going that way, if they are nearly upon him."""
    frame, rules = Frame(report.at, way), state.rules.retiring
    half_depth = Frame(report.at, (way + 2) % 8).half_width(report.bounds)
    if way % 2 or report.morale == "routing":  # the box round a slanting line is mostly empty
        half_depth = min(half_depth, state.staff.groups[number].depth)
    if frame.ahead(here) > half_depth + rules.close_m:
        return None
    return state.on_map(frame.place(half_depth + rules.behind_m, frame.right(here)))
