"""Sorts an army into its arms, and draws it up in line of battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from command.base.compass import Point
from command.general.assessment.situation import Situation
from command.general.estimates.geometry import Frame, gap
from command.general.estimates.unit import Unit
from command.general.memory import Step

INTERVAL = 1  # metres between neighbours in the line
LANE = 8  # and between the foot and the archers, where the general rides


@dataclass
class Arms:
    foot: list[Unit]
    archers: list[Unit]
    horse: list[Unit]


def arms_of(units: Sequence[Unit]) -> Arms:
    arms = Arms([], [], [])
    for unit in units:
        behind = unit.shoots or unit.kind.range and not unit.kind.mounted
        (arms.archers if behind else arms.horse if unit.kind.mounted else arms.foot).append(unit)
    return arms


def line_ranks(s: Situation) -> float:
    """Deep ranks bear their losses better, and a short line is all within reach of him."""
    men, ranks = sum(unit.count for unit in s.line), s.tuning.ranks
    if not s.knows("deep ranks"):
        ranks = min(ranks, s.tuning.thin_ranks)
    if s.knows("close order"):
        ranks = min(2 * ranks, max(ranks, men / max(s.tuning.line_m, 1)))
    return float(max(ranks, 1, men / (0.6 * min(s.ground.width, s.ground.height))))


def frontage(s: Situation, unit: Unit) -> int:
    ranks = s.tuning.mounted_ranks if unit.kind.mounted else line_ranks(s)
    if unit.kind.range and not unit.kind.mounted:
        ranks *= 0.6
    return max(1, min(unit.count, max(4, round(unit.count / max(ranks, 1))))) * unit.kind.size


def march(s: Situation, unit: Unit, to: Point, facing: int, **more: object) -> Step:
    """Men are not asked to change their frontage under the enemy's nose."""
    pressed = any(gap(foe.bounds, unit.bounds) < 40 for foe in s.foes)
    width = None if pressed else frontage(s, unit)
    return Step(unit.name, "march", s.room(to), facing, width, **more)  # type: ignore[arg-type]


def fight(units: Sequence[Unit], cue: str) -> list[Step]:
    return [Step(unit.name, "fight", cue=cue) for unit in units]


def on_cue(steps: Sequence[Step], cue: str) -> list[Step]:
    return [replace(step, cue=cue) for step in steps]


def abreast(
    s: Situation, units: Sequence[Unit], frame: Frame, ahead: float = 0, right: float = 0
) -> list[Step]:
    """Side by side, in the order in which they already stand, so that no two cross."""
    edge = right - width_of(s, units) / 2
    steps = []
    for unit in sorted(units, key=lambda unit: frame.right(unit.at) + s.frame.right(unit.at)):
        width = frontage(s, unit) + INTERVAL
        steps.append(march(s, unit, frame.place(ahead, edge + width / 2), frame.facing))
        edge += width
    return steps


def width_of(s: Situation, units: Sequence[Unit]) -> float:
    return sum(frontage(s, unit) + INTERVAL for unit in units)


def wing_of(s: Situation, unit: Unit) -> int:
    """-1 for the left, and 1 for the right."""
    return 1 if s.frame.right(unit.at) >= 0 else -1


def on_the_wings(s: Situation, arms: Arms, frame: Frame, ahead: float) -> list[Step]:
    """The horse, who wait for the foot to go ahead, so as never to meet the enemy alone."""
    steps, half = [], width_of(s, arms.foot) / 2
    for side in (-1, 1):
        wing = [unit for unit in arms.horse if wing_of(s, unit) == side]
        steps += abreast(s, wing, frame, ahead, side * (half + 6 + width_of(s, wing) / 2))
    return on_cue(steps, "level")


def in_reserve(s: Situation, units: Sequence[Unit], frame: Frame) -> list[Step]:
    """At a place that must be kept, it stays close enough to be inside any walls."""
    steps = abreast(s, units, frame, -s.tuning.reserve_m / (2 if s.keep else 1))
    return [replace(step, behaviour="reserve", cue="passed") for step in steps]


def line_of_battle(s: Situation, units: Sequence[Unit], frame: Frame) -> list[Step]:
    """Foot in front, archers close behind them, horse on the wings, and the reserve well back."""
    reserve = [unit for unit in units if unit in s.reserve]
    arms = arms_of([unit for unit in units if unit not in reserve])
    steps = in_reserve(s, reserve, frame)
    if not arms.foot:
        return steps + abreast(s, arms.horse, frame) + abreast(s, arms.archers, frame, -20)
    steps += abreast(s, arms.foot, frame)
    steps += abreast(s, arms.archers, frame, -0.8 * line_ranks(s) - LANE)
    return steps + on_the_wings(s, arms, frame, -15)
