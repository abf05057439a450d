import json
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from command.base.errors import InputError
from command.campaign.auto import play_battle
from command.campaign.storage import saves, slots
from tests.campaign.marches import at, fight, motley, small


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(slots, "slots_folder", lambda: tmp_path / "campaigns")
    return tmp_path / "campaigns"


def rewrite(path, member, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members[member] = json.dumps(json.loads(members[member]) | change)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_a_campaign_loaded_between_battles_goes_on_exactly():
    campaign = motley(small())
    play_battle(campaign)
    loaded, battle = saves.load(saves.autosave(campaign))
    assert battle is None and loaded == campaign
    assert play_battle(loaded) == play_battle(campaign)
    assert loaded == campaign


def test_so_does_one_loaded_in_mid_battle():
    campaign = at("castle", motley(small()))
    campaign.deployment.brief("left: on horn charge")
    battle = fight(campaign, 40)
    loaded, resumed = saves.load(saves.save_slot(campaign, "At the wall", battle))
    assert loaded.deployment.decisions == campaign.deployment.decisions
    for each in (battle, resumed):
        each.advance(60)
    assert resumed.hash == battle.hash
    assert loaded.conclude(resumed) == campaign.conclude(battle)
    assert loaded == campaign


def test_saving_keeps_the_previous_file(folder):
    path = saves.save_slot(small(seed=1), "mine")
    assert saves.save_slot(small(seed=2), " MINE ") == path
    assert [saves.load(each)[0].seed for each in (path, slots.previous_of(path))] == [2, 1]
    assert slots.list_slots() == [path] and len(list(folder.iterdir())) == 2


def test_a_failed_write_leaves_the_old_save_whole(folder, monkeypatch):
    path = saves.save_slot(small(), "mine")
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space"):
        saves.save_slot(small(seed=2), "mine")
    assert path.read_bytes() == before and list(folder.iterdir()) == [path]


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:2000]), "damaged"),
        (lambda path: path.write_text(""), "damaged"),
        (lambda path: rewrite(path, "save.json", {"format": 99}), "format 99.*Upgrade"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_and_never_replaced(spoil, why):
    campaign = small()
    path = saves.autosave(campaign)
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match=why):
        saves.load(path)
    with pytest.raises(InputError, match="left as it is"):
        saves.save_slot(campaign, path.stem)
    assert saves.autosave(campaign) != path
    assert path.read_bytes() == before


@pytest.mark.parametrize("change", [{"groups": ["left"]}, {"difficulty": 9}, {"world": None}])
def test_a_save_that_makes_no_sense_is_refused(change):
    path = saves.autosave(small())
    rewrite(path, "campaign.json", change)
    with pytest.raises(InputError, match="damaged"):
        saves.load(path)


@pytest.mark.parametrize("name", ["", "../up", "/top", "a/b", "a\\b", "..", "a.previous", "NUL"])
def test_a_name_that_is_no_plain_file_is_refused(name):
    with pytest.raises(InputError, match="cannot name a save"):
        slots.slot_path(name)


@given(st.text(max_size=50))
def test_no_name_leaves_the_folder(name):
    try:
        path = slots.slot_path(name)
    except InputError:
        return
    assert path.resolve().parent == Path(slots.slots_folder()).resolve()


def test_a_save_of_format_1_still_loads_and_marches_on():
    campaign, _ = saves.load(Path(__file__).parent / "samples" / "format-1.campaign")
    assert (campaign.seed, campaign.stage, campaign.phase) == (1, 1, "deployment")
    assert campaign.standing == ("move reserve into centre",)
    assert campaign.deployment.decisions.postings["left"].plan == ("on horn charge",)
    assert campaign.conclude(fight(campaign, 5)).start == campaign.summaries[0].alive


def test_an_old_saves_first_order_and_horn_call_become_the_groups_plan(tmp_path):
    shutil.copy(Path(__file__).parent / "samples" / "format-1.campaign", path := tmp_path / "a")
    with zipfile.ZipFile(path) as archive:
        plan = json.loads(archive.read("campaign.json"))["plan"]
    plan["postings"]["left"] |= {"first_order": "left: advance east 50 by messenger"}
    plan["postings"]["right"] |= {"behaviour": "guard", "first_order": "right: hold fire"}
    rewrite(path, "campaign.json", {"plan": plan | {"commander": [20, 70]}})
    campaign = saves.load(path)[0]
    left, _, right = campaign.deployment.groups
    assert (left.at, left.plan) == ((43, 41), ("advance east 50", "on horn charge"))
    assert (right.behaviour, right.plan) == ("guard", ("hold fire",))
    assert campaign.deployment.commander == (20, 70)
    again = saves.load(saves.autosave(campaign))[0]
    assert again.deployment.decisions == campaign.deployment.decisions


@pytest.mark.parametrize("words", ["dance", "follow nobody", "advance to 9000,9000"])
def test_a_stored_plan_that_makes_no_sense_is_refused(words):
    path = saves.autosave(at("opening"))
    with zipfile.ZipFile(path) as archive:
        decisions = json.loads(archive.read("campaign.json"))["decisions"]
    decisions["postings"]["left"]["plan"] = [words]
    rewrite(path, "campaign.json", {"decisions": decisions})
    with pytest.raises(InputError, match=path.name):
        saves.load(path)


def test_rules_that_lack_the_enemys_troops_are_refused(tmp_path):
    path = tmp_path / "a.campaign"
    sample = Path(__file__).with_name("samples") / "format-1.campaign"
    with zipfile.ZipFile(sample) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            text = old.read(name)
            new.writestr(name, text.replace(b"yeoman", b"yokel") if name == "rules.json" else text)
    with pytest.raises(InputError, match="damaged") as caught:
        saves.load(path)
    assert "enemy's troops" in str(caught.value.__cause__)


def test_a_past_captain_with_no_fate_is_refused():
    campaign = at("open-field", small())
    campaign.conclude(fight(campaign, 1))
    campaign.summaries = (replace(campaign.summaries[0], captain=campaign.captain),)
    with pytest.raises(InputError, match="damaged"):
        saves.load(saves.save_slot(campaign, "odd"))


def test_a_world_with_too_few_types_of_battle_is_refused():
    campaign = small()
    campaign.world = replace(campaign.world, types=dict([*campaign.world.types.items()][:9]))
    with pytest.raises(InputError, match="damaged"):
        saves.load(saves.save_slot(campaign, "odd"))


@pytest.mark.parametrize("step", [1, -1])
def test_a_battle_of_more_or_fewer_people_than_the_army_is_refused(step):
    armies = [at("open-field", small(campaign={"scale_share": share})) for share in (0.05, 0.06)]
    campaign, other = armies[::step]
    with pytest.raises(InputError, match="damaged"):
        saves.load(saves.save_slot(campaign, "odd", fight(other, 0.1)))


def test_an_empty_list_in_the_enemys_rules_is_named_at_the_start_and_in_a_save():
    campaign = small()
    table = campaign.rules.tables["enemy"]
    keys = [key for key, value in table.items() if isinstance(value, list)]
    assert keys
    for key in keys:
        with pytest.raises(InputError, match=f"enemy.{key}.*empty"):
            small(enemy={key: []})
        rewrite(path := saves.save_slot(campaign, key), "rules.json", {"enemy": table | {key: []}})
        with pytest.raises(InputError, match="empty"):
            saves.load(path)
