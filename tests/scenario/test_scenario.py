import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from command import InputError
from command.base.tomlfile import key_lines
from command.scenario.deployment import group_tiles
from command.scenario.files.loading import load_scenario, parse_scenario, shipped_scenarios
from command.scenario.setup import Expect, GroupSetup, Objective, ScriptedOrder, Weather

FORD = """format = 1
name = "Hold the ford"
seed = 7
duration = 600

[map]
generate = "plain"
width = 200
height = 150

[rules]
troops.spearman.melee_skill = 3

[weather]
wind = "North-East"

[[side]]
name = "Blue"
general = "player"
commander = [20, 75]

[[side.group]]
name = "Left Wing"
troops = "Spearmen"
count = 200.0
at = [40, 75]
facing = "east"
depth = 10

[[side]]
name = "red"

[[side.group]]
name = "horse"
troops = "knight"
count = 20
at = [150, 75]

[[objective]]
side = "RED"
kind = "break out"
at = [10, 10]

[[order]]
at = 9
side = "blue"
say = "guard: advance to 100,75"

[[order]]
at = 5
side = "blue"
say = "left wing: split 30 as guard"

[[expect]]
by = 240
that = "blue.guard.centre.x >= 90"
"""


def problems(text, folder=None):
    with pytest.raises(InputError) as caught:
        parse_scenario(text, folder)
    return [str(problem) for problem in caught.value.problems]


def test_a_scenario_is_read_with_its_defaults():
    setup = parse_scenario(FORD)
    blue, red = setup.sides
    assert (setup.name, setup.seed, setup.duration) == ("Hold the ford", 7, 600)
    assert (setup.ground.width, setup.ground.height) == (200, 150)
    assert setup.rules.troops["spearman"].melee_skill == 3
    assert setup.weather == Weather(wind=1)
    assert blue.groups == (GroupSetup("Left Wing", "spearman", 200, (40, 75), 2, 10),)
    assert (red.general, red.groups[0].facing, red.groups[0].initiative) == ("ai", 6, True)
    rear = group_tiles(red.groups[0], setup.rules)[:, 0].max() + 1
    assert rear < red.commander[0] < rear + 10
    assert setup.objectives == (Objective("red", "break_out", (10, 10)),)
    assert setup.script[0] == ScriptedOrder(5, "Blue", "left wing: split 30 as guard")
    assert setup.expectations == (Expect("blue.guard.centre.x >= 90", by=240),)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "line 1: format: .*Upgrade"),
        ('"Hold the ford"', "“Ford”", "line 2, column 8: .*curly quotes"),
        ("Hold the", r"\u001b[31m", "line 2: name: .*control character"),
        ("seed = 7", "seed = true", "line 3: seed: true is not a number"),
        ("duration = 600", "duration = nan", "line 4: duration: nan is out of range"),
        ('"plain"', '"plane"', "line 7: map.generate: .*Did you mean 'plain'"),
        ("width = 200", 'file = "a.txt"', "line 7: map.generate: a map file has no use"),
        ("melee_skill", "mele_skill", "line 12: rules.troops.spearman.mele_skill: .*melee_skill"),
        ("[20, 75]", "[150, 75]", "line 20: side.0..commander: .*overlaps red's 'horse'"),
        ("[20, 75]", "[200, 75]", "line 20: .*off the map. Keep x from 0 to 199"),
        ("Spearmen", "spearmn", "line 24: side.0..group.0..troops: .*Did you mean 'spearman'"),
        ("count = 200.0", "cuont = 200", "line 25: .*Did you mean 'count'"),
        ("count = 200.0", "", "line 22: side.0..group.0.: 'count' is missing"),
        ("200.0", "200.5", "line 25: .*not a whole number"),
        ("200.0", "2_000_000", "line 17: side: 2,000,020 soldiers are too many"),
        ("[40, 75]", "[2, 75]", "line 26: .*falls off the map. It covers -3,65 to 6,84"),
        ("[150, 75]", "[44, 75]", "line 37: .*'horse' overlaps Blue's 'Left Wing'"),
        ('name = "horse"', 'name = "All"', "line 34: .*cannot name a group"),
        ("at = [10, 10]", "", "line 39: objective.0.: 'break_out' needs 'at'"),
        ("at = [10, 10]", "at = [10, 10]\nradius = 2", "line 43: .*cannot fit"),
        ("at = 9", "at = 4", "line 47: order.0..say: .*no group of Blue's called 'guard'"),
        ("100,75", "300,75", "line 47: .*off the map"),
        ("advance to 100,75", "attack hrose", "line 47: .*Did you mean 'horse'"),
        ("split 30", "splat 30", "line 52: order.1..say: column 12: .*'split'"),
        ("by = 240", "by = 1\nat = 2", "line 56: expect.0..at: "),
        ("centre.x", "center.x", "line 56: expect.0..that: column 1: .*Did you mean 'centre'"),
        ("[[expect]]", "[expect]", "line 54: .*double|line 54: .*Start each with"),
        ("seed = 7", "seed = " + "[" * 9000, "nested too deeply"),
        ("seed = 7", "a." * 9000 + "a = 1", "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_reported_at_its_line(old, new, message):
    assert any(re.search(message, problem) for problem in problems(FORD.replace(old, new)))


def test_every_problem_is_reported_at_once_and_only_once():
    text = FORD.replace("seed =", "sede =").replace("count = 20\n", "cont = 20\n")
    text = text.replace("[40, 75]", "[2, 75]").replace("guard.centre", "gaurd.centre")
    assert [problem.split(":")[0] for problem in problems(text)] == [
        f"line {number}" for number in (3, 26, 36, 56)
    ]


def test_a_faulty_split_still_makes_its_group():
    assert len(problems(FORD.replace("at = 5", 'at = "5"'))) == 1


SMALL = """
map = {file = "a map.txt", scale = 4}
side = [{name = "blue", group = [{name = "a", troops = "archer", count = 4, at = [%d, 5]}]}]
"""


def test_a_map_beside_the_file(tmp_path):
    (tmp_path / "a map.txt").write_text("#....\n#....\n#....\n")
    (tmp_path / "my drill.toml").write_bytes((SMALL % 5).replace("\n", "\r\n").encode("utf-16"))
    setup = load_scenario(tmp_path / "my drill.toml", seed=3, auto=True)
    assert (setup.name, setup.seed, setup.ground.width) == ("my drill", 3, 20)
    assert setup.sides[0].general == "ai"
    x, y = setup.sides[0].commander
    assert setup.ground.passable()[y, x]
    assert "line 3: side[0].group[0].at: 'a' stands on impassable ground (wall)" in "".join(
        problems(SMALL % 2, tmp_path)
    )
    assert "no map 'a map.txt'" in problems(SMALL % 5)[0]


def test_shipped_scenarios_are_found_by_name(tmp_path, monkeypatch):
    (tmp_path / "history").mkdir()
    (tmp_path / "history" / "old-ford.toml").write_text(FORD)
    monkeypatch.setattr("command.scenario.files.library.shipped_folder", lambda _: tmp_path)
    (listed,) = shipped_scenarios()
    assert (listed.name, listed.title, listed.folder) == ("old-ford", "Hold the ford", "history")
    assert load_scenario("Old-Ford").seed == 7
    with pytest.raises(InputError, match="Did you mean 'old-ford'"):
        load_scenario("old-frod")


def test_lines_are_found_past_long_strings_and_inside_lists():
    lines = key_lines('a = """\n[b]\n""" # [c]\n[[d]]\n[[d]]\n"e.f".g = [\n1.5,\n{h = 1}]\n')
    assert (lines["d", 1], lines["d", 1, "e.f", "g", 1, "h"]) == (5, 8)
    assert ("b",) not in lines


VALUES = ["0", "-1", "1e99", "0x" + "f" * 5000, "true", '""', '"all"', "[]", "[1, 2]", "[{}]", "{}"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(0, 55), st.sampled_from([*VALUES, None]), max_size=3))
def test_a_damaged_scenario_loads_or_is_an_input_error(damage):
    lines = FORD.split("\n")
    for number, value in damage.items():
        key, is_pair, _ = lines[number].partition("=")
        lines[number] = f"{key}= {value}" if is_pair and value else ""
    with suppress(InputError):
        assert parse_scenario("\n".join(lines)).sides
