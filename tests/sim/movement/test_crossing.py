"""Friends of any size who meet in a narrow place all get through it."""

import random

import pytest

from command.battle.saves.invariants import check_world
from tests.small import blue, group, men, start, status, until

MOST = {"spearman": 90, "horseman": 24, "elephant": 6}
NARROWS = {"bridge": "~=", "street": "#."}


@pytest.mark.parametrize("seed", range(8))
def test_friends_who_cross_in_opposite_directions_all_get_over(seed):
    dice = random.Random(seed)
    kinds = dice.choices(list(MOST), (3, 2, 1), k=2)
    east, west = ((kind, dice.randint(1, MOST[kind])) for kind in kinds)
    barrier, way = NARROWS[dice.choice(list(NARROWS))]
    width = 1 + max(map(list(MOST).index, kinds)) + dice.randint(0, 2)
    far_end = 65 + dice.randint(4, 20)
    battle = start(
        blue(
            (5, 5),
            group("eastward", *east, (35, 40), "east"),
            group("westward", *west, (115, 40), "west"),
        ),
        size=(150, 80),
        ground=[(barrier, 65, 0, far_end, 79), (way, 65, 39, far_end, 38 + width)],
        rules={"sound.shout_db": 120},  # so that both set off together
        seed=seed,
        say=["eastward: advance to 125,40", "westward: advance to 25,40"],
    )

    def ended():
        check_world(battle._state)
        return "active" not in (status(battle, 0), status(battle, 1))

    until(battle, ended, 600, 15)
    assert (status(battle, 0), status(battle, 1)) == ("done", "done")
    battle.advance(30)
    assert men(battle, "eastward")["x"].min() > far_end
    assert men(battle, "westward")["x"].max() < 65
