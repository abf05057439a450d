"""Groups follow one another, or the commander, and advance in line."""

import numpy as np
import pytest

from command.base.compass import NAMES, ahead
from tests.small import blue, centre, facts, group, moments, red, staff, start, status, until


def column(way, *say):
    def at(metres):
        return ahead((150, 150), way, metres)

    front, rear = (group(n, "spearman", 60, at(m), NAMES[way]) for n, m in (("a", -60), ("b", -85)))
    return start(blue(at(-100), front, rear), size=(300, 300), say=say)


def offset(battle, way, place):
    """Metres behind group a, and to one side."""
    forward = np.array(ahead((0, 0), way, 1000)) / 1000
    x, y = centre(battle, "a") - place
    return x * forward[0] + y * forward[1], abs(x * forward[1] - y * forward[0])


@pytest.mark.parametrize("way", [0, 2, 3])
def test_a_follower_keeps_behind_on_the_march_and_at_the_halt(way):
    battle = column(way, "b: follow a", f"a: advance {NAMES[way]} 140", "me: follow a")
    for _ in moments(battle, 130, 5):
        behind, aside = offset(battle, way, centre(battle, "b"))
        assert 8 < behind < 40 and aside < 6
    assert behind < 26
    assert 5 < offset(battle, way, staff(battle)[["x", "y"]][0].item())[0] < 25
    assert [status(battle, order) for order in range(3)] == ["active", "done", "active"]
    battle.order("blue", "b: hold")
    assert until(battle, lambda: status(battle, 0) == "superseded", 10) < np.inf


def test_a_group_follows_the_commander():
    battle = column(2, "a: follow me", "me: move to 200,60")
    battle.advance(130)
    assert np.hypot(*(centre(battle, "a") - (200, 60))) < 25


def test_a_follower_who_loses_touch_says_so():
    army = blue(
        (20, 30), group("a", "horseman", 10, (60, 30)), group("b", "spearman", 10, (30, 30))
    )
    rules = {"sight.range_m": 50, "plans.lost_touch_s": 20}
    battle = start(army, size=(500, 60), rules=rules, say=["b: follow a", "a: run to 480,30"])
    until(battle, lambda: status(battle, 0) != "active", 200)
    assert battle.outcome()["orders"][0]["reason"] == "b has lost touch with a"


def test_supports_go_in_when_their_friends_fail():
    front, rear = (
        group("a", "peasant", 80, (70, 50), depth=4),
        group("b", "spearman", 120, (45, 50)),
    )
    theirs = red((140, 50), group("foe", "spearman", 100, (110, 50), "west", depth=5))
    battle = start(
        blue((30, 50), front, rear),
        theirs,
        size=(150, 100),
        say=["b: support a", "red/foe: charge"],
    )
    until(battle, lambda: facts(battle, "a")["fighting"], 60)
    assert status(battle, 0) == "active" and not facts(battle, "b")["fighting"]
    assert until(battle, lambda: facts(battle, "b")["fighting"], 200) < np.inf
    assert status(battle, 0) == "done"


def spread_on_the_march(words):
    kinds = ("horseman", "spearman", "spearman")
    groups = [group(f"g{n}", kind, 30, (40, 40 + 30 * n), depth=3) for n, kind in enumerate(kinds)]
    mud = [(",", 90, 85, 130, 139)]
    battle = start(blue((25, 70), *groups), size=(240, 140), ground=mud, say=[f"all: {words}"])
    spread = max(
        np.ptp([centre(battle, f"g{n}")[0] for n in range(3)]) for _ in moments(battle, 200, 4)
    )
    assert status(battle, 0) == "done"
    assert centre(battle, "g1") == pytest.approx((190, 70), abs=3)
    return spread


@pytest.mark.parametrize("course", ["to 190,70", "east 150"])
def test_an_army_in_line_keeps_the_pace_of_its_slowest_part(course):
    assert (
        spread_on_the_march(f"advance in line {course}")
        < 12
        < 50
        < spread_on_the_march(f"advance {course}")
    )


def test_an_army_in_line_turns_as_a_whole():
    groups = [group(name, "spearman", 30, (40, y)) for name, y in (("left", 50), ("right", 90))]
    say = ["all: advance in line to 120,70 facing south"]
    battle = start(blue((25, 70), *groups), size=(200, 140), say=say)
    battle.advance(100)
    assert centre(battle, "left") == pytest.approx((140, 70), abs=3)
    assert centre(battle, "right") == pytest.approx((100, 70), abs=3)
