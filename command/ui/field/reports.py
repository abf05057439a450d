"""What is known of groups, a commander's own and the enemy's alike."""

from command.base.compass import Point
from command.knowledge.matchup import matchups
from command.knowledge.view import Box, GroupReport, Sighting, View
from command.rules.rules import Rules
from command.ui.toolkit.phrases import is_fresh

Report = GroupReport | Sighting


def known_groups(view: View) -> list[Report]:
    """Returns the groups of every side that, so far as the commander knows, still exist."""
    reports: list[Report] = [*view.groups, *view.enemies]
    return [report for report in reports if report.morale != "gone"]


def side_of(view: View, report: Report) -> int:
    return view.sides.index(report.side if isinstance(report, Sighting) else view.side)


def own_side(view: View) -> int:
    return view.sides.index(view.side)


def place_of(view: View, report: Report) -> Point:
    """Where a group is: under its standard, unless there is later news of it."""
    if isinstance(report, GroupReport):
        for standard in view.standards:
            if standard.group == report.name and standard.time >= report.time:
                return standard.at
    return report.at


def bounds_of(view: View, report: Report) -> Box:
    """Its bounds, moved along with its standard while that is all that can be seen of it."""
    left, top, right, bottom = report.bounds
    x, y = place_of(view, report)
    if left <= x <= right and top <= y <= bottom and is_fresh(view.time - report.time):
        return report.bounds
    dx, dy = x - report.at[0], y - report.at[1]
    return left + dx, top + dy, right + dx, bottom + dy


def body_of(view: View, report: Report, rules: Rules) -> Box:
    """Its bounds, less the stragglers that may have stretched them."""
    (left, top, right, bottom), (x, y) = bounds_of(view, report), place_of(view, report)
    reach = round(5 + 1.7 * matchups(rules).kind(report.troops).size * report.count**0.5)
    left, right = min(x, max(left, x - reach)), max(x, min(right, x + reach))
    return left, min(y, max(top, y - reach)), right, max(y, min(bottom, y + reach))
