"""Sorts an army into its arms, and draws it up in line of battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from command.base.compass import Point
from command.general.geometry import Frame, gap
from command.general.memory import Step
from command.general.situation import Situation
from command.general.unit import Unit

INTERVAL = 3  # metres between neighbours in the line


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


def frontage(s: Situation, unit: Unit) -> int:
    ranks = s.tuning.mounted_ranks if unit.kind.mounted else s.tuning.ranks
    if not unit.kind.mounted:
        room = 0.6 * min(s.ground.width, s.ground.height)
        ranks = max(ranks, sum(other.count for other in s.line) / room)
    if s.knows("close order") and not unit.kind.mounted:
        ranks = max(ranks, sum(other.count for other in s.line) / max(s.tuning.line_m, 1))
    return max(1, min(unit.count, max(4, round(unit.count / max(ranks, 1))))) * unit.kind.size


def march(s: Situation, unit: Unit, to: Point, facing: int, **more: object) -> Step:
    """Men are not asked to change their frontage under the enemy's nose."""
    pressed = any(gap(foe.bounds, unit.bounds) < 40 for foe in s.foes)
    width = None if pressed else frontage(s, unit)
    return Step(unit.name, "march", s.room(to), facing, width, **more)  # type: ignore[arg-type]


def fight(units: Sequence[Unit], cue: str) -> list[Step]:
    return [Step(unit.name, "fight", cue=cue) for unit in units]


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


def fall_on(s: Situation, foot: Sequence[Unit], meeting: Frame) -> list[Step]:
    """The foot's steps as the lines meet. To envelop, the end groups go out wide and turn in."""
    if not s.knows("envelop") or len(foot) < 3:
        return fight(foot, "closing")
    left, *middle, right = sorted(foot, key=lambda unit: meeting.right(unit.at))
    steps = fight(middle, "closing")
    for side, unit in ((-1, left), (1, right)):
        place = meeting.place(15, side * (width_of(s, foot) / 2 + 15))
        inwards = (meeting.facing - 2 * side) % 8
        steps += [march(s, unit, place, inwards, cue="nearing"), *fight([unit], "arrived")]
    return steps


def width_of(s: Situation, units: Sequence[Unit]) -> float:
    return sum(frontage(s, unit) + INTERVAL for unit in units)


def line_of_battle(s: Situation, units: Sequence[Unit], frame: Frame) -> list[Step]:
    """Foot in front, archers close behind them, and horse on the wings."""
    arms = arms_of(units)
    if not arms.foot:
        return abreast(s, arms.horse, frame) + abreast(s, arms.archers, frame, -20)
    steps = abreast(s, arms.foot, frame) + abreast(s, arms.archers, frame, -18)
    half, back = width_of(s, arms.foot) / 2, -45 if s.knows("save the horse") else -15
    for side in (-1, 1):
        wing = [u for u in arms.horse if (frame.right(u.at) >= frame.right(s.centre)) == (side > 0)]
        steps += abreast(s, wing, frame, back, side * (half + 4 + width_of(s, wing) / 2))
    return steps
