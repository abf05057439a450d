"""What is known of groups, a commander's own and the enemy's alike."""

from command.knowledge.view import GroupReport, Sighting, View

Report = GroupReport | Sighting


def known_groups(view: View) -> list[Report]:
    """Returns the groups of every side that, so far as the commander knows, still exist."""
    reports: list[Report] = [*view.groups, *view.enemies]
    return [report for report in reports if report.morale != "gone"]


def side_of(view: View, report: Report) -> int:
    return view.sides.index(report.side if isinstance(report, Sighting) else view.side)


def own_side(view: View) -> int:
    return view.sides.index(view.side)
