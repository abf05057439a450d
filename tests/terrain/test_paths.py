"""Path fields, against a plain Dijkstra."""

import heapq
import itertools

import numpy as np
import pytest

from command.terrain.paths import DEAREST, SLANTED, STRAIGHT, UNREACHED, fill_field, nearest_reached


def field_to(goal, costs, start=(-1, -1), slack=0):
    field = np.zeros(costs.shape, np.int32)
    fill_field(field, costs, goal, start, slack)
    return field


def grass(width, height):
    return np.full((height, width), STRAIGHT, np.int16)


def dijkstra(costs, goal):
    padded = np.pad(costs, 1).astype(int)
    best, waiting = np.full(padded.shape, UNREACHED), [(0, goal[1] + 1, goal[0] + 1)]
    while waiting:
        cost, y, x = heapq.heappop(waiting)
        if best[y, x] < UNREACHED:
            continue
        best[y, x] = cost
        for dy, dx in itertools.product((-1, 0, 1), repeat=2):
            sides = padded[y + dy, x], padded[y, x + dx]
            if padded[y + dy, x + dx] and all(sides):
                step = padded[y + dy, x + dx]
                if dx and dy:
                    step = max(step, *sides) * SLANTED // STRAIGHT
                heapq.heappush(waiting, (cost + step, y + dy, x + dx))
    return best[1:-1, 1:-1]


def rough_ground(seed):
    kinds, shares = [0, 92, STRAIGHT, 220, DEAREST], [0.2, 0.1, 0.5, 0.17, 0.03]
    costs = np.random.default_rng(seed).choice(kinds, (25, 35), p=shares).astype(np.int16)
    costs[2:5, 2:5] = costs[19:22, 29:32] = STRAIGHT
    return costs


def test_a_diagonal_costs_root_two():
    field = field_to((0, 0), grass(11, 11))
    assert field[0, 10] == field[10, 0] == 10 * STRAIGHT
    assert field[10, 10] == pytest.approx(10 * STRAIGHT * 2**0.5, rel=0.005)


def test_a_diagonal_wall_has_no_cracks():
    costs = grass(8, 8)
    np.fill_diagonal(costs, 0)
    field = field_to((7, 0), costs)
    assert np.array_equal(field < UNREACHED, np.triu(np.ones((8, 8), bool), 1))


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_field_holds_the_least_costs(seed):
    costs = rough_ground(seed)
    assert np.array_equal(field_to((3, 3), costs), dijkstra(costs, (3, 3)))


@pytest.mark.parametrize("seed", range(6))
def test_a_field_for_one_start_is_exact_there_and_nowhere_too_hopeful(seed):
    costs = rough_ground(seed)
    field, least = field_to((3, 3), costs, (30, 20), 2), dijkstra(costs, (3, 3))
    assert field[20, 30] == least[20, 30]
    assert (field >= least).all()


def test_slack_widens_the_band_that_is_filled():
    narrow, wide = (field_to((100, 100), grass(300, 200), (160, 100), slack) for slack in (2, 60))
    assert (narrow < UNREACHED).sum() < (wide < UNREACHED).sum() < 300 * 200 / 2
    assert wide[120, 160] < UNREACHED == narrow[140, 160]


def test_the_nearest_reached_tile_is_on_this_side_of_a_river():
    costs = grass(30, 10)
    costs[:, 12:16] = 0
    assert nearest_reached(field_to((2, 2), costs), (25, 7)) == (11, 7)


def test_a_field_of_one_tile():
    assert field_to((0, 0), grass(1, 1), (0, 0)).tolist() == [[0]]
