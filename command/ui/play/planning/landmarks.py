"""Places that a plan may want, named as a commander would, from what he knows."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from command.base.compass import Point, distance
from command.general.estimates.geometry import Frame
from command.knowledge.view import View
from command.scenario.deployment import middle_of
from command.terrain.ground import Tile
from command.ui.field.reports import Report
from command.ui.play.ordering.reach import living_groups
from command.ui.play.ordering.steps import centre

_CLEARANCE = 45  # metres from the end of a line
_EDGE = 12  # metres from the field's edge, so that a group has room
_STEP = 4  # metres between the tiles that are looked at
_PATCH = 6  # such steps across a wood that could hide a group
_HILL_DECIMETRES = 40


def landmarks(view: View, near: Point) -> list[tuple[str, str, Point]]:
    """Each one's key, name and place. Left and right are the army's own.

    Woods and crossings are those nearest to `near`.
    """
    groups = [view.groups[index] for index in living_groups(view)]
    frame = Frame(centre(groups), Counter(each.facing for each in groups).most_common(1)[0][0])
    lines: list[Report] = [*groups, *(each for each in view.enemies if each.morale != "gone")]
    ends = [frame.right(e.at) + way * frame.half_width(e.bounds) for e in lines for way in (-1, 1)]
    left, right = min(ends) - _CLEARANCE, max(ends) + _CLEARANCE
    far, middle = max(frame.ahead(enemy_middle(view)), _CLEARANCE), (left + right) / 2
    round_them = [
        ("a", "wide on our left", far / 4, left),
        ("b", "their flank, on our left", far * 0.7, left),
        ("c", "behind them, on our left", far + _CLEARANCE, (left + middle) / 2),
        ("d", "wide on our right", far / 4, right),
        ("e", "their flank, on our right", far * 0.7, right),
        ("f", "behind them, on our right", far + _CLEARANCE, (right + middle) / 2),
        ("g", "halfway to them", far / 2, frame.right(near)),
        ("r", "our rear", -2 * _CLEARANCE, 0),
    ]
    open_ground = view.ground.passable()
    places = [(key, name, _inside(view, frame.place(*at))) for key, name, *at in round_them]
    places += _features(view, near)
    return [(key, name, _nearest(open_ground, at) or at) for key, name, at in places]


def enemy_middle(view: View) -> Point:
    """Of those known. With none known, the enemy is presumed to be across the field."""
    if known := [(each.at, each.count + 1) for each in view.enemies if each.morale != "gone"]:
        return middle_of(known)
    x, y = centre(view.groups)
    return view.ground.width - 1 - x, view.ground.height - 1 - y


def _features(view: View, near: Point) -> Iterator[tuple[str, str, Point]]:
    tiles, heights = view.ground.tiles, view.ground.elevation
    aims = [aim.at for aim in view.aims if aim.at]
    if aims:
        yield "o", "the objective", min(aims, key=lambda at: distance(at, near))
    known = (tiles != Tile.UNKNOWN) & view.ground.passable()
    if known.any() and heights[known].max() - np.median(heights[known]) >= _HILL_DECIMETRES:
        y, x = np.unravel_index(np.where(known, heights, heights.min()).argmax(), tiles.shape)
        yield "t", "the highest ground", _inside(view, (int(x), int(y)))
    trees = tiles[::_STEP, ::_STEP] == Tile.FOREST
    if min(trees.shape) >= _PATCH:
        thick = np.lib.stride_tricks.sliding_window_view(trees, (_PATCH, _PATCH)).mean(axis=(2, 3))
        if corner := _nearest(thick > 0.8, (near[0] // _STEP, near[1] // _STEP)):
            across, down = ((part + _PATCH // 2) * _STEP for part in corner)
            yield "w", "the nearest wood", (across, down)
    for key, name, kind in (("x", "ford", Tile.FORD), ("y", "bridge", Tile.BRIDGE)):
        if at := _nearest(tiles == kind, near):
            yield key, f"the nearest {name}", at


def _inside(view: View, at: Point) -> Point:
    x, y = (
        min(max(part, min(_EDGE, length // 2)), max(length - 1 - _EDGE, length // 2))
        for part, length in zip(at, (view.ground.width, view.ground.height), strict=True)
    )
    return x, y


def _nearest(wanted: NDArray[np.bool_], at: Point) -> Point | None:
    if at[1] < len(wanted) and at[0] < wanted.shape[1] and wanted[at[1], at[0]]:
        return at
    ys, xs = np.nonzero(wanted)
    if not len(xs):
        return None
    best = ((xs - at[0]) ** 2 + (ys - at[1]) ** 2).argmin()
    return int(xs[best]), int(ys[best])
