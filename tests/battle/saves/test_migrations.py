"""The changes that migrations are made of."""

import numpy as np
import pytest

from command import Battle
from command.battle.saves import migrations
from command.battle.saves.migrations import StoredBattle
from tests.released.contents import KEPT


@pytest.fixture
def save():
    arrays = {
        "now": np.array((9, 2), [("tick", "i4"), ("men", "i4")]),
        "men": np.array([(1, 2), (3, 4)], [("x", "i2"), ("y", "i2")]),
    }
    return StoredBattle(arrays, {}, {}, {})


def columns(records):
    return {name: records[name].tolist() for name in records.dtype.names}


def test_fields_are_renamed_added_and_dropped(save):
    save.rename_fields("men", x="y", y="x")
    save.add_field("men", "far", save.arrays["men"]["x"] * 10)
    save.add_field("men", "foe", -1)
    save.drop_fields("men", "x")
    assert columns(save.arrays["men"]) == {"y": [1, 3], "far": [20, 40], "foe": [-1, -1]}


def test_an_array_takes_its_count_with_it(save):
    save.rename_array("men", "people")
    assert columns(save.arrays["now"]) == {"tick": 9, "people": 2}
    save.drop_array("people")
    assert {name: columns(each) for name, each in save.arrays.items()} == {"now": {"tick": 9}}


def test_what_the_last_step_leaves_out_starts_blank(monkeypatch):
    def forget(save):
        save.drop_array("known_blood")
        save.drop_fields("men", "fatigue")

    assert Battle.load(KEPT / "box.save")._state.w.men["fatigue"].any()
    monkeypatch.setattr(migrations, "_STEPS", (*migrations._STEPS, forget))
    w = Battle.load(KEPT / "box.save")._state.w
    assert not w.men["fatigue"].any() and not w.known_blood.any()
