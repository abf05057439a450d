import time

import pytest

from benchmarks.battle import kills


@pytest.mark.parametrize("trial", [kills.kill_battle_saves, kills.kill_campaign_saves])
def test_the_old_or_the_new_save_loads_after_a_kill(trial, tmp_path):
    tally = trial(tmp_path, 8)
    assert tally["old"] + tally["new"] == 8


def test_a_writer_that_is_not_atomic_is_caught(tmp_path):
    def write(path):
        with path.open("w") as file:
            time.sleep(0.02)
            file.write("whole")

    with pytest.raises(ValueError, match="not in list"):
        kills.kill_while_saving([write], lambda path: path.read_text(), tmp_path / "a", 30)
