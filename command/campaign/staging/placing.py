"""Finds room for a group: the nearest place to the one wanted where all of it can stand."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from command.base.errors import InputError
from command.rules.rules import Rules
from command.scenario.deployment import Field, group_box
from command.scenario.setup import GroupSetup
from command.terrain.needs import Box


def find_room(field: Field, group: GroupSetup, within: Box | None, rules: Rules) -> GroupSetup:
    """The group moved, and if need be made squarer. Where `within` is full, it stands outside."""
    square = replace(group, formation="line", depth=max(1, math.isqrt(group.count)))
    free = field.free()
    for ground in (_only(free, within), free):
        for shape in (group, square):
            if placed := _nearest(ground, shape, rules):
                return placed
    cause = f"there is no room on the field for the {group.count:,} of '{group.name}'"
    raise InputError(cause, remedy="Use smaller groups, or smaller armies.")


def _only(free: NDArray[np.bool_], box: Box | None) -> NDArray[np.bool_]:
    if box is None:
        return free
    inside = np.zeros_like(free)
    inside[box[1] : box[3] + 1, box[0] : box[2] + 1] = True
    return free & inside


def _nearest(free: NDArray[np.bool_], group: GroupSetup, rules: Rules) -> GroupSetup | None:
    left, top, right, bottom = group_box(group, rules)
    width, height = right - left + 1, bottom - top + 1
    if width > free.shape[1] or height > free.shape[0]:
        return None
    sums = np.pad(free.cumsum(axis=0, dtype=np.int32).cumsum(axis=1), ((1, 0), (1, 0)))
    room = sums[height:, width:] - sums[:-height, width:] - sums[height:, :-width]
    ys, xs = np.nonzero(room + sums[:-height, :-width] == width * height)
    if len(xs) == 0:
        return None
    best = ((xs - left) ** 2 + (ys - top) ** 2).argmin()
    at = group.at[0] + int(xs[best]) - left, group.at[1] + int(ys[best]) - top
    return replace(group, at=at)
