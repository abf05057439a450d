"""The environments keep to their standards, and show an agent only what his commander knows."""

import re
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from command import Battle, InputError
from command.learning import parallel_env
from command.learning.actions import VERBS
from command.learning.observations import COMMANDER, GROUP, LAYERS, OWN
from tests.small import blue, centre, group, red

pytestmark = pytest.mark.filterwarnings("error")


def field(*more_red, **keys):
    sides = [
        blue(
            (20, 50), group("foot", "spearman", 60, (40, 50)), group("bows", "archer", 20, (30, 30))
        ),
        red((130, 50), group("mob", "peasant", 50, (110, 50), "west"), *more_red),
    ]
    return {"duration": 300, "map": {"width": 480, "height": 96}, "side": sides} | keys


def act(verb, who=0, enemy=0, column=0, row=0, way=0):
    return [who, VERBS.index(verb), enemy, column, row, way]


def begun(scenario, **options):
    env = parallel_env(scenario, **options)
    env.reset(seed=1)
    return env


def test_pettingzoos_own_checks_pass():
    parallel_api_test(parallel_env(field()), 40)
    parallel_seed_test(lambda: parallel_env(field()), 40)


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_gymnasiums_own_checks_pass(mode):
    env = gymnasium.make("CommandBattle-v0", scenario=field(), opponent=3, render_mode=mode)
    check_env(env.unwrapped)


@pytest.mark.parametrize("scenario", ["puzzle-4", "hamlet-burning"])
def test_whole_battles_keep_in_bounds_and_a_seed_repeats_them(scenario):
    def play():
        env = gymnasium.make("CommandBattle-v0", scenario=scenario, reward="advantage")
        env.action_space.seed(5)
        _, info = env.reset(seed=5)
        while "ending" not in info:
            seen, *_, info = env.step(env.action_space.sample(info["action_mask"]))
            assert seen in env.observation_space and "masked" not in info["refused"]
        return env.unwrapped.battle.hash

    assert play() == play()


def test_a_seed_gives_the_scenarios_battle_on_that_seeds_ground():
    scenario = field(map={"generate": "hills", "width": 200, "height": 96})
    for each in (scenario, field()):
        ours, theirs = begun(each).battle, Battle.from_scenario(each, seed=1)
        assert ours.setup.ground == theirs.setup.ground
        assert np.array_equal(ours.soldiers(), theirs.soldiers())


def test_twins_that_differ_out_of_sight_are_observed_alike():
    hidden = (group("far", "knight", 30, (450, 50)), group("far", "archer", 90, (440, 30)))
    twins = [begun(field(each, rules={"sight.range_m": 120})) for each in hidden]
    for _ in range(6):
        one, other = (env.step({"blue": act("charge")}) for env in twins)
        assert data_equivalence(one[0]["blue"], other[0]["blue"], exact=True)
        assert data_equivalence(one[4]["blue"], other[4]["blue"], exact=True)
        assert not data_equivalence(one[0]["red"], other[0]["red"])
    assert one[0]["blue"]["enemy"][:, 0].sum() == 1


def test_an_order_goes_to_the_group_and_the_cell_that_were_chosen():
    env = begun(field(), step_seconds=60)
    seen = env.step({"blue": act("advance", who=3, column=2, row=1)})[0]["blue"]
    assert centre(env.battle, "bows") == pytest.approx((75, 9), abs=3)
    assert centre(env.battle, "foot") == pytest.approx((40, 50), abs=3)
    bows = dict(zip(OWN, seen["own"][1], strict=True))
    assert (bows["x"], bows["shoots"]) == pytest.approx((75 / 480, 1), abs=0.02)


def test_an_order_for_the_horn_waits_for_it():
    env = begun(field())
    env.step({"blue": act("charge", who=2, way=2)})
    assert centre(env.battle, "foot")[0] < 42
    assert env.step({"blue": act("sound horn")})[4]["blue"]["refused"] == ""
    assert centre(env.battle, "foot")[0] > 45


def test_a_masked_choice_gives_no_order_and_says_why():
    env = begun(field())
    infos = env.step({"blue": act("charge", who=9)})[4]
    assert infos["blue"]["refused"] == "that group is masked"
    assert env.battle.outcome()["orders"] == []


@pytest.mark.parametrize("action", [[0] * 5, [0, 99, 0, 0, 0, 0], [0.5] * 6, "all: charge", None])
def test_a_malformed_action_is_refused_before_any_is_given(action):
    env = begun(field())
    before = env.battle.hash
    with pytest.raises(InputError, match="is not an action"):
        env.step({"blue": act("charge"), "red": action})
    assert env.battle.hash == before


def test_the_end_of_time_truncates_and_a_win_terminates():
    *_, rewards, ended, timed_out, _ = begun(field(duration=10)).step({})
    assert (rewards["blue"], ended["blue"], timed_out["blue"]) == (0, False, True)
    env = begun(field(), step_seconds=300)
    _, rewards, ended, timed_out, _ = env.step({"blue": act("charge")})
    assert rewards == {"blue": 1, "red": -1} and ended["red"] and not timed_out["red"]
    assert env.agents == []


@pytest.mark.parametrize("side", [0, 1])
def test_neither_seat_loses_by_its_commanders_death(side):
    scenario = field()
    scenario["side"][0]["general"] = "player"
    env = begun(scenario)
    state = env.battle._state
    state.staff.sides[side].lost_commander = True
    assert not any(env.step({})[2].values())


def test_an_episode_can_start_from_a_save(tmp_path):
    battle = Battle.from_scenario(field())
    battle.advance(30)
    battle.save(tmp_path / "a.save")
    env = begun(tmp_path / "a.save")
    env.step({})
    assert env.battle.time == 40
    env.reset()
    assert env.battle.time == 30


def test_the_page_names_each_column_and_verb_in_order():
    page = (Path(__file__).parents[2] / "docs" / "learning.md").read_text(encoding="utf-8")
    rows = {"`commander`": COMMANDER, "`enemy`": GROUP, "`map`": LAYERS, "Verb": VERBS}
    for title, names in rows.items():
        (row,) = re.findall(rf"^\| {title} \|(.*)", page, re.MULTILINE)
        assert tuple(re.findall("`(.*?)`", row)) == names
