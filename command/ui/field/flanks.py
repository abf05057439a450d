"""Flanks that lie open: no friend covers them, and an enemy is placed to come round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from command.base.compass import Point
from command.general.estimates.geometry import Frame, gap_to
from command.knowledge.view import Box, Sighting, View
from command.rules.rules import Rules
from command.terrain.ground import IMPASSABLE
from command.ui.field.labels import Labeller, Words
from command.ui.field.layer import Layer
from command.ui.field.plight import Plight, plights
from command.ui.field.reports import body_of
from command.ui.toolkit import theme
from command.ui.toolkit.phrases import is_fresh
from command.ui.toolkit.theme import Colour

OPEN = "‡"
_BEYOND = 10  # metres past the end of a line, where its flank is judged
_MOST = 3


class OpenFlank(NamedTuple):
    at: Point
    own: bool  # or else it is the enemy's, and a chance


def open_flanks(view: View, rules: Rules) -> list[OpenFlank]:
    """Those most pressing first. Only where he can see that the ground beside a group is empty."""
    own, enemies = plights(view)
    ours, theirs = (
        [(each, body_of(view, each.report, rules)) for each in side if _stands(each)]
        for side in (list(own.values()), enemies)
    )
    found = [*_open(view, rules, ours, theirs), *_open(view, rules, theirs, ours)]
    return [flank for _, flank in sorted(found)[:_MOST]]


def _stands(plight: Plight) -> bool:
    return plight.morale in ("steady", "wavering") and is_fresh(plight.age)


def _open(
    view: View,
    rules: Rules,
    side: Sequence[tuple[Plight, Box]],
    others: Sequence[tuple[Plight, Box]],
) -> Iterator[tuple[float, OpenFlank]]:
    """Each with the metres to the threat, which is a group that is free to move."""
    assert view.picture is not None
    free = [(each.at, box) for each, box in others if not (each.engaged or each.spirit.grave)]
    for plight, body in side if free else ():
        group = plight.report
        boxed = not isinstance(group, Sighting) and group.formation == "box"
        shapeless = plight.spirit.grave or (plight.signs and plight.signs.disordered)
        struck = plight.signs and plight.signs.flanked_at
        if group.facing is None or boxed or shapeless or struck:
            continue
        frame = Frame(((body[0] + body[2]) // 2, (body[1] + body[3]) // 2), group.facing)
        half = frame.half_width(body)
        for hand in (-1, 1):
            x, y = at = frame.place(0, hand * (half + _BEYOND))
            if not (0 <= x < view.ground.width and 0 <= y < view.ground.height):
                continue
            threats = [gap_to(box, at) for place, box in free if hand * frame.right(place) > half]
            if min(threats, default=1e9) > rules.belief.flank_threat_m:
                continue
            friends = (box for each, box in side if each is not plight)
            covered = any(gap_to(box, at) <= rules.belief.flank_cover_m for box in friends)
            if view.picture.visible[y, x] and not (
                covered or view.ground.tiles[y, x] in IMPASSABLE
            ):
                yield min(threats), OpenFlank(at, not isinstance(group, Sighting))


def _colour(flank: OpenFlank) -> Colour:
    return theme.WARN if flank.own else theme.GOOD


def paint_flanks(layer: Layer, flanks: Sequence[OpenFlank]) -> None:
    for flank in flanks:
        column, row = layer.lens.cell(flank.at)
        if layer.lens.grid.holds((column, row)) and not layer.vital[row, column]:
            layer.stamp(column, row, OPEN, theme.BLACK, _colour(flank))


def label_flanks(labeller: Labeller, flanks: Sequence[OpenFlank]) -> None:
    """Names the most pressing of each side's."""
    for flank in {each.own: each for each in reversed(flanks)}.values():
        texts = ("your" if flank.own else "their") + " open flank", "open flank"
        labeller.caption(flank.at, None, [[Words(text, _colour(flank))] for text in texts])
