"""`wheel` swings a line about its inner end."""

import numpy as np
import pytest

from tests.sim.arena import Arena, both_facings
from tests.small import EAST, SOUTHWEST, facts, group, men, status, until


def places(arena, battle):
    """As complex numbers, whose angles run clockwise from straight ahead."""
    ahead, right = arena.measure(men(battle, "men"))
    return ahead + 1j * right


def check_wheels(arena, wheels, degrees, troops="spearman", count=120, size=1):
    line = group("men", troops, count, arena.at(0), arena.compass(), depth=4)
    battle = arena.start([line], commander=(-20, 0))
    before = places(arena, battle)
    for words in wheels:
        order = battle.order("blue", f"men: wheel {words} by messenger")
        until(battle, lambda order=order: status(battle, order) != "active", 200, 2)
        assert status(battle, order) == "done"
    battle.advance(8)
    after = places(arena, battle)

    turned = np.vdot(before - before.mean(), after - after.mean())
    assert abs(np.angle(turned / np.exp(1j * np.radians(degrees)), deg=True)) < 5
    assert facts(battle, "men")["facing"] == arena.compass(round(degrees / 45))
    inner_end = np.argmax(before.real + np.sign(degrees) * before.imag)
    assert abs(after[inner_end] - before[inner_end]) < 4 * size
    neighbours = np.abs(before[:, None] - before) <= 1.5 * size
    assert np.percentile(np.abs(after[:, None] - after)[neighbours], 90) < 5 * size


@pytest.mark.parametrize(
    ("way", "wheels", "degrees"),
    [
        (EAST, ["right"], 90),
        (SOUTHWEST, ["right"], 90),
        (EAST, ["left"], -90),
        (SOUTHWEST, ["right 45"], 45),
        (EAST, ["left 30"], -30),
        (SOUTHWEST, ["right 180"], 180),
        (EAST, ["right 20", "right 25"], 45),
    ],
    ids=str,
)
def test_the_inner_end_stays_put_and_men_keep_their_neighbours(way, wheels, degrees):
    check_wheels(Arena(way), wheels, degrees)


@both_facings
def test_horse_wheel_too(arena):
    check_wheels(arena, ["left"], -90, "horseman", 60, 2)


def test_a_long_wheel_is_not_taken_for_a_stalled_march():
    check_wheels(Arena(), ["right 180"], 180, count=200)
