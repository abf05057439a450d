from pathlib import Path

import pytest

from command import InputError
from command.trials.workers.settings import parse_setting
from command.trials.workers.variants import load_variant, load_variants
from tests.trials.skirmish import write_skirmish


@pytest.fixture(autouse=True)
def skirmish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_skirmish()


def test_values_are_toml_or_else_words():
    changes = parse_setting(""" k = 1, 2.5,True, north east,[1, 2],"a, b",it's,nan""")
    assert [c.value for c in changes] == [1, 2.5, True, "north east", [1, 2], "a, b", "it's", "nan"]


@pytest.mark.parametrize(
    "key",
    ["red.mob.count", "RED.Mob.count", "side[1].group[0].count", "sides.red.groups.mob.count"],
)
def test_a_group_can_be_named_in_several_ways(key):
    blue, red = load_variant("s.toml", [f"{key}=12"]).sides
    assert (blue.groups[0].count, red.groups[0].count) == (30, 12)


def test_rules_and_tables_that_the_file_leaves_out_can_be_set():
    settings = ["morale.enabled=false", "rules.troops.militiaman.weapon=axe", "weather.fog=true"]
    setup = load_variant("s.toml", [*settings, "red.level=5", "red.mob.at[1]=30", "duration=9"])
    assert not setup.rules.morale.enabled and setup.rules.troops["militiaman"].weapon == "axe"
    assert setup.weather.fog and setup.duration == 9
    assert (setup.sides[1].level, setup.sides[1].groups[0].at) == (5, (36, 30))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["duration"], "needs a key and its values"),
        (["duration=1,,2"], "a value is missing"),
        (["duration=1,1"], "given twice"),
        (["red.mob.count=1", "side.1.group.0.count=2"], "set twice"),
        (["seed=1,2"], "Use --seed"),
        (["moral.enabled=true"], "Did you mean 'morale'?"),
        (["morale.enabld=true"], "Did you mean 'enabled'?"),
        (["rout_below=1"], "Did you mean 'morale.rout_below'?"),
        (["red.mobb.count=1"], "Did you mean 'mob'?"),
        (["red.mob.cont=1"], "Did you mean 'count'?"),
        (["order.4.at=1"], "from 0 to 0"),
        (["duration.x=1"], "single value"),
        (["red.mob.count=5,0"], "s.toml with red.mob.count=0: line 30"),
        ([f"{key}={','.join(map(str, range(40)))}" for key in "ab"], "1,600 combinations"),
    ],
)
def test_bad_settings_are_explained(settings, words):
    with pytest.raises(InputError) as refusal:
        load_variants("s.toml", settings)
    assert words in str(refusal.value)


def test_a_parcel_needs_no_file():
    Path("wood.txt").write_text("TTTTTTTT\n" * 6)
    variants = load_variants("s.toml", ["map.file=field.txt,wood.txt"])
    setups = [load_variant("s.toml", [str(variant.changes[0])], seed=5) for variant in variants]
    for path in [*Path().rglob("*.*")]:
        path.unlink()
    for variant, setup in zip(variants, setups, strict=True):
        unpacked = variant.parcel.unpack(5)
        assert unpacked.rules.tables == setup.rules.tables
        assert vars(unpacked) | {"rules": None} == vars(setup) | {"rules": None}
    assert setups[0].ground != setups[1].ground
