"""The part of the enemy that has not been seen, as a general supposes it to be."""

from collections.abc import Sequence
from dataclasses import replace

from command.general.estimates.geometry import Frame
from command.general.estimates.unit import Unit, by_role, worth_of
from command.rules.rules import Rules

UNSEEN = "unseen"  # begins the name of a group that is only supposed to be there


def presumed(
    own: Sequence[Unit], seen: Sequence[Unit], line: Sequence[Unit], frame: Frame, rules: Rules
) -> list[Unit]:
    """Groups that would make each arm of the enemy up to about the strength of his own.

    `seen` is every group that he has known of, `line` those of them that stand in line, and
    `frame` is at its middle. Foot are put on its ends, horse beyond those, and archers behind.
    """
    table, ours, theirs, groups = rules.presumed, by_role(own), by_role(seen), []
    ends = {
        hand: max(hand * frame.right(foe.at) + frame.half_width(foe.bounds) for foe in line)
        for hand in (-1, 1)
    }
    for arm, hands in (("foot", (-1, 1)), ("horse", (-1, 1)), ("archers", (0,))):
        like = getattr(ours, arm)
        missing = table.expected_share * worth_of(like) - worth_of(getattr(theirs, arm))
        if missing <= table.slight_share * worth_of(like):
            continue
        model = max(like, key=lambda unit: unit.count)
        count = max(1, round(missing / len(hands) / model.kind.worth))
        half = count * model.kind.size**2 / max(1, table.depth_m) / 2
        for hand in hands:
            ahead, right = (0, hand * (ends[hand] + half)) if hand else (table.archers_m, 0)
            ends[hand] = abs(right) + half
            xs, ys = zip(*(frame.place(ahead, right + end) for end in (-half, half)), strict=True)
            groups.append(
                replace(
                    model,
                    name=f"{UNSEEN} {arm} {hand}",
                    friend=False,
                    count=count,
                    at=frame.place(ahead, right),
                    bounds=(min(xs), min(ys), max(xs), max(ys)),
                    facing=(frame.facing + 4) % 8,
                    morale="steady",
                    activity="holding",
                    fatigue=0,
                )
            )
    return groups
