"""The quick ways of finding near groups agree with the plain ones."""

import random

import pytest

from command.general.estimates.geometry import crosses, gap
from command.general.estimates.nearby import Nearby
from tests.general.field import enemy


@pytest.mark.parametrize("groups", [6, 60])
def test_nearby_agrees_with_measuring_every_gap(groups):
    dice, box = random.Random(groups), (90, 80, 110, 120)
    places = [(dice.randrange(300), dice.randrange(300)) for _ in range(groups)]
    units = [enemy(str(n), "peasant", 100, at) for n, at in enumerate(places)]
    nearby, by_gap = Nearby(units), sorted(units, key=lambda unit: gap(unit.bounds, box))
    assert nearby.within(box, 90) == [unit for unit in units if gap(unit.bounds, box) < 90]
    assert nearby.nearest(box, 3) == [unit for unit in units if unit in by_gap[:3]]
    assert nearby.least_gap(box) == pytest.approx(gap(by_gap[0].bounds, box))


@pytest.mark.parametrize(
    ("end", "margin", "crossed"),
    [((40, 15), 0, True), ((8, 15), 0, False), ((8, 15), 3, True), ((20, 40), 0, False)],
)
def test_a_way_crosses_only_a_box_that_lies_on_it(end, margin, crossed):
    assert crosses((10, 10, 20, 20), (0, 15), end, margin) == crossed
