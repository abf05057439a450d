"""Raiders are a side that changes nothing until they appear, and never decides a battle."""

import numpy as np
import pytest

from command import InputError
from tests.battle.raiders.fields import SOON, entry, far_armies, on_field, raided, soak_battle
from tests.small import HARMLESS, army, blue, group, red, start, until

NOT_YET = "[raiders]\nactivity = 1.8\n[rules]\nraiders.quiet_s = 399\n"
NEVER = "[raiders]\nactivity = 0\n"


@pytest.mark.parametrize(
    ("seed", "ground", "table"),
    [(1, "fields", NOT_YET), (2, "village", NOT_YET), (3, "river", NEVER), (4, "forest", NOT_YET)],
    ids=["fields", "village", "river", "forest"],
)
def test_the_soak_is_the_same_with_and_without_the_side(seed, ground, table):
    plain, with_side = soak_battle(seed, ground), soak_battle(seed, ground, table)
    for battle in (plain, with_side):
        battle.advance(398)
    expected, found = plain.outcome(), with_side.outcome()
    assert list(found["sides"]) == ["blue", "red", "raiders"]
    assert found["sides"].pop("raiders")["start"] == 0
    assert found | {"hash": ""} == expected | {"hash": ""}
    assert np.array_equal(with_side.soldiers(), plain.soldiers())
    assert sum(side["killed"] for side in expected["sides"].values()) > 10


def test_they_do_not_keep_a_battle_from_ending():
    battle = start(
        blue((20, 100), group("foot", "knight", 60, (60, 100))),
        red((195, 5), group("few", "peasant", 10, (180, 100), "west")),
        size=(900, 200),
        rules=SOON | {"raiders.interval_s": 5},
        raiders={},
    )
    until(battle, lambda: len(on_field(battle)), 30)
    battle.order("blue", "all: charge")
    battle.advance(300)
    assert len(on_field(battle)) and battle.outcome()["winner"] == "blue"


def test_they_never_win_even_when_they_alone_are_left():
    rules = SOON | {"raiders.least_share": 0.5}
    battle = raided(count=4, rules=rules, duration=200, size=(300, 200), commander=(5, 5))
    battle.order("blue", "all: hold")
    battle.advance(200)
    assert entry(battle)["start"] > 0
    assert (battle.outcome()["winner"], battle.outcome()["ending"]) == (None, "time")


def test_they_do_not_contest_an_objective():
    battle = far_armies(
        group("foot", "peasant", 2, (200, 100)),
        rules=SOON | HARMLESS | {"morale.enabled": False, "shock.least_mps": 30},
        raiders={},
        objective=[
            {"side": "blue", "kind": "hold", "at": [200, 100], "radius": 400, "seconds": 90}
        ],
    )
    battle.advance(100)
    assert len(on_field(battle)) > army(battle)["alive"]
    assert (battle.outcome()["winner"], battle.outcome()["ending"]) == ("blue", "objective")


def test_they_take_no_orders_and_have_no_view():
    battle = raided()
    with pytest.raises(InputError, match="no side called 'raiders'"):
        battle.order("raiders", "all: hold")
    assert battle.view("blue").sides == ("blue", "raiders")


def test_an_army_may_be_called_raiders_where_there_are_none():
    sides = (
        blue((5, 5), group("a", "peasant", 9, (50, 50))),
        red((290, 5), group("b", "peasant", 9, (90, 50))),
    )
    named = sides[0], sides[1] | {"name": "Raiders"}
    assert start(*named).view("blue").raiders is None
    with pytest.raises(InputError, match="makes a side of that name"):
        start(*named, raiders={})


def test_four_armies_leave_no_room_for_them():
    sides = [
        blue((5, 9 * n + 5), group("a", "peasant", 4, (50, 30 * n + 20)), name=f"s{n}")
        for n in range(4)
    ]
    with pytest.raises(InputError, match="raiders.*at most 4"):
        start(*sides, raiders={})
    battle = start(*sides[:3], raiders={}, rules=SOON, size=(800, 200))
    battle.advance(40)
    assert entry(battle)["start"] > 0
