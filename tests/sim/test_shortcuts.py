"""Where the core has a quick way and a plain way to the same answer, they agree."""

import heapq

import numba
import numpy as np
import pytest

from command.sim.senses.foes import _search, _search_in_the_open
from command.sim.state.codes import NOTICE, ROUTING
from command.sim.state.grid import is_well_inside
from command.terrain.paths import CHEAPEST, SLANTED, STRAIGHT, UNREACHED, fill_field
from command.trials.benchmark import start_melee


@numba.njit
def compare_searches(w):
    found = differing = 0
    for row in range(w.now.people):
        man = w.men[row]
        if man.state <= ROUTING and is_well_inside(w, man) and w.clearance[man.y, man.x] > NOTICE:
            for coin in range(8):
                foe = _search(w, man, coin)
                found += foe >= 0
                differing += foe != _search_in_the_open(w, man, coin)
    return found, differing


def test_both_searches_for_a_foe_find_the_same_man():
    found, differing = compare_searches(start_melee(2000, 1)._state.w)
    assert found > 500 and differing == 0


def plain_field(costs, goal):
    field, heap = np.full(costs.shape, UNREACHED), [(0, *goal)]
    while heap:
        cost, x, y = heapq.heappop(heap)
        if field[y, x] < UNREACHED:
            continue
        field[y, x] = cost
        for to_y in range(max(0, y - 1), min(costs.shape[0], y + 2)):
            for to_x in range(max(0, x - 1), min(costs.shape[1], x + 2)):
                passed = [int(costs[place]) for place in ((to_y, to_x), (y, to_x), (to_y, x))]
                if to_x == x or to_y == y:
                    passed, scale = passed[:1], STRAIGHT
                else:
                    scale = SLANTED
                if min(passed) > 0:
                    heapq.heappush(heap, (cost + max(passed) * scale // STRAIGHT, to_x, to_y))
    return field


@pytest.mark.parametrize("seed", range(8))
def test_a_path_field_holds_the_costs_that_a_heap_finds(seed):
    random = np.random.default_rng(seed)
    kinds, shares = [0, CHEAPEST, STRAIGHT, 333, 10_000], [0.2, 0.2, 0.4, 0.15, 0.05]
    costs = random.choice(kinds, (23, 31), p=shares).astype(np.int16)
    goal, start = (int(random.integers(31)), int(random.integers(23))), (0, 22)
    costs[goal[::-1]] = costs[start[::-1]] = STRAIGHT
    field, expected = np.zeros(costs.shape, np.int32), plain_field(costs, goal)
    fill_field(field, costs, goal, (-1, -1), 0)
    assert (field == expected).all()
    fill_field(field, costs, goal, start, 3)
    assert field[start[::-1]] == expected[start[::-1]]
