"""The timeline, each soldier's state, scenarios as dicts, pictures and pickles."""

import io
import pickle

import numpy as np
import pytest
from PIL import Image

from command import Battle, InputError
from tests.battle.saves.test_saves import refusal, rewrite
from tests.small import ROUTING, blue, facts, group, men, red

SIDES = [
    blue((20, 50), group("foot", "spearman", 80, (40, 50))),
    red((120, 50), group("mob", "axeman", 80, (80, 50), "west")),
]


class Counter:
    asked = 0

    def orders(self, view):
        self.asked += 1
        return []


@pytest.fixture
def battle():
    battle = Battle.from_scenario({"map": {"width": 160, "height": 100}, "side": SIDES})
    battle.order("blue", "all: charge")
    battle.advance(70)
    return battle


def test_the_timeline_and_the_soldiers_agree_with_the_outcome(battle):
    rows, truth = battle.timeline(), facts(battle, "mob", "red")
    mob = rows[(rows.side == "red") & (rows.group == "mob")]
    assert mob.time.tolist() == list(range(71)) and mob.standing[0] == 80
    assert (mob[-1].killed, mob[-1].routing) == (truth["killed"], truth["routing"])
    assert truth["killed"] > 0 and mob.nerve[-1] < mob.nerve[0]
    for name in ("nerve", "fatigue", "cohesion"):
        assert mob[-1][name] == pytest.approx(truth[name], abs=0.011)
    assert mob[-1].x == pytest.approx(truth["centre"]["x"], abs=0.011)
    people = men(battle, "mob", "red")
    people = people[people["state"] <= ROUTING]
    for name in ("nerve", "fatigue"):
        assert people[name].mean() == pytest.approx(truth[name], abs=0.001)
    assert 0 < (people["wounds"] > 0).sum() < len(people)


def test_a_group_that_is_split_off_joins_the_timeline_then():
    battle = Battle.from_scenario({"side": SIDES})
    battle.advance(5)
    battle.order("blue", "foot: split 30 as guard")
    battle.advance(15)
    rows = battle.timeline()
    guard = rows[rows.group == "guard"]
    assert guard.time[0] > 5 and guard.standing[-1] == 30


def test_raiders_are_in_the_timeline():
    battle = Battle.from_scenario("hamlet-burning")
    battle.advance(100)
    rows = battle.timeline()
    last = rows[(rows.time == 100) & (rows.side == "raiders")]
    assert (
        (last.standing + last.routing).sum() == battle.outcome()["sides"]["raiders"]["on_field"] > 0
    )


def test_a_copy_and_a_pickle_go_on_alike_with_the_whole_timeline(battle):
    battle.hand_over({"red": Counter()})
    twins = [battle, battle.copy(), pickle.loads(pickle.dumps(battle))]
    for twin in twins:
        twin.advance(10)
        assert twin.hash == battle.hash and twin._state.controllers[1].asked == 5
        assert twin.timeline().tobytes() == battle.timeline().tobytes()


def test_a_save_whose_timeline_names_no_group_is_refused(battle, tmp_path):
    battle.save(path := tmp_path / "a.save")
    np.save(data := io.BytesIO(), np.full((1, 10), 77, np.int32))
    rewrite(path, "timeline.npy", lambda _: data.getvalue())
    assert "damaged" in refusal(path)


def test_a_notebook_is_shown_the_picture_that_is_saved(battle, tmp_path):
    battle.save_picture(tmp_path / "field.png")
    assert (tmp_path / "field.png").read_bytes() == battle._repr_png_()
    assert Image.open(tmp_path / "field.png").width >= 640


def test_a_dict_may_hold_numpy_numbers_and_its_faults_are_named():
    sides = [blue((20, 50), group("foot", "spearman", np.int64(7), np.array([40, 50])))]
    assert facts(Battle.from_scenario({"side": sides, "seed": None}), "foot")["start"] == 7
    sides[0]["group"][0]["troops"] = "spearmn"
    with pytest.raises(InputError, match=r"side\[0\].group\[0\].troops.*spearman"):
        Battle.from_scenario({"side": sides})
    with pytest.raises(InputError, match="is not text, a number"):
        Battle.from_scenario({"side": {1, 2}})
