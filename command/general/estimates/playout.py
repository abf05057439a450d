"""Plays a battle out on a coarse model, in which a group is a rectangle with one store of nerve.

Places are in metres ahead and to the right, as the first side faces. The model's numbers are the
`playout` rules, which `benchmarks.general.fit_playout` fits to the real simulation.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from command.base.jit import inline, kernel, routine

# What sets a body on the enemy. Until then it keeps to its waypoints, and then stands.
AT_ONCE, ARRIVED, CLOSE, MEETING, CRISIS = range(5)
MOST_WAYPOINTS = 3
BODY = np.dtype(
    [
        *((name, "f8") for name in ("ahead", "right", "half_width", "half_depth", "height")),
        *((name, "f8") for name in ("men", "worth", "nerve", "speed", "pace", "range")),
        *((f"{axis}_{n}", "f8") for n in range(MOST_WAYPOINTS) for axis in ("ahead", "right")),
        *((name, "f8") for name in ("covered", "loss")),  # scratch
        *((name, "i8") for name in ("side", "mounted", "cue", "waypoints", "passed", "foes")),
    ]
)
NUMBERS = np.dtype(
    [
        (name, "f8")
        for name in (
            *("step_s", "longest_s", "close_m", "riders_m", "crisis_share", "broken_share"),
            *("melee_times", "quality_times", "depth_times", "flank_times", "wrap_times"),
            *("horse_times", "arrow_times", "march_times", "slope_times", "dismay_times"),
        )
    ]
)
_TOUCH = 3  # metres
_FLANK_FRONT = 12  # metres of a flank that can be attacked


@dataclass
class Field:
    bodies: NDArray[np.void]  # of BODY
    edges: NDArray[np.float64]  # how many of the second one of the first is a match for
    volleys: NDArray[np.float64]  # how many of the second one of the first shoots in a minute


def numbers_from(table: dict[str, Any]) -> NDArray[np.void]:
    return np.array([tuple(table[name] for name in NUMBERS.names or ())], NUMBERS)


def margin(field: Field, numbers: NDArray[np.void]) -> float:
    """How it ends, from 1 if the first side wins unhurt to -1 if the second does."""
    bodies = field.bodies.copy()
    play_out(bodies, field.edges, field.volleys, numbers)
    left = bodies["worth"] * np.sqrt(np.maximum(bodies["nerve"], 0))
    ours, theirs = (
        math.fsum(left[side]) / max(math.fsum(bodies["worth"][side]), 1e-9)
        for side in (bodies["side"] == 0, bodies["side"] == 1)
    )
    return round(ours - theirs, 3)


@kernel
def play_out(bodies: np.ndarray, edges: np.ndarray, volleys: np.ndarray, table: np.ndarray) -> None:
    numbers, met = table[0], False
    for _ in range(int(numbers.longest_s / max(numbers.step_s, 1.0))):
        met |= _find_contacts(bodies)
        for index in range(len(bodies)):
            if bodies[index].nerve > 0:
                _act(bodies, index, edges, volleys, numbers, met)
        if _bear_losses(bodies, numbers):
            return


@inline
def _gap(one: Any, other: Any) -> float:
    along = abs(one.ahead - other.ahead) - one.half_depth - other.half_depth
    return max(along, -_overlap(one, other))


@inline
def _overlap(one: Any, other: Any) -> float:
    """Metres of front that two bodies share; negative if one is off to the side."""
    left = max(one.right - one.half_width, other.right - other.half_width)
    return min(one.right + one.half_width, other.right + other.half_width) - left


@inline
def _are_foes(one: Any, other: Any) -> bool:
    return bool(one.side != other.side and one.nerve > 0 and other.nerve > 0)


@inline
def _is_before(one: Any, other: Any) -> bool:
    """Whether a body stands in front of its enemy, and not beside or behind him."""
    forward = 1 - 2 * other.side
    return bool(_overlap(one, other) > _TOUCH and (one.ahead - other.ahead) * forward > 0)


@routine
def _find_contacts(bodies: np.ndarray) -> bool:
    """Counts each body's foes, and how much of its front they cover. Whether any foot have met."""
    met = False
    for one in bodies:
        one.foes, one.covered = 0, 0.0
        for other in bodies:
            if _are_foes(one, other) and _gap(one, other) <= _TOUCH:
                one.foes += 1
                one.covered += _overlap(one, other) * _is_before(other, one)
                met |= not (one.mounted or other.mounted)
    return met


@routine
def _act(
    bodies: np.ndarray, index: int, edges: np.ndarray, volleys: np.ndarray, numbers: Any, met: bool
) -> None:
    body, nearest, least, crisis = bodies[index], -1, 1e9, False
    for turn in range(len(bodies)):
        other = bodies[turn]
        crisis |= other.foes > 0 and not other.mounted and other.nerve < numbers.crisis_share
        if not _are_foes(body, other):
            continue
        metres = _gap(body, other)
        if metres <= _TOUCH:
            other.loss += _blows(body, other, edges[index, turn], numbers)
        # Foot do not chase riders, and archers do not shoot into a fight.
        metres += 60 * (other.mounted and not body.mounted) + 1e3 * (
            body.range > 0 and other.foes > 0
        )
        if metres < least:
            nearest, least = turn, metres
    if nearest < 0 or body.foes:
        return
    foe = bodies[nearest]
    if body.range > 0 and _gap(body, foe) <= body.range and not foe.foes:
        toll = body.men * volleys[index, nearest] / foe.men * numbers.step_s / 60
        foe.loss += numbers.arrow_times * toll
        if body.passed == body.waypoints:
            return
    there, reach = (
        body.passed == body.waypoints,
        numbers.riders_m if body.mounted else numbers.close_m,
    )
    due = (body.cue == ARRIVED and there) or (body.cue == MEETING and met and there)
    if due or (body.cue == CRISIS and crisis) or (body.range == 0 and _gap(body, foe) < reach):
        body.cue = AT_ONCE
    if body.cue == AT_ONCE:
        aside = min(max(body.right, foe.right - foe.half_width), foe.right + foe.half_width)
        _go(body, foe.ahead, aside, min(body.speed * numbers.step_s, _gap(body, foe)), numbers)
    elif not there:
        ahead = (body.ahead_0, body.ahead_1, body.ahead_2)[body.passed]
        right = (body.right_0, body.right_1, body.right_2)[body.passed]
        body.passed += _go(
            body, ahead, right, (body.speed if met else body.pace) * numbers.step_s, numbers
        )


@inline
def _go(body: Any, ahead: float, right: float, metres: float, numbers: Any) -> bool:
    """Whether it gets there."""
    away = math.sqrt((ahead - body.ahead) ** 2 + (right - body.right) ** 2)
    share = min(1.0, metres / max(away, 1e-6))
    body.ahead += (ahead - body.ahead) * share
    body.right += (right - body.right) * share
    body.loss += numbers.march_times * away * share / body.speed / 1000
    return share == 1


@inline
def _blows(body: Any, foe: Any, edge: float, numbers: Any) -> float:
    """The nerve that a body costs its foe in one step."""
    depths = body.men / body.half_width / (foe.men / foe.half_width)
    force = _soft_power(edge, numbers.quality_times) * _soft_power(depths, numbers.depth_times)
    force *= math.sqrt(body.nerve) * (
        numbers.horse_times if body.mounted and not foe.mounted else 1.0
    )
    force *= max(0.2, 1 + numbers.slope_times * min(3.0, max(-3.0, body.height - foe.height)) / 10)
    if _is_before(body, foe):
        front = _overlap(body, foe) * min(1.0, 2 * foe.half_width / foe.covered)
        front += numbers.wrap_times * min(
            _FLANK_FRONT, max(0.0, 2 * body.half_width - body.covered)
        )
    else:
        front = min(2 * body.half_width, _FLANK_FRONT) * (
            numbers.flank_times if foe.covered else 1.0
        )
    return numbers.melee_times * force * front / (2 * foe.half_width) * numbers.step_s / 100


@inline
def _soft_power(ratio: float, power: float) -> float:
    """Near enough `ratio ** power`, in arithmetic that is the same on every machine."""
    excess = power * (math.sqrt(math.sqrt(max(ratio, 1 / ratio))) - 1)
    return (1 + excess) ** 4 if ratio >= 1 else 1 / (1 + excess) ** 4


@routine
def _bear_losses(bodies: np.ndarray, numbers: Any) -> bool:
    """A body that breaks dismays the rest. Whether an army has broken."""
    for side in range(2):
        men = standing = broke = 0.0
        for body in bodies:
            if body.side == side:
                men += body.men
                broke += body.men * (0 < body.nerve <= body.loss)
        for body in bodies:
            if body.side == side:
                body.nerve -= body.loss + numbers.dismay_times * broke / men
                body.loss = 0.0
                standing += body.men * (body.nerve > 0)
        if standing < (1 - numbers.broken_share) * men:
            return True
    return False
