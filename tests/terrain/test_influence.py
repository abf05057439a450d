import numpy as np

from command.rules.rules import load_rules
from command.terrain.influence import FULL, blur, decay_rates, ground_decay, spread
from command.terrain.mapfile import parse_map

OPEN = np.full((81, 81), 850)


def source_in_the_middle():
    sources = np.zeros(OPEN.shape, int)
    sources[40, 40] = FULL
    return sources


def test_a_pass_matches_the_rule_worked_cell_by_cell():
    dice = np.random.default_rng(0)
    values, decay = dice.integers(0, 1000, (2, 7, 9))
    sources = dice.integers(1, 50, values.shape) * (dice.random(values.shape) < 0.2)
    result, padded = blur(values, sources, decay, 200), np.pad(values, 1)
    for y, x in np.ndindex(values.shape):
        *_, second, first = sorted(np.delete(padded[y : y + 3, x : x + 3], 4))
        wanted = decay[y, x] * (first + second) // 2000
        assert result[y, x] == (sources[y, x] or (wanted if wanted >= 200 else 0))


def test_each_pass_reaches_one_cell_further_in_every_direction():
    values = spread(source_in_the_middle(), OPEN, 10, passes=3)
    assert np.count_nonzero(values) == 7 * 7
    assert np.array_equal(values, np.rot90(values))


def test_it_fades_within_thirty_cells():
    row = spread(source_in_the_middle(), OPEN, 10)[40, 40:]
    assert row[0] == FULL and row[20] > 0 and row[30] == 0
    assert (np.diff(row) <= 0).all()


def test_it_carries_on_from_an_earlier_result_and_dies_without_its_source():
    sources = source_in_the_middle()
    early = spread(sources, OPEN, 10, passes=2)
    assert np.array_equal(spread(sources, OPEN, 10, 3, early), spread(sources, OPEN, 10, 5))
    assert not spread(sources * 0, OPEN, 10, start=early).any()


def test_terrain_sets_the_decay_and_a_road_halves_the_loss():
    hills, barriers = np.array([[0, 1, 0] * 2, [0, 0, 1] * 2], bool)
    rates = decay_rates(hills, barriers, np.arange(6) > 2, load_rules())
    assert rates.tolist() == [850, 600, 500, 925, 800, 750]


def test_a_battlefield_is_summed_up_in_cells():
    ground = parse_map("....5555~~~~.....\n....5555~~~~====.\n" + "....5555~~~~.....\n" * 2)
    assert ground_decay(ground, 4, load_rules()).tolist() == [[850, 600, 500, 925, 850]]
