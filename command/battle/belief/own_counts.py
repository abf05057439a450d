"""What a commander makes of one of his own groups, when he may see only a part of it.

One thing is taken from the truth: he can tell roughly how much of its ranks he has in sight.
"""

from typing import Any

from command.base.frozen import amended
from command.battle.belief import reports
from command.battle.state.battle_state import BattleState
from command.knowledge.view import Box, GroupReport


def judged(
    state: BattleState, side: int, number: int, tally: Any, broken: bool | None
) -> GroupReport | None:
    """A report from what he sees and what he knew. None if he sees too little to tell anything.

    `broken` is whether its standard is down, or None if he cannot see where that would be.
    """
    group, before = state.staff.groups[number], state.staff.sides[side].groups[number]
    truth = state.truth.get(number)
    there_are, running = (truth.count, truth.routing) if truth else (before.count, 0)
    if tally.count >= there_are:
        return reports.group_report(state, group, tally, "seen", exact=True)
    # Men who have run off are no part of the ranks, unless there are no ranks left.
    scattered = 10 * (there_are - running) < there_are
    strays = 0 if scattered else tally.routing
    seen, ranks = tally.count - strays, there_are - (0 if scattered else running)
    tenths, glimpsed = min(10, 10 * seen // ranks), 3 * seen < ranks
    if not tenths and 10 * tally.count < there_are:
        return None

    report = reports.group_report(state, group, tally, "seen", exact=False)
    count = before.count
    if not glimpsed:
        fewest, most = 10 * seen // min(10, tenths + 1), 10 * seen // tenths
        count = min(max(count, fewest + strays), most + strays)
    count, morale = max(count, tally.count), report.morale
    if broken is None:
        broken = morale == "routing" and (scattered or (3 if glimpsed else 2) * strays >= count)
        broken |= glimpsed and before.morale == "routing"
    if broken:
        morale = "routing"
    elif morale == "routing" or (glimpsed and before.morale != "steady"):
        morale = "wavering"  # a glimpse can show that things are worse, but not that they are well
    unmoved = before.activity == report.activity == "holding" and _is_within(
        report.bounds, before.bounds
    )
    place = before if unmoved or (glimpsed and _overlap(before.bounds, report.bounds)) else report
    return amended(
        report, count=count, morale=morale, glimpsed=glimpsed, at=place.at, bounds=place.bounds
    )


def _is_within(part: Box, whole: Box) -> bool:
    return all(part[n] >= whole[n] - 1 and part[n + 2] <= whole[n + 2] + 1 for n in (0, 1))


def _overlap(one: Box, other: Box) -> bool:
    """Whether the middle of the second box is in the first."""
    x, y = (other[0] + other[2]) // 2, (other[1] + other[3]) // 2
    return one[0] <= x <= one[2] and one[1] <= y <= one[3]
