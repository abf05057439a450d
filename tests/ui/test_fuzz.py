from tests.ui.fuzzing import OPENINGS, every_screen, fuzz


def test_random_keys_clicks_and_resizes_crash_no_screen():
    assert set(fuzz(1, 40 * len(OPENINGS), spell=40)) == every_screen()
