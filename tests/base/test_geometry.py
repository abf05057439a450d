import itertools
import math

import pytest

from command.base.compass import STEP_X, STEP_Y, ahead, direction_of, distance
from command.base.geometry import angle, clamp, share_of, span

VECTORS = list(itertools.product([-900, -71, -29, -12, -1, 0, 1, 5, 12, 29, 300, 8000], repeat=2))


def test_span_is_within_three_percent_and_the_same_in_every_quarter():
    for dx, dy in VECTORS:
        length = span.py_func(dx, dy)
        assert abs(length - math.hypot(dx, dy)) <= 0.03 * length + 0.5
        assert length == span.py_func(-dy, dx) == span.py_func(dy, dx)


def test_a_direction_is_the_nearest_compass_point_and_turns_with_its_vector():
    for dx, dy in set(VECTORS) - {(0, 0)}:
        direction = direction_of(dx, dy)
        eighths = math.atan2(dx, -dy) * 4 / math.pi
        assert abs((direction - eighths + 4) % 8 - 4) < 0.501
        assert direction_of(-dy, dx) == (direction + 2) % 8
        assert direction_of(-dx, dy) == -direction % 8


@pytest.mark.parametrize("direction", range(8))
def test_ahead_goes_the_same_distance_every_way(direction):
    x, y = ahead((0, 0), direction, 100)
    assert distance((0, 0), (x, y)) == pytest.approx(100, abs=1)
    assert direction_of(x, y) == direction_of(STEP_X[direction], STEP_Y[direction]) == direction


def test_an_angle_is_the_short_way_round():
    assert [angle.py_func(7, other) for other in range(8)] == [1, 2, 3, 4, 3, 2, 1, 0]


def test_a_share_rounds_to_the_nearest_and_favours_no_sign():
    for value, parts in itertools.product(range(20), range(1, 7)):
        assert share_of.py_func(value, 3, parts) == pytest.approx(value * 3 / parts, abs=0.5)
        assert share_of.py_func(-value, 3, parts) == -share_of.py_func(value, 3, parts)


def test_clamp():
    assert [clamp.py_func(value, 0, 5) for value in (-1, 3, 9)] == [0, 3, 5]
