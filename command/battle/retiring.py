"""A commander whose men fall back past him goes with them, unless he was told to stay."""

from command.base.compass import Point, distance
from command.battle import riders
from command.battle.ledger import Command
from command.battle.log import note
from command.battle.theatre import Theatre
from command.general.geometry import Frame, bearing, gap_to, same_way
from command.knowledge.view import GroupReport
from command.sim.state.codes import COMMANDER


def keep_with_men(t: Theatre, side: int) -> None:
    """Call after he has looked round."""
    command, row, rules = t.ledger.commands[side], t.commander(side), t.rules.retiring
    if command.stays or command.own_move is not None or not (rules.enabled and t.is_on_field(row)):
        command.stood_at = {}
        return
    here, now = t.place(row), t.time
    near = {
        number: report
        for number, report in command.groups.items()
        if report.time == now and report.count and gap_to(report.bounds, here) <= rules.near_m
    }
    ways = {number: _way_back(t, command, number, report) for number, report in near.items()}
    command.stood_at = {number: command.stood_at[number] for number in near}
    going = {number: way for number, way in ways.items() if way is not None}
    # He does not leave the greater part of those round him to follow the lesser.
    if 2 * sum(near[n].count for n in going) <= sum(report.count for report in near.values()):
        return
    number = min(going, key=lambda number: gap_to(near[number].bounds, here))
    goal = _place_behind(t, number, near[number], going[number], here)
    if goal is None or t.w.men["role"][row] != COMMANDER:
        return
    riders.ride_to(t, row, goal)
    if not command.has_retired:
        command.has_retired = True
        words = f"You fall back with {near[number].name}. 'me: hold' keeps you where you are"
        note(t, side, "note", words, goal)


def _way_back(t: Theatre, command: Command, number: int, report: GroupReport) -> int | None:
    """The way that a group has gone since he last marked it, if it is falling back."""
    before = command.stood_at.setdefault(number, report.at)
    if distance(before, report.at) < max(1, t.rules.retiring.pushed_m):
        return None
    command.stood_at[number] = report.at
    way, rear = bearing(before, report.at), (report.facing + 4) % 8
    skirmish = t.ledger.groups[number].skirmish
    if (
        report.morale == "routing"
        or report.activity == "withdrawing"
        or (skirmish and skirmish.running)
    ):
        return way
    pressed = report.activity == "fighting" or any(
        gap_to(enemy.bounds, report.at) <= t.rules.retiring.near_m
        for enemy in command.enemies.values()
        if enemy.time == report.time
    )
    return rear if pressed and same_way(way, rear) else None


def _place_behind(
    t: Theatre, number: int, report: GroupReport, way: int, here: Point
) -> Point | None:
    """Where to ride to keep ahead of men who are going that way, if they are nearly upon him."""
    frame, rules = Frame(report.at, way), t.rules.retiring
    half_depth = Frame(report.at, (way + 2) % 8).half_width(report.bounds)
    if way % 2 or report.morale == "routing":  # the box round a slanting line is mostly empty
        half_depth = min(half_depth, t.ledger.groups[number].depth)
    if frame.ahead(here) > half_depth + rules.close_m:
        return None
    return t.on_map(frame.place(half_depth + rules.behind_m, frame.right(here)))
