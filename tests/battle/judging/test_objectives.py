import json
from dataclasses import asdict

import numpy as np

from command import Battle
from command.battle.judging.objectives import ObjectiveWatch
from command.battle.state.staff_state import ObjectiveProgress
from command.rules.rules import load_rules
from command.scenario.aims import aims_of
from command.scenario.files.loading import parse_scenario
from command.scenario.setup import GroupSetup, Objective, Setup, SideSetup
from command.terrain.ground import Ground

PERSON = np.dtype([("side", "i1"), ("group", "i2"), ("x", "i2"), ("y", "i2"), ("state", "u1")])
PLACE = (500, 0)
BLUE_WINS, RED_WINS = (0, "objective"), (1, "objective")


def setup_with(*objectives):
    groups = tuple(GroupSetup(name, "peasant", 4, (0, 0), 2, 1) for name in ("foot", "carts"))
    sides = tuple(SideSetup(name, "script", 3, (0, 0), groups) for name in ("blue", "red"))
    return Setup("", 0, 90, Ground.plain(1, 1), load_rules(), sides, objectives=objectives)


def people(blue=0, red=0, blue_state=0):
    """Eight a side, the last four of them carts, with the last so many at the place."""
    rows = [
        (side, man // 4, PLACE[0] if man >= 8 - there else 0, 0, state)
        for side, there, state in ((0, blue, blue_state), (1, red, 0))
        for man in range(8)
    ]
    return lambda: np.array([*rows, (0, -1, *PLACE, 0)], PERSON)


def judge(objective, seconds, who, dead=frozenset()):
    return ObjectiveWatch(setup_with(objective)).judge(seconds, who, dead, seconds >= 90)


def test_a_place_is_taken_by_outnumbering_the_enemy_there_without_a_break():
    setup = setup_with(Objective("blue", "take", PLACE, seconds=10))
    watch = ObjectiveWatch(setup)
    for seconds, blue in ((1, 3), (5, 2), (6, 3), (15, 3)):
        assert watch.judge(seconds, people(blue, red=2), set(), False) is None
    watch = ObjectiveWatch(setup, ObjectiveProgress(**json.loads(json.dumps(asdict(watch.state)))))
    assert watch.judge(16, people(3, red=2), set(), False) == BLUE_WINS


def test_failing_to_take_a_place_loses_unless_both_fail():
    take = Objective("blue", "take", PLACE)
    assert judge(take, 90, people(8, blue_state=2)) == RED_WINS
    both = ObjectiveWatch(setup_with(take, Objective("red", "take", PLACE)))
    assert both.judge(90, people(), set(), True) is None


def test_hold_and_survive_are_judged_at_their_time():
    hold, survive = Objective("blue", "hold", PLACE, seconds=30), Objective("blue", "survive")
    assert judge(hold, 29, people()) is None
    assert judge(hold, 30, people(2, red=2)) == BLUE_WINS
    assert judge(hold, 30, people(2, red=3)) == RED_WINS
    assert judge(survive, 89, people()) is None
    assert judge(survive, 90, people()) == BLUE_WINS
    assert judge(survive, 90, people(blue_state=5)) == RED_WINS


def test_a_share_must_arrive():
    break_out = Objective("blue", "break_out", PLACE)
    escort = Objective("blue", "escort", PLACE, group="carts")
    assert judge(break_out, 1, people(3)) is None
    assert judge(break_out, 1, people(4)) == BLUE_WINS
    assert judge(escort, 1, people(1)) is None
    assert judge(escort, 1, people(2)) == BLUE_WINS
    assert judge(escort, 1, people(blue_state=4)) == RED_WINS


def test_commanders_and_routs():
    kill = Objective("blue", "kill_commander")
    assert judge(kill, 1, people(), {0}) is None
    assert judge(kill, 1, people(), {1}) == (0, "commander")
    assert judge(Objective("blue", "rout"), 90, people()) is None


def test_aims_are_put_in_words():
    setup = setup_with(Objective("blue", "hold", PLACE))
    assert [aim.text for aim in aims_of(setup, "blue")] == ["Hold the ground at 500,0 until 01:30"]
    assert [aim.kind for aim in aims_of(setup, "red")] == ["rout"]


ESCORT = """
duration = 90
map = {width = 128, height = 128}
objective = [{side = "blue", kind = "escort", group = "CARTS", at = [60, 20], radius = 8}]
order = [{side = "blue", say = "carts: advance to 60,20"}]
expect = [{that = "blue.carts.centre.x > 30", by = 60}, {that = "blue.killed == 0", always = true}]
[[side]]
name = "blue"
group = [{name = "Carts", troops = "peasant", count = 20, at = [20, 20]}]
[[side]]
name = "red"
general = "script"
group = [{name = "foot", troops = "peasant", count = 20, at = [110, 110]}]
"""


def test_an_objective_ends_a_real_battle_across_a_save(tmp_path):
    battle = Battle(parse_scenario(ESCORT))
    battle.advance(15.3)
    battle.save(tmp_path / "a.save")
    resumed = Battle.load(tmp_path / "a.save")
    battle.advance(90)
    resumed.advance(90)
    outcome = battle.outcome()
    assert (outcome["winner"], outcome["ending"]) == ("blue", "objective")
    assert [result["passed"] for result in outcome["expectations"]] == [True, True]
    assert resumed.outcome() == outcome
