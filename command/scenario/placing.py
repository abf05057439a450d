"""Finds room for a group: the nearest place to the one wanted where all of it can stand."""

import math
from dataclasses import replace

import numpy as np

from command.base.compass import ahead
from command.base.errors import InputError
from command.rules.rules import Rules
from command.scenario.deployment import Field, group_box
from command.scenario.setup import GroupSetup
from command.terrain.grids import Mask
from command.terrain.needs import Box


def find_room(
    field: Field, group: GroupSetup, within: Box | Mask | None, rules: Rules
) -> GroupSetup:
    """The group moved, and if need be made squarer. Where `within` is full, it stands outside."""
    square = replace(group, formation="line", depth=max(1, math.isqrt(group.count)))
    free = field.free()
    for ground in (_only(free, within), free):
        for shape in (group, square):
            if placed := _nearest(ground, shape, rules):
                return placed
    cause = f"there is no room on the field for the {group.count:,} of '{group.name}'"
    raise InputError(cause, remedy="Use smaller groups, or smaller armies.")


def in_place_of(group: GroupSetup, old: GroupSetup, rules: Rules) -> GroupSetup:
    """A group where another stood: on the same front, and deep enough to be no wider."""
    (width, depth), (own_width, _) = _extent(old, rules), _extent(group, rules)
    ranks = min(group.count, max(group.depth, math.ceil(group.depth * own_width / width)))
    moved = replace(group, facing=old.facing, depth=ranks)
    return replace(moved, at=ahead(old.at, old.facing, (depth - _extent(moved, rules)[1]) / 2))


def _extent(group: GroupSetup, rules: Rules) -> tuple[int, int]:
    """Its width and its depth, in metres."""
    left, top, right, bottom = group_box(replace(group, facing=0), rules)
    return right - left + 1, bottom - top + 1


def _only(free: Mask, box: Box | Mask | None) -> Mask:
    if not isinstance(box, tuple):
        return free if box is None else free & box
    inside = np.zeros_like(free)
    inside[box[1] : box[3] + 1, box[0] : box[2] + 1] = True
    return free & inside


def _nearest(free: Mask, group: GroupSetup, rules: Rules) -> GroupSetup | None:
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
