"""Files as editors save them and people type them give the battle that a clean file gives."""

from dataclasses import replace

import pytest

from command import Battle, InputError
from command.scenario.files.loading import load_scenario

MAP = "......\n..T~..\n......\n....#.\n"
SCENARIO = """\
name = "Gué"
map = { file = "the field.txt", scale = 10 }
[[side]]
name = "blue"
commander = [2, 2]
[[side.group]]
name = "Garde écossaise"
troops = "spearman"
count = 20
at = [10, 20]
facing = "northeast"
[[order]]
say = "garde écossaise: advance to 30,5"
"""


def load(folder, text=SCENARIO, drawn=MAP, encode=str.encode):
    (folder := folder / "my battles").mkdir(exist_ok=True)
    (folder / "the field.txt").write_bytes(encode(drawn))
    (folder / "à lire.toml").write_bytes(encode(text))
    return load_scenario(folder / "à lire.toml")


def fought(setup):
    battle = Battle(setup)
    battle.advance(10)
    assert battle.outcome()["orders"][0]["heard"] > 0
    return battle.soldiers().tobytes()


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: f"\n \n{text}\n\n".replace("\n", "  \n").encode(),
    ],
)
def test_an_editors_habits_change_nothing(encode, tmp_path):
    clean = load(tmp_path)
    assert replace(load(tmp_path, encode=encode), rules=clean.rules) == clean


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("spearman", " Spearmen "),
        ("northeast", "North East"),
        ("count = 20", "count = 20.0"),
        ("garde écossaise: advance to 30,5", " GARDE  ÉCOSSAISE : Advance To 30, 5"),
        ("garde écossaise", "garde e\u0301cossaise"),
        ("arde écossaise", "вардия 近卫"),
    ],
)
def test_a_typists_habits_change_nothing(clean, typed, tmp_path):
    assert fought(load(tmp_path, SCENARIO.replace(clean, typed))) == fought(load(tmp_path))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"drawn": MAP.replace("T~", "T")}, "row 2, column 6: the map is ragged"),
        ({"drawn": MAP.replace("T", "\t")}, "row 2, column 3: a tab"),
        ({"drawn": MAP.replace("#", "?")}, "row 4, column 5: unknown glyph '?'"),
        ({"encode": lambda text: text.encode("cp1252")}, "legacy encoding"),
        ({"text": SCENARIO.replace('"blue"', "“blue”")}, "curly quotes"),
        ({"text": SCENARIO.replace("[10, 20]", "[45, 35]")}, "impassable ground (wall)"),
        ({"text": SCENARIO.replace("[10, 20]", "[0, 20]")}, "falls off the map"),
    ],
)
def test_what_is_ambiguous_gets_its_cause(changes, words, tmp_path):
    with pytest.raises(InputError) as caught:
        load(tmp_path, **changes)
    assert words in str(caught.value)


def test_a_commander_does_not_cost_a_full_field_one_of_its_men(tmp_path):
    group = '{ name = "a", troops = "peasant", count = 16, depth = 4, at = [2, 2] }'
    side = f'side = [{{ name = "blue", commander = [1, 1], group = [{group}] }}]'
    with pytest.raises(InputError, match="nowhere else to stand"):
        load(tmp_path, f"map = {{ width = 4, height = 4 }}\n{side}")
    roomier = Battle(load(tmp_path, f"map = {{ width = 5, height = 4 }}\n{side}"))
    assert roomier.outcome()["sides"]["blue"]["alive"] == 16
