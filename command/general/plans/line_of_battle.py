"""Sorts an army into foot, archers and horse, and makes the steps that put it in line."""

from collections.abc import Sequence
from dataclasses import replace

from command.base.compass import Point
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame
from command.general.estimates.unit import Roles, Unit, by_role, men_in, worth_of
from command.general.memory import Step
from command.general.plans.order_of_line import in_order


def enemy_front(s: Situation) -> Frame:
    """A frame at the middle of the enemy's front rank, facing as we do."""
    frame = Frame(s.enemy_centre, s.frame.facing)
    nearest = min(frame.ahead(foe.at) for foe in s.enemy_line)
    return Frame(frame.place(max(nearest, -s.attack.deepest_m) - s.attack.short_m, 0), frame.facing)


def line_ranks(s: Situation) -> float:
    """How many ranks deep the foot stand. Deep lines bear losses, and wide ones wrap round."""
    men, ranks = s.line_men, s.tuning.ranks
    if not s.knows("deep ranks"):
        ranks = min(ranks, s.tuning.thin_ranks)
    elif s.knows("overlap") and not s.defended and s.memory.phase in ("engage", "defend"):
        wide = s.enemy_width + 2 * s.line_rules.overlap_m
        ranks = min(ranks, max(s.line_rules.thinnest_times, men / max(wide, 1)))
    return float(max(ranks, 1, men / _widest(s)))


def spare_foot(s: Situation) -> list[Unit]:
    """The weakest foot, as far as the line can do without them and still outreach the enemy's."""
    foot = sorted(by_role(s.army).foot, key=lambda unit: (unit.kind.worth, unit.count, unit.name))
    if not s.knows("keep a reserve"):
        return []
    width = _widest(s)
    if s.foes:
        width = min(width, s.enemy_width + 2 * s.line_rules.overlap_m)
    men = men_in(foot) - s.line_rules.thinnest_times * width
    worth, spare = s.tuning.reserve_share * worth_of(s.army), []
    for unit in foot[:-1]:
        if unit.count <= men and unit.worth <= worth:
            men, worth = men - unit.count, worth - unit.worth
            spare.append(unit)
    return spare


def _widest(s: Situation) -> float:
    return float(max(0.01, s.line_rules.widest_share) * min(s.ground.width, s.ground.height))


def frontage(s: Situation, unit: Unit) -> int:
    ranks = s.tuning.mounted_ranks if unit.kind.mounted else line_ranks(s)
    if unit.kind.mounted and not unit.shoots and s.knows("ride round"):  # a block turns quickly
        ranks = max(ranks, unit.count**0.5 / max(s.line_rules.block_times, 0.1))
    if unit.kind.range and not unit.kind.mounted:
        ranks = max(ranks, s.tuning.ranks) * s.line_rules.archer_ranks_share
    return max(1, min(unit.count, max(4, round(unit.count / max(ranks, 1))))) * unit.kind.size


def march(s: Situation, unit: Unit, to: Point, facing: int, **more: object) -> Step:
    """A step to march to a place. Men close to the enemy keep the frontage that they have."""
    pressed = s.near_foes.within(unit.bounds, s.line_rules.pressed_m)
    width = None if pressed else frontage(s, unit)
    return Step(unit.name, "march", s.room(to), facing, width, **more)  # type: ignore[arg-type]


def fight(units: Sequence[Unit], cue: str) -> list[Step]:
    """Steps that free these groups from the plan, to pick their own targets, on a cue."""
    return [Step(unit.name, "fight", cue=cue) for unit in units]


def abreast(
    s: Situation, units: Sequence[Unit], frame: Frame, ahead: float = 0, right: float = 0
) -> list[Step]:
    """Steps that put groups side by side, with their middle so far ahead and to the right."""
    edge = right - width_of(s, units) / 2
    steps = []
    for unit in in_order(s, units, frame, edge, lambda unit: width_of(s, [unit])):
        width = frontage(s, unit) + s.line_rules.interval_m
        steps.append(march(s, unit, frame.place(ahead, edge + width / 2), frame.facing))
        edge += width
    return steps


def width_of(s: Situation, units: Sequence[Unit]) -> float:
    return float(sum(frontage(s, unit) + s.line_rules.interval_m for unit in units))


def wing_of(s: Situation, unit: Unit) -> int:
    """-1 for the left, and 1 for the right."""
    return 1 if s.frame.right(unit.at) >= 0 else -1


def on_the_wings(s: Situation, roles: Roles, frame: Frame, ahead: float) -> list[Step]:
    """Steps that put the horse beside the foot. They wait, so as not to meet the enemy alone."""
    steps, half = [], width_of(s, roles.foot) / 2
    for side in (-1, 1):
        wing = [unit for unit in roles.horse if wing_of(s, unit) == side]
        steps += abreast(
            s, wing, frame, ahead, side * (half + s.line_rules.wings_out_m + width_of(s, wing) / 2)
        )
    return [replace(step, cue="level") for step in steps]


def in_reserve(s: Situation, units: Sequence[Unit], frame: Frame) -> list[Step]:
    """Steps to stand behind the line; closer at a defended place, to be inside any walls."""
    steps = abreast(s, units, frame, -s.tuning.reserve_m / (2 if s.defended else 1))
    return [replace(step, behaviour="reserve", cue="passed") for step in steps]


def line_of_battle(s: Situation, units: Sequence[Unit], frame: Frame) -> list[Step]:
    """Foot in front, archers close behind them, horse on the wings, and the reserve well back."""
    reserve = [unit for unit in units if unit in s.reserve]
    roles = by_role([unit for unit in units if unit not in reserve])
    steps = in_reserve(s, reserve, frame)
    if not roles.foot:
        return (
            steps
            + abreast(s, roles.horse, frame)
            + abreast(s, roles.archers, frame, -s.line_rules.archers_back_m)
        )
    steps += abreast(s, roles.foot, frame)
    steps += abreast(
        s, roles.archers, frame, -line_ranks(s) * s.line_rules.rear_rank_share - s.line_rules.lane_m
    )
    return steps + on_the_wings(s, roles, frame, -s.line_rules.wings_back_m)
