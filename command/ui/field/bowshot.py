"""How far archers can shoot, allowing for the weather and for the height that they stand at."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from command.base.compass import Point
from command.knowledge.matchup import matchups
from command.knowledge.view import Box, GroupReport, View
from command.rules.rules import Rules
from command.ui.field.labels import Labeller, Words
from command.ui.field.layer import Layer, sample
from command.ui.field.reports import Report, body_of
from command.ui.toolkit import theme
from command.ui.toolkit.theme import Colour

EDGE = "▫"
_MOST = 4  # outlines of each side's


class Bowshot(NamedTuple):
    name: str
    own: bool
    body: Box
    level: float  # metres, over level ground
    height: float  # of the archers, in metres
    gain: float  # metres more for each metre that they stand above the mark

    def reaches(self, xs: ArrayLike, ys: ArrayLike, elevation: ArrayLike) -> NDArray[np.bool_]:
        """Whether their nearest man can reach some places, whose heights are in decimetres."""
        left, top, right, bottom = self.body
        across, down = xs - np.clip(xs, left, right), ys - np.clip(ys, top, bottom)
        drop = self.height - np.asarray(elevation, np.float32) * 0.1
        metres = np.clip(self.level + drop * self.gain, self.level / 2, 2 * self.level)
        return np.asarray(across**2 + down**2 <= metres**2)

    def covers(self, view: View, at: Point) -> bool:
        return bool(self.reaches(*at, view.ground.elevation[at[1], at[0]]))


def bowshots(view: View, rules: Rules, groups: Iterable[Report]) -> list[Bowshot]:
    """Of those of some groups who have bows and, so far as is known, can use them."""
    wet, shots = rules.weather.wet_bow_times if "rain" in view.weather else 1, []
    for group in groups:
        own, level = isinstance(group, GroupReport), matchups(rules).kind(group.troops).range
        spent = isinstance(group, GroupReport) and not group.arrows
        if level and not spent and group.morale not in ("routing", "gone"):
            height = float(view.ground.elevation[group.at[1], group.at[0]]) / 10
            body, gain = body_of(view, group, rules), rules.missile.height_times
            shots.append(Bowshot(group.name, own, body, level * wet, height, gain))
    return shots


def _colour(own: bool) -> Colour:
    return theme.SKY if own else theme.BAD


def paint_bowshots(layer: Layer, view: View, shots: Sequence[Bowshot]) -> dict[bool, Point]:
    """Outlines the ground that each side's archers cover. Returns a place on each outline."""
    lens, places = layer.lens, {}
    for own in {shot.own for shot in shots}:
        elevation = sample(view.ground.elevation, lens)
        xs, ys = (np.add(*edges).astype(np.float32) / 2 for edges in (lens.xs, lens.ys))
        side = [shot for shot in shots if shot.own == own][:_MOST]
        covered = np.any([shot.reaches(xs, ys[:, None], elevation) for shot in side], axis=0)
        ring = np.pad(covered, 1, "edge")
        inner = ring[2:, 1:-1] & ring[:-2, 1:-1] & ring[1:-1, 2:] & ring[1:-1, :-2]
        rows, columns = np.nonzero(covered & ~inner)
        layer.mark(columns, rows, EDGE, _colour(own), 0.1)
        if len(rows):  # the part nearest the middle of the screen is the least likely to be missed
            off = (columns - lens.area.width / 2) ** 2 + (2 * rows - lens.area.height) ** 2
            nearest = int((off + 1e6 * layer.taken[rows, columns]).argmin())
            places[own] = int(xs[columns[nearest]]), int(ys[rows[nearest]])
    return places


def label_bowshots(labeller: Labeller, places: dict[bool, Point]) -> None:
    for own, at in places.items():
        words = Words("your bowshot" if own else "their bowshot", _colour(own))
        labeller.caption(at, None, [[words]], key=words.text)
