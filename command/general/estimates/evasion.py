"""Simulates a chase, to find which way a group should run so as not to be caught or cornered.

Each candidate is a first heading that later bends one way or the other. The enemy is taken to
come straight at them wherever they go, so in a closed field the best candidate is a circle.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point
from command.knowledge.view import Box

_HEADINGS = 16
_BENDS = np.array([0, 1, -1, 2, -2, 3, -3, 4, -4])  # in headings, every two steps
_STEPS = 10
_PROBE = 2  # metres between looks at the ground
_TURN_COST = 5.0  # metres of gap that it is worth not to turn a right angle
_BLOCKED_COST = 0.5  # metres of gap that it is worth not to be pulled up a metre short
_LATER_BONUS = 3.0  # metres added to a gap for each step ahead, since much may change by then
_SQUEEZE = 0.6  # of their breadth, to which men close up along an edge
_SOON = 1  # they are sent towards where the best candidate is after this step
_ANGLES = np.arange(_HEADINGS) * 2 * np.pi / _HEADINGS
# Rounded, so that the last bit of a machine's sine cannot change a battle.
_WAYS = np.round(np.stack([np.sin(_ANGLES), -np.cos(_ANGLES)]), 4)
_FIRST = np.repeat(np.arange(_HEADINGS), len(_BENDS))
_BEND = np.tile(_BENDS, _HEADINGS)

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Body:
    """Some men, as a box that moves."""

    bounds: Box
    speed: float  # metres a second
    heading: tuple[float, float] = (0, 0)  # the way that they are running, as a unit vector

    @property
    def middle(self) -> Floats:
        left, top, right, bottom = self.bounds
        return np.array([[left + right], [top + bottom]]) / 2

    @property
    def half(self) -> Floats:
        left, top, right, bottom = self.bounds
        return np.array([[right - left], [bottom - top]]) / 2


@dataclass(frozen=True)
class Arena:
    """Where they may go."""

    is_open: NDArray[np.bool_]  # by [y, x]
    rugged: bool  # whether any tile is blocked
    post: Point
    leash: float  # metres from the post


@dataclass(frozen=True)
class Escape:
    way: tuple[float, float]  # a unit vector
    metres: float  # that are open that way
    gap: float  # the least between them and any enemy in the chase, allowing more for later ones


def best_escape(
    us: Body, enemies: Sequence[Body], arena: Arena, seconds: float, delay: float, leg: float
) -> Escape:
    """The best way to run for `seconds`, if they start after `delay`. `leg` caps its metres."""
    step_s, start = seconds / _STEPS, us.middle
    at = np.repeat(start, len(_FIRST), axis=1)
    chasers = [_chase(enemy.middle, start, enemy.speed * delay) for enemy in enemies]
    least, total = np.full(len(_FIRST), np.inf), np.zeros(len(_FIRST))
    soon = at
    first, swerve = _WAYS[:, _FIRST], np.zeros_like(_FIRST)
    cost = -_TURN_COST * (first[0] * us.heading[0] + first[1] * us.heading[1])
    for step in range(_STEPS):
        ways = _WAYS[:, (_FIRST + _BEND * step // 2 + swerve) % _HEADINGS]
        run = _free_run(us, arena, at, ways, us.speed * step_s)
        at = at + ways * run
        if step == _SOON:
            soon = at
        swerve += np.sign(_BEND) * 2 * (run < 0.9 * us.speed * step_s)  # along an obstacle
        cost += (us.speed * step_s - run) * _BLOCKED_COST / (1 + step)
        gaps = np.full(len(_FIRST), np.inf)
        for index, enemy in enumerate(enemies):
            chasers[index] = _chase(chasers[index], at, enemy.speed * step_s)
            gaps = np.minimum(gaps, _gap(np.abs(chasers[index] - at) - us.half - enemy.half))
        least, total = np.minimum(least, gaps + step * _LATER_BONUS), total + gaps
    best = int(np.argmax(least + total / (4 * _STEPS) - cost))
    way = soon[:, best : best + 1] - start
    way = way / max(1.0, _length(way).item())
    metres = float(_free_run(us, arena, start, way, leg)[0])
    return Escape((float(way[0, 0]), float(way[1, 0])), metres, float(least[best]))


def _length(vectors: Floats) -> Floats:
    return np.sqrt(vectors[0] * vectors[0] + vectors[1] * vectors[1])


def _chase(chaser: Floats, target: Floats, metres: float) -> Floats:
    apart = target - chaser
    return chaser + apart * np.minimum(1, metres / np.maximum(_length(apart), 1))


def _gap(clearance: Floats) -> Floats:
    """Between two boxes, given the clear ground on each axis. Negative where they overlap."""
    return _length(np.maximum(clearance, 0)) + np.minimum(np.maximum(*clearance), 0)


def _free_run(us: Body, arena: Arena, at: Floats, ways: Floats, metres: float) -> Floats:
    """How far each can go, up to `metres`, before an edge, an obstacle or the leash stops it."""
    along = np.linspace(0, metres, int(metres / _PROBE) + 2)[1:]
    path = at[:, :, None] + ways[:, :, None] * along
    size = np.array(arena.is_open.shape[::-1]).reshape(2, 1, 1)
    half, start = us.half[:, :, None], us.middle[:, :, None]
    # Men who are already against an edge, or off the leash, may at least go no farther.
    low = np.minimum(_SQUEEZE * half, start - 1)
    high = np.maximum(size - 1 - _SQUEEZE * half, start + 1)
    free = ((path >= low) & (path <= high)).all(axis=0)
    post = np.array(arena.post, float).reshape(2, 1, 1)
    free &= _length(path - post) <= max(arena.leash, _length(start - post).item())
    if arena.rugged:
        xs, ys = np.clip(path + ways[:, :, None] * half, 0, size - 1).astype(int)
        free &= arena.is_open[ys, xs]
    return np.logical_and.accumulate(free, axis=1).sum(axis=1) * along[0]
