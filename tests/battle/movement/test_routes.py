"""Path fields in pages, maps that are redrawn in part, and long rides."""

import numpy as np
import pytest

from command.battle.movement import known_map, routes
from command.battle.state.staff_state import Scouting
from command.sim.state.path_fields import costs_at
from command.terrain.paths import fill_field, hoped_cost
from tests.small import blue, group, start, until


def hamlet(seed):
    side = blue((10, 10), group("men", "spearman", 9, (20, 10)))
    return start(side, size=(290, 420), kind="village", seed=seed)._state


@pytest.mark.parametrize("seed", range(3))
def test_a_stored_field_is_what_a_search_of_the_whole_map_gives(seed):
    state, dice = hamlet(seed), np.random.default_rng(seed)
    known, (ys, xs) = known_map.true_map(state, 0), np.indices(state.w.tile.shape)
    costs = routes._costs(state, known, routes.RIDER)
    open_tiles = np.argwhere(costs > 0)[:, ::-1]
    for _ in range(8):
        start_at, wanted = map(tuple, dice.choice(open_tiles, 2).tolist())
        field, goal = routes.find_route(state, known, start_at, wanted, routes.RIDER, 0)
        search = (whole := np.empty(costs.shape, np.int32)), costs, goal, start_at, 30
        assert fill_field(*search, hoped_cost(goal, start_at, 30)) or fill_field(*search)
        assert np.array_equal(costs_at(state.w, field, xs, ys), whole)
    assert state.w.now["pages"] <= 1 + state.w.fields[0].size  # each took the last one's pages


@pytest.mark.parametrize("seed", range(3))
def test_a_map_that_is_redrawn_in_part_is_the_one_that_a_fresh_drawing_gives(seed):
    state, dice, who = hamlet(seed), np.random.default_rng(seed), routes.Traveller(size=2)

    def study(eye):
        known = known_map.study_ground(state, Scouting(0), eye, 24)
        return [known.w.tile, known.w.room, known.w.clearance, routes._costs(state, known, who)]

    for _ in range(6):
        eye = int(dice.integers(290)), int(dice.integers(420))
        redrawn, kept, state.caches = study(eye), state.caches, {}
        assert all(map(np.array_equal, redrawn, study(eye)))
        assert not np.array_equal(redrawn[0], state.w.tile)
        state.caches = kept


def test_a_long_ride_is_planned_in_stages_and_arrives():
    walls = [("#", x, 0, x + 1, 50) for x in (300, 900, 1500)]
    side = blue((10, 30), group("men", "spearman", 4, (10, 50)))
    battle = start(side, size=(1900, 64), ground=walls, say=["me: go to 1880,30"])
    assert until(battle, lambda: battle.view("blue", picture=False).at[0] >= 1875, 400) < 400
    w = battle._state.w
    assert 0 < w.now["pages"] < w.fields[0].size * len(w.fields)
