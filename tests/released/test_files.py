"""Files that earlier releases wrote open with all that they held, and play on.

Who wins is not asked: battles go differently under better rules.
"""

import io
import json
import shutil
import zipfile

import numpy as np
import pytest

from command import Battle, InputError
from command.battle.saves.invariants import check_world
from command.campaign.auto import play_battle
from command.campaign.storage import saves
from command.campaign.storage.invariants import check_campaign
from command.recording.recording import read_recording
from command.recording.rerun import Rerun
from command.rules import rules as rule_book
from command.rules.rules import load_rules
from command.ui.replay.branch import Branching
from command.ui.screen import Replace, Tick
from command.ui.storage import settings
from tests.battle.saves.test_saves import refusal, rewrite, with_field, with_json
from tests.released import contents
from tests.released.contents import FORMAT_2, FORMAT_3, FORMAT_4, KEPT, held_by, losses
from tests.small import centre, moments, status, until


def kept(pattern):
    """Runs a test on each such file, of every format."""
    paths = sorted(KEPT.parent.glob(f"format-*/{pattern}"))
    assert {path.parent for path in paths} == {KEPT, FORMAT_2, FORMAT_3, FORMAT_4}
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.name}")


def play_out(battle):
    while not battle.over:
        battle.advance(20)
        check_world(battle._state)


def activity(battle, name):
    return next(group.activity for group in battle.view("blue").groups if group.name == name)


@kept("*.save")
def test_a_save_opens_with_every_person_order_and_report_and_plays_to_its_end(path, tmp_path):
    battle = Battle.load(path)
    assert list(losses(held_by(path), contents.of_battle(battle))) == []
    assert not battle.over
    battle.save(tmp_path / "again.save")
    again = Battle.load(tmp_path / "again.save")
    for each in (battle, again):
        play_out(each)
    assert again.hash == battle.hash


def test_renamed_fields_keep_their_values():
    state = Battle.load(KEPT / "withdrawing.save")._state
    with zipfile.ZipFile(KEPT / "withdrawing.save") as archive:
        men, groups = np.load(archive.open("men.npy")), json.load(archive.open("ledger.json"))
    assert np.array_equal(state.w.men["dice_id"], men["luck"])
    assert np.array_equal(state.w.men["move_plan"], men["drill"])
    assert state.staff.groups[0].move_plan == groups["groups"]["0"]["drill"] > 0


@kept("messenger.save")
def test_an_order_that_waited_for_the_horn_is_obeyed_when_it_sounds(path):
    battle = Battle.load(path)
    assert battle.outcome()["orders"][0]["say"] == "near: on horn charge"
    battle.advance(10)
    assert activity(battle, "near") == "marching"  # on an order that was still in the air
    battle.order("blue", "me: sound horn")
    assert until(battle, lambda: activity(battle, "near") == "charging", 10) < float("inf")


@kept("messenger.save")
def test_a_messenger_on_his_way_delivers(path):
    battle = Battle.load(path)
    assert battle.outcome()["orders"][2]["heard"] == 0
    battle.advance(40)
    assert battle.outcome()["orders"][2]["heard"] > 0.5


@kept("withdrawing.save")
def test_a_withdrawal_goes_on_and_ends(path):
    battle = Battle.load(path)
    began = centre(battle, "foot")[0]
    assert status(battle, 1) == "active"
    assert min(centre(battle, "foot")[0] for _ in moments(battle, 30)) < began - 5


def test_a_scenarios_own_pikeman_is_still_his():
    rules = Battle.load(KEPT / "own-pikes.save").setup.rules
    pikeman, pike = rules.troops["pikeman"], rules.weapons["pike"]
    assert (pikeman.glyph, pikeman.armour, pike.reach, pike.brace_chance) == ("q", "none", 2, 0)
    assert "horse_archer" not in rules.troops  # his steppe riders are the "horse archers"


@pytest.fixture
def retuned(monkeypatch):
    """As though today's defaults were others."""
    changes = {
        "melee": {"hit_chance": 0.9, "wounds": 1},
        "march": {"walk_mps": 2.25},
        "morale": {"death": 99},
        "staff": {"messengers": 1},
        "mounts": {"horse": {"health": 1, "size": 3, "trot_mps": 4.25}},
        "troops": {"knight": {"mount": "none", "courage_share": 0.25}},
    }
    tables = load_rules(changes).tables
    monkeypatch.setattr(rule_book, "_shipped_tables", lambda: tables)


def test_an_old_save_takes_todays_defaults_and_keeps_what_its_author_chose(retuned):
    rules = Battle.load(KEPT / "withdrawing.save").setup.rules
    assert (rules.march.walk_mps, rules.mounts["horse"].trot_mps) == (2.25, 4.25)
    assert (rules.melee.hit_chance, rules.morale.enabled) == (0.125, False)


def test_what_a_save_was_built_on_is_not_retuned(retuned):
    battle = Battle.load(KEPT / "riders.save")
    assert battle.setup.rules.troops["knight"].courage_share == 0.25
    assert list(losses(held_by(KEPT / "riders.save"), contents.of_battle(battle))) == []


def test_an_old_campaign_is_retuned_likewise_and_stays_sound(retuned):
    rules = saves.load(KEPT / "between.campaign")[0].rules
    assert (rules.march.walk_mps, rules.morale.death, rules.mounts["horse"].health) == (2.25, 7, 3)


def test_todays_files_keep_even_a_value_that_was_once_the_default(tmp_path, request):
    campaign, battle = saves.load(KEPT / "fighting.campaign")
    saves.save(campaign, tmp_path / "a.campaign", battle)
    request.getfixturevalue("retuned")
    loaded, resumed = saves.load(tmp_path / "a.campaign")
    assert loaded.rules.tables == campaign.rules.tables
    assert resumed.setup.rules.tables == battle.setup.rules.tables


def plain_numbers(_):
    np.save(stream := io.BytesIO(), np.zeros(3, np.int32))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("drills.npy", lambda _: None),
        ("blood.npy", lambda _: None),
        ("men.npy", lambda content: content[:-40]),
        ("men.npy", plain_numbers),
        ("now.npy", plain_numbers),
        ("men.npy", with_field("drill", 5_000)),
        ("kits.npy", with_field("below", 5_000)),
        ("ledger.json", lambda _: "[]"),
        ("ledger.json", with_json("groups", "0", value=3)),
        ("ledger.json", with_json("groups", "0", "drill", value="x")),
        ("setup.json", lambda _: "[" * 100_000),
        ("rules.json", lambda _: "[1]"),
        ("rules.json", with_json("troops", "pikeman", value=3)),
        ("rules.json", with_json("march", "walk_mps", value="fast")),
        ("save.json", with_json("format", value=0)),
        ("save.json", with_json("format", value=2)),
    ],
)
def test_a_damaged_old_save_is_refused(name, change, tmp_path):
    path = tmp_path / "a.save"
    shutil.copy(KEPT / "own-pikes.save", path)
    rewrite(path, name, change)
    assert "Upgrade" not in refusal(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda _: "[]",
        with_json("commands", value=3),
        with_json("orders", value=[3]),
        with_json("orders", 0, "say", value="near: dance"),
        with_json("orders", 0, "say", value=None),
        with_json("groups", "0", value=3),
    ],
)
def test_a_damaged_save_of_format_2_is_refused(change, tmp_path):
    shutil.copy(FORMAT_2 / "messenger.save", path := tmp_path / "a.save")
    rewrite(path, "ledger.json", change)
    assert "Upgrade" not in refusal(path)


@kept("*.campaign")
def test_a_campaign_opens_whole_and_marches_on(path):
    campaign, battle = saves.load(path)
    assert list(losses(held_by(path), contents.of_campaign(campaign, battle))) == []
    stage = campaign.stage
    if battle:
        play_out(battle)
        campaign.conclude(battle)
    else:
        play_battle(campaign)
    check_campaign(campaign)
    assert campaign.stage == stage + 1


@kept("*.replay")
def test_a_recording_shows_and_reports_what_it_did(path, cli, tmp_path):
    recording = read_recording(path)
    assert list(losses(held_by(path), contents.of_recording(recording))) == []
    shown = cli("replay", path, "--report", "--png", "a.png", "--show", "blue,truth")
    assert shown.status == 0 and ("another release" in shown.err) == recording.is_foreign
    assert recording.is_foreign or path.parent not in (KEPT, FORMAT_2)
    assert recording.header.armies[0].groups[0] in shown.out.lower()
    assert (tmp_path / "a.png").stat().st_size > 1000


@pytest.mark.parametrize("folder", [KEPT, FORMAT_2], ids=lambda folder: folder.name)
def test_verifying_an_old_recording_blames_the_release_and_not_the_file(folder, cli):
    result = cli("replay", folder / "raiders.replay", "--verify")
    assert result.status == 1
    assert "Another release made it. It can still be watched" in result.out


@kept("*.replay")
def test_command_can_be_taken_at_an_old_recordings_start_and_later_is_explained(path):
    recording = read_recording(path)
    assert Rerun(recording, hashes=False).matched == recording.header.ticks[0]
    waiting = Branching(recording, recording.header.ticks[-1], 0, lambda battle, *_: battle, None)
    while not (waiting._problem or isinstance(waiting.handle(Tick(0.05)), Replace)):
        pass
    assert waiting._problem is None or waiting._problem.startswith("Another release made this")


def test_settings_are_kept(monkeypatch):
    monkeypatch.setattr(settings, "settings_path", lambda: KEPT / "settings.json")
    loaded, stored = settings.load_settings(), json.loads((KEPT / "settings.json").read_text())
    del stored["format"]
    assert list(losses(stored, vars(loaded) | {"keys": loaded.keys.changes})) == []


def test_a_newer_battle_inside_a_campaign_asks_for_an_upgrade(tmp_path):
    def newer(content):
        (inner := tmp_path / "inner.save").write_bytes(content)
        rewrite(inner, "save.json", with_json("format", value=99))
        return inner.read_bytes()

    shutil.copy(KEPT / "fighting.campaign", path := tmp_path / "a.campaign")
    rewrite(path, "battle.save", newer)
    with pytest.raises(InputError, match="format 99.*Upgrade"):
        saves.load(path)
