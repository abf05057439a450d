import json

import pytest
from PIL import Image

from command import Battle
from command.recording.recorder import Recorder
from command.recording.storage import archive
from command.recording.storage.codec import expand, squeeze

SCENARIO = """format = 1
duration = 40
map = {generate = "plain", width = 120, height = 80}
order = [{at = 1, side = "blue", say = "all: charge"}]
[[side]]
name = "blue"
general = "script"
commander = [10, 40]
group = [{name = "axes", troops = "axeman", count = 40, at = [40, 40], facing = "east"}]
[[side]]
name = "red"
general = "ai"
commander = [110, 40]
group = [{name = "levy", troops = "peasant", count = 40, at = [60, 40], facing = "west"}]
"""


@pytest.fixture
def outcome(cli, tmp_path):
    (tmp_path / "a.toml").write_text(SCENARIO)
    return json.loads(cli("run", "a.toml", "--json", "--record", "a.replay").out)


def test_a_recording_verifies_without_its_scenario(cli, tmp_path, outcome):
    assert json.loads(cli("run", "a.toml", "--json").out) == outcome
    (tmp_path / "a.toml").unlink()
    done = cli("replay", "a.replay", "--verify", "--report")
    assert done.status == 0 and outcome["hash"] in done.out
    assert "met the enemy" in done.out and "All red" in done.out


def test_one_that_another_release_fought_otherwise_is_shown_but_not_verified(
    cli, tmp_path, outcome
):
    members = archive.read_members(tmp_path / "a.replay")
    header = json.loads(members[archive.HEADER_NAME]) | {"engine": "older"}
    annals = expand(members["annals"], 1 << 20).replace(outcome["hash"].encode(), b"other")
    members |= {archive.HEADER_NAME: json.dumps(header).encode(), "annals": squeeze(annals)}
    archive.write_members(tmp_path / "old.replay", members)
    done = cli("replay", "old.replay", "--verify")
    assert done.status == 1 and "cannot be re-simulated" in done.out
    assert "Another release" in done.out
    shown = cli("replay", "old.replay", "--png", "old.png")
    assert shown.status == 0 and "another release" in shown.err
    cli("replay", "a.replay", "--png", "new.png")
    assert (tmp_path / "old.png").read_bytes() == (tmp_path / "new.png").read_bytes()


@pytest.mark.parametrize(
    ("array", "field", "words"),
    [
        ("men", "x", "the men differ, first in men.x of row 5: "),
        ("men", "fatigue", "the hashes differ, first in men.fatigue."),
        ("kits", "arrows", "the hashes differ, first in kits.arrows."),
    ],
)
def test_verifying_names_the_first_array_and_field_that_differ(array, field, words, cli, tmp_path):
    (tmp_path / "a.toml").write_text(SCENARIO)
    recorder = Recorder(battle := Battle.from_scenario("a.toml"))
    battle.advance(3.5)
    battle._state.w.arrays[array][field][5] += 1
    recorder.write("a.replay")
    done = cli("replay", "a.replay", "--verify")
    assert done.status == 1 and words in " ".join(done.out.split())


def test_pictures_and_films_need_no_display(cli, tmp_path, outcome, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    film = ["--gif", "a.gif", "--from", "4", "--to", "0:06", "--show", "red,truth"]
    assert cli("replay", "a.replay", *film, "--png", "a.png", "--size", "80x24").status == 0
    assert cli("replay", "a.replay", "--png", "b.png", "--size", "80x24", "--at", 0).status == 0
    with Image.open(tmp_path / "a.gif") as gif, Image.open(tmp_path / "a.png") as png:
        assert gif.size == png.size == (640, 384) and gif.n_frames > 5
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()


def test_bad_input_is_named_and_harms_nothing(cli, tmp_path, outcome):
    before = (tmp_path / "a.replay").read_bytes()
    (tmp_path / "cut.replay").write_bytes(before[: len(before) // 2])
    for arguments, words in [
        ("replay cut.replay --verify", "damaged"),
        ("replay a.toml", "not a recording"),
        ("replay a.replay --png a.replay", "over the recording"),
        ("replay a.replay --png nowhere/a.png", "cannot be written"),
        ("replay a.replay --png a.png --at 9:00", "not a time"),
        ("replay a.replay --png a.png --show bleu", "Did you mean 'blue'"),
        ("replay a.replay --png a.png --size 3x3", "80x24"),
        ("replay a.replay --gif a.gif --from 9 --to 3", "before it starts"),
        ("run a.toml --record a.toml", "over the scenario"),
        ("run a.toml --record nowhere/a.replay", "cannot be written"),
    ]:
        done = cli(*arguments.split())
        assert done.status == 2 and words in done.err
    assert (tmp_path / "a.replay").read_bytes() == before
    assert (tmp_path / "a.toml").read_text() == SCENARIO
