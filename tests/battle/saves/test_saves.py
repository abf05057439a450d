"""Saves hold everything, and a bad one is refused with its name."""

import io
import json
import random
import zipfile

import numpy as np
import pytest

from command import Battle, InputError
from tests.small import blue, facts, group, red, start


def skirmish(**keys):
    battle = start(
        blue((10, 30), group("men", "spearman", 40, (30, 30))),
        red((70, 30), group("foe", "archer", 30, (50, 30), "west")),
        size=(80, 60),
        say=["men: charge"],
        **keys,
    )
    battle.advance(12)
    return battle


@pytest.fixture
def saved(tmp_path):
    skirmish().save(tmp_path / "a.save")
    return tmp_path / "a.save"


def rewrite(path, name, change):
    """Changes one member of a save; to None, to leave it out."""
    with zipfile.ZipFile(path) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    members[name] = change(members[name])
    with zipfile.ZipFile(path, "w") as archive:
        for each, content in members.items():
            if content is not None:
                archive.writestr(each, content)


def with_json(*keys, value):
    def change(content):
        inner = document = json.loads(content)
        for key in keys[:-1]:
            inner = inner[key]
        inner[keys[-1]] = value
        return json.dumps(document)

    return change


def with_field(field, value):
    def change(content):
        array, stream = np.load(io.BytesIO(content)), io.BytesIO()
        array[field] = value
        np.save(stream, array)
        return stream.getvalue()

    return change


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(InputError, match=path.name) as caught:
        Battle.load(path)
    assert path.read_bytes() == before
    return str(caught.value)


def test_a_save_needs_neither_its_scenario_nor_its_map_and_keeps_its_own_rules(tmp_path):
    rules = {"troops.spearman.weapon": "maul", "weapons.maul": {"like": "axe", "reach": 2}}
    battle = skirmish(rules=rules, ground=[("T", 0, 0, 9, 9)])
    battle.save(str(tmp_path / "früh 1.save"))
    loaded = Battle.load(str(tmp_path / "früh 1.save"))
    for each in (battle, loaded):
        each.order("blue", "men: split 5 as guard")
        each.advance(30)
    assert loaded.outcome() == battle.outcome()
    assert facts(loaded, "foe", "red")["killed"] > 0


def test_a_finished_battle_loads_as_finished(tmp_path):
    battle = skirmish(duration=5)
    battle.save(tmp_path / "a.save")
    loaded = Battle.load(tmp_path / "a.save")
    assert loaded.over and loaded.outcome() == battle.outcome()


def test_saving_replaces_the_old_file_and_leaves_nothing_else(saved):
    battle = Battle.load(saved)
    battle.advance(1)
    battle.save(saved)
    assert Battle.load(saved).time == 13
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("name", ["nowhere/a.save", "folder"])
def test_a_save_that_cannot_be_written_says_so_and_leaves_nothing(name, tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(InputError, match="the save cannot be written"):
        skirmish().save(tmp_path / name)
    assert [path.name for path in tmp_path.rglob("*")] == ["folder"]


@pytest.mark.parametrize("name", ["missing.save", "."])
def test_a_missing_file_or_a_folder_is_refused(name, tmp_path):
    with pytest.raises(InputError, match="cannot be read"):
        Battle.load(tmp_path / name)


@pytest.mark.parametrize("content", [b"", b"format = 1\n", b"PK\x05\x06" + bytes(18)])
def test_another_kind_of_file_is_refused(content, saved):
    saved.write_bytes(content)
    assert "not a save" in refusal(saved)


def test_a_save_from_a_newer_release_asks_for_an_upgrade(saved):
    rewrite(saved, "save.json", with_json("format", value=99))
    assert "Upgrade" in refusal(saved)


@pytest.mark.parametrize("share", [0.01, 0.5, 0.999])
def test_a_truncated_save_is_refused(share, saved):
    saved.write_bytes(saved.read_bytes()[: int(share * saved.stat().st_size)])
    assert "damaged" in refusal(saved)


def test_a_flipped_bit_is_refused_or_changes_nothing(saved):
    whole, expected, dice, refused = (
        saved.read_bytes(),
        Battle.load(saved).hash,
        random.Random(0),
        0,
    )
    for _ in range(80):
        damaged = bytearray(whole)
        damaged[dice.randrange(len(whole))] ^= 1 << dice.randrange(8)
        saved.write_bytes(damaged)
        try:
            assert Battle.load(saved).hash == expected
        except InputError:
            refused += 1
    assert refused > 30


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("men.npy", lambda _: None),
        ("men.npy", lambda content: content[:-40]),
        ("men.npy", with_field("x", 30_000)),
        ("men.npy", with_field("x", 5)),
        ("men.npy", with_field("cluster", 5_000)),
        ("clusters.npy", with_field("sum_x", 1)),
        ("gear.npy", with_field("item", 99)),
        ("ledger.json", lambda _: "{}"),
        ("ledger.json", with_json("sides", value=[])),
        ("ledger.json", with_json("groups", "0", "leader", value=10**6)),
        ("ledger.json", with_json("active", value=[77])),
        ("setup.json", with_json("sides", 0, "groups", 0, "troops", value="dragon")),
        ("rules.json", with_json("march", "walk_mps", value="fast")),
        ("rules.json", lambda _: "[1]"),
    ],
)
def test_a_save_whose_parts_disagree_is_refused(name, change, saved):
    rewrite(saved, name, change)
    refusal(saved)
