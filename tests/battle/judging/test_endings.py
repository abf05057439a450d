"""Every battle ends, by the sword, by an objective or by the clock, and has an outcome."""

import json

import pytest

from command import InputError
from tests.small import DEAD, FEARLESS, army, blue, group, red, start

HOME = blue((20, 50), group("men", "swordsman", 60, (40, 50)))
AWAY = red((280, 50), group("foe", "peasant", 60, (260, 50), "west"))


def result(battle):
    battle.advance(battle.setup.duration)
    assert battle.over
    return battle.outcome()["winner"], battle.outcome()["ending"]


def test_a_drill_runs_for_its_duration_and_then_time_stands_still():
    battle = start(HOME, duration=12.3)
    assert result(battle) == (None, "time")
    before = battle.hash
    battle.advance(5)
    assert (battle.time, battle.hash) == (12.3, before)


def test_armies_that_never_meet_draw():
    battle = start(HOME, AWAY, duration=30)
    battle.advance(10)
    assert not battle.over
    assert (battle.outcome()["winner"], battle.outcome()["ending"]) == (None, None)
    assert result(battle) == (None, "time")


@pytest.mark.parametrize(("rules", "ending"), [({}, "rout"), (FEARLESS, "annihilation")])
def test_soldiers_beat_as_many_peasants_and_the_outcome_adds_up(rules, ending):
    battle = start(HOME, AWAY, rules=rules, say=["all: charge"])
    assert result(battle) == ("blue", ending)
    assert battle.time < battle.setup.duration
    outcome, people = battle.outcome(), battle.soldiers()
    assert json.loads(json.dumps(outcome)) == outcome
    assert 3 * army(battle)["killed"] < army(battle, "red")["killed"]
    for index, side in enumerate(outcome["sides"].values()):
        states = people["state"][(people["side"] == index) & (people["group"] >= 0)].tolist()
        assert (side["start"], side["alive"]) == (60, 60 - side["killed"])
        assert [side[key] for key in ("fled", "surrendered", "killed")] == [
            states.count(state) for state in (3, 4, DEAD)
        ]


def test_with_three_sides_the_last_one_standing_wins():
    green = red((150, 190), group("third", "peasant", 40, (150, 150), "north")) | {"name": "green"}
    battle = start(HOME, AWAY, green, say=["all: charge"], duration=3000)
    assert result(battle)[0] == "blue"


def test_mirrored_armies_each_win_their_share():
    def winner(seed):
        battle = start(
            blue((10, 20), group("men", "axeman", 30, (25, 20))),
            red((50, 20), group("men", "axeman", 30, (35, 20), "west")),
            size=(61, 41),
            seed=seed,
            say=["all: charge", "red/all: charge"],
        )
        return result(battle)[0]

    winners = [winner(seed) for seed in range(40)]
    assert min(winners.count("blue"), winners.count("red")) >= 11


PLACE = {"at": (110, 50), "radius": 15}


@pytest.mark.parametrize(
    ("objective", "good", "bad"),
    [
        ({"kind": "take", "seconds": 10} | PLACE, ["men: advance to 110,50"], []),
        ({"kind": "hold", "seconds": 90} | PLACE, ["men: advance to 110,50"], []),
        ({"kind": "break_out"} | PLACE, ["men: run to 110,50"], ["men: run to 110,120"]),
        ({"kind": "escort", "group": "men"} | PLACE, ["men: advance east"], ["me: move to 110,50"]),
    ],
    ids=["take", "hold", "break out", "escort"],
)
def test_an_objective_is_won_by_going_there_and_lost_by_not(objective, good, bad):
    keys = {"duration": 120, "objective": [objective | {"side": "blue"}]}
    won = start(HOME, AWAY, say=good, **keys)
    assert won.view("blue").aims[0].kind == objective["kind"]
    assert result(won) == ("blue", "objective") and won.time < 120
    assert result(start(HOME, AWAY, say=bad, **keys))[0] == "red"


@pytest.mark.parametrize(("say", "winner"), [([], "red"), (["all: charge"], "blue")])
def test_surviving_wins_when_that_is_the_objective(say, winner):
    objective = [{"side": "red", "kind": "survive"}]
    assert result(start(HOME, AWAY, say=say, objective=objective, duration=600))[0] == winner


def test_killing_the_commander_wins_when_that_is_the_objective():
    battle = start(
        blue((20, 50), group("men", "axeman", 200, (60, 50), depth=10)),
        AWAY,
        objective=[{"side": "blue", "kind": "kill_commander"}],
        say=["red/me: move to 60,50"],
    )
    assert result(battle)[0] == "blue"
    assert army(battle, "red")["commander"] == "dead" and army(battle, "red")["killed"] == 0


def test_two_ai_generals_fight_to_a_decision():
    battle = start(HOME | {"general": "ai"}, AWAY | {"general": "ai"})
    assert result(battle)[0] == "blue"
    assert {order["side"] for order in battle.outcome()["orders"]} == {"blue", "red"}


@pytest.mark.parametrize("seconds", [-1, float("nan"), "5", None])
def test_advancing_by_nonsense_is_refused(seconds):
    battle = start(HOME)
    with pytest.raises(InputError):
        battle.advance(seconds)
    assert battle.time == 0


def test_advancing_for_ever_stops_at_the_end():
    battle = start(HOME, duration=5)
    battle.advance(float("inf"))
    assert battle.over
