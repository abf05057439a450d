import numpy as np
import pytest

from command.base.dice import draw, draws, scramble
from command.base.jit import kernel


@kernel
def fill(out, first, first_step, second_step):
    for turn in range(len(out)):
        out[turn] = scramble(first + turn * first_step, turn * second_step)


def scrambled(first_step, second_step):
    out = np.zeros(20_000, np.int64)
    fill(out, -7, first_step, second_step)
    return out


@pytest.mark.parametrize(
    "make",
    [
        lambda: scrambled(1, 0),
        lambda: scrambled(0, 1),
        lambda: scrambled(256, -1),
        lambda: draws(20_000, 3, "luck"),
        lambda: np.array([draw(n, "general") for n in range(20_000)]),
    ],
    ids=["by purpose", "by actor", "by both", "draws", "draw"],
)
def test_neighbouring_counters_give_31_fair_and_unrelated_bits(make):
    rolls = make()
    assert rolls.min() >= 0 and rolls.max() < 1 << 31
    bits = (rolls[:, None] >> np.arange(31)) & 1
    assert abs(bits.mean(axis=0) - 0.5).max() < 0.02
    assert abs((bits[1:] ^ bits[:-1]).mean(axis=0) - 0.5).max() < 0.02
    assert np.array_equal(rolls, make())


def test_every_part_of_a_draw_counts():
    assert len({draw(1, 23), draw(12, 3), draw(23, 1), draw("1", 23), draw(1, 23, 0)}) == 5


def test_a_longer_run_of_draws_begins_with_the_shorter():
    assert np.array_equal(draws(100, 2**63 - 1)[:10], draws(10, 2**63 - 1))
