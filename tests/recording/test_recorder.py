import json
import re
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from command import Battle, InputError
from command.recording.recorder import Recorder, record_battle, recorder_of
from command.recording.recording import Recording, read_recording
from command.recording.rerun import Rerun
from command.recording.storage import archive
from command.recording.storage.codec import Unpacker, expand, pack_frame, squeeze
from command.recording.storage.layout import TRACKS
from tests.recording.recorded import skirmish, skirmish_recording, skirmish_start


@pytest.fixture(scope="module")
def members(tmp_path_factory):
    path = tmp_path_factory.mktemp("recording") / "a.replay"
    recorder = Recorder(battle := skirmish_start())
    battle.order("blue", "all: charge")
    battle.advance(12)
    recorder.write(path)
    return archive.read_members(path)


def with_json(members, name, change):
    packed = name != archive.HEADER_NAME
    fields = json.loads(expand(members[name], 1 << 24) if packed else members[name])
    change(fields)
    text = json.dumps(fields).encode()
    return members | {name: squeeze(text) if packed else text}


def test_recording_does_not_change_the_battle():
    plain, recorded = skirmish_start(), Recorder(skirmish_start()).battle
    for battle in (plain, recorded):
        battle.order("blue", "all: charge")
        for seconds in (0.3, 0, 14.25, 20):
            battle.advance(seconds)
    assert (recorded.time, recorded.hash) == (plain.time, plain.hash)


@pytest.mark.parametrize("seconds", [-1, "3", float("nan")])
def test_a_recorded_battle_refuses_what_a_plain_one_does(seconds):
    with pytest.raises(InputError):
        skirmish()[0].advance(seconds)


def test_frames_hold_what_was_true_whichever_way_one_seeks():
    seen, recording = skirmish()[1], skirmish_recording()
    assert len(recording.header.chunks) > 1
    for tick in [*reversed(seen), *seen]:
        frame, soldiers = recording.frame_at(tick), seen[tick][0]
        soldiers = soldiers[soldiers["group"] >= 0]
        for name in ("x", "y", "state", "side", "group", "cluster"):
            assert np.array_equal(frame[name][: len(soldiers)], soldiers[name])


def test_frames_survive_any_differences():
    random, last, read = np.random.default_rng(1), {}, {}
    x, blood = np.zeros(500, np.int32), np.zeros(77, np.uint8)
    for share, most in [(0, 9), (1, 1 << 20), (0.01, 300), (0.5, 3), (0, 1), (0.06, 1 << 16)]:
        for array in (x, blood):
            changed = random.random(len(array)) < share
            array[changed] = random.integers(0, most, changed.sum())
        packed = pack_frame(last, {"x": x, "blood": blood})
        read = Unpacker(packed).frame(read, list(TRACKS), lambda _: 500)
        assert np.array_equal(read["x"], x) and np.array_equal(read["blood"], blood)


def test_a_rerun_meets_every_frame_and_hash():
    rerun = Rerun(skirmish_recording())
    rerun.finish()
    assert rerun.difference is None and rerun.hashes_matched >= 2
    assert rerun.battle.hash == skirmish()[0].hash


def test_a_resumed_battle_is_recorded_from_where_it_was_resumed(tmp_path):
    first = skirmish_start(say=["all: charge"])
    first.advance(7.3)
    first.save(tmp_path / "a.save")
    recorder = Recorder(battle := Battle.load(tmp_path / "a.save"))
    battle.advance(5)
    recorder.write(tmp_path / "a.replay")
    battle.order("blue", "bows: hold")
    battle.advance(4)
    battle.order("blue", "spears: hold")
    recorder.write(tmp_path / "a.replay")
    recording = read_recording(tmp_path / "a.replay")
    rerun = Rerun(recording)
    rerun.finish()
    assert (recording.start, recording.end, recording.header.ending) == (7.3, 16.3, None)
    assert (rerun.difference, rerun.battle.hash) == (None, battle.hash)


def test_a_rerun_that_goes_another_way_says_so(members):
    def hold(annals):
        next(order for order in annals["orders"] if order["outside"])["say"] = "all: hold"

    rerun = Rerun(Recording(with_json(members, "annals", hold), "a"))
    rerun.finish()
    where = r"the men differ, first in men\.x of row 0: \d+, and \d+ recorded"
    assert re.fullmatch(where, rerun.difference)
    assert rerun.matched < rerun.tick < 120


def test_a_wrong_hash_fails_a_verification_but_not_a_branch(members):
    def spoil(annals):
        annals["hashes"][-1][2] = "0"

    recording = Recording(with_json(members, "annals", spoil), "a")
    strict, lenient = Rerun(recording), Rerun(recording, hashes=False)
    strict.finish()
    lenient.finish()
    assert (strict.difference, lenient.difference) == ("the hashes differ", None)


def test_a_start_that_will_not_load_can_still_be_watched(members):
    recording = Recording(members | {archive.START_NAME: b"from the future"}, "a")
    assert recording.frame(5).time == 5
    with pytest.raises(InputError, match="cannot be re-simulated"):
        Rerun(recording)


def test_rules_that_this_release_lacks_can_still_be_watched(members):
    changed = with_json(members, "rules", lambda rules: rules.update(dragons={"wings": 2}))
    assert list(Recording(changed, "a").rules.troops) == list(skirmish()[0].setup.rules.troops)


def test_taking_the_enemys_side_silences_its_general_and_gives_yours_one():
    rerun = Rerun(skirmish_recording(), hashes=False)
    rerun.run_to(105)
    before = rerun.battle.soldiers()
    battle = rerun.battle
    battle.hand_over({"blue": "ai", "red": "player"})
    assert battle.time == 10.5 and np.array_equal(battle.soldiers(), before)
    given = len(battle.outcome()["orders"])
    recorder = Recorder(battle)
    battle.advance(30)
    assert list(battle.generals()) == ["blue"]
    assert {order["side"] for order in battle.outcome()["orders"][given:]} == {"blue"}
    again = Rerun(recorder.recording())
    again.finish()
    assert again.difference is None


def test_a_scripted_side_that_is_taken_over_drops_the_rest_of_its_script():
    script = [{"at": at, "side": "blue", "say": "all: hold"} for at in (1, 5)]
    battle = skirmish_start(order=script)
    battle.advance(2)
    battle.hand_over({"blue": "player"})
    battle.advance(5)
    assert [o["time"] for o in battle.outcome()["orders"] if o["side"] == "blue"] == [1]


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    setup, path = replace(skirmish_start().setup, duration=2), tmp_path / "a.replay"
    recorder = recorder_of(record_battle(setup, path))
    old = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space"):
        recorder.write(path)
    assert path.read_bytes() == old and list(tmp_path.iterdir()) == [path]


def test_other_files_are_named_for_what_they_are(tmp_path, members):
    skirmish_start().save(tmp_path / "save")
    (tmp_path / "text").write_text("hello")
    newer = with_json(members, archive.HEADER_NAME, lambda header: header.update(format=2))
    archive.write_members(tmp_path / "newer", newer)
    for name, words in [
        ("save", "a saved battle"),
        ("text", "not a recording"),
        ("newer", "Upgrade"),
        ("missing", "no such file"),
        ("", "not a file"),
    ]:
        with pytest.raises(InputError, match=words):
            read_recording(tmp_path / name)


def test_a_part_that_unpacks_hugely_is_refused(tmp_path, members):
    with pytest.raises(InputError, match="damaged"):
        Recording(members | {"annals": squeeze(bytes(40 << 20))}, "a")
    with zipfile.ZipFile(tmp_path / "a", "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(archive.HEADER_NAME, members[archive.HEADER_NAME] + b" " * (5 << 20))
    with pytest.raises(InputError, match="unpacks to more"):
        archive.read_header(tmp_path / "a")


@pytest.mark.parametrize(
    "change",
    [
        {"width": 171},
        {"width": 16_000, "height": 16_000},
        {"ticks": [0] * 13},
        {"chunks": [12]},
        {"winner": 2},
        {"tracks": []},
        {"armies": [{"name": "blue", "general": "ai", "groups": []}]},
    ],
)
def test_a_header_that_does_not_fit_its_frames_is_refused(members, change):
    with pytest.raises(InputError, match="damaged"):
        Recording(with_json(members, archive.HEADER_NAME, lambda h: h.update(change)), "a")
